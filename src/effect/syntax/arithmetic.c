/* Parses `+ - * /` and parentheses, on numbers and, where a vector is wanted, on vectors. */
#include "effect/syntax/parser.h"

#include <math.h>

static Quantity parse_sum(ValueParser *parser, bool takes_vectors);

static Quantity number_of(double number) {
    return (Quantity){{number}, 1};
}

static void reject_word(ValueParser *parser) {
    const Span word = parser->lexer.text;
    Phrase hint = {{0}};
    const bool is_parameter = name_table_find(parser->context->parameter_names, word) != NULL;
    if (is_parameter) {
        hint = phrase_format("for the parameter, write $%s", phrase_excerpt(word).text);
    } else if (parser->key->takes_forever) {
        hint = phrase_format("for no end, write forever");
    } else if (span_is_in(word, "inf, infinity, infinite, forever, nan")) {
        hint = phrase_format("numbers are finite, up to 1e9 either way");
    } else if (span_is_in(word, "random, rand")) {
        hint = phrase_format("a random number is written as a range: 1 .. 2");
    }
    PARSER_REJECT_TOKEN(parser, hint.text, "expected a number, but found '%s'",
                        phrase_excerpt(word).text);
    if (is_parameter) {
        log_offer_prefix(parser->context->log, word, "$");
    } else if (parser->key->takes_forever &&
               span_is_in(word, "inf, infinity, infinite, endless, always")) {
        parser_offer(parser, word, "forever");
    } else if (parser->key->takes_forever) {
        parser_offer_word(parser, word, "forever");
    }
}

/* ---- Operands ---- */

static Quantity parse_parameter(ValueParser *parser, bool takes_vectors) {
    const ValueLexer token = parser->lexer;
    const Quantity given = parser_take_parameter(parser);
    if (given.count <= 1) return number_of(given.value[0]);
    const bool is_color = given.count == QUANTITY_COLOR;
    if (takes_vectors && !is_color) {
        /* What another parameter makes of it may yet be a colour. */
        parser_find_parameter(parser, &token)->is_vector |= parser->key->id != KEY_NONE;
        return given;
    }
    const Phrase name = phrase_excerpt(token.text);
    const Phrase hint = phrase_format("write %s.x, .y, .z or .length", name.text);
    parser_error(parser, token.text, is_color ? "" : hint.text, "'%s' is %s, but %s is needed here",
                 name.text, value_kind_words(&given), takes_vectors ? "a vector" : "a number");
    return number_of(0);
}

/* Reads what is between parentheses: a sum, or the components of a vector. */
static Quantity parse_group(ValueParser *parser, bool takes_vectors) {
    const char *start = parser->lexer.text.start;
    if (!takes_vectors || lexer_count_items(parser->lexer, TOKEN_COMMA, 0) == 1)
        return parse_sum(parser, takes_vectors);
    Quantity vector = {.value[3] = 1};
    do vector.value[vector.count++] = parse_arithmetic(parser);
    while (vector.count < 3 && parser_accept(parser, TOKEN_COMMA));
    parser_record(parser, FORMULA_GROUP, vector.count);
    if (parser->lexer.kind == TOKEN_COMMA) {
        PARSER_REJECT_RESULT(parser, start, "",
                             "a vector has 2 or 3 components, but this has more");
        parser_stop(parser);
    }
    return vector;
}

static Quantity parse_unsigned(ValueParser *parser, bool takes_vectors) {
    const Span text = parser->lexer.text;
    if (parser_accept(parser, TOKEN_NUMBER)) {
        const double number = parser_within_limit(parser, text.start, lexer_number(text));
        parser_record_number(parser, number);
        return number_of(number);
    }
    if (parser->lexer.kind == TOKEN_PARAMETER) return parse_parameter(parser, takes_vectors);
    if (parser->lexer.kind == TOKEN_OPEN) {
        parser_open(parser);
        const Quantity inside = parse_group(parser, takes_vectors);
        parser_close(parser);
        return inside;
    }
    if (parser->lexer.kind == TOKEN_WORD) {
        reject_word(parser);
    } else {
        parser_expected(parser, "a number");
    }
    return number_of(0);
}

/* `first` stood on the sign, or else on the digits, of the number that has just been taken. */
static void note_number(const ValueParser *parser, const ValueLexer *first, double value) {
    NumberRole role = parser->lexer.kind == TOKEN_COLON ? NUMBER_POSITION : NUMBER_PLAIN;
    if (first->previous_kind == TOKEN_TO) role = NUMBER_FAR_END;
    if (first->previous_kind == TOKEN_PLUS_MINUS) role = NUMBER_REACH;
    if (first->previous_kind == TOKEN_AT) role = NUMBER_WEIGHT;
    trace_number(parser->context->trace,
                 (NumberPart){parser_since(parser, first->text.start), value, role});
}

/* Adding 0 turns -0 into 0, so that the two spellings give the same bits. */
static Quantity parse_signed(ValueParser *parser, bool takes_vectors) {
    const ValueLexer first = parser->lexer;
    double sign = 1;
    while (parser->lexer.kind == TOKEN_MINUS || parser->lexer.kind == TOKEN_PLUS) {
        if (parser->lexer.kind == TOKEN_MINUS) sign = -sign;
        lexer_advance(&parser->lexer);
    }
    const bool is_literal = parser->lexer.kind == TOKEN_NUMBER;
    if (sign < 0 && !is_literal) trace_computing(parser->context->trace, first.text.start);
    Quantity operand = parse_unsigned(parser, takes_vectors);
    for (unsigned i = 0; i < operand.count; i++) operand.value[i] = sign * operand.value[i] + 0.0;
    if (sign < 0 || !is_literal)
        formula_add(parser->context->draft, (FormulaStep){FORMULA_SIGN, 0, {sign}});
    if (is_literal && first.text.source && !parser->has_failed)
        note_number(parser, &first, operand.value[0]);
    return operand;
}

