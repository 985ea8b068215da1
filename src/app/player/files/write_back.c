/* Splices new values into a file's bytes at the parameters' places, and saves the result only if it
 * loads with those values. The file may be its author's only copy. */
#include "app/player/files/write_back.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/system/atomic_file.h"
#include "app/system/os.h"
#include "app/system/path.h"

/* ---- Replacing the file's text --------------------------------------------------------------- */

static const char changed_on_disk[] = "the file has changed since it was loaded";

static bool is_on_disk(const char *path, const Version *known) {
    return known->text && path_holds(path, known->text, known->text_size);
}

/* Some file systems cannot be asked to flush, which is no reason not to save. */
static int flush_to_disk(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/* Gives the copy the old file's owner, and has it on the disk before the old file is touched. */
static int flush_with_owner(const AtomicFile *copy) {
    const int descriptor = open(copy->temporary, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    struct stat old;
    /* Only root can give a file away; anyone else keeps it as their own. */
    const bool has_owner = stat(copy->path, &old) != 0 ||
                           fchown(descriptor, old.st_uid, old.st_gid) == 0 || errno == EPERM ||
                           errno == EINVAL || errno == ENOTSUP;
    const int error = has_owner ? flush_to_disk(descriptor) : errno;
    close(descriptor);
    return error;
}

/* It shortens the file last, so that the old text's room is still there to go back to. */
static int overwrite(const char *path, const Version *source) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = os_write_all(descriptor, source->text, source->text_size);
    if (!error && ftruncate(descriptor, (off_t)source->text_size) != 0) error = errno;
    if (!error) error = flush_to_disk(descriptor);
    close(descriptor);
    return error;
}

/* The copy outlives this only if the file is left damaged. */
static const char *rewrite_in_place(AtomicFile *copy, const Version *known, const Version *edited) {
    const int error = overwrite(copy->path, edited);
    if (!error) return NULL;
    if (is_on_disk(copy->path, known) || overwrite(copy->path, known) == 0) return strerror(error);
    free(copy->temporary); /* forgotten, so that it is not removed */
    copy->temporary = NULL;
    return "the file is damaged; its new text is in a hidden .part file beside it";
}

/* The file is replaced in one step. That would part it from its other names if it has hard links,
 * so such a file is overwritten instead, while a whole copy stands beside it. */
static const char *rewrite_file(const char *path, const Version *known, const Version *edited) {
    AtomicFile copy;
    int error = atomic_file_begin(&copy, path);
    if (!error) error = atomic_file_write(&copy, edited->text, edited->text_size);
    if (!error) error = flush_with_owner(&copy);
    const char *cause = NULL;
    struct stat status;
    if (error) {
        cause = strerror(error);
    } else if (!is_on_disk(path, known)) {
        cause = changed_on_disk;
    } else if (stat(copy.path, &status) == 0 && status.st_nlink > 1) {
        cause = rewrite_in_place(&copy, known, edited);
    } else {
        error = atomic_file_commit(&copy);
        if (error) cause = strerror(error);
    }
    atomic_file_abandon(&copy);
    return cause;
}

/* ---- Editing the text ------------------------------------------------------------------------ */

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
    if (!is_on_disk(reloader->path, known)) return changed_on_disk;
    Version edited = {.text = malloc(known->text_size + count * WIDEST_UNIT * VALUE_BYTES + 1)};
    if (!edited.text) return strerror(ENOMEM);

    mote_effect *before = load_text(reloader, known);
    if (before) splice(&edited, known, before, changes, count);
    mote_effect *after = before ? load_text(reloader, &edited) : NULL;
    const char *cause = after && holds_changes(after, changes, count)
                            ? rewrite_file(reloader->path, known, &edited)
                            : "the file would not load with these values";
    mote_effect_free(before);
    mote_effect_free(after);
    free(edited.text);
    return cause;
}
