/* What vectors and colours share: each is a tuple, whose components may be ranges or choices. */
#include "effect/syntax/parser.h"

#include <math.h>

RandomNumber tuple_component(ValueParser *parser, double from, double to) {
    NumberOption *option = parser_allocate(parser, 1, sizeof *option, "");
    if (!option) return (RandomNumber){0};
    *option = (NumberOption){1, from, to};
    return (RandomNumber){1, option, fmin(from, to), fmax(from, to)};
}

bool parser_sees_tuple(const ValueParser *parser) {
    ValueLexer lexer = parser->lexer;
    return lexer_skip(&lexer) & TOKEN_BIT(TOKEN_COMMA);
}

size_t tuple_parse_components(ValueParser *parser, TupleOption *option) {
    size_t count = 0;
    do {
        const RandomNumber component = parse_random_number(parser);
        if (count < COUNT_OF(option->component)) option->component[count] = component;
        count++;
    } while (parser_accept(parser, TOKEN_COMMA));
    if (parser->lexer.kind != TOKEN_END && parser->lexer.kind != TOKEN_CLOSE) {
        parser_expected(parser, "','");
    }
    return count;
}

bool tuple_is_fixed(const TupleOption *option) {
    for (size_t i = 0; i < COUNT_OF(option->component); i++) {
        if (option->component[i].least != option->component[i].most) return false;
    }
    return true;
}

void tuple_take_fixed(ValueParser *parser, const char *start, const TupleOption *option,
                      double values[4]) {
    if (!tuple_is_fixed(option)) {
        PARSER_REJECT_RESULT(parser, start, "", "there can be no range or choice here");
    }
    for (size_t i = 0; i < COUNT_OF(option->component); i++) values[i] = option->component[i].least;
}

RandomTuple tuple_only_option(ValueParser *parser, TupleOption option) {
    TupleOption *kept = parser_allocate(parser, 1, sizeof *kept, "");
    if (!kept) return (RandomTuple){0};
    *kept = option;
    kept->until = 1;
    parser_record_number(parser, 1);
    parser_record(parser, FORMULA_TUPLE, 1);
    return (RandomTuple){1, kept};
}

RandomTuple tuple_parse_options(ValueParser *parser, OptionReader *read_option) {
    RandomTuple tuple;
    tuple.options = parse_choice(parser, read_option, sizeof(TupleOption), &tuple.count);
    parser_record(parser, FORMULA_TUPLE, tuple.count);
    return tuple;
}
