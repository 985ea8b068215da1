/* Aligns a buffer as `mote format` would. The formatter keeps every line's number, so each changed
 * line is an edit of its own, and the editor's cursor and marks stay where they are. */
#include "app/lsp/features/features.h"
#include "base/utf8.h"
#include "effect/formatter/formatter.h"

/* Takes a line and its end from `rest`, and gives the line. */
static Span take_line(Span *rest) {
    Span line = span_part(*rest, rest->start, rest->start);
    while (line.end < rest->end && *line.end != '\r' && *line.end != '\n') line.end++;
    rest->start = line.end;
    if (rest->start < rest->end && *rest->start == '\r') rest->start++;
    if (rest->start < rest->end && *rest->start == '\n') rest->start++;
    return line;
}

static bool is_same(Span first, Span second) {
    const ptrdiff_t length = first.end - first.start;
    return length == second.end - second.start &&
           memcmp(first.start, second.start, (size_t)length) == 0;
}

/* U+FFFD may stand for half a surrogate pair in the editor's text, which an edit would lose. */
static bool has_replacement(Span line) {
    while (line.start < line.end) {
        if (unicode_next(&line.start, line.end) == UNICODE_REPLACEMENT) return true;
    }
    return false;
}

static json_t *compare_lines(Span before, Span after, size_t first, size_t last) {
    json_t *edits = json_array();
    for (size_t line = 0; line <= last && before.start < before.end; line++) {
        const Span old = take_line(&before), fresh = take_line(&after);
        if (line < first || is_same(old, fresh) || has_replacement(old)) continue;
        const Range range = {{line, 0}, {line, position_at_end(old).column}};
        json_array_append_new(edits, json_pack("{so so}", "range", range_json(range), "newText",
                                               transport_string(fresh)));
    }
    return edits;
}

static json_t *format_lines(Request *request, size_t first, size_t last) {
    const Buffer *buffer = request->buffer;
    if (!request_can_edit(request, buffer)) return NULL;
    Arena memory = {0};
    const Formatted formatted = formatter_run(buffer->text, buffer->size, &memory);
    json_t *edits = NULL;
    if (formatted.status == FORMAT_TOO_LARGE) {
        request_fail(request, RPC_REQUEST_FAILED, "this file is too large to format");
    } else if (formatted.status == FORMAT_NO_MEMORY) {
        request_fail(request, RPC_INTERNAL_ERROR, "out of memory");
    } else {
        edits = compare_lines((Span){NULL, buffer->text, buffer->text + buffer->size},
                              (Span){NULL, formatted.bytes, formatted.bytes + formatted.size},
                              first, last);
    }
    arena_release(&memory);
    return edits;
}

json_t *lsp_formatting(Request *request) {
    return format_lines(request, 0, SIZE_MAX);
}

json_t *lsp_range_formatting(Request *request) {
    Range range;
    if (!range_read(json_object_get(request->params, "range"), &range))
        return request_fail(request, RPC_INVALID_PARAMS, "it needs a range");
    const bool ends_before_line = range.end.column == 0 && range.end.line > range.start.line;
    return format_lines(request, range.start.line, range.end.line - ends_before_line);
}
