/* The shape of a file: its sections with their keys, their folds, and its links to other files. */
#include "app/lsp/features/features.h"

/* Every editor knows these kinds of symbol. */
enum {
    SYMBOL_MODULE = 2,
    SYMBOL_NAMESPACE = 3,
    SYMBOL_CLASS = 5,
    SYMBOL_PROPERTY = 7,
    SYMBOL_INTERFACE = 11,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_CONSTANT = 14
};

typedef struct OutlineEntry {
    Phrase name, detail;
    int kind;
    Span whole, selection;
} OutlineEntry;

static int kind_of(SectionKind section) {
    switch (section) {
    case SECTION_EMITTER: return SYMBOL_CLASS;
    case SECTION_TEMPLATE: return SYMBOL_INTERFACE;
    case SECTION_FORCE:
    case SECTION_COLLIDER: return SYMBOL_FUNCTION;
    case SECTION_INCLUDE: return SYMBOL_MODULE;
    case SECTION_MESH:
    case SECTION_TEXTURE: return SYMBOL_CONSTANT;
    default: return SYMBOL_NAMESPACE;
    }
}

static OutlineEntry entry_of_section(const IndexSection *section) {
    const bool is_named = span_length(section->name_text) > 0;
    return (OutlineEntry){phrase_format("%s", section->name),
                          phrase_format("%s", is_named ? keys_section_word(section->kind) : ""),
                          kind_of(section->kind), section->whole, index_section_name(section)};
}

static OutlineEntry entry_of_line(const IndexLine *line) {
    return (OutlineEntry){phrase_excerpt(line->name), phrase_excerpt(line->text),
                          line->parameter ? SYMBOL_VARIABLE : SYMBOL_PROPERTY,
                          span_part(line->name, line->name.start, index_line_end(line)),
                          line->name};
}

/* A DocumentSymbol. */
static json_t *nested(const Request *request, const OutlineEntry *entry) {
    return json_pack("{so so si so so}", "name", transport_text(entry->name.text), "detail",
                     transport_text(entry->detail.text), "kind", entry->kind, "range",
                     workspace_span(request->workspace, entry->whole), "selectionRange",
                     workspace_span(request->workspace, entry->selection));
}

/* A SymbolInformation. */
static json_t *flat(const Request *request, const OutlineEntry *entry, const char *container) {
    return json_pack("{so si so so}", "name", transport_text(entry->name.text), "kind", entry->kind,
                     "location", workspace_location(request->workspace, entry->whole),
                     "containerName", transport_text(container));
}

/* A flat list leaves out the keys, which would bury the sections. */
json_t *lsp_document_symbol(Request *request) {
    const bool nests = workspace_client_can(
        request->workspace, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    json_t *list = json_array(), *children = NULL;
    for (size_t i = 0; i < request->file->line_count; i++) {
        const IndexLine *line = &request->file->lines[i];
        if (!line->section || !(line->is_header || line->key || line->parameter)) continue;
        const OutlineEntry entry =
            line->is_header ? entry_of_section(line->section) : entry_of_line(line);
        if (!nests) {
            const char *container = line->is_header ? entry.detail.text : line->section->name;
            if (!line->key) json_array_append_new(list, flat(request, &entry, container));
        } else if (line->is_header) {
            json_t *symbol = nested(request, &entry);
            json_object_set_new(symbol, "children", json_array());
            children = json_object_get(symbol, "children");
            if (json_array_append_new(list, symbol) != 0) children = NULL;
        } else {
            json_array_append_new(children, nested(request, &entry));
        }
    }
    return list;
}

json_t *lsp_folding_range(Request *request) {
    json_t *list = json_array();
    for (size_t i = 0; i < request->file->section_count; i++) {
        const Range range = range_of_span(request->file->sections[i].whole);
        if (range.end.line == range.start.line) continue;
        json_array_append_new(list, json_pack("{sI sI}", "startLine", (json_int_t)range.start.line,
                                              "endLine", (json_int_t)range.end.line));
    }
    return list;
}

json_t *lsp_document_link(Request *request) {
    json_t *list = json_array();
    for (size_t i = 0; i < request->index->use_count; i++) {
        const IndexUse *use = &request->index->uses[i];
        if (use->file != request->file || !workspace_can_open(request->workspace, use->path))
            continue;
        json_array_append_new(
            list, json_pack("{so so}", "range", workspace_span(request->workspace, use->text),
                            "target", workspace_uri(request->workspace, use->path)));
    }
    return list;
}
