#include "app/lsp/symbols/symbol.h"

#include "app/lsp/symbols/effect_files.h"
#include "app/system/files/path.h"
#include "effect/text/files.h"

#include <stdlib.h>

typedef struct Search {
    const Workspace *workspace;
    const Symbol *symbol;
    json_t *seen; /* an object with a key for each place, since a file may be read many times */
    json_t *uris; /* for each file's real path, the one URI that its places are given under */
    Mentions found;
} Search;

/* ---- What is at a place ---- */

static Symbol symbol_of_section(const IndexSection *section, Span mention) {
    return (Symbol){section, NULL, section->file, section->name, index_section_name(section),
                    mention};
}

static Symbol symbol_of_parameter(const IndexParameter *parameter, Span mention) {
    return (Symbol){NULL,   parameter, parameter->file, parameter->name, parameter->name_text,
                    mention};
}

Symbol symbol_at(const EffectIndex *index, Span place) {
    const IndexUse *use = index_use_at(index, place);
    if (use && use->parameter) return symbol_of_parameter(use->parameter, use->text);
    if (use && use->section) return symbol_of_section(use->section, use->text);
    const IndexFile *file = index->files;
    const IndexLine *line =
        place.source == file->source ? index_line_at(file, index_offset(place)) : NULL;
    if (!line || !line->section || !span_holds(line->name, place)) return (Symbol){0};
    if (line->is_header && line->section->kind > SECTION_PARAMS)
        return symbol_of_section(line->section, index_section_name(line->section));
    return line->parameter ? symbol_of_parameter(line->parameter, line->name) : (Symbol){0};
}

/* ---- Searching one effect ---- */

static bool is_same_spot(Span first, Span second) {
    return index_offset(first) == index_offset(second) &&
           workspace_is_same_path(first.source->path, second.source->path);
}

static bool names_symbol(const IndexUse *use, const Symbol *symbol) {
    if (use->parameter) return is_same_spot(use->parameter->name_text, symbol->definition);
    return use->section && is_same_spot(index_section_name(use->section), symbol->definition);
}

/* Notes a place, and returns whether it is new. */
static bool see(const Search *search, const json_t *location) {
    char *key = json_dumps(location, JSON_COMPACT);
    const bool is_new = key && !json_object_get(search->seen, key);
    if (is_new) json_object_set_new(search->seen, key, json_true());
    free(key);
    return is_new;
}

/* An editor takes two URIs for two files, and would make the edits of both. */
static json_t *locate(const Search *search, Span text) {
    json_t *location = workspace_location(search->workspace, text);
    char *real_path = path_resolve(text.source->path);
    json_t *uri = real_path ? json_object_get(search->uris, real_path) : NULL;
    if (uri) json_object_set(location, "uri", uri);
    if (!uri && real_path)
        json_object_set_nocheck(search->uris, real_path, json_object_get(location, "uri"));
    free(real_path);
    return location;
}

static void search_effect(Search *search, const EffectIndex *index) {
    for (size_t i = 0; i < index->use_count; i++) {
        const IndexUse *use = &index->uses[i];
        if (!names_symbol(use, search->symbol) || file_path_is_builtin(use->text.source->path))
            continue;
        json_t *location = locate(search, use->text);
        if (see(search, location)) json_array_append(search->found.places, location);
        json_decref(location);
    }
}

static Search start_search(const Workspace *workspace, const EffectIndex *index,
                           const Symbol *symbol) {
    Search search = {workspace, symbol, json_object(), json_object(), {.places = json_array()}};
    json_decref(locate(&search, symbol->definition));
    search_effect(&search, index);
    return search;
}

static Mentions finish_search(const Search *search) {
    json_decref(search->seen);
    json_decref(search->uris);
    return search->found;
}

json_t *symbol_find_nearby(const Workspace *workspace, const EffectIndex *index,
                           const Symbol *symbol) {
    const Search search = start_search(workspace, index, symbol);
    return finish_search(&search).places;
}

/* ---- Searching the workspace ---- */

static bool is_in_shader(const IndexUse *use) {
    return use->text.source != use->file->source;
}

/* A shader takes the parameters of whichever file names it, so one `$name` there may be several. */
static void look_for_rival(Search *search, const EffectIndex *index, const EffectIndex *other) {
    for (const IndexUse *ours = index->uses; ours < index->uses + index->use_count; ours++) {
        if (!is_in_shader(ours) || !names_symbol(ours, search->symbol)) continue;
        for (const IndexUse *use = other->uses; use < other->uses + other->use_count; use++) {
            if (use->parameter && is_same_spot(use->text, ours->text) &&
                !names_symbol(use, search->symbol))
                search->found.rival = phrase_format("%s", use->file->source->path);
        }
    }
}

/* What the text of an effect must hold for it to matter: a setting of the parameter, or a namesake
 * that a shared shader would take. A file's name would not do, since a link may have any other. */
static Phrase telltale_of(const EffectIndex *index, const Symbol *symbol) {
    bool has_shader = false;
    for (size_t i = 0; i < index->use_count; i++)
        has_shader |= is_in_shader(&index->uses[i]) && names_symbol(&index->uses[i], symbol);
    return phrase_format("%s%s", has_shader ? "" : "$", symbol->name);
}

Mentions symbol_find_everywhere(Workspace *workspace, const EffectIndex *index,
                                const Symbol *symbol) {
    Search search = start_search(workspace, index, symbol);
    if (symbol->parameter && !file_path_is_builtin(symbol->file->source->path)) {
        const EffectFiles files = effect_files_holding(workspace, symbol->file->source->path,
                                                       telltale_of(index, symbol).text);
        json_t *unused;
        const char *path;
        look_for_rival(&search, index, index);
        json_object_del(files.paths, index->files->source->path);
        json_object_foreach(files.paths, path, unused) {
            EffectIndex *other = workspace_index(workspace, path);
            if (other) search_effect(&search, other);
            if (other) look_for_rival(&search, index, other);
            search.found.is_partial |= !other;
            index_free(other);
        }
        search.found.is_partial |= files.is_partial;
        json_decref(files.paths);
    }
    return finish_search(&search);
}
