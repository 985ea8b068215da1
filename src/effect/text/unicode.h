/* The classes that the language gives to characters. No locale has a say. */
#ifndef MOTE_EFFECT_TEXT_UNICODE_H
#define MOTE_EFFECT_TEXT_UNICODE_H

#include "base/utf8.h"

/* The start of the character that ends just before `cursor`, which is after `start`. */
const char *unicode_back(const char *start, const char *cursor);

size_t unicode_count(const char *start, const char *end);

/* The ASCII that a word processor's character stands for: a space, a quote or a minus. */
uint32_t unicode_plain(uint32_t character);

bool unicode_is_letter(uint32_t character);

static inline bool unicode_is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

static inline char unicode_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* Whether a terminal would obey it rather than show it. Stray bytes count. */
bool unicode_is_control(uint32_t character);

/* What to show for a character: itself, a space for a tab, or the replacement character. */
uint32_t unicode_harmless(uint32_t character);

/* The columns that it takes in a terminal: 0, 1 or 2. */
unsigned unicode_width(uint32_t character);

#endif
