/* Parses colours, in each of the ways that they can be written. */
#include "effect/syntax/parser.h"

#include "effect/text/unicode.h"

#include <math.h>

/* A range of colour that reaches this far was surely written in the scale of 0 to 255. */
enum { BYTE_SCALE = 255, SUSPICIOUS_REACH = 16 };

/* ---- Components ---- */

static void divide_number(ValueParser *parser, RandomNumber *number, double divisor) {
    NumberOption *options = parser_allocate(parser, number->count, sizeof *options, "choices");
    for (uint32_t i = 0; options && i < number->count; i++) {
        const NumberOption *old = &number->options[i];
        options[i] = (NumberOption){old->until, old->low / divisor, old->high / divisor};
    }
    *number = (RandomNumber){options ? number->count : 0, options, number->least / divisor,
                             number->most / divisor};
}

static bool is_wholly_outside(const RandomNumber *component) {
    for (uint32_t i = 0; i < component->count; i++) {
        if (component->options[i].low > 1 || component->options[i].high < 0) return true;
    }
    return false;
}

/* The components as rgb() takes them. There alpha runs to 1, so one that is a byte becomes a share.
 * Empty if they are too long to quote, or the meaning of such an alpha is in doubt. */
static Phrase rgb_arguments(Span text, const TupleOption *color) {
    const RandomNumber *alpha = &color->component[3];
    if (!span_is(text, phrase_excerpt(text).text)) return (Phrase){{0}};
    if (alpha->most <= 1) return phrase_of(text);
    if (fmax(color->component[0].most, fmax(color->component[1].most, color->component[2].most)) <=
        1)
        return (Phrase){{0}};
    Span rest = text;
    for (int i = 0; i < 3; i++) span_split(&rest, ',');
    const ValueLexer last = lexer_start(span_trim(rest));
    if (last.kind != TOKEN_NUMBER || last.text.end != text.end || alpha->most > BYTE_SCALE)
        return (Phrase){{0}};
    return phrase_format("%s%s", phrase_of(span_part(text, text.start, last.text.start)).text,
                         phrase_number(round(alpha->most / BYTE_SCALE * 1000) / 1000).text);
}

/* Parentheses that are there already become those of rgb(). */
static void offer_rgb(ValueParser *parser, Span text, Phrase arguments) {
    const Span before = span_trim(span_part(text, text.source->code, text.start));
    if (!*arguments.text) return;
    if (parser->depth > 0 && span_length(before) > 0 && before.end[-1] == '(') {
        parser_offer(parser, span_part(text, before.end - 1, text.end),
                     phrase_format("rgb(%s", arguments.text).text);
    } else {
        parser_offer(parser, text, phrase_format("rgb(%s)", arguments.text).text);
    }
}

static void check_channels(ValueParser *parser, Span text, const TupleOption *color, bool is_rgb) {
    bool is_outside = false;
    double most = 0;
    for (size_t i = 0; i < COUNT_OF(color->component); i++) {
        is_outside |= is_wholly_outside(&color->component[i]);
        most = fmax(most, color->component[i].most);
    }
    if (parser->has_failed || (!is_outside && (is_rgb || most < SUSPICIOUS_REACH))) return;
    const bool is_in_bytes = most >= SUSPICIOUS_REACH && !is_rgb;
    const Phrase arguments = rgb_arguments(text, color);
    const Phrase hint =
        is_in_bytes ? phrase_format("write rgb(%s)", *arguments.text ? arguments.text : "...")
                    : phrase_format("%s", most > 1 && !is_rgb ? "to brighten, use intensity" : "");
    if (is_outside) {
        parser_error(parser, text, hint.text, "%s",
                     is_rgb
                         ? "in rgb(), red, green and blue run from 0 to 255, and alpha from 0 to 1"
                         : "a colour's components run from 0 to 1");
    } else {
        log_warning(parser->context->log, text, hint.text,
                    "%s: components run from 0 to 1, so nearly every draw is clamped",
                    parser->key->about.name);
    }
    if (is_in_bytes) offer_rgb(parser, text, arguments);
}

static void record_color(const ValueParser *parser, const double color[4]) {
    formula_add(
        parser->context->draft,
        (FormulaStep){FORMULA_CONSTANT, QUANTITY_COLOR, {color[0], color[1], color[2], color[3]}});
}

