/* Parses vectors and colours. Both are tuples, whose components may each be a range or a choice. */
#include "effect/syntax/parser.h"

#include "effect/text/unicode.h"

#include <math.h>

/* A range of colour that reaches this far was surely written in the scale of 0 to 255. */
enum { BYTE_SCALE = 255, SUSPICIOUS_REACH = 16 };

/* One component that a single draw blends from `from` to `to`; a constant if they are equal. */
static RandomNumber number_between(ValueParser *parser, double from, double to) {
    NumberOption *option = parser_allocate(parser, 1, sizeof *option, "");
    if (!option) return (RandomNumber){0};
    *option = (NumberOption){1, from, to};
    return (RandomNumber){1, option, fmin(from, to), fmax(from, to)};
}

static bool sees_tuple(const ValueParser *parser) {
    ValueLexer lexer = parser->lexer;
    return lexer_skip(&lexer) & TOKEN_BIT(TOKEN_COMMA);
}

/* Reads components with commas between them, and returns how many there were. */
static size_t parse_components(ValueParser *parser, TupleOption *option) {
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

static bool is_fixed(const TupleOption *option) {
    for (size_t i = 0; i < COUNT_OF(option->component); i++) {
        if (option->component[i].least != option->component[i].most) return false;
    }
    return true;
}

static void take_fixed(ValueParser *parser, const char *start, const TupleOption *option,
                       double values[4]) {
    if (!is_fixed(option)) {
        PARSER_REJECT_RESULT(parser, start, "", "there can be no range or choice here");
    }
    for (size_t i = 0; i < COUNT_OF(option->component); i++) values[i] = option->component[i].least;
}

static RandomTuple only_option(ValueParser *parser, TupleOption option) {
    TupleOption *kept = parser_allocate(parser, 1, sizeof *kept, "");
    if (!kept) return (RandomTuple){0};
    *kept = option;
    kept->until = 1;
    return (RandomTuple){1, kept};
}

static RandomTuple parse_options(ValueParser *parser, OptionReader *read_option) {
    RandomTuple tuple;
    tuple.options = parse_choice(parser, read_option, sizeof(TupleOption), &tuple.count);
    return tuple;
}

/* ---- Vectors ---- */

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
        vector.component[1] = number_between(parser, 0, 0);
    } else if (count == 1) {
        reject_lone_number(parser, text);
    } else if (count > 3) {
        parser_error(parser, text, "a decimal is written 1.5, and a choice (1, 0, 0) | (0, 1, 0)",
                     "a vector has 2 or 3 components, but this has %u", (unsigned)count);
    }
    const double z = parser->key->missing_z_is_1;
    if (count < 3) vector.component[2] = number_between(parser, z, z);
    vector.component[3] = number_between(parser, 0, 0);
    if (parser->key->is_direction && is_zero(&vector)) {
        PARSER_REJECT_RESULT(parser, start, "up is 0, 1, 0", "a zero vector has no direction");
    }
    return vector;
}

static TupleOption parse_bare_vector(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    TupleOption vector = {0};
    const size_t count = parse_components(parser, &vector);
    return complete_vector(parser, start, vector, count);
}

static TupleOption parse_computed_vector(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    const Quantity result = parse_vector_arithmetic(parser);
    TupleOption vector = {0};
    for (unsigned i = 0; i < result.count; i++) {
        parser_check_range(parser, start, result.value[i], result.value[i]);
        vector.component[i] = number_between(parser, result.value[i], result.value[i]);
    }
    return parser->has_failed ? vector : complete_vector(parser, start, vector, result.count);
}

/* Whether the value is made of whole vectors, rather than of bare components. */
static bool sees_whole_vector(const ValueParser *parser) {
    return sees_tuple(parser) || (lexer_count_items(parser->lexer, TOKEN_COMMA, 0) == 1 &&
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
    if (sees_whole_vector(parser)) return parse_options(parser, read_whole_vector);
    return only_option(parser, parse_bare_vector(parser));
}

void parse_fixed_vector(ValueParser *parser, bool in_list, double vector[4]) {
    const char *start = parser->lexer.text.start;
    TupleOption option;
    if (in_list || sees_whole_vector(parser)) {
        read_whole_vector(parser, &option);
    } else {
        option = parse_bare_vector(parser);
    }
    take_fixed(parser, start, &option, vector);
}

/* ---- Colours ---- */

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

/* Parentheses that are there already become those of rgb(). */
static void offer_rgb(ValueParser *parser, Span text) {
    const Span before = span_trim(span_part(text, text.source->code, text.start));
    if (parser->depth > 0 && span_length(before) > 0 && before.end[-1] == '(') {
        log_offer_prefix(parser->context->log, span_part(text, before.end - 1, before.end), "rgb");
    } else if (span_is(text, phrase_excerpt(text).text)) {
        parser_offer(parser, text, phrase_format("rgb(%s)", phrase_excerpt(text).text).text);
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
    const Phrase hint =
        is_in_bytes ? phrase_format("write rgb(%s)", phrase_excerpt(text).text)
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
    if (is_in_bytes) offer_rgb(parser, text);
}

static TupleOption parse_channels(ValueParser *parser, bool is_rgb) {
    const char *start = parser->lexer.text.start;
    TupleOption color = {0};
    const size_t count = parse_components(parser, &color);
    if (count != 3 && count != 4) {
        parser_error(parser, parser_since(parser, start),
                     "a colour is written orange, #ff8800, rgb(255, 136, 0) or 1, 0.5, 0",
                     "a colour has 3 or 4 components, but this has %u", (unsigned)count);
    }
    if (count < 4) color.component[3] = number_between(parser, 1, 1);
    for (size_t i = 0; is_rgb && i < 3; i++) divide_number(parser, &color.component[i], BYTE_SCALE);
    check_channels(parser, parser_since(parser, start), &color, is_rgb);
    return color;
}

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

static TupleOption color_between(ValueParser *parser, const double from[4], const double to[4]) {
    TupleOption color = {0};
    for (size_t i = 0; i < 4; i++) color.component[i] = number_between(parser, from[i], to[i]);
    return color;
}

/* Passes on a colour that was written from `start` on. */
static TupleOption note_color(ValueParser *parser, const char *start, TupleOption color) {
    if (!parser->context->trace || parser->has_failed || !is_fixed(&color)) return color;
    double channels[4];
    take_fixed(parser, start, &color, channels);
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
    parse_color_word(parser, channels);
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
    if (!parser_accept(parser, TOKEN_TO)) return;
    double from[4], to[4];
    take_fixed(parser, start, color, from);
    parse_fixed_color(parser, true, to);
    *color = color_between(parser, from, to);
    color->together = true;
}

bool parser_sees_color(const ValueParser *parser) {
    const ValueLexer *lexer = &parser->lexer;
    if (lexer->kind != TOKEN_PARAMETER) {
        return lexer->kind == TOKEN_HEX || lexer->kind == TOKEN_WORD || sees_tuple(parser);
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
    if (sees_channels(parser)) return only_option(parser, parse_bare_color(parser));
    const RandomTuple color = parse_options(parser, read_color_blend);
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
    take_fixed(parser, start, &option, color);
}
