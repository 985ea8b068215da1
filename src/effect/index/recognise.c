/* Tells an effect, however little of it is typed, from another program's .ini file. */
#include "effect/index/index.h"

/* Other programs have an [include] too, and a [camera] or [params]. */
static bool is_sign_of_effect(const IndexSection *section) {
    if (section->kind == SECTION_EMITTER) return true;
    return section->kind > SECTION_EMITTER && span_length(section->name_text) > 0;
}

/* Any name may be a parameter's, so there it is the value that tells. */
static bool is_known(const IndexLine *line) {
    if (line->parameter) return line->parameter->is_valid;
    if (line->key && !line->key->is_guessed) return true;
    return !line->section && keys_find(SECTION_EMITTER, line->name);
}

bool index_is_surely_effect(const EffectIndex *index) {
    for (size_t i = 0; index->file_count > 0 && i < index->files->section_count; i++) {
        if (is_sign_of_effect(&index->files->sections[i])) return true;
    }
    return false;
}

bool index_may_be_effect(const EffectIndex *index) {
    if (index->file_count == 0 || index_is_surely_effect(index)) return true;
    size_t known = 0, unknown = 0, unfinished = 0;
    for (size_t i = 0; i < index->files->line_count; i++) {
        const IndexLine *line = &index->files->lines[i];
        const bool is_unfinished = line->is_broken || line->parameter;
        if (!line->is_header) ++*(is_known(line) ? &known : is_unfinished ? &unfinished : &unknown);
    }
    /* One unfinished line is the one that is being typed. */
    return known >= unknown + (unfinished > 1 ? unfinished : 0);
}
