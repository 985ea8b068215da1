#include "app/lsp/protocol/surrogates.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { ESCAPE_BYTES = 6 };

/* The second hexadecimal digit tells the halves apart. */
#define HIGH_DIGITS "89abAB"
#define LOW_DIGITS "cdefCDEF"

static bool is_half(const char *text, const char *end, const char *digits) {
    return end - text >= ESCAPE_BYTES && text[0] == '\\' && text[1] == 'u' &&
           (text[2] == 'd' || text[2] == 'D') && text[3] && strchr(digits, text[3]) &&
           isxdigit((unsigned char)text[4]) && isxdigit((unsigned char)text[5]);
}

void surrogates_replace_lone(char *json, size_t size) {
    static const char replacement[ESCAPE_BYTES] = {'\\', 'u', 'F', 'F', 'F', 'D'};
    const char *end = json + size;
    for (size_t i = 0; i < size; i++) {
        if (json[i] != '\\') continue;
        if (is_half(json + i, end, HIGH_DIGITS) &&
            is_half(json + i + ESCAPE_BYTES, end, LOW_DIGITS)) {
            i += ESCAPE_BYTES;
        } else if (is_half(json + i, end, HIGH_DIGITS LOW_DIGITS)) {
            memcpy(json + i, replacement, ESCAPE_BYTES);
        }
        i++; /* what is escaped may be a backslash */
    }
}
