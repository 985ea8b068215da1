/* Looks things up in a finished index. */
#include "effect/index/index.h"

#include "effect/text/unicode.h"

const IndexKey *index_key(const IndexSection *section, KeyId id) {
    for (size_t i = 0; i < section->key_count; i++) {
        if (section->keys[i]->row->id == id) return section->keys[i];
    }
    return NULL;
}

/* A line starts where its row of text does, before any indentation or bracket. */
static size_t start_of(const IndexLine *line) {
    return line->name.source->line_starts[span_line(line->name) - 1];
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
