/* Parses numbers: constants, ranges such as `1 .. 2`, and weighted choices such as `1 | 2 @ 3`. */
#include "effect/syntax/parser.h"

#include <float.h>
#include <math.h>

/* ---- What a key allows ---- */

/* Whether it is like "1-2", which was surely meant as a range. */
static bool is_dashed_range(Span text) {
    ValueLexer lexer = lexer_start(text);
    const Span low = lexer.text;
    if (lexer.kind != TOKEN_NUMBER) return false;
    lexer_advance(&lexer);
    if (lexer.kind != TOKEN_MINUS) return false;
    lexer_advance(&lexer);
    return lexer.kind == TOKEN_NUMBER && lexer.text.end == text.end &&
           lexer_number(low) < lexer_number(lexer.text);
}

static void offer_dots(ValueParser *parser, Span text) {
    const char *dash = span_find(span_part(text, lexer_start(text).text.end, text.end), '-');
    parser_offer(parser, span_part(text, dash, dash + 1), "..");
}

static const char *hint_for_range(const KeyRow *key, Span text, double low, double high) {
    if (is_dashed_range(text)) return "this is a subtraction; a range is written 1 .. 2";
    if (key->takes_forever && high <= 0) return "for no end, write forever";
    if (key->least > 0 && low > 0 && low < LIMIT_TINY) return "the least above 0 is 1e-9";
    if (key->most == 1 && low > 1) return "write a share as a fraction: 0.5 for half";
    return "";
}

void parser_check_range(ValueParser *parser, const char *start, double low, double high) {
    const KeyRow *key = parser->key;
    const bool fits = key->is_clamped ? high >= key->least && low <= key->most
                                      : low >= key->least && high <= key->most;
    if (fits || parser->has_failed) return;
    const Span text = parser_since(parser, start);
    const Phrase number =
        low == high ? phrase_number(low)
                    : phrase_format("%s .. %s", phrase_number(low).text, phrase_number(high).text);
    parser_error(parser, text, hint_for_range(key, text, low, high),
                 "%s is out of range; it must be %s", number.text, key->about.allowed);
    if (is_dashed_range(text)) {
        offer_dots(parser, text);
    } else if (key->takes_forever && high <= 0) {
        parser_offer(parser, text, "forever");
    }
}

/* Of the keys that are read here, only a parameter's made-up one has no section. */
static const char *hint_for_fixed(const ValueParser *parser) {
    const bool is_parameter = !parser->key->about.section && parser->key->kind == KIND_POINT &&
                              parser->lexer.kind == TOKEN_TO;
    return is_parameter ? "a parameter has one value; its slider's range is written 3 in 1 .. 10"
                        : "";
}

double parse_fixed_number(ValueParser *parser) {
    const ValueLexer first = parser->lexer;
    double number = parse_arithmetic(parser);
    if (parser->lexer.kind == TOKEN_TO || parser->lexer.kind == TOKEN_PLUS_MINUS ||
        parser->lexer.kind == TOKEN_BAR) {
        PARSER_REJECT_TOKEN(parser, hint_for_fixed(parser), "there can be no range or choice here");
    }
    parser_check_range(parser, first.text.start, number, number);
    parser_record_bounds(parser, parser->key->least, parser->key->most);
    if (parser->key->is_whole) parser_record(parser, FORMULA_ROUND, 0);
    if (!parser->key->is_whole || number == round(number)) return number;
    if (first.kind == TOKEN_NUMBER && parser->lexer.previous_end == first.text.end) {
        PARSER_REJECT_RESULT(parser, first.text.start, "", "%s is not a whole number",
                             phrase_number(number).text);
    }
    return round(number);
}

/* ---- Ranges and choices ---- */

/* Whether a group is next that holds one of `kinds`, and is not part of some arithmetic. */
static bool sees_group_of(const ValueParser *parser, unsigned kinds) {
    const unsigned separators = TOKEN_BIT(TOKEN_END) | TOKEN_BIT(TOKEN_COMMA) |
                                TOKEN_BIT(TOKEN_CLOSE) | TOKEN_BIT(TOKEN_BAR) | TOKEN_BIT(TOKEN_AT);
    ValueLexer lexer = parser->lexer;
    return (lexer_skip(&lexer) & kinds) && (TOKEN_BIT(lexer.kind) & separators);
}

