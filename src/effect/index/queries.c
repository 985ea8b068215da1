/* Looks things up in a finished index. */
#include "effect/index/index.h"

#include "effect/text/unicode.h"

#include <string.h>

const IndexKey *index_key(const IndexSection *section, KeyId id) {
    for (size_t i = 0; i < section->key_count; i++) {
        if (section->keys[i]->row->id == id) return section->keys[i];
    }
    return NULL;
}

const IndexKey *index_overridden_key(const IndexSection *section, KeyId id) {
    return section->base && id != KEY_EXTENDS ? index_key(section->base, id) : NULL;
}

bool index_section_says(const IndexSection *section, Span text) {
    for (size_t i = 0; i < section->key_count; i++) {
        if (span_holds(section->keys[i]->value.text, text)) return true;
    }
    return false;
}

bool index_has_comment(Span text) {
    return memcmp(text.start, index_written(text), span_length(text)) != 0;
}

const IndexUse *index_use_at(const EffectIndex *index, Span place) {
    for (size_t i = 0; i < index->use_count; i++) {
        Span text = index->uses[i].text;
        if (index->uses[i].parameter) text.start--;
        if (span_holds(text, place)) return &index->uses[i];
    }
    return NULL;
}

/* A line starts where its row of text does, before any indentation or bracket. */
static size_t start_of(const IndexLine *line) {
    return (size_t)(span_row_start(line->name) - line->name.source->code);
}

const IndexLine *index_line_at(const IndexFile *file, size_t offset) {
    size_t low = 0, high = file->line_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (start_of(&file->lines[middle]) <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &file->lines[low - 1] : NULL;
}

const IndexSection *index_section_at(const IndexFile *file, size_t offset) {
    const IndexLine *line = index_line_at(file, offset);
    return line ? line->section : NULL;
}

static bool find_start(Span text, const void *bytes, size_t size, mote_byte_range *range) {
    const unsigned line = span_line(text);
    if (line == 0) return false;
    const char *start = text.source->text + text.source->line_starts[line - 1];
    const mote_place place = {.line = line,
                              .column = unicode_count(start, index_written(text)) + 1};
    return mote_place_bytes(&place, bytes, size, range) == MOTE_OK;
}

bool index_find_bytes(Span text, const void *bytes, size_t size, mote_byte_range *range) {
    mote_byte_range end;
    if (!find_start(text, bytes, size, range) ||
        !find_start(span_part(text, text.end, text.end), bytes, size, &end))
        return false;
    range->size = end.offset - range->offset;
    return true;
}