/* A formula takes channels only as one constant, which replaces their steps from `first` on. */
static void record_channels(const ValueParser *parser, uint32_t first, const TupleOption *color) {
    FormulaDraft *draft = parser->context->draft;
    const RandomNumber *parts = color->component;
    if (!draft) return;
    while (draft->count > first)
        draft->is_abandoned |= draft->steps[--draft->count].operation == FORMULA_PARAMETER;
    for (size_t i = 0; i < COUNT_OF(color->component); i++)
        draft->is_abandoned |= parts[i].count != 1 || parts[i].least != parts[i].most;
    record_color(parser,
                 (double[]){parts[0].least, parts[1].least, parts[2].least, parts[3].least});
}

static TupleOption parse_channels(ValueParser *parser, bool is_rgb) {
    const char *start = parser->lexer.text.start;
    const uint32_t first_step = parser->context->draft ? parser->context->draft->count : 0;
    TupleOption color = {0};
    const size_t count = tuple_parse_components(parser, &color);
    if (count != 3 && count != 4) {
        parser_error(parser, parser_since(parser, start),
                     "a colour is written orange, #ff8800, rgb(255, 136, 0) or 1, 0.5, 0",
                     "a colour has 3 or 4 components, but this has %u", (unsigned)count);
    }
    if (count < 4) color.component[3] = tuple_component(parser, 1, 1);
    for (size_t i = 0; is_rgb && i < 3; i++) divide_number(parser, &color.component[i], BYTE_SCALE);
    check_channels(parser, parser_since(parser, start), &color, is_rgb);
    record_channels(parser, first_step, &color);
    return color;
}

/* ---- Names and hexadecimal digits ---- */

static bool read_hex(Span digits, double color[4]) {
    static const char hex[] = "0123456789abcdef";
    const size_t length = span_length(digits), width = length <= 4 ? 1 : 2;
    if (length != 3 && length != 4 && length != 6 && length != 8) return false;
    color[3] = 1;
    for (size_t i = 0; i < length; i += width) {
        const char *high = strchr(hex, unicode_lower(digits.start[i]));
        const char *low = strchr(hex, unicode_lower(digits.start[i + width - 1]));
        if (!high || !low) return false;
        color[i / width] = (double)((high - hex) * 16 + (low - hex)) / BYTE_SCALE;
    }
    return true;
}

static void reject_color_name(ValueParser *parser, Span word) {
    double unused[4];
    const char *nearest = color_names_nearest(word);
    const bool is_parameter = name_table_find(parser->context->parameter_names, word) != NULL;
    const bool is_hex = read_hex(word, unused);
    Phrase hint = phrase_suggestion(nearest);
    if (is_hex) hint = phrase_format("write #%s", phrase_excerpt(word).text);
    if (is_parameter)
        hint = phrase_format("for the parameter, write $%s", phrase_excerpt(word).text);
    if (!*hint.text) hint = phrase_format("write a CSS name, #ff8800 or rgb(255, 136, 0)");
    parser_error(parser, word, hint.text, "unknown colour '%s'", phrase_excerpt(word).text);
    if (is_parameter || is_hex) {
        log_offer_prefix(parser->context->log, word, is_parameter ? "$" : "#");
    } else {
        parser_offer(parser, word, nearest);
    }
    if (parser->lexer.kind == TOKEN_OPEN) lexer_skip(&parser->lexer);
}

/* A colour that is one token. */
static void parse_color_word(ValueParser *parser, double color[4]) {
    const Span text = parser->lexer.text;
    if (parser_accept(parser, TOKEN_HEX)) {
        if (read_hex(span_part(text, text.start + 1, text.end), color)) return;
        parser_error(parser, text, "write #f80, #ff8800 or, with alpha, #ff880080",
                     "'%s' is not 3, 4, 6 or 8 hexadecimal digits", phrase_excerpt(text).text);
    } else if (parser_accept(parser, TOKEN_WORD)) {
        if (!color_names_find(text, color)) reject_color_name(parser, text);
    } else if (parser->lexer.kind == TOKEN_PARAMETER) {
        parse_color_parameter(parser, color);
    } else {
        parser_expected(parser, "a colour, as orange, #ff8800, rgb(255, 136, 0) or (1, 0.5, 0)");
    }
}

/* ---- mix and fade, with which one parameter can give an effect all of its shades ---- */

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
    parser_record_bounds(parser, 0, 1);
    if (share >= 0 && share <= 1) return share;
    PARSER_REJECT_RESULT(parser, start, "to brighten, use intensity",
                         "this share is %s, but it must be 0 to 1", phrase_number(share).text);
    return 0;
}

