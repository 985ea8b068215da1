/* Decodes a file into lines of UTF-8, cuts and compares spans, and turns a span into a place. */
#include "effect/text/source.h"

#include "base/limits.h"
#include "base/text.h"
#include "effect/text/unicode.h"

enum { DOS_END_OF_FILE = 0x1A };

/* Measures the text and counts its lines; given room, it writes them too. */
static void transcribe(TextDecoder decoder, SourceText *source, char *text, uint32_t *line_starts) {
    size_t size = 0, lines = 1;
    while (!text_decoder_done(&decoder)) {
        const uint32_t character = text_decoder_next(&decoder);
        if (character == DOS_END_OF_FILE && text_decoder_done(&decoder)) break;
        char discarded[UNICODE_LONGEST];
        size += unicode_write(character, text ? text + size : discarded);
        if (character != '\n') continue;
        if (line_starts) line_starts[lines] = (uint32_t)size;
        lines++;
    }
    source->size = size;
    source->line_count = lines;
}

bool source_decode(SourceText *source, const void *bytes, size_t size, Arena *memory) {
    const TextDecoder decoder = text_decoder_start(bytes, size);
    transcribe(decoder, source, NULL, NULL);
    char *text = arena_allocate(memory, source->size + 1, 1);
    uint32_t *line_starts = arena_allocate(memory, source->line_count + 1, sizeof *line_starts);
    if (!text || !line_starts) return false;
    transcribe(decoder, source, text, line_starts);
    line_starts[source->line_count] = (uint32_t)source->size + 1;
    source->text = text;
    source->line_starts = line_starts;
    source->code = arena_copy_text(memory, text, source->size);
    return source->code != NULL;
}

const char *span_find(Span text, char byte) {
    const char *found = memchr(text.start, byte, span_length(text));
    return found ? found : text.end;
}

Span span_trim(Span text) {
    while (text.start < text.end) {
        const char *next = text.start;
        if (unicode_plain(unicode_next(&next, text.end)) != ' ') break;
        text.start = next;
    }
    while (text.start < text.end) {
        const char *last = unicode_back(text.start, text.end), *cursor = last;
        if (unicode_plain(unicode_next(&cursor, text.end)) != ' ') break;
        text.end = last;
    }
    return text;
}

Span span_split(Span *rest, char separator) {
    const Span first = span_part(*rest, rest->start, span_find(*rest, separator));
    rest->start = first.end < rest->end ? first.end + 1 : rest->end;
    return span_trim(first);
}

bool span_equals(Span text, Span other) {
    if (span_length(text) != span_length(other)) return false;
    for (; text.start < text.end; text.start++, other.start++) {
        if (unicode_lower(*text.start) != unicode_lower(*other.start)) return false;
    }
    return true;
}

bool span_is(Span text, const char *word) {
    return span_equals(text, span_of_text(word));
}

unsigned span_position_in(Span text, const char *list) {
    unsigned position = 0;
    for (Span rest = span_of_text(list); rest.start < rest.end; position++) {
        if (span_equals(text, span_split(&rest, ','))) return position;
    }
    return SPAN_NOT_LISTED;
}

const char *span_word_end(Span text, bool allow_hyphen) {
    for (const char *next = text.start; next < text.end; text.start = next) {
        const uint32_t character = unicode_next(&next, text.end);
        const bool is_joiner = character == '_' || (character == '-' && allow_hyphen);
        if (!unicode_is_letter(character) && !unicode_is_digit(character) && !is_joiner) break;
    }
    return text.start;
}

const char *span_name_end(Span text, bool allow_hyphen) {
    const char *next = text.start;
    const bool starts_with_letter =
        next < text.end && unicode_is_letter(unicode_next(&next, text.end));
    return starts_with_letter ? span_word_end(text, allow_hyphen) : text.start;
}

static size_t line_index(Span text) {
    const size_t offset = (size_t)(text.start - text.source->code);
    size_t low = 0, high = text.source->line_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(text.source->line_starts[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

unsigned span_line(Span text) {
    return text.start && !text.source->is_override ? (unsigned)line_index(text) + 1 : 0;
}

char *span_copy_harmless(Span text, Arena *memory) {
    char discarded[UNICODE_LONGEST];
    size_t size = 0;
    for (const char *cursor = text.start; cursor < text.end;) {
        size += unicode_write(unicode_harmless(unicode_next(&cursor, text.end)), discarded);
    }
    char *copy = arena_allocate(memory, size + 1, 1), *out = copy;
    for (const char *cursor = text.start; copy && cursor < text.end;) {
        out += unicode_write(unicode_harmless(unicode_next(&cursor, text.end)), out);
    }
    return copy;
}

mote_place span_place(Span text, Arena *memory) {
    const SourceText *source = text.source;
    mote_place place = {arena_copy_text(memory, source->path, strlen(source->path)), .text = ""};
    if (!text.start) return place;
    const uint32_t *bounds = &source->line_starts[line_index(text)];
    Span line = {source, source->text + bounds[0], source->text + bounds[1] - 1};
    if (span_length(line) > LIMIT_LINE_BYTES) {
        line.end = unicode_back(line.start, line.start + LIMIT_LINE_BYTES + 1);
    }
    const char *start = source->text + (text.start - source->code);
    const char *end = start + span_length(text);
    place.line = span_line(text);
    place.column = unicode_count(line.start, start) + 1;
    place.length = unicode_count(start, end < line.end ? end : line.end);
    place.text = span_copy_harmless(line, memory);
    return place;
}
