/* A file's text, decoded, and spans: borrowed parts of it that know where they came from. */
#ifndef MOTE_EFFECT_TEXT_SOURCE_H
#define MOTE_EFFECT_TEXT_SOURCE_H

#include "base/memory.h"

#include <string.h>

typedef struct SourceText {
    const char *path;
    size_t order;     /* diagnostics are sorted by this, and then by position */
    bool is_override; /* one "name=value" from the host, which has no line number */
    const char *text; /* valid UTF-8, with every line ending made "\n" */
    char *code;       /* a copy in which the reader blanks the comments; spans point here */
    size_t size;
    const uint32_t *line_starts; /* one more than there are lines, as if the last ended in "\n" */
    size_t line_count;
} SourceText;

/* Fills in a source's text from a file's bytes, in any encoding of base/text.h. False if out of
 * memory. */
bool source_decode(SourceText *source, const void *bytes, size_t size, Arena *memory);

typedef struct Span {
    const SourceText *source;
    const char *start, *end; /* both null for the file as a whole */
} Span;

static inline Span span_of_text(const char *text) {
    return (Span){NULL, text, text + strlen(text)};
}

static inline Span span_part(Span whole, const char *start, const char *end) {
    return (Span){whole.source, start, end};
}

static inline size_t span_length(Span text) {
    return text.start ? (size_t)(text.end - text.start) : 0;
}

/* Whether a span is a part of another. An empty one may be at either of its ends. */
static inline bool span_holds(Span whole, Span part) {
    return whole.source == part.source && whole.start <= part.start && part.end <= whole.end;
}

/* The first `byte` in the text, or the text's end. */
const char *span_find(Span text, char byte);

Span span_trim(Span text);

/* Takes from `rest` the trimmed text before the first `separator`, which is dropped. */
Span span_split(Span *rest, char separator);

/* Whether two texts are the same, whatever the case of their ASCII letters. */
bool span_equals(Span text, Span other);
bool span_is(Span text, const char *word);

#define SPAN_NOT_LISTED UINT32_MAX

/* The text's position among the comma-separated words of `list`, whatever its letter case. */
unsigned span_position_in(Span text, const char *list);

static inline bool span_is_in(Span text, const char *list) {
    return span_position_in(text, list) != SPAN_NOT_LISTED;
}

/* Where the text stops being letters, digits and `_`. A name must also start with a letter. */
const char *span_word_end(Span text, bool allow_hyphen);
const char *span_name_end(Span text, bool allow_hyphen);

/* The span's line, counted from 1; 0 for a whole file or an override. */
unsigned span_line(Span text);

/* Where the row of text that a span starts in starts, before any indentation. */
static inline const char *span_row_start(Span text) {
    return text.source->code + text.source->line_starts[span_line(text) - 1];
}

/* The place that hosts see. Its texts are copies in `memory`, and null if that has failed. */
mote_place span_place(Span text, Arena *memory);

/* A copy with its control characters replaced, or NULL. */
char *span_copy_harmless(Span text, Arena *memory);

#endif
