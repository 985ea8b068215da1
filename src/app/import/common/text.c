#include "app/import/common/text.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { NO_BREAK_SPACE = 0xa0, MINUS_SIGN = 0x2212 };

void text_decode(const void *bytes, size_t size, char *text) {
    for (TextDecoder decoder = text_decoder_start(bytes, size); !text_decoder_done(&decoder);) {
        uint32_t character = text_decoder_next(&decoder);
        if (character == UNICODE_BYTE_ORDER_MARK) continue;
        if (character == NO_BREAK_SPACE) character = ' ';
        if (character == MINUS_SIGN) character = '-';
        text += unicode_write(character ? character : UNICODE_REPLACEMENT, text);
    }
    *text = '\0';
}

char *text_trim(char *text) {
    text += strspn(text, " \t\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\n", text[length - 1])) length--;
    text[length] = '\0';
    return text;
}

/* Controls, line and paragraph separators, and the marks that reorder text. */
static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

void text_sanitize(char *text) {
    const char *at = text, *end = text + strlen(text);
    while (at < end) {
        const char *start = at;
        const uint32_t character = unicode_next(&at, end);
        if (character < UNICODE_STRAY && !is_control(character)) {
            while (start < at) *text++ = *start++;
        } else {
            *text++ = character == '\t' ? ' ' : '?';
        }
    }
    *text = '\0';
}

/* ASCII's letters and digits, and the blocks of Unicode that hold nothing but letters: accented
 * Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Han and Hangul. */
static bool is_name_character(uint32_t character) {
    static const uint32_t blocks[][2] = {
        {'0', '9'},       {'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},     {0xd8, 0xf6},
        {0xf8, 0x24f},    {0x388, 0x3f5},   {0x400, 0x481},   {0x48a, 0x52f},   {0x5d0, 0x5ea},
        {0x620, 0x64a},   {0x1e00, 0x1eff}, {0x3041, 0x3096}, {0x30a1, 0x30fa}, {0x30fc, 0x30fc},
        {0x4e00, 0x9fff}, {0xac00, 0xd7a3}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (character >= blocks[i][0] && character <= blocks[i][1]) return true;
    }
    return false;
}

void text_make_name(const char *text, const char *allowed, char *name, size_t size) {
    size_t used = 0;
    bool gap = false;
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        const uint32_t character = unicode_next(&text, end);
        const size_t length = (size_t)(text - start);
        if (is_name_character(character) || (used && strchr(allowed, *start))) {
            if (used + length + 2 > size) break;
            if (gap) name[used++] = '_';
            memcpy(name + used, start, length);
            used += length;
            gap = false;
        } else {
            gap = used > 0;
        }
    }
    name[used] = '\0';
}

const char *text_base_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\') name = path + 1;
    }
    return name;
}
