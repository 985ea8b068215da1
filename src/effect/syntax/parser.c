/* The steps that every part of the value grammar shares: taking tokens, and reporting mistakes
 * with their hints. */
#include "effect/syntax/parser.h"

#include "effect/text/unicode.h"

#include <math.h>

bool parser_accept(ValueParser *parser, TokenKind kind) {
    if (parser->lexer.kind != kind) return false;
    lexer_advance(&parser->lexer);
    return true;
}

bool parser_accept_word(ValueParser *parser, const char *word) {
    return span_is(parser->lexer.text, word) && parser_accept(parser, TOKEN_WORD);
}

Span parser_since(const ValueParser *parser, const char *start) {
    const char *end = parser->lexer.previous_end;
    return span_part(parser->lexer.text, start, end > start ? end : start);
}

void parser_error(ValueParser *parser, Span where, const char *hint, const char *format, ...) {
    parser->has_failed = true;
    log_hold_back(parser->context->log);
    if (parser->has_stopped) return;
    va_list arguments;
    va_start(arguments, format);
    const Phrase message = phrase_format_list(format, arguments);
    va_end(arguments);
    LoadLog *log = parser->context->log;
    const char *name = parser->key->about.name;
    if (parser->set_use && where.start <= parser->set_use && parser->set_use < where.end) {
        log_error(log, parser->setting, hint, "this does not suit '%s' (%s, %s): %s", name,
                  where.source->path, phrase_origin(where).text, message.text);
    } else {
        log_error(log, where, hint, "%s: %s", name, message.text);
    }
    if (!log_wants_hints(log)) parser_stop(parser);
}

void parser_offer_word(ValueParser *parser, Span word, const char *allowed) {
    const Phrase likely = suggest_word(allowed, word);
    if (*likely.text) parser_offer(parser, word, likely.text);
}

void parser_stop(ValueParser *parser) {
    parser->has_failed = parser->has_stopped = true;
    parser->lexer.kind = TOKEN_END;
    parser->lexer.text.start = parser->lexer.text.end = parser->lexer.end;
}

enum { EN_DASH = 0x2013, EM_DASH = 0x2014, ELLIPSIS = 0x2026, DEGREE = 0xB0, CROSS = 0xD7 };

static const char *hint_for_other(Span text) {
    switch (unicode_next(&text.start, text.end)) {
    case '.':
    case '~':
    case ELLIPSIS: return "a range is written 1 .. 2, with two dots";
    case EN_DASH:
    case EM_DASH: return "a minus is written -, and a range 1 .. 2";
    case '%': return "write a share as a fraction: 0.5 for 50%";
    case DEGREE: return "angles are in degrees already: leave out the sign";
    case CROSS: return "multiply with *";
    case '=': return "write one key on a line, with one '='";
    case ';': return "a comment goes after the closing quote";
    case '[':
    case '{': return "write a list without brackets: 0, 1, 0";
    default: return "";
    }
}

static const char *hint_for_token(const ValueParser *parser) {
    const ValueLexer *lexer = &parser->lexer;
    const bool is_joined = lexer->text.start == lexer->previous_end;
    switch (lexer->kind) {
    case TOKEN_OTHER: return hint_for_other(lexer->text);
    case TOKEN_TO:
    case TOKEN_PLUS_MINUS: return "a range is 1 .. 2 or 5 +- 2; arithmetic and curves take none";
    case TOKEN_BAR:
    case TOKEN_AT: return "a choice is 1 | 2 @ 3; arithmetic and curves take none";
    case TOKEN_DIVIDE: return "a comment starts with ';', and a range is 5 +- 2";
    case TOKEN_HEX: return "a comment starts with ';', or with '#' between spaces";
    case TOKEN_NUMBER: return is_joined ? "" : "is a comma or an operator missing?";
    case TOKEN_COMMA:
    case TOKEN_COLON:
        return parser->key->kind == KIND_RANGE
                   ? "a range is written 1 .. 2, a decimal 1.5, and a curve goes in a key such as "
                     "size_over_life"
                   : "";
    case TOKEN_WORD:
        if (span_is(lexer->text, "in")) return "only a line of [params] can give a range";
        if (span_is(lexer->text, "to")) return "a range is written 1 .. 2";
        return is_joined && lexer->previous_kind == TOKEN_NUMBER
                   ? "numbers take no units: they are in seconds, world units and degrees"
                   : "";
    default: return "";
    }
}

