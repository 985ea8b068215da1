/* Tells an effect, however little of it is typed, from another program's .ini file. */
#include "app/lsp/workspace/workspace.h"

/* Other programs have an [include] too, and a [camera] or [params]. */
static bool is_sign_of_effect(const IndexSection *section) {
    if (section->kind == SECTION_EMITTER) return true;
    return section->kind > SECTION_EMITTER && span_length(section->name_text) > 0;
}

static bool is_known(const IndexLine *line) {
    if (line->parameter || (line->key && !line->key->is_guessed)) return true;
    return !line->section && keys_find(SECTION_EMITTER, line->name);
}

bool buffer_may_be_effect(Buffer *buffer, const EffectIndex *index) {
    if (buffer->is_shader) return false;
    if (index->file_count == 0) return true; /* the load will name the limit that it is past */
    const IndexFile *file = index->files;
    for (size_t i = 0; i < file->section_count; i++)
        buffer->was_effect |= is_sign_of_effect(&file->sections[i]);
    size_t known = 0, unknown = 0, unfinished = 0;
    for (size_t i = 0; i < file->line_count; i++) {
        const IndexLine *line = &file->lines[i];
        if (!line->is_header)
            ++*(is_known(line) ? &known : line->is_broken ? &unfinished : &unknown);
    }
    /* One unfinished line is the one that is being typed. */
    return buffer->was_effect || known >= unknown + (unfinished > 1 ? unfinished : 0);
}
