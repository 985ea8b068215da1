/* Detects a text's encoding, decodes it, and finds a place's bytes in it. */
#include "base/text.h"

#include "mote.h"

/* The code unit `index` places after the cursor, or 0 if the text ends before it does. */
static uint32_t peek_unit(const TextDecoder *decoder, size_t index) {
    const size_t size = decoder->unit_size;
    if ((size_t)(decoder->end - decoder->cursor) < (index + 1) * size) return 0;
    const unsigned char *bytes = (const unsigned char *)decoder->cursor + index * size;
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++) {
        unit = unit << 8 | bytes[decoder->big_endian ? i : size - 1 - i];
    }
    return unit;
}

/* Without a mark, wide text gives itself away by its start: an ASCII character in an effect or in
 * XML, or two Latin-1 characters in the name that opens a libGDX file in UTF-16. The second unit
 * always counts, since images are put to this test too. */
static bool starts_as_wide_text(const TextDecoder *guess) {
    const uint32_t first = peek_unit(guess, 0), second = peek_unit(guess, 1);
    if (first == UNICODE_BYTE_ORDER_MARK) return true;
    if (first == 0 || second == 0) return false;
    return first < 0x80 || (guess->unit_size == 2 && first <= 0xFF && second <= 0xFF);
}

static TextDecoder detect_encoding(const char *start, const char *end) {
    for (size_t unit_size = 4; unit_size > 1; unit_size /= 2) {
        for (int order = 0; order < 2; order++) {
            const TextDecoder guess = {start, end, unit_size, .big_endian = order == 1};
            if (starts_as_wide_text(&guess)) return guess;
        }
    }
    return (TextDecoder){start, end, .unit_size = 1, .line_end = start};
}

TextDecoder text_decoder_start(const void *bytes, size_t size) {
    const char *start = size > 0 ? bytes : "";
    const TextDecoder decoder = detect_encoding(start, start + size);
    TextDecoder ahead = decoder;
    return size > 0 && text_decoder_next(&ahead) == UNICODE_BYTE_ORDER_MARK ? ahead : decoder;
}

/* Narrow text is judged line by line, since a few Windows-1252 letters in a row can happen to be
 * UTF-8, and since a file that two editors have saved can hold lines of both. A byte order mark is
 * a line of its own. */
static void judge_line(TextDecoder *decoder) {
    uint32_t character = 0;
    decoder->line_end = decoder->cursor;
    decoder->line_is_utf8 = true;
    while (decoder->line_end < decoder->end && character != '\n' && character != '\r' &&
           character != UNICODE_BYTE_ORDER_MARK) {
        character = unicode_next(&decoder->line_end, decoder->end);
        if (character >= UNICODE_STRAY) decoder->line_is_utf8 = false;
    }
}

static uint32_t next_narrow(TextDecoder *decoder) {
    static const uint16_t windows_1252[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    if (decoder->cursor >= decoder->line_end) judge_line(decoder);
    if (decoder->line_is_utf8) return unicode_next(&decoder->cursor, decoder->end);
    const uint32_t byte = (unsigned char)*decoder->cursor++;
    return byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte;
}

static uint32_t next_wide(TextDecoder *decoder) {
    if ((size_t)(decoder->end - decoder->cursor) < decoder->unit_size) {
        decoder->cursor = decoder->end;
        return UNICODE_REPLACEMENT;
    }
    const uint32_t first = peek_unit(decoder, 0), second = peek_unit(decoder, 1);
    decoder->cursor += decoder->unit_size;
    const bool is_surrogate_pair = first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10;
    if (is_surrogate_pair) {
        decoder->cursor += decoder->unit_size;
        return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
    }
    return first >> 11 == 0xD800 >> 11 || first >= UNICODE_STRAY ? UNICODE_REPLACEMENT : first;
}

uint32_t text_decoder_next(TextDecoder *decoder) {
    const uint32_t character = decoder->unit_size == 1 ? next_narrow(decoder) : next_wide(decoder);
    if (character != '\r') return character;
    if (peek_unit(decoder, 0) == '\n') decoder->cursor += decoder->unit_size;
    return '\n';
}

/* ---- Places ---- */

/* Steps over up to `count` characters, but not over the line's end. Returns how many it passed. */
static size_t skip_within_line(TextDecoder *decoder, size_t count) {
    size_t passed = 0;
    for (TextDecoder ahead = *decoder; passed < count && !text_decoder_done(&ahead); passed++) {
        if (text_decoder_next(&ahead) == '\n') break;
        *decoder = ahead;
    }
    return passed;
}

mote_status mote_place_bytes(const mote_place *place, const void *bytes, size_t size,
                             mote_byte_range *range) {
    if (!place || !range || (!bytes && size > 0)) return MOTE_ERROR_ARGUMENT;
    TextDecoder decoder = text_decoder_start(bytes, size);
    for (size_t line = 1; line < place->line; line += text_decoder_next(&decoder) == '\n') {
        if (text_decoder_done(&decoder)) return MOTE_ERROR_ARGUMENT;
    }
    const char *start = decoder.cursor;
    if (place->line == 0) {
        decoder.cursor = decoder.end;
    } else if (place->column == 0) {
        skip_within_line(&decoder, SIZE_MAX);
    } else {
        const size_t before = place->column - 1;
        if (skip_within_line(&decoder, before) < before) return MOTE_ERROR_ARGUMENT;
        start = decoder.cursor;
        if (skip_within_line(&decoder, place->length) < place->length) return MOTE_ERROR_ARGUMENT;
    }
    *range = (mote_byte_range){.offset = size - (size_t)(decoder.end - start),
                               .size = (size_t)(decoder.cursor - start),
                               .unit_size = decoder.unit_size,
                               .big_endian = decoder.big_endian};
    return MOTE_OK;
}
