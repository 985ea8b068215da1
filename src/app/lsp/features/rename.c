/* Renames a section or a parameter wherever it is named, or else says why that would do harm. */
#include "app/lsp/features/features.h"
#include "app/lsp/symbols/effect_files.h"
#include "app/lsp/symbols/symbol.h"
#include "app/lsp/workspace/changes.h"
#include "base/limits.h"
#include "effect/text/files.h"
#include "generate/meshes/mesh.h"

#define REFUSE(request, ...) (request_fail(request, RPC_REQUEST_FAILED, __VA_ARGS__), false)

/* ---- Refusals. Each check returns whether the renaming may go on. ---- */

static bool check_builtins(Request *request, const Symbol *symbol) {
    const char *builtin =
        file_path_is_builtin(symbol->file->source->path) ? symbol->file->source->path : NULL;
    for (size_t i = 0; !builtin && symbol->parameter && i < request->index->use_count; i++) {
        const IndexUse *use = &request->index->uses[i];
        if (use->parameter == symbol->parameter && file_path_is_builtin(use->text.source->path))
            builtin = use->text.source->path;
    }
    return !builtin ||
           REFUSE(request, "'%s' is named in %s, which is built in and cannot be changed",
                  symbol->name, builtin);
}

static bool check_spelling(Request *request, const Symbol *symbol, Span name) {
    if (span_length(name) > LIMIT_NAME_BYTES)
        return REFUSE(request, "this name is longer than the limit of %d bytes", LIMIT_NAME_BYTES);
    if (span_length(name) > 0 && span_name_end(name, !symbol->parameter) == name.end) return true;
    return REFUSE(request, "'%s' is not a name: start with a letter, and go on with %s",
                  phrase_excerpt(name).text,
                  symbol->parameter ? "letters, digits and _" : "letters, digits, _ and -");
}

static bool check_parameters(Request *request, const Symbol *symbol, const char *name) {
    for (size_t i = 0; i < symbol->file->parameter_count; i++) {
        const IndexParameter *other = &symbol->file->parameters[i];
        if (other != symbol->parameter && strcmp(other->name, name) == 0)
            return REFUSE(request, "there is a parameter '%s' already, on line %u", name,
                          span_line(other->name_text));
    }
    return true;
}

/* Meshes and textures have names of their own, and all other named sections share theirs. */
static bool share_names(SectionKind first, SectionKind second) {
    return first == second ||
           (second > SECTION_PARAMS && first < SECTION_MESH && second < SECTION_MESH);
}

static bool check_sections(Request *request, const Symbol *symbol, const char *name) {
    const SectionKind kind = symbol->section->kind;
    for (size_t i = 0; i < symbol->file->section_count; i++) {
        const IndexSection *other = &symbol->file->sections[i];
        if (other != symbol->section && share_names(kind, other->kind) &&
            strcmp(other->name, name) == 0)
            return REFUSE(request, "there is a section [%s] already, on line %u",
                          phrase_excerpt(other->header).text, span_line(other->header));
    }
    const Span word = span_of_text(name);
    const bool is_texture = span_is(word, "none") || file_path_builtin(MOTE_BUILTIN_TEXTURE, word);
    if (kind == SECTION_TEXTURE ? !is_texture
                                : kind != SECTION_MESH || !span_is_in(word, MESH_SHAPE_WORDS))
        return true;
    return REFUSE(request, "'%s' is a built-in %s, which the section would hide", name,
                  keys_section_word(kind));
}

/* Any open buffer may name a parameter. */
static bool check_buffers(Request *request, const Symbol *symbol) {
    for (const Buffer *buffer = request->workspace->buffers; buffer; buffer = buffer->next) {
        const bool matters = symbol->parameter || buffer == request->buffer;
        if (matters && !request_can_edit(request, buffer)) return false;
    }
    return true;
}

static bool check_mentions(Request *request, const Symbol *symbol, const Mentions *found) {
    if (found->is_partial)
        return REFUSE(
            request,
            "not every use could be found: the workspace has more files than the limit of %d",
            EFFECT_FILES_MOST_ENTRIES);
    return !*found->rival.text ||
           REFUSE(request, "a shader that uses '$%s' is shared with %s, which would stop working",
                  symbol->name, found->rival.text);
}

/* ---- Requests ---- */

json_t *lsp_prepare_rename(Request *request) {
    const Symbol symbol = symbol_at(request->index, request->cursor);
    if (!symbol.name || !check_builtins(request, &symbol)) return NULL;
    const bool is_on_name = request_is_at(request, symbol.mention);
    return json_pack(
        "{so so}", "range",
        workspace_span(request->workspace, is_on_name ? symbol.mention : request->cursor),
        "placeholder", transport_text(symbol.name));
}

static void change_at(json_t *changes, const json_t *location, const char *text) {
    changes_add(changes, json_string_value(json_object_get(location, "uri")),
                changes_text_edit(json_incref(json_object_get(location, "range")), text));
}

static json_t *change_all(const Request *request, const Symbol *symbol, const json_t *places,
                          const char *name) {
    const bool is_unnamed = symbol->section && span_length(symbol->section->name_text) == 0;
    const Phrase header = phrase_format("%s %s", symbol->name, name);
    json_t *changes = json_object();
    json_t *definition = workspace_location(request->workspace, symbol->definition);
    change_at(changes, definition, is_unnamed ? header.text : name);
    json_decref(definition);
    for (size_t i = 0; i < json_array_size(places); i++)
        change_at(changes, json_array_get(places, i), name);
    return changes_finish(request->workspace, changes);
}

json_t *lsp_rename(Request *request) {
    const char *name = json_string_value(json_object_get(request->params, "newName"));
    const Symbol symbol = symbol_at(request->index, request->cursor);
    if (!name) return request_fail(request, RPC_INVALID_PARAMS, "newName must be a string");
    if (!symbol.name)
        return request_fail(request, RPC_REQUEST_FAILED,
                            "only sections and parameters can be renamed");
    if (symbol.parameter && *name == '$') name++;
    if (strcmp(name, symbol.name) == 0) return NULL;
    if (!check_buffers(request, &symbol) || !check_builtins(request, &symbol) ||
        !check_spelling(request, &symbol, span_of_text(name)) ||
        !(symbol.parameter ? check_parameters : check_sections)(request, &symbol, name))
        return NULL;
    const Mentions found = symbol_find_everywhere(request->workspace, request->index, &symbol);
    json_t *edit = check_mentions(request, &symbol, &found)
                       ? change_all(request, &symbol, found.places, name)
                       : NULL;
    json_decref(found.places);
    return edit;
}
