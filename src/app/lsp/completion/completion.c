/* Tells from the loader's lines whether the cursor is in a header, a key or a value. */
#include "app/lsp/completion/completion.h"

#include "app/lsp/completion/offers.h"

/* Where the value starts after a line's `=` or `:`, if that comes before the cursor; or NULL. */
static const char *find_value(const IndexLine *line, Span cursor) {
    if (line->is_header || cursor.start <= line->name.end) return NULL;
    const Span rest = span_trim(span_part(cursor, line->name.end, cursor.start));
    return span_length(rest) > 0 && strchr("=:", *rest.start) ? rest.start + 1 : NULL;
}

/* Whether a value that began on an earlier row has come as far as the cursor, or waits to go on. */
static bool goes_on(const IndexLine *line, Span cursor) {
    if (line->is_header || span_length(line->text) == 0) return false;
    return cursor.start <= line->text.end || strchr(",|", line->text.end[-1]) ||
           span_line(span_part(cursor, line->text.end, line->text.end)) == span_line(cursor);
}

static void offer_in_effect(Offers *offers, Span before) {
    const Request *request = offers->request;
    const IndexLine *line = index_line_at(request->file, index_offset(request->cursor));
    const bool starts_here = line && span_line(line->name) == span_line(request->cursor);
    if (starts_here && line->is_header) {
        if (span_length(span_trim(before)) > 0 && span_find(before, ']') == before.end)
            offer_headers(offers);
        return;
    }
    const char *value = line ? find_value(line, request->cursor) : NULL;
    if (value && (starts_here || goes_on(line, request->cursor))) {
        if (line->section) offer_values(offers, line, span_part(before, value, before.end));
        return;
    }
    offers_replace_word(offers, false);
    if (span_length(span_trim(span_part(before, before.start, offers->typed.start))) > 0) return;
    if (line && line->section) {
        offer_keys(offers, line->section, starts_here ? line : NULL);
    } else if (request->file->section_count == 0) {
        offer_headers(offers);
    }
}

/* A shader takes the parameters of the file that names it. */
static void offer_in_shader(Offers *offers) {
    const IndexFile *file = offers->request->shader->file;
    offers_replace_word(offers, false);
    for (size_t i = 0; *offers->typed.start == '$' && i < file->parameter_count; i++)
        offers_add_parameter(offers, &file->parameters[i], NULL);
}

json_t *lsp_completion(Request *request) {
    if (!request_can_edit(request, request->buffer)) return NULL;
    const Span cursor = request->cursor;
    const Span before = span_part(cursor, span_row_start(cursor), cursor.start);
    /* A shader's comment may end before the cursor, and no `$` is seen within one. */
    if (request->file && index_has_comment(before)) return NULL;
    Offers offers = {
        request, span_part(cursor, before.start, cursor.end + strcspn(cursor.end, "\n")),
        .items = json_array(),
        .formats = workspace_capability(
            request->workspace, "textDocument.completion.completionItem.documentationFormat")};
    markup_start(&offers.help, offers.formats);
    if (request->file) {
        offer_in_effect(&offers, before);
    } else {
        offer_in_shader(&offers);
    }
    json_decref(offers.range);
    return offers.items;
}
