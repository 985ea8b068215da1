/* Steps through UTF-8 that may be damaged, as file names can be. */
#ifndef MOTE_PLAYER_UTF8_H
#define MOTE_PLAYER_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xfffd };

/* Reads the character at `*text` and moves past it. A stray byte is one UTF8_REPLACEMENT. The text
 * must end in a 0 byte. */
static inline uint32_t utf8_next(const char **text) {
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return UTF8_REPLACEMENT;
    const unsigned following = bytes[0] < 0xe0 ? 1 : bytes[0] < 0xf0 ? 2 : 3;
    uint32_t letter = bytes[0] & (0x3fU >> following);
    for (unsigned i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return UTF8_REPLACEMENT;
        letter = letter << 6 | (bytes[i] & 0x3fU);
    }
    *text += following;
    return letter;
}

/* What follows the first `count` characters, or else the text's end. */
static inline const char *utf8_skip(const char *text, size_t count) {
    for (; count > 0 && *text; count--) utf8_next(&text);
    return text;
}

#endif