/* ---- Operators. Each result was written from `start` on. ---- */

static void check_operands(ValueParser *parser, const char *start, TokenKind operation,
                           const Quantity *left, const Quantity *right) {
    if (operation == TOKEN_DIVIDE && right->count > 1) {
        PARSER_REJECT_RESULT(parser, start, "divide by a number, such as a vector's .length",
                             "nothing can be divided by a vector");
    } else if (operation == TOKEN_DIVIDE && right->value[0] == 0) {
        PARSER_REJECT_RESULT(parser, start, "", "division by zero");
    } else if ((operation == TOKEN_PLUS || operation == TOKEN_MINUS) &&
               (left->count > 1) != (right->count > 1)) {
        PARSER_REJECT_RESULT(parser, start, "write the number as a vector: (0, 1, 0)",
                             "a number and a vector cannot be added or subtracted");
    }
}

static double operate(TokenKind operation, double left, double right) {
    if (operation == TOKEN_PLUS) return left + right;
    if (operation == TOKEN_MINUS) return left - right;
    if (operation == TOKEN_TIMES) return left * right;
    return right != 0 ? left / right : 0;
}

/* Vectors combine component by component, and a number acts on each component. */
static Quantity combine(ValueParser *parser, const char *start, TokenKind operation, Quantity left,
                        Quantity right) {
    check_operands(parser, start, operation, &left, &right);
    trace_computing(parser->context->trace, start);
    parser_record(parser, FORMULA_COMBINE, operation);
    Quantity result = left.count >= right.count ? left : right;
    for (unsigned i = 0; i < result.count; i++) {
        const double number = operate(operation, left.value[left.count > 1 ? i : 0],
                                      right.value[right.count > 1 ? i : 0]);
        result.value[i] = parser_within_limit(parser, start, number + 0.0);
    }
    return result;
}

static Quantity parse_product(ValueParser *parser, bool takes_vectors) {
    const char *start = parser->lexer.text.start;
    Quantity product = parse_signed(parser, takes_vectors);
    while (parser_accept(parser, TOKEN_TIMES) || parser_accept(parser, TOKEN_DIVIDE)) {
        const TokenKind operation = parser->lexer.previous_kind;
        product = combine(parser, start, operation, product, parse_signed(parser, takes_vectors));
    }
    return product;
}

static Quantity parse_sum(ValueParser *parser, bool takes_vectors) {
    const char *start = parser->lexer.text.start;
    Quantity sum = parse_product(parser, takes_vectors);
    while (parser_accept(parser, TOKEN_PLUS) || parser_accept(parser, TOKEN_MINUS)) {
        const TokenKind operation = parser->lexer.previous_kind;
        sum = combine(parser, start, operation, sum, parse_product(parser, takes_vectors));
    }
    return sum;
}

double parse_operand(ValueParser *parser) {
    return parse_signed(parser, false).value[0];
}

double parse_arithmetic(ValueParser *parser) {
    return parse_sum(parser, false).value[0];
}

/* ---- Vectors ---- */

/* One that is unknown or broken counts, so that it brings no second error. */
static bool may_be_vector(const ValueParser *parser, const ValueLexer *lexer) {
    if (lexer->kind != TOKEN_PARAMETER) return false;
    const ParameterValue *parameter = parser_find_parameter(parser, lexer);
    return !parameter ||
           (parameter->quantity.count > 1 && span_length(lexer_parameter_member(lexer)) == 0);
}

/* Components in parentheses with no operator after them are no arithmetic, and may hold ranges. */
bool parser_sees_vector_arithmetic(const ValueParser *parser) {
    const unsigned operators = TOKEN_BIT(TOKEN_PLUS) | TOKEN_BIT(TOKEN_MINUS) |
                               TOKEN_BIT(TOKEN_TIMES) | TOKEN_BIT(TOKEN_DIVIDE);
    const unsigned ends = TOKEN_BIT(TOKEN_COMMA) | TOKEN_BIT(TOKEN_CLOSE) | TOKEN_BIT(TOKEN_BAR) |
                          TOKEN_BIT(TOKEN_AT);
    ValueLexer lexer = parser->lexer;
    if (lexer_skip(&lexer) & TOKEN_BIT(TOKEN_COMMA)) return TOKEN_BIT(lexer.kind) & operators;
    size_t depth = 0;
    for (lexer = parser->lexer; lexer.kind != TOKEN_END; lexer_advance(&lexer)) {
        if (depth == 0 && (TOKEN_BIT(lexer.kind) & ends)) break;
        if (lexer.kind == TOKEN_COMMA || may_be_vector(parser, &lexer)) return true;
        if (lexer.kind == TOKEN_OPEN) depth++;
        if (lexer.kind == TOKEN_CLOSE) depth--;
    }
    return false;
}

Quantity parse_vector_arithmetic(ValueParser *parser) {
    return parse_sum(parser, true);
}
