/* Notes the parts of a value as the parser meets them. */
#include "effect/syntax/parts.h"

#include "effect/syntax/lexer.h"

static void append(ValueTrace *trace, Array *list, const void *part, size_t size) {
    void *added = array_push(list, &trace->memory->allocator, size);
    if (added) memcpy(added, part, size);
    trace->memory->failed |= !added;
}

void trace_number(ValueTrace *trace, NumberPart number) {
    if (trace) append(trace, &trace->numbers, &number, sizeof number);
}

static ColorNotation notation_of(Span text) {
    ValueLexer lexer = lexer_start(text);
    const TokenKind first = lexer.kind;
    lexer_skip(&lexer);
    if (first == TOKEN_HEX) return NOTATION_HEX;
    if (first == TOKEN_WORD) return lexer.kind == TOKEN_END ? NOTATION_NAME : NOTATION_RGB;
    return lexer.kind == TOKEN_END ? NOTATION_TUPLE : NOTATION_BARE;
}

void trace_color(ValueTrace *trace, Span text, const double color[4]) {
    if (!trace || (trace->last_computed && trace->last_computed >= text.start)) return;
    const NumberPart *numbers = trace->numbers.items;
    while (trace->numbers.count > 0 && numbers[trace->numbers.count - 1].text.start >= text.start)
        trace->numbers.count--;
    const ColorPart part = {text, {color[0], color[1], color[2], color[3]}, notation_of(text)};
    append(trace, &trace->colors, &part, sizeof part);
}

void trace_curve_key(ValueTrace *trace, CurvePart key, CurveStyle style) {
    if (!trace) return;
    trace->style = style;
    append(trace, &trace->keys, &key, sizeof key);
}