static void warn_of_dash(ValueParser *parser, Span text) {
    if (parser->has_failed || !is_dashed_range(text)) return;
    log_warning(parser->context->log, text, "a range is written 1 .. 2",
                "%s: '%s' is a subtraction", parser->key->about.name, phrase_excerpt(text).text);
    offer_dots(parser, text);
}

NumberOption parse_range(ValueParser *parser) {
    if (parser->key->takes_forever && parser_accept_word(parser, "forever")) {
        formula_abandon(parser->context->draft);
        return (NumberOption){.low = INFINITY, .high = INFINITY};
    }
    const char *start = parser->lexer.text.start;
    double first = parse_arithmetic(parser), second = first;
    const TokenKind between = parser->lexer.kind;
    if (parser_accept(parser, TOKEN_TO)) {
        second = parse_arithmetic(parser);
    } else if (parser_accept(parser, TOKEN_PLUS_MINUS)) {
        const double reach = parse_arithmetic(parser);
        second = parser_within_limit(parser, start, first + reach);
        first = parser_within_limit(parser, start, first - reach);
    }
    parser_record(parser, FORMULA_RANGE,
                  between == TOKEN_TO || between == TOKEN_PLUS_MINUS ? between : 0);
    const NumberOption range = {.low = fmin(first, second), .high = fmax(first, second)};
    parser_check_range(parser, start, range.low, range.high);
    if (range.high < 0) warn_of_dash(parser, parser_since(parser, start));
    return range;
}

/* Reads an optional `@ weight`; without one the weight is 1. */
static double parse_weight(ValueParser *parser) {
    if (!parser_accept(parser, TOKEN_AT)) {
        parser_record_number(parser, 1);
        return 1;
    }
    const char *start = parser->lexer.text.start;
    const double weight = parse_arithmetic(parser);
    if (weight < 0) PARSER_REJECT_RESULT(parser, start, "", "a weight must be 0 or more");
    if (weight <= 0) formula_abandon(parser->context->draft);
    parser_record_bounds(parser, DBL_MIN, INFINITY);
    return weight;
}

void *parse_choice(ValueParser *parser, OptionReader *read_option, size_t option_size,
                   uint32_t *count) {
    const char *start = parser->lexer.text.start;
    const size_t written = lexer_count_items(parser->lexer, TOKEN_BAR, TOKEN_BIT(TOKEN_COMMA));
    char *options = parser_allocate(parser, written, option_size, "choices");
    double total = 0;
    *count = 0;
    for (size_t i = 0; i < written && !parser->has_stopped; i++) {
        if (i > 0 && !parser_accept(parser, TOKEN_BAR)) parser_expected(parser, "'|'");
        void *option = options + *count * option_size;
        read_option(parser, option);
        const double weight = parse_weight(parser);
        if (weight <= 0) continue;
        *(double *)option = total += weight;
        ++*count;
    }
    for (size_t i = 0; i < *count; i++) *(double *)(void *)(options + i * option_size) /= total;
    if (*count == 0) PARSER_REJECT_RESULT(parser, start, "", "some weight must be above 0");
    return options;
}

static void read_number_option(ValueParser *parser, void *option) {
    const bool is_grouped =
        sees_group_of(parser, TOKEN_BIT(TOKEN_TO) | TOKEN_BIT(TOKEN_PLUS_MINUS));
    if (is_grouped) parser_open(parser);
    *(NumberOption *)option = parse_range(parser);
    if (is_grouped) parser_close(parser);
}

RandomNumber parse_random_number(ValueParser *parser) {
    const bool is_grouped = sees_group_of(parser, TOKEN_BIT(TOKEN_BAR));
    RandomNumber number = {.least = INFINITY, .most = -INFINITY};
    if (is_grouped) parser_open(parser);
    number.options = parse_choice(parser, read_number_option, sizeof(NumberOption), &number.count);
    if (is_grouped) parser_close(parser);
    parser_record(parser, FORMULA_CHOICE, number.count);
    for (uint32_t i = 0; i < number.count; i++) {
        number.least = fmin(number.least, number.options[i].low);
        number.most = fmax(number.most, number.options[i].high);
    }
    return number;
}