/* What a stray token surely stands for, or NULL. A unit that would change the number is not one. */
static const char *meaning_of_token(const ValueLexer *lexer) {
    const bool follows_number = lexer->previous_kind == TOKEN_NUMBER;
    Span text = lexer->text;
    if (follows_number && span_is(text, "to")) return "..";
    if (follows_number && span_is_in(text, "s, sec, seconds, deg, degrees")) return "";
    if (lexer->kind != TOKEN_OTHER) return NULL;
    switch (unicode_next(&text.start, text.end)) {
    case '~':
    case ELLIPSIS: return "..";
    case EN_DASH:
    case EM_DASH: return follows_number ? ".." : "-";
    case DEGREE: return "";
    case CROSS: return "*";
    default: return NULL;
    }
}

static void offer_share(ValueParser *parser, const ValueLexer *percent) {
    const char *first = percent->text.source->code;
    Span number = span_part(percent->text, percent->previous_end, percent->previous_end);
    while (number.start > first && (unicode_is_digit((unsigned char)number.start[-1]) ||
                                    (number.start[-1] == '.' && *number.start != '.')))
        number.start--;
    if (number.start > first && number.start[-1] == '.')
        number.start++; /* the two dots of a range */
    const ValueLexer digits = lexer_start(number);
    if (digits.kind != TOKEN_NUMBER || digits.text.end != number.end) return;
    parser_offer(parser, span_part(number, number.start, percent->text.end),
                 phrase_number(lexer_number(number) / 100).text);
}

static void offer_for_token(ValueParser *parser, const ValueLexer *token) {
    const Span text = token->text;
    const Span rest = span_part(text, text.end, token->end - 1);
    if (!text.source) return;
    if (span_is(text, "%") && token->previous_kind == TOKEN_NUMBER) {
        offer_share(parser, token);
    } else if (token->kind == TOKEN_DIVIDE && token->previous_kind == TOKEN_DIVIDE) {
        parser_offer(parser, span_part(text, token->previous_end - 1, text.end), ";");
    } else if (span_is(text, "[") && token->end[-1] == ']' && span_length(rest) < PHRASE_BYTES) {
        parser_offer(parser, span_part(text, text.start, token->end),
                     phrase_of(span_trim(rest)).text);
    } else {
        parser_offer(parser, text, meaning_of_token(token));
    }
}

void parser_expected(ValueParser *parser, const char *wanted) {
    if (parser->lexer.kind == TOKEN_END) {
        PARSER_REJECT_TOKEN(parser, "", "expected %s, but the value ends here", wanted);
    } else {
        const ValueLexer token = parser->lexer;
        PARSER_REJECT_TOKEN(parser, hint_for_token(parser), "expected %s, but found '%s'", wanted,
                            phrase_excerpt(token.text).text);
        offer_for_token(parser, &token);
    }
}

void parser_open(ValueParser *parser) {
    if (++parser->depth > LIMIT_PARENTHESES) {
        PARSER_REJECT_TOKEN(parser, "", "parentheses go deeper than the limit of %d",
                            LIMIT_PARENTHESES);
    }
    if (!parser_accept(parser, TOKEN_OPEN)) parser_expected(parser, "'('");
}

void parser_close(ValueParser *parser) {
    parser->depth--;
    if (!parser_accept(parser, TOKEN_CLOSE)) parser_expected(parser, "')'");
}

void *parser_allocate(ValueParser *parser, size_t count, size_t item_size, const char *what) {
    if (count > LIMIT_LIST_LENGTH) {
        PARSER_REJECT_TOKEN(parser, "", "%u %s are more than the limit of %d", (unsigned)count,
                            what, LIMIT_LIST_LENGTH);
    }
    if (parser->has_stopped) return NULL;
    void *items = arena_allocate(parser->context->memory, count, item_size);
    if (!items) parser_stop(parser);
    return items;
}

bool parser_finish(ValueParser *parser) {
    if (parser->lexer.kind != TOKEN_END) parser_expected(parser, "the end of the value");
    return !parser->has_failed && !parser->context->memory->failed;
}

double parser_within_limit(ValueParser *parser, const char *start, double number) {
    if (fabs(number) <= LIMIT_NUMBER) return number;
    PARSER_REJECT_RESULT(parser, start,
                         parser->key->takes_forever ? "for no end, write forever" : "",
                         "'%s' is beyond the limit of 1e9 on a number's magnitude",
                         phrase_excerpt(parser_since(parser, start)).text);
    return 0;
}
