/* Picks the grammar for a key's kind, and reads the kinds that are words or have a form of their
 * own. */
#include "effect/syntax/parser.h"

#include "effect/text/unicode.h"

/* ---- Words ---- */

static unsigned find_word(const char *list, Span word) {
    if (span_is(word, "center")) word = span_of_text("centre");
    if (span_is(word, "colour")) word = span_of_text("color");
    if (span_is(word, "disk")) word = span_of_text("disc");
    return span_position_in(word, list);
}

/* The word's position among those that the key allows. */
static unsigned check_keyword(ValueParser *parser, Span word, const char *or_else) {
    const char *allowed = parser->key->about.allowed;
    const unsigned index = find_word(allowed, word);
    if (index != SPAN_NOT_LISTED) return index;
    parser_error(parser, word, suggest_keyword(allowed, word).text, "'%s' is not one of: %s%s",
                 phrase_excerpt(word).text, allowed, or_else);
    parser_offer_word(parser, word, allowed);
    return 0;
}

static Span take_rest(ValueParser *parser) {
    const Span rest = span_part(parser->lexer.text, parser->lexer.text.start, parser->lexer.end);
    parser->lexer = lexer_start(span_part(rest, rest.end, rest.end));
    return rest;
}

static bool parse_switch(ValueParser *parser) {
    static const char words[] = "yes, no, true, false";
    const Span text = take_rest(parser);
    const unsigned index = find_word("no, yes, false, true, off, on, 0, 1", text);
    if (index == SPAN_NOT_LISTED) {
        parser_error(parser, text, suggest_keyword(words, text).text,
                     "expected yes or no, but found '%s'", phrase_excerpt(text).text);
        parser_offer_word(parser, text, words);
    }
    return index % 2 == 1;
}

static unsigned parse_keyword_set(ValueParser *parser) {
    unsigned bits = 0;
    for (Span rest = take_rest(parser); rest.start < rest.end && !parser->has_stopped;) {
        bits |= 1U << check_keyword(parser, span_split(&rest, ','), "");
    }
    return bits;
}

_Static_assert(sizeof(EmitterShape) == sizeof(uint32_t), "a keyword fills an enum as a uint32_t");

/* A keyword that fills a bool has two words, and the second means true. */
static void parse_keyword(ValueParser *parser, KeyValue *value) {
    value->first.whole = check_keyword(parser, take_rest(parser), "");
    if (parser->key->first.size == sizeof(bool)) value->first.is_on = value->first.whole == 1;
}

static void parse_wrap(ValueParser *parser, mote_wrap wrap[2]) {
    Span rest = take_rest(parser);
    wrap[0] = wrap[1] = (mote_wrap)check_keyword(parser, span_split(&rest, ','), "");
    if (rest.start == rest.end) return;
    wrap[1] = (mote_wrap)check_keyword(parser, span_split(&rest, ','), "");
    if (rest.start == rest.end) return;
    parser_error(parser, span_trim(rest), "", "it takes one word, or one each for u and v");
}

/* A vector counts as the word `vector_word`. */
static void parse_word_or_vector(ValueParser *parser, KeyValue *value, uint32_t vector_word) {
    if (parser->lexer.kind == TOKEN_WORD) {
        value->second.whole = check_keyword(parser, take_rest(parser), ", or a vector");
    } else {
        value->first.tuple = parse_random_vector(parser);
        value->second.whole = vector_word;
    }
}

/* Each word stands for a vector's text. */
static RandomTuple parse_pivot(ValueParser *parser) {
    static const char *const anchors[] = {"0, 0", "0, 0.5", "0, -0.5", "-0.5, 0", "0.5, 0"};
    if (parser->lexer.kind == TOKEN_WORD) {
        const unsigned word = check_keyword(parser, take_rest(parser), ", or a vector");
        parser->lexer = lexer_start(span_of_text(anchors[word]));
    }
    return parse_random_vector(parser);
}

/* ---- Numbers with a form of their own ---- */

/* Plain digits only, exactly, up to 64 bits. */
static bool read_digits(Span text, uint64_t *number) {
    *number = 0;
    for (const char *cursor = text.start; cursor < text.end; cursor++) {
        if (!unicode_is_digit((unsigned char)*cursor)) return false;
        const uint64_t digit = (uint64_t)(*cursor - '0');
        if (*number > (UINT64_MAX - digit) / 10) return false;
        *number = *number * 10 + digit;
    }
    return text.start < text.end;
}

/* Any seed that a host can report can be pasted in, so digits may go past the limit on numbers. */
static uint64_t parse_seed(ValueParser *parser) {
    uint64_t seed;
    if (parser->lexer.text.end == parser->lexer.end && read_digits(parser->lexer.text, &seed)) {
        take_rest(parser);
        return seed;
    }
    const double number = parse_fixed_number(parser);
    return parser->has_failed ? 0 : (uint64_t)number;
}