static void parse_color_function(ValueParser *parser, double color[4]) {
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
    parser_record(parser, is_mix ? FORMULA_MIX : FORMULA_FADE, 0);
    if (!is_mix) color[3] *= share;
    for (size_t i = 0; is_mix && i < 4; i++) color[i] = color[i] * (1 - share) + other[i] * share;
}

/* ---- Whole colours ---- */

static TupleOption color_between(ValueParser *parser, const double from[4], const double to[4]) {
    TupleOption color = {0};
    for (size_t i = 0; i < 4; i++) color.component[i] = tuple_component(parser, from[i], to[i]);
    return color;
}

/* Passes on a colour that was written from `start` on. */
static TupleOption note_color(ValueParser *parser, const char *start, TupleOption color) {
    if (!parser->context->trace || parser->has_failed || !tuple_is_fixed(&color)) return color;
    double channels[4];
    tuple_take_fixed(parser, start, &color, channels);
    trace_color(parser->context->trace, parser_since(parser, start), channels);
    return color;
}

static TupleOption parse_bare_color(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    return note_color(parser, start, parse_channels(parser, false));
}

static TupleOption parse_one_color(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    const bool is_rgb = parser_accept_word(parser, "rgb") || parser_accept_word(parser, "rgba");
    if (is_rgb || parser->lexer.kind == TOKEN_OPEN) {
        parser_open(parser);
        const TupleOption color = parse_channels(parser, is_rgb);
        parser_close(parser);
        return note_color(parser, start, color);
    }
    double channels[4] = {0};
    if (parser_sees_color_function(parser)) {
        parse_color_function(parser, channels);
        return color_between(parser, channels, channels);
    }
    const bool is_constant = parser->lexer.kind != TOKEN_PARAMETER;
    parse_color_word(parser, channels);
    if (is_constant) record_color(parser, channels);
    if (parser->lexer.kind == TOKEN_TIMES) {
        PARSER_REJECT_TOKEN(parser, "mix(red, black, 0.5) is darker, and fade(red, 0.5) fainter",
                            "a colour cannot be multiplied");
    }
    return note_color(parser, start, color_between(parser, channels, channels));
}

static void read_color_blend(ValueParser *parser, void *option) {
    const char *start = parser->lexer.text.start;
    TupleOption *color = option;
    *color = parse_one_color(parser);
    if (!parser_accept(parser, TOKEN_TO)) {
        parser_record(parser, FORMULA_COLORS, 1);
        return;
    }
    double from[4], to[4];
    tuple_take_fixed(parser, start, color, from);
    parse_fixed_color(parser, true, to);
    *color = color_between(parser, from, to);
    color->together = true;
    parser_record(parser, FORMULA_COLORS, 2);
}

bool parser_sees_color(const ValueParser *parser) {
    const ValueLexer *lexer = &parser->lexer;
    if (lexer->kind != TOKEN_PARAMETER) {
        return lexer->kind == TOKEN_HEX || lexer->kind == TOKEN_WORD || parser_sees_tuple(parser);
    }
    const ParameterValue *parameter = parser_find_parameter(parser, lexer);
    return parameter && parameter->quantity.count > 1 &&
           span_length(lexer_parameter_member(lexer)) == 0;
}

/* A parameter with no comma after it stands for a whole colour, whatever it turns out to hold. */
static bool sees_channels(const ValueParser *parser) {
    if (parser_sees_color(parser)) return false;
    return parser->lexer.kind != TOKEN_PARAMETER ||
           lexer_count_items(parser->lexer, TOKEN_COMMA, 0) > 1;
}

RandomTuple parse_random_color(ValueParser *parser) {
    if (sees_channels(parser)) return tuple_only_option(parser, parse_bare_color(parser));
    const RandomTuple color = tuple_parse_options(parser, read_color_blend);
    if (parser->lexer.kind == TOKEN_COMMA) {
        PARSER_REJECT_TOKEN(
            parser, "a palette is red | blue; to change colour with age, use color_over_life",
            "this takes one colour, not a list");
    }
    return color;
}

void parse_fixed_color(ValueParser *parser, bool in_list, double color[4]) {
    const char *start = parser->lexer.text.start;
    const TupleOption option =
        !in_list && sees_channels(parser) ? parse_bare_color(parser) : parse_one_color(parser);
    tuple_take_fixed(parser, start, &option, color);
}
