/* Turns the fixes that the loader offers with its diagnostics into the editor's quick fixes. */
#include "app/lsp/features/features.h"
#include "app/lsp/workspace/changes.h"
#include "effect/text/report.h"

enum { LONGEST_SHOWN = 40 };

/* A fix as one change to the text. Its lines end in "\n", whatever the buffer's do. */
typedef struct Remedy {
    Phrase title; /* empty if the fix cannot be made */
    Span place;
    Phrase text;
} Remedy;

/* ---- Places ---- */

static Span point_at(Span text, const char *point) {
    return span_part(text, point, point);
}

static const char *end_of_row(const char *point) {
    return point + strcspn(point, "\n");
}

/* After a section's last key, and any comment on that. */
static Span end_of_section(const IndexSection *section) {
    return point_at(section->whole, end_of_row(section->whole.end));
}

/* ---- Each kind of fix ---- */

/* What a change comes to, with its surroundings as far as any of the `bounds`. */
static Phrase in_context(Span place, const char *text, const char *bounds) {
    Span before = point_at(place, place.start);
    while (before.start > place.source->code && !strchr(bounds, before.start[-1])) before.start--;
    const Span after = span_part(place, place.end, place.end + strcspn(place.end, bounds));
    const Phrase joined =
        phrase_format("%s%s%s", phrase_of(before).text, text, phrase_of(after).text);
    return phrase_of(span_trim(span_of_text(joined.text)));
}

/* A title that named one comma would say little, so it shows the whole key, value or header. Of a
 * long one, or a shader's line, it shows the words around the change. */
static Phrase title_of_change(Span place, const char *text, bool is_shader) {
    if (strchr(text, ';')) return phrase_format("Start a comment with ';'");
    if (*text == '\n') return phrase_format("Move the key to a line of its own");
    if (strchr(text, '\n'))
        return phrase_format("Put %.*s above it", (int)strcspn(text, "\n"), text);
    if (!*text && (unsigned char)*place.start < ' ')
        return phrase_format("Remove the control character");
    Phrase shown = in_context(place, text, "\n=");
    if (is_shader || strlen(shown.text) > LONGEST_SHOWN) shown = in_context(place, text, " \t\n=");
    if (!*shown.text) return phrase_format("Remove '%s'", phrase_excerpt(place).text);
    return phrase_format("Write '%s'", phrase_excerpt(span_of_text(shown.text)).text);
}

static Remedy replace(Span place, const char *text, bool is_shader) {
    return (Remedy){title_of_change(place, text, is_shader), place, phrase_format("%s", text)};
}

static Remedy remove_key(const IndexFile *file, Span place) {
    const IndexLine *line = index_line_at(file, index_offset(place));
    if (!line || line->is_header) return (Remedy){0};
    const char *end = end_of_row(index_line_end(line));
    return (Remedy){phrase_format("Remove '%s' from line %u", phrase_excerpt(line->name).text,
                                  span_line(line->name)),
                    span_part(place, span_row_start(line->name), end + (*end == '\n')),
                    {{0}}};
}

static Remedy add_line(const IndexSection *section, const char *text) {
    return (Remedy){phrase_format("Add '%s' to [%s]", text, phrase_excerpt(section->header).text),
                    end_of_section(section), phrase_format("\n%s", text)};
}

static Remedy set_key(const IndexFile *file, Span place, const char *text) {
    const IndexSection *section = index_section_at(file, index_offset(place));
    Span value = span_of_text(text);
    const KeyRow *row = section ? keys_find(section->kind, span_split(&value, '=')) : NULL;
    if (!row) return (Remedy){0};
    const IndexKey *key = index_key(section, row->id);
    if (!key || key->owner != section) return add_line(section, text);
    return (Remedy){phrase_format("Write '%s'", text), key->value.text,
                    phrase_of(span_trim(value))};
}

static Remedy add_section(Span place, const char *text) {
    const SourceText *source = place.source;
    const char *end = source->code + source->size;
    const char *gap = source->size == 0 ? "" : end[-1] == '\n' ? "\n" : "\n\n";
    return (Remedy){phrase_format("Add %.*s", (int)strcspn(text, "\n"), text), point_at(place, end),
                    phrase_format("%s%s\n", gap, text)};
}

static Remedy add_parameter(const IndexFile *file, Span place, const char *text) {
    for (size_t i = 0; i < file->section_count; i++) {
        if (file->sections[i].kind == SECTION_PARAMS) return add_line(&file->sections[i], text);
    }
    Remedy remedy = add_section(place, phrase_format("[params]\n%s", text).text);
    remedy.title = phrase_format("Add '%s' to [params]", text);
    return remedy;
}

