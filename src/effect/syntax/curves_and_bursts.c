/* Parses lists of `position: value` items: curves, gradients, paths and bursts. */
#include "effect/syntax/parser.h"

#define LEAST_REPEAT 1e-3
#define MOST_REPEAT 1e6

static bool sees_position(const ValueParser *parser) {
    return lexer_count_items(parser->lexer, TOKEN_COLON, TOKEN_BIT(TOKEN_COMMA)) > 1;
}

static double parse_position(ValueParser *parser, Span *text) {
    const char *start = parser->lexer.text.start;
    const double position = parse_arithmetic(parser);
    *text = parser_since(parser, start);
    if (!parser_accept(parser, TOKEN_COLON)) parser_expected(parser, "':'");
    return position;
}

/* ---- Curves ---- */

static double parse_repeat(ValueParser *parser) {
    if (!parser_accept_word(parser, "repeat")) {
        parser_record_number(parser, 1);
        return 1;
    }
    const char *start = parser->lexer.text.start;
    const double repeat = parse_operand(parser);
    parser_record_bounds(parser, LEAST_REPEAT, MOST_REPEAT);
    if (repeat < LEAST_REPEAT || repeat > MOST_REPEAT) {
        PARSER_REJECT_RESULT(parser, start, "write the count first: repeat 3 0, 1, 0",
                             "repeat %s is out of range; it must be 0.001 to 1e6",
                             phrase_number(repeat).text);
    }
    return repeat;
}

/* Leaves `style` as it is unless one is named. */
static bool parse_style(ValueParser *parser, CurveStyle *style) {
    const CurveStyle styles[] = {
        CURVE_LINEAR,  CURVE_STEP,     parser->key->kind == KIND_PATH ? CURVE_SPLINE : CURVE_SMOOTH,
        CURVE_EASE_IN, CURVE_EASE_OUT, CURVE_EASE_IN_OUT};
    const unsigned index = span_position_in(parser->lexer.text, CURVE_STYLE_WORDS);
    if (index == SPAN_NOT_LISTED || !parser_accept(parser, TOKEN_WORD)) return false;
    *style = styles[index];
    return true;
}

static Span parse_key_position(ValueParser *parser, CurveKey *key, double least) {
    Span text;
    key->at = parse_position(parser, &text);
    if (parser->has_failed) return text;
    if (key->at < 0 || key->at > 1) {
        parser_error(parser, text, "a position is a share of the whole, not seconds or percent",
                     "position %s is out of range; it must be 0 to 1", phrase_number(key->at).text);
    } else if (key->at < least) {
        parser_error(parser, text, "list the keys from first to last",
                     "position %s comes after %s, but positions must not decrease",
                     phrase_number(key->at).text, phrase_number(least).text);
    }
    return text;
}

static Span parse_key_value(ValueParser *parser, CurveKey *key) {
    const char *start = parser->lexer.text.start;
    if (parser->key->kind == KIND_GRADIENT) {
        parse_fixed_color(parser, true, key->value);
    } else if (parser->key->kind == KIND_PATH) {
        parse_fixed_vector(parser, true, key->value);
    } else {
        key->value[0] = parse_fixed_number(parser);
    }
    return parser_since(parser, start);
}

static void parse_keys(ValueParser *parser, CurveKey *keys, size_t count, CurveStyle style) {
    const bool has_positions = sees_position(parser);
    const size_t gaps = style == CURVE_STEP || count == 1 ? count : count - 1;
    for (size_t i = 0; i < count && !parser->has_stopped; i++) {
        if (i > 0 && !parser_accept(parser, TOKEN_COMMA)) parser_expected(parser, "','");
        if (sees_position(parser) != has_positions) {
            PARSER_REJECT_TOKEN(parser, "write 0: 1, 0.5: 2, 1: 0, or just 1, 2, 0",
                                "either every value has a position, or none has");
        }
        keys[i].at = (double)i / (double)gaps;
        Span position = {0};
        if (has_positions) position = parse_key_position(parser, &keys[i], i ? keys[i - 1].at : 0);
        if (!has_positions) parser_record_number(parser, keys[i].at);
        const Span text = parse_key_value(parser, &keys[i]);
        if (parser->has_failed) continue;
        trace_curve_key(parser->context->trace, (CurvePart){position, text, keys[i]}, style);
    }
}

