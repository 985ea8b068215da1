/* Splices new values into a file's bytes at the parameters' places, and saves the result only if it
 * loads with those values. */
#include "app/player/files/write_back.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/player/files/rewrite.h"

enum { NUMBER_BYTES = 32, WIDEST_UNIT = 4 };

static void append_bytes(Version *edited, const char *bytes, size_t size) {
    memcpy(edited->text + edited->text_size, bytes, size);
    edited->text_size += size;
}

static void append_number(Version *edited, const mote_byte_range *range, double value) {
    char number[NUMBER_BYTES];
    snprintf(number, sizeof number, PARAMETER_FORMAT, value);
    for (const char *digit = number; *digit; digit++) {
        char unit[WIDEST_UNIT] = {0};
        unit[range->big_endian ? range->unit_size - 1 : 0] = *digit;
        append_bytes(edited, unit, range->unit_size);
    }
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
        append_number(edited, &range, change->value);
        copied = range.offset + range.size;
    }
    append_bytes(edited, known->text + copied, known->text_size - copied);
}

/* Leaves out the overrides, as a parameter set by one has its place there and not in the file. */
static mote_effect *load_text(const char *path, const Version *source, mote_load_options options) {
    options.text = source->text;
    options.text_size = source->text_size;
    options.override_count = 0;
    mote_effect *effect = NULL;
    mote_effect_load(path, &options, &effect, NULL);
    return effect;
}

static bool holds_changes(const mote_effect *effect, const ParameterChange *changes, size_t count) {
    size_t held = 0;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        const ParameterChange *change = change_for(parameter, changes, count);
        held += change && fabs(parameter->value[0] - change->value) <= 1e-6 * fabs(change->value);
    }
    return held == count;
}

const char *write_back_obstacle(const Version *known) {
    switch (known->origin) {
    case ORIGIN_BUILTIN: return "a built-in has no file; copy it with 'mote new'";
    case ORIGIN_CONVERTED: return "this is another tool's file; convert it with 'mote import'";
    default: return NULL;
    }
}

const char *write_back(const char *path, const Version *known, const mote_load_options *options,
                       const ParameterChange *changes, size_t count) {
    const char *obstacle = write_back_obstacle(known);
    if (!obstacle) obstacle = rewrite_obstacle(path, known);
    if (obstacle) return obstacle;
    Version edited = {.text = malloc(known->text_size + count * WIDEST_UNIT * NUMBER_BYTES + 1)};
    if (!edited.text) return strerror(ENOMEM);

    mote_effect *before = load_text(path, known, *options);
    if (before) splice(&edited, known, before, changes, count);
    mote_effect *after = before ? load_text(path, &edited, *options) : NULL;
    const char *cause = after && holds_changes(after, changes, count)
                            ? rewrite_file(path, known, &edited)
                            : "the file would not load with these values";
    mote_effect_free(before);
    mote_effect_free(after);
    free(edited.text);
    return cause;
}
