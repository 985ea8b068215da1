#include "app/lsp/protocol/difference.h"

#include "app/lsp/protocol/transport.h"

/* No position lies within a character, nor within a CRLF. */
static bool can_cut(Span text, const char *at) {
    return at == text.start || at == text.end ||
           (((unsigned char)*at & 0xC0) != 0x80 && !(at[-1] == '\r' && *at == '\n'));
}

Difference difference_between(Span before, Span after) {
    const size_t sizes[] = {(size_t)(before.end - before.start), (size_t)(after.end - after.start)};
    const size_t shorter = sizes[0] < sizes[1] ? sizes[0] : sizes[1];
    size_t head = 0, tail = 0;
    while (head < shorter && before.start[head] == after.start[head]) head++;
    while (!can_cut(before, before.start + head) || !can_cut(after, after.start + head)) head--;
    while (head + tail < shorter && *(before.end - tail - 1) == *(after.end - tail - 1)) tail++;
    while (!can_cut(before, before.end - tail) || !can_cut(after, after.end - tail)) tail--;
    return (Difference){span_part(before, before.start + head, before.end - tail),
                        span_part(after, after.start + head, after.end - tail)};
}

static void add_edit(json_t *edits, Span whole, Difference change) {
    if (span_length(change.removed) == 0 && span_length(change.added) == 0) return;
    const Range range = {position_at_end(span_part(whole, whole.start, change.removed.start)),
                         position_at_end(span_part(whole, whole.start, change.removed.end))};
    json_array_append_new(edits, json_pack("{so so}", "range", range_json(range), "newText",
                                           transport_string(change.added)));
}

/* The line comes with its end. */
static Span take_line(Span *rest) {
    const char *end = span_find(*rest, '\n');
    const Span line = span_part(*rest, rest->start, end + (end < rest->end));
    rest->start = line.end;
    return line;
}

static size_t count_lines(Span text) {
    size_t count = 0;
    for (; text.start < text.end; take_line(&text)) count++;
    return count;
}

json_t *difference_edits(Span before, Span after) {
    json_t *edits = json_array();
    if (count_lines(before) != count_lines(after)) {
        add_edit(edits, before, difference_between(before, after));
        return edits;
    }
    for (Span rest = before; rest.start < rest.end;)
        add_edit(edits, before, difference_between(take_line(&rest), take_line(&after)));
    return edits;
}
