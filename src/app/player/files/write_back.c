#include "app/player/files/write_back.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/player/files/rewrite.h"
#include "app/player/utf8.h"

enum { NUMBER_BYTES = 32 };

/* A position in a file's raw bytes, which a 0 byte follows. */
typedef struct Cursor {
    const char *bytes;
    size_t size, at;
    size_t unit;        /* bytes in a code unit: 1, or 2 for UTF-16 */
    bool is_big_endian; /* if it is UTF-16 */
    size_t line;
} Cursor;

static Cursor cursor_at_start(const Version *known) {
    Cursor start = {.bytes = known->text, .size = known->text_size, .unit = 1, .line = 1};
    if (start.size < 2) return start;
    const unsigned char first = (unsigned char)start.bytes[0];
    const unsigned char second = (unsigned char)start.bytes[1];
    start.is_big_endian = first == 0 || (first == 0xfe && second == 0xff);
    if (start.is_big_endian || second == 0 || (first == 0xff && second == 0xfe)) start.unit = 2;
    return start;
}

/* 0 at the end. */
static unsigned peek_unit(const Cursor *place) {
    if (place->at + place->unit > place->size) return 0;
    const unsigned char *bytes = (const unsigned char *)place->bytes + place->at;
    if (place->unit == 1) return bytes[0];
    return (unsigned)bytes[!place->is_big_endian] << 8 | bytes[place->is_big_endian];
}

static void skip_characters(Cursor *place, size_t count) {
    for (; count > 0 && peek_unit(place); count--) {
        if (place->unit == 1) {
            place->at = (size_t)(utf8_skip(place->bytes + place->at, 1) - place->bytes);
            continue;
        }
        place->at += 2;
        if ((peek_unit(place) & 0xfc00) == 0xdc00) place->at += 2;
    }
}

static void skip_to_line(Cursor *place, size_t line) {
    while (place->line < line && place->at + place->unit <= place->size) {
        const unsigned unit = peek_unit(place);
        place->at += place->unit;
        place->line += unit == '\n' || (unit == '\r' && peek_unit(place) != '\n');
    }
}

static void append_bytes(Version *edited, const char *bytes, size_t size) {
    memcpy(edited->text + edited->text_size, bytes, size);
    edited->text_size += size;
}

static void append_number(Version *edited, const Cursor *encoding, double value) {
    char number[NUMBER_BYTES];
    snprintf(number, sizeof number, PARAMETER_FORMAT, value);
    for (const char *digit = number; *digit; digit++) {
        char unit[2] = {0};
        unit[encoding->is_big_endian] = *digit;
        append_bytes(edited, unit, encoding->unit);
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
    Cursor place = cursor_at_start(known);
    size_t copied = 0;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        const ParameterChange *change = change_for(parameter, changes, count);
        if (!change || parameter->place.line <= place.line) continue;
        skip_to_line(&place, parameter->place.line);
        skip_characters(&place, parameter->place.column - 1);
        append_bytes(edited, known->text + copied, place.at - copied);
        append_number(edited, &place, change->value);
        skip_characters(&place, parameter->place.length);
        copied = place.at;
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
    Version edited = {.text = malloc(known->text_size + count * 2 * NUMBER_BYTES + 1)};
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
