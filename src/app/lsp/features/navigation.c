/* Goes from a name to its definition, and from either to all its uses. */
#include "app/lsp/features/features.h"
#include "app/lsp/symbols/symbol.h"
#include "effect/text/files.h"

/* NULL in a built-in, which no editor can open. */
static json_t *location_of(const Request *request, Span text) {
    return file_path_is_builtin(text.source->path) ? NULL
                                                   : workspace_location(request->workspace, text);
}

static json_t *find_overridden_key(const Request *request) {
    const IndexLine *line =
        request->file ? index_line_at(request->file, index_offset(request->cursor)) : NULL;
    if (!line || !line->key || !request_is_at(request, line->name)) return NULL;
    const IndexKey *hidden = index_overridden_key(line->section, line->key->row->id);
    return hidden ? location_of(request, hidden->name) : NULL;
}

json_t *lsp_definition(Request *request) {
    const Symbol symbol = symbol_at(request->index, request->cursor);
    if (symbol.name) return location_of(request, symbol.definition);
    const IndexUse *use = index_use_at(request->index, request->cursor);
    if (!use || !workspace_can_open(request->workspace, use->path))
        return find_overridden_key(request);
    return json_pack("{so so}", "uri", workspace_uri(request->workspace, use->path), "range",
                     range_json((Range){0}));
}

json_t *lsp_references(Request *request) {
    const Symbol symbol = symbol_at(request->index, request->cursor);
    if (!symbol.name) return NULL;
    const Mentions found = symbol_find_everywhere(request->workspace, request->index, &symbol);
    if (json_is_true(
            json_object_get(json_object_get(request->params, "context"), "includeDeclaration")))
        json_array_insert_new(found.places, 0, location_of(request, symbol.definition));
    if (found.is_partial)
        transport_show(MESSAGE_WARNING, "mote: the workspace is too large to search all of it");
    return found.places;
}

json_t *lsp_document_highlight(Request *request) {
    enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE };
    const Symbol symbol = symbol_at(request->index, request->cursor);
    if (!symbol.name) return NULL;
    json_t *places = symbol_find_nearby(request->workspace, request->index, &symbol);
    const size_t use_count = json_array_size(places);
    json_array_append_new(places, location_of(request, symbol.definition));
    json_t *list = json_array(), *uri = json_string(request->buffer->uri);
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *place = json_array_get(places, i);
        if (!json_equal(json_object_get(place, "uri"), uri)) continue;
        json_array_append_new(list,
                              json_pack("{sO si}", "range", json_object_get(place, "range"), "kind",
                                        i < use_count ? HIGHLIGHT_READ : HIGHLIGHT_WRITE));
    }
    json_decref(uri);
    json_decref(places);
    return list;
}
