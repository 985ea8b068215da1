/* Parses a palette that is written as a list of colours. */
#include "effect/syntax/parser.h"

#include "base/limits.h"

/* The dot of a parameter's part, as in `$tint.x`, starts no extension. */
bool value_names_image(Span text) {
    return span_find(text, '$') == text.end && value_ends_in_extension(text);
}

static mote_color parse_entry(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    FixedColor color = {0};
    parse_fixed_color(parser, true, color);
    if (color[3] < 1) {
        PARSER_REJECT_RESULT(parser, start, "leave its alpha out; empty pixels need no entry",
                             "its colours must be opaque, but this one is not");
    }
    return fixed_color_public(color);
}

ColorList parse_palette(ValueParser *parser) {
    const size_t count = lexer_count_items(parser->lexer, TOKEN_COMMA, 0);
    if (count > LIMIT_PALETTE_COLORS) {
        PARSER_REJECT_TOKEN(parser, "leave some out", "%u colours are more than the limit of %d",
                            (unsigned)count, LIMIT_PALETTE_COLORS);
        return (ColorList){0};
    }
    mote_color *colors = parser_allocate(parser, count, sizeof *colors, "colours");
    for (size_t i = 0; i < count && !parser->has_stopped; i++) {
        colors[i] = parse_entry(parser);
        if (parser->lexer.kind == TOKEN_END || parser_accept(parser, TOKEN_COMMA)) continue;
        PARSER_REJECT_TOKEN(parser, "list each colour, as in red, orange, #ffffc0",
                            "expected ',' between colours, but found '%s'",
                            phrase_excerpt(parser->lexer.text).text);
    }
    parser_record(parser, FORMULA_PALETTE, count);
    return (ColorList){(uint32_t)count, colors};
}
