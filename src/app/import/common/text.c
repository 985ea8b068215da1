#include "app/import/common/text.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_BYTES = 400, NO_BREAK_SPACE = 0xa0, MINUS_SIGN = 0x2212 };

void text_decode(const void *bytes, size_t size, char *text) {
    for (TextDecoder decoder = text_decoder_start(bytes, size); !text_decoder_done(&decoder);) {
        uint32_t code = text_decoder_next(&decoder);
        if (code == UNICODE_BYTE_ORDER_MARK) continue;
        if (code == NO_BREAK_SPACE) code = ' ';
        if (code == MINUS_SIGN) code = '-';
        text += unicode_write(code ? code : UNICODE_REPLACEMENT, text);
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
static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_make_plain(char *text) {
    const char *at = text, *end = text + strlen(text);
    while (at < end) {
        const char *start = at;
        const uint32_t code = unicode_next(&at, end);
        if (code < UNICODE_STRAY && !is_control(code)) {
            while (start < at) *text++ = *start++;
        } else {
            *text++ = code == '\t' ? ' ' : '?';
        }
    }
    *text = '\0';
}

/* ASCII's letters and digits, and the blocks of Unicode that hold nothing but letters: accented
 * Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Han and Hangul. */
static bool is_name_character(uint32_t code) {
    static const uint32_t blocks[][2] = {
        {'0', '9'},       {'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},     {0xd8, 0xf6},
        {0xf8, 0x24f},    {0x388, 0x3f5},   {0x400, 0x481},   {0x48a, 0x52f},   {0x5d0, 0x5ea},
        {0x620, 0x64a},   {0x1e00, 0x1eff}, {0x3041, 0x3096}, {0x30a1, 0x30fa}, {0x30fc, 0x30fc},
        {0x4e00, 0x9fff}, {0xac00, 0xd7a3}};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        if (code >= blocks[i][0] && code <= blocks[i][1]) return true;
    }
    return false;
}

void text_make_name(const char *text, const char *allowed, char *name, size_t size) {
    size_t used = 0;
    bool gap = false;
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        const uint32_t code = unicode_next(&text, end);
        const size_t length = (size_t)(text - start);
        if (is_name_character(code) || (used && strchr(allowed, *start))) {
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

size_t text_stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (size_t)(dot - name) : strlen(name);
}

/* "0,5" can only be a half, but "1,500" could be read two ways. */
static bool has_decimal_comma(const char *digits) {
    const char *comma = strchr(digits, ',');
    if (!comma || strchr(digits, '.')) return false;
    const char *first = digits + strspn(digits, "+-");
    return strspn(comma + 1, "0123456789") != 3 || *first == '0' || comma - first > 3;
}

bool text_number(ImportJob *job, const char *text, const char *key, size_t line, double *number) {
    char copy[NUMBER_BYTES] = "";
    size_t length = strlen(text);
    const bool quoted = length > 2 && text[0] == '"' && text[length - 1] == '"';
    if (quoted) length -= 2;
    if (length < sizeof copy) snprintf(copy, sizeof copy, "%.*s", (int)length, text + quoted);
    const bool mended = has_decimal_comma(copy);
    if (mended) copy[strcspn(copy, ",")] = '.';

    char *end = copy;
    if (!copy[strspn(copy, "0123456789+-.eE")]) *number = strtod(copy, &end);
    if (end == copy || *end) {
        const char *hint = strchr(copy, ',') ? "write a decimal point, and no other separator" : "";
        return job_fail(job, line, hint, "%s must be a number, but is '%.40s'", key, text);
    }
    if (!(fabs(*number) <= LIMIT_NUMBER)) {
        return job_fail(job, line, "", "%s is %.40s, beyond the limit of 1e9", key, text);
    }
    if (mended) job_warn(job, line, "%s is '%.40s', which is read as %.40s", key, text, copy);
    return true;
}
