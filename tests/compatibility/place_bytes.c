/* A host that every release must compile and satisfy, unchanged. It finds places in a file's bytes
 * with mote_place_bytes, and exits with 0 if all holds. */
#include <mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

/* The value stands 17 characters in. Each character is one code unit, as Windows-1252 too. */
static const char text[] = "[params]\r\nf\xe9"
                           "e  = 1.5 ; big\r[emitter a]\nrate = $f\xe9"
                           "e";
enum { LENGTH = sizeof text - 1, VALUE_AT = 17 };

static void check_encoding(size_t unit_size, bool big_endian) {
    char bytes[4 * LENGTH] = {0};
    mote_load_options options = mote_load_defaults();
    mote_effect *effect;
    mote_byte_range range;
    for (size_t i = 0; i < LENGTH; i++) {
        bytes[i * unit_size + (big_endian ? unit_size - 1 : 0)] = text[i];
    }
    options.text = bytes;
    options.text_size = LENGTH * unit_size;
    EXPECT(mote_effect_load("a.ini", &options, &effect, NULL) == MOTE_OK);
    const mote_place *place = &mote_effect_parameter(effect, 0)->place;
    EXPECT(mote_place_bytes(place, bytes, options.text_size, &range) == MOTE_OK);
    EXPECT(range.offset == VALUE_AT * unit_size && range.size == 3 * unit_size);
    EXPECT(range.unit_size == unit_size && range.big_endian == big_endian);
    mote_effect_free(effect);
}

/* Whether a place is at those bytes of a UTF-8 file that has a byte order mark. */
static bool is_at(size_t line, size_t column, size_t length, size_t offset, size_t size) {
    static const char file[] = "\xef\xbb\xbf; \xd0\xb6!\r\nend";
    const mote_place place = {"a.ini", line, column, length, ""};
    mote_byte_range range = {99, 99, 0, false};
    const mote_status status = mote_place_bytes(&place, file, strlen(file), &range);
    EXPECT(status == (range.offset == 99 ? MOTE_ERROR_ARGUMENT : MOTE_OK));
    return range.offset == offset && range.size == size;
}

int main(void) {
    check_encoding(1, false);
    for (size_t unit_size = 2; unit_size <= 4; unit_size += 2) {
        check_encoding(unit_size, false);
        check_encoding(unit_size, true);
    }
    EXPECT(is_at(1, 3, 2, 5, 3));
    EXPECT(is_at(2, 4, 0, 13, 0)); /* the very end */
    EXPECT(is_at(1, 0, 0, 3, 5));  /* a whole line */
    EXPECT(is_at(0, 0, 0, 3, 10)); /* the whole text */

    /* A place that the file does not have changes nothing. */
    EXPECT(is_at(3, 1, 0, 99, 99) && is_at(1, 6, 0, 99, 99) && is_at(1, 4, 2, 99, 99));

    const mote_place whole = {"a.ini", 0, 0, 0, ""};
    mote_byte_range range;
    EXPECT(mote_place_bytes(&whole, NULL, 0, &range) == MOTE_OK && range.size == 0);
    EXPECT(mote_place_bytes(&whole, NULL, 1, &range) == MOTE_ERROR_ARGUMENT);
    EXPECT(mote_place_bytes(NULL, "", 0, &range) == MOTE_ERROR_ARGUMENT);
    EXPECT(mote_place_bytes(&whole, "", 0, NULL) == MOTE_ERROR_ARGUMENT);
    return 0;
}
