/* Swatches for the colours that are written out, and their new text when the picker moves. */
#include "app/lsp/features/features.h"
#include "app/lsp/workspace/changes.h"
#include "effect/syntax/parser.h"

#include <math.h>
#include <stdlib.h>

static const char *const channel_names[4] = {"red", "green", "blue", "alpha"};

static json_t *describe(const Workspace *workspace, const ColorPart *part) {
    json_t *color = json_object();
    for (size_t i = 0; i < COUNT_OF(channel_names); i++)
        json_object_set_new(color, channel_names[i], json_real(fmin(fmax(part->value[i], 0), 1)));
    return json_pack("{so so}", "range", workspace_span(workspace, part->text), "color", color);
}

json_t *lsp_document_color(Request *request) {
    json_t *list = json_array();
    for (size_t i = 0; i < request->file->line_count; i++) {
        const IndexValue *value = request->file->lines[i].value;
        for (size_t j = 0; value && j < value->color_count; j++)
            json_array_append_new(list, describe(request->workspace, &value->colors[j]));
    }
    return list;
}

static bool read_color(const json_t *json, double color[4]) {
    for (size_t i = 0; i < COUNT_OF(channel_names); i++) {
        const json_t *channel = json_object_get(json, channel_names[i]);
        if (!json_is_number(channel)) return false;
        color[i] = fmin(fmax(json_number_value(channel), 0), 1);
    }
    return true;
}

static ColorNotation notation_at(const Request *request, Span place) {
    const IndexLine *line = index_line_at(request->file, index_offset(place));
    for (size_t i = 0; line && line->value && i < line->value->color_count; i++) {
        const ColorPart *part = &line->value->colors[i];
        if (part->text.start == place.start) return part->notation;
    }
    return NOTATION_HEX;
}

/* The name of a colour that has the same bytes, or NULL. */
static const char *name_of(const double color[4]) {
    const Phrase digits = color_spell(NOTATION_HEX, color);
    for (size_t i = 0; color_names_at(i); i++) {
        double named[4];
        color_names_find(span_of_text(color_names_at(i)), named);
        if (strcmp(color_spell(NOTATION_HEX, named).text, digits.text) == 0)
            return color_names_at(i);
    }
    return NULL;
}

/* ---- A colour that goes on over several lines, which may have comments ---- */

/* Takes a component and its comma from `rest`, and then the space after them, which it gives. */
static Span take_gap(Span *rest) {
    const char *comma = span_find(*rest, ',');
    Span gap = span_part(*rest, comma + (comma < rest->end), comma + (comma < rest->end));
    while (gap.end < rest->end && strchr(" \t\n", *gap.end)) gap.end++;
    rest->start = gap.end;
    return gap;
}

/* A new spelling with the old one's breaks and comments after its commas, for the caller to free.
 * NULL if it has too few commas to keep every comment, or memory is out. */
static char *lay_out(const char *spelt, Span old, const Buffer *buffer) {
    if (!index_has_comment(old)) return strdup(spelt);
    char *text = calloc(strlen(spelt) + 2 * span_length(old) + 1, 1), *out = text;
    for (const char *in = spelt; text && *in; in++) {
        *out++ = *in;
        if (*in != ',') continue;
        const Span gap = take_gap(&old);
        const char *written = index_written(gap);
        out = buffer_put_lines(buffer, (Span){NULL, written, written + span_length(gap)}, out);
        in += span_length(gap) > 0 && in[1] == ' ';
    }
    if (!index_has_comment(old)) return text;
    free(text);
    return NULL;
}

/* ---- Presentations ---- */

static void present(const Request *request, json_t *list, Range range, ColorNotation notation,
                    const double color[4]) {
    const Phrase spelt = color_spell(notation, color);
    const char *label = notation == NOTATION_NAME ? name_of(color) : spelt.text;
    Span old = request_find(request, range.start);
    old.end = request_find(request, range.end).end;
    char *text = label ? lay_out(label, old, request->buffer) : NULL;
    if (!text) return;
    json_array_append_new(list, json_pack("{ss so}", "label", label, "textEdit",
                                          changes_text_edit(range_json(range), text)));
    free(text);
}

/* A picker writes the first, so that is in the notation that the text has. Bare components are
 * offered only where they stand already, since in a list they would run into their neighbours. */
json_t *lsp_color_presentation(Request *request) {
    static const ColorNotation others[] = {NOTATION_HEX, NOTATION_RGB, NOTATION_TUPLE,
                                           NOTATION_NAME};
    double color[4];
    Range range;
    if (!read_color(json_object_get(request->params, "color"), color) ||
        !range_read(json_object_get(request->params, "range"), &range))
        return request_fail(request, RPC_INVALID_PARAMS, "it needs a color and a range");
    if (!request_can_edit(request, request->buffer)) return NULL;
    const ColorNotation written = notation_at(request, request_find(request, range.start));
    json_t *list = json_array();
    present(request, list, range, written, color);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i] != written) present(request, list, range, others[i], color);
    }
    const json_t *first = json_object_get(json_array_get(list, 0), "label");
    if (first) link_try(request->player, request->buffer, range, json_string_value(first));
    return list;
}
