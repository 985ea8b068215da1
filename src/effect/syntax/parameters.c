/* Parses the uses of parameters, as `$aim` and `$aim.x`. */
#include "effect/syntax/parser.h"

#include "base/spelling.h"

#include <math.h>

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
        if (span_length(member) > 2)
            parser_offer_word(parser, span_part(member, member.start + 1, member.end), "length");
    } else {
        const double *axes = whole->value;
        const double length = sqrt(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
        parameter->is_vector = true;
        parser_record(parser, FORMULA_MEMBER, index);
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
    parser_record(parser, FORMULA_PARAMETER, (size_t)(parameter - parser->context->values));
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
    parser_record(parser, FORMULA_AS_COLOR, 0);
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
