/* Parses vectors: bare, in parentheses, or as arithmetic on parameters. */
#include "effect/syntax/parser.h"

#include "effect/syntax/ini_lines.h"

#include <math.h>

static bool is_zero(const TupleOption *option) {
    for (size_t i = 0; i < 3; i++) {
        const RandomNumber *component = &option->component[i];
        if (fmax(fabs(component->least), fabs(component->most)) >= LIMIT_TINY) return false;
    }
    return true;
}

static void reject_lone_number(ValueParser *parser, Span text) {
    const Phrase number = phrase_excerpt(text);
    const bool is_size = parser->key->missing_z_is_1 || parser->key->least == 0;
    const char *others = is_size ? number.text : "0";
    const Phrase vector = phrase_format("%s, %s, %s", others, number.text, others);
    parser_error(parser, text,
                 phrase_format("%swrite %s", is_size ? "" : "for y alone, ", vector.text).text,
                 "one number is not a vector; it needs x, y and z, or x and y");
    if (ini_lines_offer_commas(parser->context->log, text)) return;
    if (span_is(text, number.text)) parser_offer(parser, text, vector.text);
}

/* A lone 0 can mean only one thing. */
static void check_uv(ValueParser *parser, Span text, TupleOption *vector, size_t count) {
    const Phrase first = phrase_excerpt(text);
    if (count == 1 && is_zero(vector)) {
        vector->component[1] = vector->component[0];
    } else if (count == 1) {
        parser_error(parser, text, phrase_format("for u alone, write %s, 0", first.text).text,
                     "it needs two numbers, for u and v");
        parser_offer(parser, span_part(text, text.end, text.end), ", 0");
    } else if (count > 2) {
        parser_error(parser, text, "a texture has only u and v",
                     "it takes 2 numbers, but this has %u", (unsigned)count);
    }
}

/* Checks a vector whose `count` components were written from `start` on, and fills in the rest. */
static TupleOption complete_vector(ValueParser *parser, const char *start, TupleOption vector,
                                   size_t count) {
    const Span text = parser_since(parser, start);
    if (parser->key->is_uv) {
        check_uv(parser, text, &vector, count);
    } else if (count == 1 && parser->key->takes_radius) {
        vector.is_ball = true;
        vector.component[1] = tuple_component(parser, 0, 0);
    } else if (count == 1) {
        reject_lone_number(parser, text);
    } else if (count > 3) {
        parser_error(parser, text, "a decimal is written 1.5, and a choice (1, 0, 0) | (0, 1, 0)",
                     "a vector has 2 or 3 components, but this has %u", (unsigned)count);
    }
    const double z = parser->key->missing_z_is_1;
    if (count < 3) vector.component[2] = tuple_component(parser, z, z);
    vector.component[3] = tuple_component(parser, 0, 0);
    if (parser->key->is_direction && is_zero(&vector)) {
        PARSER_REJECT_RESULT(parser, start, "up is 0, 1, 0", "a zero vector has no direction");
    }
    return vector;
}

static TupleOption parse_bare_vector(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    TupleOption vector = {0};
    const size_t count = tuple_parse_components(parser, &vector);
    parser_record(parser, FORMULA_COMPONENTS, count);
    return complete_vector(parser, start, vector, count);
}

static TupleOption parse_computed_vector(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    const Quantity result = parse_vector_arithmetic(parser);
    parser_record(parser, FORMULA_VECTOR, 1);
    TupleOption vector = {0};
    for (unsigned i = 0; i < result.count; i++) {
        parser_check_range(parser, start, result.value[i], result.value[i]);
        vector.component[i] = tuple_component(parser, result.value[i], result.value[i]);
    }
    return parser->has_failed ? vector : complete_vector(parser, start, vector, result.count);
}

/* Whether the value is made of whole vectors, rather than of bare components. */
static bool sees_whole_vector(const ValueParser *parser) {
    return parser_sees_tuple(parser) || (lexer_count_items(parser->lexer, TOKEN_COMMA, 0) == 1 &&
                                         parser_sees_vector_arithmetic(parser));
}

static void read_whole_vector(ValueParser *parser, void *option) {
    if (parser_sees_vector_arithmetic(parser)) {
        *(TupleOption *)option = parse_computed_vector(parser);
    } else {
        if (parser->lexer.kind != TOKEN_OPEN) parser_expected(parser, "a point, as (x, y, z)");
        parser_open(parser);
        *(TupleOption *)option = parse_bare_vector(parser);
        parser_close(parser);
    }
    if (parser->lexer.kind == TOKEN_TO || parser->lexer.kind == TOKEN_PLUS_MINUS) {
        PARSER_REJECT_TOKEN(parser, "give each component its own: -1 .. 1, 0 .. 2, 0",
                            "there is no range between whole vectors");
    }
}

RandomTuple parse_random_vector(ValueParser *parser) {
    if (sees_whole_vector(parser)) return tuple_parse_options(parser, read_whole_vector);
    return tuple_only_option(parser, parse_bare_vector(parser));
}

void parse_fixed_vector(ValueParser *parser, bool in_list, double vector[4]) {
    const char *start = parser->lexer.text.start;
    TupleOption option;
    if (in_list || sees_whole_vector(parser)) {
        read_whole_vector(parser, &option);
    } else {
        option = parse_bare_vector(parser);
    }
    parser_record(parser, FORMULA_FIX, 1);
    tuple_take_fixed(parser, start, &option, vector);
}
