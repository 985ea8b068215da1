#include "app/player/files/editor_cursor.h"

#include "app/system/files/path.h"

static bool is_comment(const SourceText *source, size_t line) {
    const size_t start = source->line_starts[line], end = source->line_starts[line + 1] - 1;
    return span_length(span_trim((Span){source, source->code + start, source->code + end})) == 0 &&
           span_length(span_trim((Span){NULL, source->text + start, source->text + end})) > 0;
}

/* A comment belongs to what follows it. */
static const IndexSection *section_at(const IndexFile *file, size_t line) {
    const SourceText *source = file->source;
    if (source->line_count == 0) return NULL;
    if (line >= source->line_count) line = source->line_count - 1;
    while (line + 1 < source->line_count && is_comment(source, line)) line++;
    return index_section_at(file, source->line_starts[line]);
}

/* An included emitter is named after each include on the way to it, as in `left.torch.flames`. */
static bool comes_from(const IndexEmitter *emitter, const IndexSection *include) {
    Span rest = span_of_text(emitter->name);
    for (Span step = span_split(&rest, '.'); rest.start < rest.end; step = span_split(&rest, '.')) {
        if (span_is(step, include->name)) return true;
    }
    return false;
}

static bool is_shaped_by(const EffectIndex *index, const IndexEmitter *emitter,
                         const IndexSection *section) {
    if (section->kind == SECTION_EMITTER) return emitter->section == section;
    if (section->kind == SECTION_INCLUDE) return comes_from(emitter, section);
    for (const IndexSection *base = emitter->section->base; base; base = base->base) {
        if (base == section) return true;
    }
    for (const IndexUse *use = index->uses; use < index->uses + index->use_count; use++) {
        if (use->section == section && index_section_says(emitter->section, use->text)) return true;
    }
    return false;
}

static void mark_named(const mote_effect *effect, const char *wanted, bool *marks) {
    const char *name;
    for (size_t i = 0; (name = mote_effect_emitter(effect, i)); i++)
        marks[i] |= strcmp(name, wanted) == 0;
}

void editor_cursor_mark(const EffectIndex *index, const char *path, size_t line,
                        const mote_effect *effect, bool *marks) {
    for (const IndexFile *file = index->files; file < index->files + index->file_count; file++) {
        if (!path_is_same_place(file->source->path, path)) continue;
        const IndexSection *section = section_at(file, line);
        for (size_t i = 0; section && i < index->emitter_count; i++) {
            if (is_shaped_by(index, &index->emitters[i], section))
                mark_named(effect, index->emitters[i].name, marks);
        }
    }
}
