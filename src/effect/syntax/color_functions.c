/* Parses `mix(red, blue, 0.25)` and `fade(red, 0.5)`, which make one colour from others. With them
 * a single parameter can give an effect its shadows, its highlights and its transparent ends. */
#include "effect/syntax/parser.h"

static const char usage[] = "write mix(red, blue, 0.25), or fade(red, 0.5)";

bool parser_sees_color_function(const ValueParser *parser) {
    return parser->lexer.kind == TOKEN_WORD && span_is_in(parser->lexer.text, "mix, fade");
}

static void take_comma(ValueParser *parser) {
    if (parser->has_stopped || parser_accept(parser, TOKEN_COMMA)) return;
    PARSER_REJECT_TOKEN(parser, usage,
                        "mix takes two colours and a share, and fade one and a share");
}

static double parse_share(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    const double share = parse_arithmetic(parser);
    if (share >= 0 && share <= 1) return share;
    PARSER_REJECT_RESULT(parser, start, "to brighten, use intensity",
                         "this share is %s, but it must be 0 to 1", phrase_number(share).text);
    return 0;
}

void parse_color_function(ValueParser *parser, double color[4]) {
    const bool is_mix = span_is(parser->lexer.text, "mix");
    double other[4] = {0};
    trace_computing(parser->context->trace, parser->lexer.text.start);
    lexer_advance(&parser->lexer);
    if (parser->lexer.kind != TOKEN_OPEN) PARSER_REJECT_TOKEN(parser, usage, "expected '('");
    parser_open(parser);
    if (!parser->has_stopped) parse_fixed_color(parser, true, color);
    take_comma(parser);
    if (is_mix && !parser->has_stopped) parse_fixed_color(parser, true, other);
    if (is_mix) take_comma(parser);
    const double share = parse_share(parser);
    parser_close(parser);
    if (!is_mix) color[3] *= share;
    for (size_t i = 0; is_mix && i < 4; i++) color[i] = color[i] * (1 - share) + other[i] * share;
}