/* A shader has no IndexFile, and only its text can be replaced. */
static Remedy remedy_of(const Request *request, const Fix *fix) {
    const SourceText *source = request->cursor.source;
    if (fix->offset + fix->size > source->size || (!request->file && fix->kind != FIX_REPLACE))
        return (Remedy){0};
    const Span place = {source, source->code + fix->offset, source->code + fix->offset + fix->size};
    switch (fix->kind) {
    case FIX_REPLACE: return replace(place, fix->text, !request->file);
    case FIX_REMOVE_KEY: return remove_key(request->file, place);
    case FIX_SET_KEY: return set_key(request->file, place, fix->text);
    case FIX_ADD_SECTION: return add_section(place, fix->text);
    case FIX_ADD_PARAMETER: return add_parameter(request->file, place, fix->text);
    }
    return (Remedy){0};
}

/* ---- Code actions ---- */

static json_t *edit_of(const Request *request, const Remedy *remedy) {
    char text[2 * PHRASE_BYTES];
    buffer_put_lines(request->buffer, span_of_text(remedy->text.text), text);
    json_t *changes = json_object();
    changes_add(changes, request->buffer->uri,
                changes_text_edit(workspace_span(request->workspace, remedy->place), text));
    return changes_finish(request->workspace, changes);
}

/* Several open effects may find the same mistake in a file that they share. */
static bool is_offered(const json_t *actions, const json_t *edit) {
    for (size_t i = 0; i < json_array_size(actions); i++) {
        if (json_equal(json_object_get(json_array_get(actions, i), "edit"), edit)) return true;
    }
    return false;
}

static void add_actions(const Request *request, const mote_diagnostic *diagnostic, const Fix *first,
                        json_t *actions) {
    const Workspace *workspace = request->workspace;
    for (const Fix *fix = first; fix; fix = fix->next) {
        const Remedy remedy = remedy_of(request, fix);
        if (!*remedy.title.text) continue;
        json_t *action =
            json_pack("{so ss s[o] so}", "title", transport_text(remedy.title.text), "kind",
                      "quickfix", "diagnostics", diagnostics_describe(workspace, diagnostic),
                      "edit", edit_of(request, &remedy));
        if (fix == first &&
            workspace_client_can(workspace, "textDocument.codeAction.isPreferredSupport"))
            json_object_set_new(action, "isPreferred", json_true());
        if (!is_offered(actions, json_object_get(action, "edit")))
            json_array_append(actions, action);
        json_decref(action);
    }
}

static bool wants_kind(const Request *request, const char *offered) {
    const json_t *only = json_object_get(json_object_get(request->params, "context"), "only");
    bool is_wanted = !json_is_array(only);
    for (size_t i = 0; i < json_array_size(only); i++) {
        const char *kind = json_string_value(json_array_get(only, i));
        is_wanted |= kind && (!*kind || strcmp(kind, offered) == 0);
    }
    return is_wanted && workspace_capability(request->workspace,
                                             "textDocument.codeAction.codeActionLiteralSupport");
}

/* The cursor may be anywhere on a mistake's line. */
static void add_actions_on_lines(const Request *request, Range range, mote_severity severity,
                                 json_t *actions) {
    for (const Buffer *buffer = request->workspace->buffers; buffer; buffer = buffer->next) {
        for (size_t i = 0; i < buffer->scene.diagnostic_count; i++) {
            const mote_diagnostic *diagnostic = &buffer->scene.diagnostics[i];
            const size_t line = range_of_place(&diagnostic->place).start.line;
            if (diagnostic->severity == severity && line >= range.start.line &&
                line <= range.end.line &&
                workspace_is_same_path(diagnostic->place.file, request->buffer->path))
                add_actions(request, diagnostic, report_fixes(buffer->scene.report, diagnostic),
                            actions);
        }
    }
}

/* A fix holds only for the text that it was found in, so any check that is due is made first. */
static void add_quick_fixes(const Request *request, Range range, json_t *actions) {
    diagnostics_publish(request->workspace);
    add_actions_on_lines(request, range, MOTE_SEVERITY_ERROR, actions);
    add_actions_on_lines(request, range, MOTE_SEVERITY_WARNING, actions);
}

json_t *lsp_code_action(Request *request) {
    Range range;
    if (!range_read(json_object_get(request->params, "range"), &range))
        return request_fail(request, RPC_INVALID_PARAMS, "it needs a range");
    const bool wants_fixes = wants_kind(request, "quickfix") && !request->buffer->may_lag;
    const bool wants_preview = wants_kind(request, PREVIEW_KIND) && !request->buffer->is_shader;
    json_t *actions = wants_fixes || wants_preview ? json_array() : NULL;
    if (wants_fixes) add_quick_fixes(request, range, actions);
    if (wants_preview) json_array_append_new(actions, preview_code_action(request->buffer));
    return actions;
}