static void parse_sheet(ValueParser *parser, KeyValue *value) {
    enum { MULTIPLICATION_SIGN = 0xD7 };
    const Span text = take_rest(parser);
    Span sides[2] = {text, text};
    uint32_t divider = 0;
    while (sides[1].start < text.end && (divider | 0x20) != 'x' && divider != MULTIPLICATION_SIGN) {
        sides[0].end = sides[1].start;
        divider = unicode_next(&sides[1].start, text.end);
    }
    uint64_t columns = 0, rows = 0;
    if (!read_digits(span_trim(sides[0]), &columns) || !read_digits(span_trim(sides[1]), &rows) ||
        columns < 1 || columns > LIMIT_LIST_LENGTH || rows < 1 || rows > LIMIT_LIST_LENGTH) {
        const bool is_size = parser->key->id == KEY_EFFECT_PIXELS;
        parser_error(parser, text,
                     is_size ? "for 48 pixels across and 32 down, write 48x32"
                             : "for 4 columns and 2 rows, write 4x2",
                     "expected %s, %s, but found '%s'",
                     is_size ? "width x height" : "columns x rows", parser->key->about.allowed,
                     phrase_excerpt(text).text);
    }
    value->first.whole = (uint32_t)columns;
    value->second.whole = (uint32_t)rows;
}

/* ---- Whole values ---- */

static void parse_path(ValueParser *parser, KeyValue *value) {
    const Curve *path = value->first.curve = parse_curve(parser);
    if (path) value->second.pace = curve_build_pace(parser->context->memory, path);
}

static void parse_by_kind(ValueParser *parser, KeyValue *value) {
    switch (parser->key->kind) {
    case KIND_NUMBER: value->first.fixed[0] = parse_fixed_number(parser); break;
    case KIND_RANGE: value->first.number = parse_random_number(parser); break;
    case KIND_POINT: parse_fixed_vector(parser, false, value->first.fixed); break;
    case KIND_VECTOR: value->first.tuple = parse_random_vector(parser); break;
    case KIND_FIXED_COLOR: parse_fixed_color(parser, false, value->first.fixed); break;
    case KIND_COLOR: value->first.tuple = parse_random_color(parser); break;
    case KIND_CURVE:
    case KIND_GRADIENT: value->first.curve = parse_curve(parser); break;
    case KIND_SWITCH: value->first.is_on = parse_switch(parser); break;
    case KIND_KEYWORD: parse_keyword(parser, value); break;
    case KIND_SEED: value->first.seed = parse_seed(parser); break;
    case KIND_PAIR: parse_pair(parser, value->first.fixed); break;
    case KIND_RECTANGLE: parse_rectangle(parser, value->first.fixed); break;
    case KIND_PROFILE: value->first.profile = parse_profile(parser); break;
    case KIND_WRAP: parse_wrap(parser, value->first.wrap); break;
    case KIND_PALETTE: value->first.colors = parse_palette(parser); break;
    case KIND_BURST: value->first.bursts = parse_bursts(parser, &value->second.whole); break;
    case KIND_PATH: parse_path(parser, value); break;
    case KIND_DIRECTION: parse_word_or_vector(parser, value, DIRECTION_VECTOR); break;
    case KIND_FACING: parse_word_or_vector(parser, value, FACING_NORMAL); break;
    case KIND_PIVOT: value->first.tuple = parse_pivot(parser); break;
    case KIND_SHEET: parse_sheet(parser, value); break;
    case KIND_PER_CYCLE: value->first.whole = parse_keyword_set(parser); break;
    case KIND_MESH: value->first.number = parse_choice_of_names(parser, take_rest(parser)); break;
    case KIND_TEXT:
    case KIND_FILE:
    case KIND_TEXTURE:
    case KIND_TEXTURES:
    case KIND_LAYER:
    case KIND_EMITTER:
    case KIND_BASE:
    case KIND_FORCES:
    case KIND_COLLIDERS: break;
    }
}

KeyValue value_read(const ValueContext *context, const KeyRow *key, Span text) {
    ValueParser parser = {.context = context, .key = key, .lexer = lexer_start(text)};
    KeyValue value = {0};
    if (key->kind == KIND_PALETTE && value_names_image(text)) return (KeyValue){.is_valid = true};
    if (key->kind != KIND_SHEET && key->kind != KIND_MESH) parser_check_commas(&parser);
    parse_by_kind(&parser, &value);
    value.is_valid = parser_finish(&parser);
    value.varies = parser.varies;
    return value;
}
