/* Parses the values that only meshes and textures have: profiles, a few numbers in a row, and a
 * choice of names. */
#include "effect/syntax/parser.h"

#include "effect/text/unicode.h"

/* ---- Profiles ---- */

static ProfilePoint parse_profile_point(ValueParser *parser) {
    ProfilePoint point;
    if (parser->lexer.kind != TOKEN_OPEN) parser_expected(parser, "a point, as (radius, y)");
    parser_open(parser);
    const char *start = parser->lexer.text.start;
    point.radius = parse_fixed_number(parser);
    if (point.radius < 0) {
        PARSER_REJECT_RESULT(parser, start, "give one side of the outline, which is turned about y",
                             "a radius must be 0 or more");
    }
    if (!parser_accept(parser, TOKEN_COMMA)) parser_expected(parser, "',' and the point's y");
    point.y = parse_fixed_number(parser);
    if (parser->lexer.kind == TOKEN_COMMA) {
        PARSER_REJECT_TOKEN(parser, "write (radius, y)", "a profile's point has two numbers");
    }
    parser_close(parser);
    return point;
}

Profile parse_profile(ValueParser *parser) {
    const char *start = parser->lexer.text.start;
    const bool is_smooth = parser_accept_word(parser, "smooth");
    if (!is_smooth) parser_accept_word(parser, "linear");
    if (parser->lexer.kind == TOKEN_WORD) {
        PARSER_REJECT_TOKEN(
            parser,
            "a profile may start with smooth; an ease towards profile_end goes in profile_ease",
            "expected a point, as (radius, y), but found '%s'",
            phrase_excerpt(parser->lexer.text).text);
    }
    const size_t count = lexer_count_items(parser->lexer, TOKEN_COMMA, 0);
    ProfilePoint *points = parser_allocate(parser, count, sizeof *points, "points");
    for (size_t i = 0; i < count && !parser->has_stopped; i++) {
        if (i > 0 && !parser_accept(parser, TOKEN_COMMA)) parser_expected(parser, "','");
        points[i] = parse_profile_point(parser);
    }
    if (count == 1 && parser->lexer.kind == TOKEN_END) {
        PARSER_REJECT_RESULT(parser, start, "a ring is (0.5, 0), (1, 0), and a tube (1, 0), (1, 1)",
                             "a profile needs two points or more, but this has one");
    }
    return (Profile){(uint32_t)count, points, is_smooth};
}

/* ---- Numbers in a row ---- */

/* Returns how many there were, of which it keeps the first four. */
static size_t parse_row(ValueParser *parser, double numbers[4]) {
    ValueLexer ahead = parser->lexer;
    const bool is_enclosed = lexer_skip(&ahead) & TOKEN_BIT(TOKEN_COMMA);
    size_t count = 0;
    if (is_enclosed) parser_open(parser);
    do {
        const double number = parse_fixed_number(parser);
        if (count < 4) numbers[count] = number;
        count++;
    } while (parser_accept(parser, TOKEN_COMMA));
    if (is_enclosed) parser_close(parser);
    if (parser->lexer.kind != TOKEN_END) parser_expected(parser, "','");
    return count;
}

void parse_pair(ValueParser *parser, double numbers[4]) {
    const char *start = parser->lexer.text.start;
    const size_t count = parse_row(parser, numbers);
    if (count == 1) numbers[1] = numbers[0];
    if (count <= 2) return;
    PARSER_REJECT_RESULT(parser, start, "give one for u and one for v, or one for both",
                         "it takes 1 or 2 numbers, but this has %u", (unsigned)count);
}

void parse_rectangle(ValueParser *parser, double numbers[4]) {
    static const char hint[] = "write x, y, width, height, in pixels from the top left";
    const char *start = parser->lexer.text.start;
    const size_t count = parse_row(parser, numbers);
    if (count != 4) {
        PARSER_REJECT_RESULT(parser, start, hint, "it takes 4 numbers, but this has %u",
                             (unsigned)count);
    } else if (numbers[2] < 1 || numbers[3] < 1) {
        PARSER_REJECT_RESULT(parser, start, hint, "its width and height must be 1 or more");
    }
}

/* ---- A choice of names ---- */

bool value_ends_in_extension(Span text) {
    const char *dot = text.end;
    while (dot > text.start && dot[-1] != '.') dot--;
    const Span extension = span_part(text, dot, text.end);
    return dot > text.start && dot < text.end && span_name_end(extension, false) == text.end;
}

/* The `@` of a name such as rock@2x.obj is no weight's. */
Span value_split_alternative(Span *rest, Span *weight) {
    const Span whole = span_split(rest, '|');
    const char *after = whole.end;
    while (after > whole.start && after[-1] != '@') after--;
    *weight = span_part(whole, after, whole.end);
    if (after > whole.start && !value_ends_in_extension(*weight)) {
        return span_trim(span_part(whole, whole.start, after - 1));
    }
    *weight = (Span){0};
    return whole;
}

size_t value_count_alternatives(Span text) {
    size_t count = 1;
    for (; text.start < text.end; text.start++) count += *text.start == '|';
    return count;
}

static double parse_lone_weight(ValueParser *parser, Span text) {
    parser->lexer = lexer_start(text);
    const double weight = parse_arithmetic(parser);
    if (parser->lexer.kind != TOKEN_END) parser_expected(parser, "'|', or the end of the value");
    if (weight < 0) PARSER_REJECT_RESULT(parser, text.start, "", "a weight must be 0 or more");
    return weight;
}

RandomNumber parse_choice_of_names(ValueParser *parser, Span text) {
    const size_t written = value_count_alternatives(text);
    NumberOption *options = parser_allocate(parser, written, sizeof *options, "choices");
    RandomNumber choice = {.options = options, .most = (double)(written - 1)};
    double total = 0;
    Span rest = text;
    for (size_t i = 0; i < written && !parser->has_stopped; i++) {
        Span weight_text;
        value_split_alternative(&rest, &weight_text);
        const double weight = weight_text.start ? parse_lone_weight(parser, weight_text) : 1;
        if (weight <= 0) continue;
        total += weight;
        options[choice.count++] = (NumberOption){total, (double)i, (double)i};
    }
    for (uint32_t i = 0; i < choice.count; i++) options[i].until /= total;
    if (choice.count == 0 && !parser->has_failed) {
        parser_error(parser, text, "", "some weight must be above 0");
    }
    return choice;
}
