/* Recognising and reading UTF-16, and its wider twin UTF-32, that may be damaged. */
#ifndef MOTE_BASE_UTF16_H
#define MOTE_BASE_UTF16_H

#include "base/utf8.h"

enum { UNICODE_BYTE_ORDER_MARK = 0xFEFF };

typedef struct UnicodeForm {
    size_t unit; /* bytes: 2 for UTF-16, 4 for UTF-32, and 1 for any narrow text */
    bool big_endian;
} UnicodeForm;

/* The unit `index` places after `cursor`, or 0 if it is not all before `end`. */
static inline uint32_t unicode_unit(UnicodeForm form, const char *cursor, const char *end,
                                    size_t index) {
    if ((size_t)(end - cursor) < (index + 1) * form.unit) return 0;
    const unsigned char *bytes = (const unsigned char *)cursor + index * form.unit;
    uint32_t value = 0;
    for (size_t i = 0; i < form.unit; i++) {
        value = value << 8 | bytes[form.big_endian ? i : form.unit - 1 - i];
    }
    return value;
}

/* Tries units of `widest` bytes, and then narrower ones. Text is in a wide form if it starts with
 * that form's byte order mark, or if `starts_well` likes its first two units. */
static inline UnicodeForm unicode_detect(const char *start, const char *end, size_t widest,
                                         bool (*starts_well)(uint32_t first, uint32_t second)) {
    for (size_t unit = widest; unit > 1; unit /= 2) {
        for (int big_endian = 0; big_endian < 2; big_endian++) {
            const UnicodeForm form = {unit, big_endian == 1};
            const uint32_t first = unicode_unit(form, start, end, 0);
            const uint32_t second = unicode_unit(form, start, end, 1);
            if (first == UNICODE_BYTE_ORDER_MARK || starts_well(first, second)) return form;
        }
    }
    return (UnicodeForm){.unit = 1};
}

/* Reads the character at `*cursor`, which is before `end`, and moves past it. Half a unit, half a
 * surrogate pair or a number beyond Unicode gives UNICODE_REPLACEMENT. */
static inline uint32_t unicode_next_wide(UnicodeForm form, const char **cursor, const char *end) {
    if ((size_t)(end - *cursor) < form.unit) {
        *cursor = end;
        return UNICODE_REPLACEMENT;
    }
    const uint32_t first = unicode_unit(form, *cursor, end, 0);
    const uint32_t second = unicode_unit(form, *cursor, end, 1);
    *cursor += form.unit;
    if (first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10) {
        *cursor += form.unit;
        return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
    }
    return first >> 11 == 0xD800 >> 11 || first >= UNICODE_STRAY ? UNICODE_REPLACEMENT : first;
}

#endif
