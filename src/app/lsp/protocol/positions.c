#include "app/lsp/protocol/positions.h"

#include "base/utf8.h"

static bool read_count(const json_t *json, size_t *count) {
    *count = (size_t)json_integer_value(json);
    return json_is_integer(json) && json_integer_value(json) >= 0;
}

bool position_read(const json_t *json, Position *position) {
    return read_count(json_object_get(json, "line"), &position->line) &&
           read_count(json_object_get(json, "character"), &position->column);
}

bool range_read(const json_t *json, Range *range) {
    return position_read(json_object_get(json, "start"), &range->start) &&
           position_read(json_object_get(json, "end"), &range->end) &&
           !position_is_before(range->end, range->start);
}

static json_t *position_json(Position position) {
    return json_pack("{sI sI}", "line", (json_int_t)position.line, "character",
                     (json_int_t)position.column);
}

json_t *range_json(Range range) {
    return json_pack("{so so}", "start", position_json(range.start), "end",
                     position_json(range.end));
}

/* Takes one character, or one line's end, from a text that is not empty. */
static Position step(Span *rest, Position position) {
    const uint32_t character = unicode_next(&rest->start, rest->end);
    if (character == '\r' && rest->start < rest->end && *rest->start == '\n') rest->start++;
    if (character == '\r' || character == '\n') return (Position){position.line + 1, 0};
    const bool is_pair = character > 0xFFFF && character < UNICODE_STRAY;
    return (Position){position.line, position.column + 1 + is_pair};
}

const char *position_find(Span text, Position position) {
    for (Position reached = {0}; text.start < text.end;) {
        const char *here = text.start;
        reached = step(&text, reached);
        if (position_is_before(position, reached)) return here;
    }
    return text.end;
}

Position position_at_end(Span text) {
    Position reached = {0};
    while (text.start < text.end) reached = step(&text, reached);
    return reached;
}

static Position position_in(const SourceText *source, const char *code) {
    const size_t line = span_line((Span){source, code, code}) - 1;
    const Span before = {NULL, source->text + source->line_starts[line],
                         source->text + (code - source->code)};
    return (Position){line, position_at_end(before).column};
}

Range range_of_span(Span text) {
    return (Range){position_in(text.source, text.start), position_in(text.source, text.end)};
}

Range range_of_place(const mote_place *place) {
    Span rest = span_of_text(place->text);
    const size_t before = place->column > 0 ? place->column - 1 : 0;
    const size_t length = place->column > 0 ? place->length : span_length(rest);
    Position start = {.line = place->line > 0 ? place->line - 1 : 0};
    for (size_t i = 0; i < before && rest.start < rest.end; i++) start = step(&rest, start);
    Position end = start;
    for (size_t i = 0; i < length && rest.start < rest.end; i++) end = step(&rest, end);
    return (Range){start, end};
}
