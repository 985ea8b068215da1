/* Characters: UTF-8, and the classes that the language gives them. No locale has a say. */
#ifndef MOTE_EFFECT_UNICODE_H
#define MOTE_EFFECT_UNICODE_H

#include "mote.h"

enum {
    UNICODE_LONGEST = 4, /* bytes of one character */
    UNICODE_REPLACEMENT = 0xFFFD,
    UNICODE_STRAY = 0x110000 /* plus the value of a byte that is no part of a character */
};

/* Reads the character at `*cursor`, which is before `end`, and moves past it. */
uint32_t unicode_next(const char **cursor, const char *end);

/* The start of the character that ends just before `cursor`, which is after `start`. */
const char *unicode_back(const char *start, const char *cursor);

/* Writes a character as UTF-8, and returns how many bytes it took. */
size_t unicode_write(uint32_t character, char *text);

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
