/* Parses the uses of parameters, as `$aim` and `$aim.x`, and the values and ranges that they are
 * given. */
#include "effect/syntax/parser.h"

#include "base/spelling.h"

#include <math.h>

/* ---- Uses ---- */

const char *value_kind_words(const Quantity *quantity) {
    if (quantity->count == QUANTITY_COLOR) return "a colour";
    return quantity->count > 1 ? "a vector" : "a number";
}

const char *value_nearest_parameter(const LoadLog *log, const Array *parameters, Span name) {
    Spelling search = spelling_start(name.start, span_length(name));
    for (size_t i = 0; i < parameters->count && log_wants_hints(log); i++) {
        spelling_offer(&search, ((ParameterLine **)parameters->items)[i]->name);
    }
    return search.nearest;
}

/* A value with which a new parameter would suit the key that uses it. */
static const char *first_value(const KeyRow *key, const ValueLexer *token) {
    if (span_length(lexer_parameter_member(token)) > 0) return "0, 1, 0";
    const bool is_whole_value = token->previous_kind == TOKEN_END && token->text.end == token->end;
    switch (key->kind) {
    case KIND_FIXED_COLOR:
    case KIND_COLOR:
    case KIND_GRADIENT:
    case KIND_PALETTE: return "white";
    case KIND_POINT:
    case KIND_VECTOR:
    case KIND_DIRECTION:
    case KIND_FACING: return is_whole_value && key->id != KEY_NONE ? "0, 1, 0" : "1";
    default: return "1";
    }
}

static void reject_parameter(ValueParser *parser, const ValueLexer *token) {
    LoadLog *log = parser->context->log;
    const Span name = lexer_parameter_name(token);
    const char *nearest = value_nearest_parameter(log, parser->context->parameters, name);
    const Phrase hint = nearest ? phrase_format("did you mean '$%s'?", nearest)
                                : phrase_format("give it a value in this file's [params]");
    parser_error(parser, token->text, hint.text, "unknown parameter '$%s'",
                 phrase_excerpt(name).text);
    parser_offer(parser, name, nearest);
    if (span_length(name) == 0 || span_length(name) > LIMIT_NAME_BYTES) return;
    log_offer(log, FIX_ADD_PARAMETER, name,
              phrase_format("%s = %s", phrase_of(name).text, first_value(parser->key, token)).text);
}

ParameterValue *parser_find_parameter(const ValueParser *parser, const ValueLexer *lexer) {
    const ValueContext *context = parser->context;
    const ParameterLine *line =
        name_table_find(context->parameter_names, lexer_parameter_name(lexer));
    return line && context->values[line->index].is_valid ? &context->values[line->index] : NULL;
}

static Quantity member_of(ValueParser *parser, const ValueLexer *token, ParameterValue *parameter) {
    const Quantity *whole = &parameter->quantity;
    const Span member = lexer_parameter_member(token);
    const unsigned index = span_position_in(member, ".x, .y, .z, .length");
    if (whole->count == 1 || whole->count == QUANTITY_COLOR) {
        parser_error(parser, token->text, "", "'$%s' is %s, and only a vector has '%s'",
                     phrase_excerpt(lexer_parameter_name(token)).text, value_kind_words(whole),
                     phrase_excerpt(member).text);
    } else if (index == SPAN_NOT_LISTED) {
        parser_error(parser, token->text, "write .x, .y, .z or .length", "a vector has no '%s'",
                     phrase_excerpt(member).text);
    } else {
        const double *axes = whole->value;
        const double length = sqrt(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
        parameter->is_vector = true;
        return (Quantity){
            {parser_within_limit(parser, token->text.start, index < 3 ? axes[index] : length)}, 1};
    }
    return (Quantity){0};
}

Quantity parser_take_parameter(ValueParser *parser) {
    const ValueLexer token = parser->lexer;
    const Span name = lexer_parameter_name(&token);
    ParameterValue *parameter = parser_find_parameter(parser, &token);
    lexer_advance(&parser->lexer);
    parser->varies = true;
    trace_computing(parser->context->trace, token.text.start);
    if (!name_table_find(parser->context->parameter_names, name)) reject_parameter(parser, &token);
    parser->has_failed |= !parameter;
    if (!parameter) return (Quantity){0};
    if (parameter->setting.start) {
        parser->set_use = token.text.start;
        parser->setting = parameter->setting;
    }
    if (name.end < token.text.end) return member_of(parser, &token, parameter);
    return parameter->quantity;
}

/* The mistake is shown where the numbers are, since that is where it is mended. So it is reported
 * once, however many keys use them. */
static void reject_as_color(ValueParser *parser, const ValueLexer *token,
                            const ParameterValue *parameter) {
    const double *value = parameter->quantity.value;
    const Phrase hint = phrase_format(
        "'%s' uses it (%s, %s)%s", parser->key->about.name, token->text.source->path,
        phrase_origin(token->text).text,
        fmax(value[0], fmax(value[1], value[2])) > 1 ? "; for 0 to 255, write rgb(...)" : "");
    log_error(parser->context->log, parameter->setting.start ? parameter->setting : parameter->text,
              hint.text, "'%s' is used as a colour, whose components run from 0 to 1",
              phrase_excerpt(token->text).text);
    parser->has_failed = true;
}

void parse_color_parameter(ValueParser *parser, double color[4]) {
    const ValueLexer token = parser->lexer;
    const ParameterValue *parameter = parser_find_parameter(parser, &token);
    const Quantity given = parser_take_parameter(parser);
    if (!parameter) return;
    bool is_outside = false;
    for (size_t i = 0; i < COUNT_OF(given.value); i++) {
        color[i] = given.value[i];
        is_outside |= color[i] < 0 || color[i] > 1;
    }
    if (given.count == 1 || given.count == 2) {
        parser_error(parser, token.text, "", "'%s' is %s, but a colour is needed here",
                     phrase_excerpt(token.text).text,
                     given.count == 1 ? "a number" : "two numbers");
    } else if (is_outside) {
        reject_as_color(parser, &token, parameter);
    }
}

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
