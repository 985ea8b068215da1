/* Reading and writing UTF-8 that may be damaged. No locale has a say. */
#ifndef MOTE_BASE_UTF8_H
#define MOTE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UNICODE_LONGEST = 4, /* bytes of one character */
    UNICODE_REPLACEMENT = 0xFFFD,
    UNICODE_STRAY = 0x110000 /* plus the value of a byte that is no part of a character */
};

/* Whether a byte can only be the second or a later one of a character. */
static inline bool unicode_is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Reads the character at `*cursor`, which is before `end`, and moves past it. A byte that is no
 * part of a character comes out alone, as UNICODE_STRAY plus its value. */
static inline uint32_t unicode_next(const char **cursor, const char *end) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)*(*cursor)++;
    if (lead < 0x80) return lead;
    const size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4 || (size_t)(end - *cursor) < more) return UNICODE_STRAY + lead;
    uint32_t character = lead & (0x3FU >> more);
    for (size_t i = 0; i < more; i++) {
        if (!unicode_is_continuation((*cursor)[i])) return UNICODE_STRAY + lead;
        character = character << 6 | ((unsigned char)(*cursor)[i] & 0x3FU);
    }
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[more] || character >= UNICODE_STRAY || is_surrogate) {
        return UNICODE_STRAY + lead;
    }
    *cursor += more;
    return character;
}

/* Writes a character, and returns how many bytes it took. */
static inline size_t unicode_write(uint32_t character, char *text) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    for (size_t i = more; i > 0; i--, character >>= 6) text[i] = (char)(0x80 | (character & 0x3F));
    text[0] = (char)(leads[more] | character);
    return more + 1;
}

#endif
