/* Splices new values into a file's bytes at the parameters' places, and saves the result only if it
 * loads with those values. The file may be its author's only copy. */
#include "app/player/files/write_back.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/system/path.h"
#include "app/system/rewrite.h"

enum { NUMBER_BYTES = 32, VALUE_BYTES = 3 * NUMBER_BYTES, WIDEST_UNIT = 4 };

static void append_bytes(Version *edited, const char *bytes, size_t size) {
    memcpy(edited->text + edited->text_size, bytes, size);
    edited->text_size += size;
}

/* Which byte of a unit holds an ASCII character. */
static size_t ascii_byte(const mote_byte_range *range) {
    return range->big_endian ? range->unit_size - 1 : 0;
}

static void append_ascii(Version *edited, const mote_byte_range *range, const char *text) {
    for (; *text; text++) {
        char unit[WIDEST_UNIT] = {0};
        unit[ascii_byte(range)] = *text;
        append_bytes(edited, unit, range->unit_size);
    }
}

/* A vector has parentheses if the one that it replaces had. */
static void append_value(Version *edited, const Version *known, const mote_byte_range *range,
                         const ParameterChange *change) {
    const bool is_enclosed =
        change->count > 1 && known->text[range->offset + ascii_byte(range)] == '(';
    if (is_enclosed) append_ascii(edited, range, "(");
    for (size_t i = 0; i < change->count; i++) {
        char number[NUMBER_BYTES];
        snprintf(number, sizeof number, "%s" PARAMETER_FORMAT, i > 0 ? ", " : "",
                 change->values[i]);
        append_ascii(edited, range, number);
    }
    if (is_enclosed) append_ascii(edited, range, ")");
}

static const ParameterChange *change_for(const mote_parameter *parameter,
                                         const ParameterChange *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(changes[i].name, parameter->name) == 0) return &changes[i];
    }
    return NULL;
}

/* `effect` is `known` as loaded, and `edited` has room for the result. */
static void splice(Version *edited, const Version *known, const mote_effect *effect,
                   const ParameterChange *changes, size_t count) {
    size_t copied = 0;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        const ParameterChange *change = change_for(parameter, changes, count);
        mote_byte_range range;
        if (!change ||
            mote_place_bytes(&parameter->place, known->text, known->text_size, &range) != MOTE_OK ||
            range.offset < copied) {
            continue;
        }
        append_bytes(edited, known->text + copied, range.offset - copied);
        append_value(edited, known, &range, change);
        copied = range.offset + range.size;
    }
    append_bytes(edited, known->text + copied, known->text_size - copied);
}

/* Leaves out the overrides, as a parameter set by one has its place there and not in the file. */
static mote_effect *load_text(const Reloader *reloader, const Version *source) {
    mote_load_options options = reloader->options;
    options.text = source->text;
    options.text_size = source->text_size;
    options.override_count = 0;
    /* Births may depend on files that only a scene's decoder can read. */
    Scene scene;
    scene_load(&scene, reloader->path, &options, NULL);
    mote_effect *effect = scene.effect;
    scene.effect = NULL;
    scene_free(&scene);
    return effect;
}

static bool holds_change(const mote_parameter *parameter, const ParameterChange *change) {
    for (size_t i = 0; i < change->count; i++) {
        const double wanted = change->values[i];
        if (fabs(parameter->value[i] - wanted) > 1e-6 * fabs(wanted)) return false;
    }
    return true;
}

static bool holds_changes(const mote_effect *effect, const ParameterChange *changes, size_t count) {
    size_t held = 0;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        const ParameterChange *change = change_for(parameter, changes, count);
        held += change && holds_change(parameter, change);
    }
    return held == count;
}

const char *write_back(const Reloader *reloader, const ParameterChange *changes, size_t count) {
    const Version *known = &reloader->playing;
    if (known->read_only_cause) return known->read_only_cause;
    const FileContent saved = {known->text, known->text_size};
    if (!saved.bytes || !path_holds(reloader->path, saved.bytes, saved.size))
        return rewrite_changed_on_disk;
    Version edited = {.text = malloc(known->text_size + count * WIDEST_UNIT * VALUE_BYTES + 1)};
    if (!edited.text) return strerror(ENOMEM);

    mote_effect *before = load_text(reloader, known);
    if (before) splice(&edited, known, before, changes, count);
    mote_effect *after = before ? load_text(reloader, &edited) : NULL;
    const char *cause =
        after && holds_changes(after, changes, count)
            ? rewrite_file(reloader->path, saved, (FileContent){edited.text, edited.text_size})
            : "the file would not load with these values";
    mote_effect_free(before);
    mote_effect_free(after);
    free(edited.text);
    return cause;
}
