/* Explains what is under the cursor: a name where it is used, a header, a key or its value. */
#include "app/lsp/features/features.h"
#include "app/lsp/help/help.h"
#include "effect/text/files.h"

static void explain_file(const Request *request, Markup *markup, const char *path) {
    const Phrase name = markup_code(markup, phrase_of(span_of_text(path)).text);
    if (file_path_is_builtin(path)) {
        markup_print(markup, "%s is built into mote.", name.text);
    } else {
        markup_print(markup,
                     workspace_can_open(request->workspace, path) ? "The file is %s."
                                                                  : "There is no file %s.",
                     name.text);
    }
    markup_break(markup);
}

/* Each is named once, with what it comes to. */
static void list_parameters(const Request *request, Markup *markup, Span text) {
    json_t *listed = json_object();
    for (size_t i = 0; i < request->index->use_count; i++) {
        const IndexUse *use = &request->index->uses[i];
        const IndexParameter *parameter = use->parameter;
        if (!parameter || !parameter->is_valid || !span_holds(text, use->text) ||
            json_object_get(listed, parameter->name))
            continue;
        const Phrase line =
            phrase_format("$%s = %s", parameter->name, help_parameter_value(parameter).text);
        markup_print(markup, "%s%s", json_object_size(listed) ? ", " : "Here ",
                     markup_code(markup, line.text).text);
        json_object_set_new_nocheck(listed, parameter->name, json_true());
    }
    if (json_object_size(listed) > 0) markup_print(markup, ".");
    markup_break(markup);
    json_decref(listed);
}

static void explain_inheritance(Markup *markup, const IndexLine *line, const KeyRow *row) {
    const IndexKey *hidden = index_overridden_key(line->section, row->id);
    if (!hidden) return;
    markup_print(markup, "This %s %s, which is inherited from %s.",
                 span_length(line->text) > 0 ? "replaces" : "resets",
                 markup_code(markup, phrase_excerpt(hidden->value.text).text).text,
                 help_key_origin(markup, hidden).text);
    markup_break(markup);
}

static void explain_key(const Request *request, Markup *markup, const IndexLine *line) {
    const KeyRow *row = keys_find(line->section->kind, line->name);
    if (!row) return;
    markup_print(markup, "%s: %s", markup_code(markup, row->about.name).text,
                 help_key_kind(row).text);
    markup_break(markup);
    if (line->value && line->value->curve) help_plot(markup, line->value->curve, row);
    help_key(markup, row);
    explain_inheritance(markup, line, row);
    list_parameters(request, markup, line->text);
}

/* Gives what the help is about. */
static Span explain_line(const Request *request, Markup *markup) {
    const IndexLine *line = index_line_at(request->file, index_offset(request->cursor));
    if (!line || !line->section) return request->cursor;
    const Span whole = span_part(line->name, line->name.start, index_line_end(line));
    if (!request_is_at(request, whole)) return request->cursor;
    if (line->is_header) {
        help_section(markup, line->section);
    } else if (line->parameter) {
        help_parameter(markup, line->parameter);
        list_parameters(request, markup, line->text);
    } else {
        explain_key(request, markup, line);
    }
    return request_is_at(request, line->name) ? line->name : whole;
}

json_t *lsp_hover(Request *request) {
    Markup markup;
    markup_start(&markup,
                 workspace_capability(request->workspace, "textDocument.hover.contentFormat"));
    const IndexUse *use = index_use_at(request->index, request->cursor);
    Span subject = use ? use->text : request->cursor;
    if (use && use->parameter) {
        help_parameter(&markup, use->parameter);
        subject.start--; /* to its `$` */
    } else if (use && use->section) {
        help_section(&markup, use->section);
    } else if (request->file) {
        if (use && use->path) explain_file(request, &markup, use->path);
        subject = explain_line(request, &markup);
    }
    json_t *contents = markup_finish(&markup);
    if (!contents) return NULL;
    return json_pack("{so so}", "contents", contents, "range",
                     workspace_span(request->workspace, subject));
}
