/* Steps through UTF-8 that may be damaged, as file names can be. */
#ifndef MOTE_APP_PLAYER_UTF8_H
#define MOTE_APP_PLAYER_UTF8_H

#include "base/utf8.h"

#include <string.h>

/* Reads the character at `*text` and moves past it. A stray byte is one UNICODE_REPLACEMENT. The
 * text must end in a 0 byte. */
static inline uint32_t utf8_next(const char **text) {
    const uint32_t letter = unicode_next(text, *text + strnlen(*text, UNICODE_LONGEST));
    return letter < UNICODE_STRAY ? letter : UNICODE_REPLACEMENT;
}

/* What follows the first `count` characters, or else the text's end. */
static inline const char *utf8_skip(const char *text, size_t count) {
    for (; count > 0 && *text; count--) utf8_next(&text);
    return text;
}

#endif
