/* Parses the value and the range that a line of [params] gives. */
#include "effect/syntax/parser.h"

/* ---- Values ---- */

/* A parameter is read as a key that takes any number. Its kind only chooses among hints. */
static KeyRow key_for(const char *name, KeyKind kind) {
    return (KeyRow){.about = {.name = name, .allowed = ""},
                    .kind = kind,
                    .least = -LIMIT_NUMBER,
                    .most = LIMIT_NUMBER};
}

/* How many components are written out, with parentheses around them or without. */
static size_t count_components(ValueLexer lexer) {
    const size_t bare = lexer_count_items(lexer, TOKEN_COMMA, 0);
    if (bare > 1 || lexer.kind != TOKEN_OPEN) return bare;
    lexer_advance(&lexer);
    return lexer_count_items(lexer, TOKEN_COMMA, 0);
}

/* An unknown word counts as a colour only if it is nearly one, so that its error is apt. */
static bool is_meant_as_color(const ValueParser *parser) {
    const ValueLexer *lexer = &parser->lexer;
    const Span first = lexer->text;
    double unused[4];
    if (count_components(*lexer) >= QUANTITY_COLOR) return true;
    if (lexer->kind == TOKEN_PARAMETER) {
        return parser_sees_color(parser) &&
               parser_find_parameter(parser, lexer)->quantity.count == QUANTITY_COLOR;
    }
    if (lexer->kind != TOKEN_WORD) return lexer->kind == TOKEN_HEX;
    if (color_names_find(first, unused) || span_is_in(first, "rgb, rgba")) return true;
    if (parser_sees_color_function(parser)) return true;
    return !span_is(first, "nan") && !name_table_find(parser->context->parameter_names, first) &&
           color_names_nearest(first);
}

static Quantity parse_parameter_value(ValueParser *parser) {
    Quantity result = {.count = (unsigned)count_components(parser->lexer)};
    const bool is_one_item = lexer_count_items(parser->lexer, TOKEN_COMMA, 0) == 1;
    if (is_meant_as_color(parser)) {
        parse_fixed_color(parser, false, result.value);
        result.count = QUANTITY_COLOR;
    } else if (is_one_item && parser_sees_vector_arithmetic(parser)) {
        result = parse_vector_arithmetic(parser);
    } else if (result.count > 1) {
        parse_fixed_vector(parser, false, result.value);
        result.value[3] = 1;
        parser_record(parser, FORMULA_AS_VECTOR, result.count);
    } else {
        result.value[0] = parse_fixed_number(parser);
    }
    return result;
}

ParameterValue value_read_parameter(const ValueContext *context, const char *name, Span text) {
    const KeyRow key = key_for(name, KIND_POINT);
    ValueParser parser = {.context = context, .key = &key, .lexer = lexer_start(text)};
    parser_check_commas(&parser);
    ParameterValue value = {.quantity = parse_parameter_value(&parser), .text = text};
    if (parser.lexer.kind == TOKEN_WORD && span_is(parser.lexer.text, "step")) {
        PARSER_REJECT_TOKEN(&parser, "write 3 in 1 .. 10 step 1", "a step needs a range before it");
    }
    value.setting = parser.setting;
    value.is_valid = parser_finish(&parser);
    return value;
}

/* ---- Ranges ---- */

Span value_split_range(Span *text) {
    ValueLexer lexer = lexer_start(*text);
    do lexer_skip(&lexer);
    while (lexer.kind != TOKEN_END && !span_is(lexer.text, "in"));
    if (lexer.kind == TOKEN_END) return (Span){0};
    text->end = lexer.previous_end;
    return span_part(*text, lexer.text.start, lexer.end);
}

static double parse_step(ValueParser *parser, double width) {
    const char *start = parser->lexer.text.start;
    const double step = parse_fixed_number(parser);
    if (step < LIMIT_TINY || step > width * (1 + LIMIT_TINY)) {
        PARSER_REJECT_RESULT(parser, start, "", "a step must be above 0, and fit in the range");
    }
    return step;
}

bool value_read_range(const ValueContext *context, const char *name, Span text,
                      ParameterRange *range) {
    const KeyRow key = key_for(name, KIND_RANGE);
    ValueParser parser = {.context = context, .key = &key, .lexer = lexer_start(text)};
    for (ValueLexer lexer = parser.lexer; lexer.kind != TOKEN_END; lexer_advance(&lexer)) {
        if (lexer.kind != TOKEN_PARAMETER) continue;
        parser_error(&parser, lexer.text, "write a number", "a range takes no parameters");
        return false;
    }
    parser_check_commas(&parser);
    parser_accept_word(&parser, "in");
    const NumberOption ends = parse_range(&parser);
    *range = (ParameterRange){true, ends.low, ends.high, 0};
    if (ends.high - ends.low < LIMIT_TINY) {
        PARSER_REJECT_RESULT(&parser, text.start, "write 3 in 1 .. 10",
                             "a range needs two different ends");
        parser_stop(&parser);
    }
    if (parser_accept_word(&parser, "step"))
        range->step = parse_step(&parser, ends.high - ends.low);
    return parser_finish(&parser);
}
