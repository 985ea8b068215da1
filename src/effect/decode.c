/* From a file's bytes, however they were saved, to a source's text. */
#include "effect/source.h"

#include "base/utf16.h"
#include "effect/unicode.h"

enum { DOS_END_OF_FILE = 0x1A, WIDEST_UNIT = 4 };

typedef struct Decoder {
    const char *cursor, *end;
    UnicodeForm form;
    const char *judged_to; /* for narrow text: the end of the line that `is_utf8` is about */
    bool is_utf8;
} Decoder;

/* Without a mark, wide text gives itself away: an effect starts with an ASCII character. */
static bool starts_with_ascii(uint32_t first, uint32_t second) {
    return first > 0 && first < 0x80 && second != 0;
}

static Decoder start_decoder(const char *bytes, size_t size) {
    const char *end = bytes + size;
    return (Decoder){bytes, end,
                     .form = unicode_detect(bytes, end, WIDEST_UNIT, starts_with_ascii)};
}

/* Line by line, since a few Windows-1252 letters in a row can happen to be UTF-8, and since a file
 * that two editors have saved can hold lines of both. A byte order mark is a line of its own. */
static void judge_line(Decoder *input) {
    const char *cursor = input->cursor;
    uint32_t character = 0;
    input->is_utf8 = true;
    while (cursor < input->end && character != '\n' && character != '\r' &&
           character != UNICODE_BYTE_ORDER_MARK) {
        character = unicode_next(&cursor, input->end);
        if (character >= UNICODE_STRAY) input->is_utf8 = false;
    }
    input->judged_to = cursor;
}

static uint32_t next_narrow(Decoder *input) {
    static const uint16_t windows_1252[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    if (!input->judged_to || input->cursor == input->judged_to) judge_line(input);
    if (input->is_utf8) return unicode_next(&input->cursor, input->end);
    const uint32_t byte = (unsigned char)*input->cursor++;
    return byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte;
}

static uint32_t next_character(Decoder *input) {
    if (input->form.unit == 1) return next_narrow(input);
    return unicode_next_wide(input->form, &input->cursor, input->end);
}

/* Measures the text and counts its lines; given room, it writes them too. */
static void transcribe(Decoder input, SourceText *source, char *text, uint32_t *line_starts) {
    const char *const start = input.cursor;
    size_t size = 0, lines = 1;
    uint32_t previous = 0;
    while (input.cursor < input.end) {
        const bool is_first = input.cursor == start;
        const uint32_t character = next_character(&input);
        const bool is_dropped = (character == '\n' && previous == '\r') ||
                                (character == UNICODE_BYTE_ORDER_MARK && is_first) ||
                                (character == DOS_END_OF_FILE && input.cursor == input.end);
        previous = character;
        if (is_dropped) continue;
        char unkept[UNICODE_LONGEST];
        size += unicode_write(character == '\r' ? '\n' : character, text ? text + size : unkept);
        if (character != '\r' && character != '\n') continue;
        if (line_starts) line_starts[lines] = (uint32_t)size;
        lines++;
    }
    source->size = size;
    source->line_count = lines;
}

bool source_decode(SourceText *source, const void *bytes, size_t size, Arena *memory) {
    const Decoder input = start_decoder(size > 0 ? bytes : "", size);
    transcribe(input, source, NULL, NULL);
    char *text = arena_allocate(memory, source->size + 1, 1);
    uint32_t *line_starts = arena_allocate(memory, source->line_count + 1, sizeof *line_starts);
    if (!text || !line_starts) return false;
    transcribe(input, source, text, line_starts);
    line_starts[source->line_count] = (uint32_t)source->size + 1;
    source->text = text;
    source->line_starts = line_starts;
    source->code = arena_copy_text(memory, text, source->size);
    return source->code != NULL;
}
