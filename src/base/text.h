/* The one decoder of text: from a file's bytes, however they were saved, to characters.
 *
 * It reads UTF-8, UTF-16 and UTF-32, in either byte order, with or without a byte order mark. A
 * line of narrow text that is not UTF-8 is read as Windows-1252. Decoding never fails: a damaged
 * wide character comes out as UNICODE_REPLACEMENT.
 *
 *     for (TextDecoder decoder = text_decoder_start(bytes, size); !text_decoder_done(&decoder);)
 *         use(text_decoder_next(&decoder));
 */
#ifndef MOTE_BASE_TEXT_H
#define MOTE_BASE_TEXT_H

#include "base/utf8.h"

enum { UNICODE_BYTE_ORDER_MARK = 0xFEFF };

/* A decoder borrows the bytes. A copy of it is a bookmark. */
typedef struct TextDecoder {
    const char *cursor, *end;
    size_t unit_size; /* bytes in a code unit: 4 for UTF-32, 2 for UTF-16, 1 for narrow text */
    bool big_endian;
    const char *line_end; /* narrow text only: the end of the line that `line_is_utf8` is about */
    bool line_is_utf8;
} TextDecoder;

/* Detects the encoding, and steps over a leading byte order mark. With no size, `bytes` may be
 * null. */
TextDecoder text_decoder_start(const void *bytes, size_t size);

static inline bool text_decoder_done(const TextDecoder *decoder) {
    return decoder->cursor == decoder->end;
}

/* Reads one character from a decoder that is not done. CR, LF and CRLF each give one '\n'. */
uint32_t text_decoder_next(TextDecoder *decoder);

#endif