/* In a gradient, a word that is like no style is left to be a colour. */
static void check_first_word(ValueParser *parser) {
    static const char words[] = CURVE_STYLE_WORDS ", repeat";
    const Span word = parser->lexer.text;
    const Phrase hint = suggest_keyword(words, word);
    if (parser->key->kind == KIND_GRADIENT && (!*hint.text || parser_sees_color_function(parser)))
        return;
    PARSER_REJECT_TOKEN(parser, hint.text,
                        "expected a curve, which may start with smooth, step, ease_in, ease_out, "
                        "ease_in_out or repeat N, but found '%s'",
                        phrase_excerpt(word).text);
    parser_offer_word(parser, word, words);
}

static const Curve *parse_curve_into(ValueParser *parser, Arena *memory) {
    CurveStyle style = CURVE_LINEAR;
    const bool has_style = parse_style(parser, &style);
    const double repeat = parse_repeat(parser);
    if (!has_style) parse_style(parser, &style);
    if (span_is_in(parser->lexer.text, CURVE_STYLE_WORDS)) {
        PARSER_REJECT_TOKEN(parser, "keep one of the two words", "a curve has only one style");
    } else if (parser->lexer.kind == TOKEN_WORD) {
        check_first_word(parser);
    } else if (parser->lexer.kind == TOKEN_END && parser->key->kind == KIND_CURVE) {
        PARSER_REJECT_TOKEN(parser, "put its values after that, as in ease_in 0, 1",
                            "the curve has a style but no values");
    }
    const size_t count = lexer_count_items(parser->lexer, TOKEN_COMMA, 0);
    CurveKey *keys = parser_allocate(parser, count, sizeof *keys, "curve keys");
    if (!keys) return NULL;
    parse_keys(parser, keys, count, style);
    if (parser->has_failed) return NULL;
    formula_add(parser->context->draft, (FormulaStep){FORMULA_CURVE, (uint32_t)count, {style}});
    return curve_build(memory, keys, count, keys_curve_channels(parser->key), style, repeat);
}

/* The keys as read take more room than the curve that is made of them, so they are not kept. */
const Curve *parse_curve(ValueParser *parser) {
    const ValueContext *context = parser->context;
    Arena scratch = {.allocator = context->memory->allocator};
    ValueContext scratch_context = *context;
    scratch_context.memory = &scratch;
    parser->context = &scratch_context;
    const Curve *curve = parse_curve_into(parser, context->memory);
    parser->context = context;
    context->memory->failed |= scratch.failed;
    arena_release(&scratch);
    return curve;
}

/* ---- Bursts ---- */

/* Not qsort, which may swap bursts at one time, and may allocate behind the host's back. */
static void sort_bursts(ModelBurst *bursts, ModelBurst *spare, size_t count) {
    const size_t half = count / 2;
    if (count < 2) return;
    sort_bursts(bursts, spare, half);
    sort_bursts(bursts + half, spare, count - half);
    memcpy(spare, bursts, half * sizeof *bursts);
    for (size_t left = 0, right = half; left < half;) {
        const bool takes_right = right < count && bursts[right].time < spare[left].time;
        ModelBurst *next = &bursts[left + right - half];
        *next = takes_right ? bursts[right++] : spare[left++];
    }
}

static double parse_burst_time(ValueParser *parser) {
    if (!sees_position(parser)) {
        PARSER_REJECT_TOKEN(parser, "write 0: 50, 0.2: 20; a range is 10 .. 20",
                            "in a list of bursts, each needs its time in seconds");
    }
    Span text;
    const double time = parse_position(parser, &text);
    if (time < 0 && !parser->has_failed) parser_error(parser, text, "", "a time must be 0 or more");
    return time;
}

const ModelBurst *parse_bursts(ValueParser *parser, uint32_t *count) {
    const size_t length = lexer_count_items(parser->lexer, TOKEN_COMMA, 0);
    ModelBurst *bursts = parser_allocate(parser, length, sizeof *bursts, "bursts");
    ModelBurst *spare = parser_allocate(parser, length / 2, sizeof *spare, "bursts");
    if (!bursts || !spare) return NULL;
    for (size_t i = 0; i < length && !parser->has_stopped; i++) {
        if (i > 0 && !parser_accept(parser, TOKEN_COMMA)) parser_expected(parser, "','");
        if (length > 1 || sees_position(parser)) {
            bursts[i].time = parse_burst_time(parser);
        } else {
            parser_record_number(parser, 0);
        }
        bursts[i].count = parse_random_number(parser);
    }
    sort_bursts(bursts, spare, length);
    parser_record(parser, FORMULA_BURSTS, length);
    *count = (uint32_t)length;
    return bursts;
}
