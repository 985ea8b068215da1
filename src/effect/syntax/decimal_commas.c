/* Catches a comma that was meant as a decimal point: 1,5 would otherwise be two numbers. */
#include "effect/syntax/parser.h"

#include "effect/text/unicode.h"

/* If the lexer stands on digits that a comma joins to more digits, the three tokens together. */
static Span squeezed_digits(ValueLexer lexer) {
    const Span first = lexer.text;
    if (lexer.kind != TOKEN_NUMBER || lexer.end - first.end < 2 || *first.end != ',' ||
        !unicode_is_digit((unsigned char)first.end[1])) {
        return (Span){0};
    }
    lexer_advance(&lexer);
    lexer_advance(&lexer);
    return span_part(first, first.start, lexer.text.end);
}

static Phrase hint_for_comma(const KeyRow *key, Span digits, const char *sign, bool is_alone) {
    const Phrase whole = phrase_format("%s%s", sign, phrase_excerpt(span_split(&digits, ',')).text);
    const Phrase part = phrase_excerpt(digits);
    const bool is_thousands =
        is_alone && span_length(digits) == 3 && whole.text[strlen(sign)] != '0';
    if (key->is_whole) {
        if (key->kind == KIND_PAIR || key->kind == KIND_RECTANGLE)
            return phrase_format("it takes whole numbers: put a space after each comma");
        return is_thousands ? phrase_format("write %s%s", whole.text, part.text)
                            : phrase_format("it takes one whole number");
    }
    Phrase other = phrase_format(", or put a space after each comma");
    if (is_alone) other = phrase_format(" (or %s, %s for two values)", whole.text, part.text);
    if (key->kind == KIND_NUMBER || key->kind == KIND_RANGE) other.text[0] = '\0';
    if (is_thousands) other = phrase_format(" (or %s%s)", whole.text, part.text);
    return phrase_format("write %s.%s%s", whole.text, part.text, other.text);
}

static void offer_for_comma(ValueParser *parser, Span digits, bool is_alone) {
    const KeyRow *key = parser->key;
    const char *start = span_find(digits, ',');
    const Span comma = span_part(digits, start, start + 1);
    if (!key->is_whole && span_find(digits, '.') == digits.end) parser_offer(parser, comma, ".");
    if (is_alone && digits.end - comma.end == 3 && *digits.start != '0') {
        parser_offer(parser, comma, "");
    } else if (key->kind != KIND_NUMBER && key->kind != KIND_RANGE && key->kind != KIND_SEED) {
        parser_offer(parser, comma, ", ");
    }
}

static void reject_comma(ValueParser *parser, Span digits, const char *sign, bool is_alone) {
    parser_error(parser, digits, hint_for_comma(parser->key, digits, sign, is_alone).text,
                 "the comma in '%s%s' looks like a decimal point", sign,
                 phrase_excerpt(digits).text);
    offer_for_comma(parser, digits, is_alone);
    parser_stop(parser);
}

void parser_check_commas(ValueParser *parser) {
    Span digits = {0};
    bool is_negative = false, after_minus = false, has_spaced_comma = false;
    size_t steps = 0;
    for (ValueLexer lexer = parser->lexer; lexer.kind != TOKEN_END; lexer_skip(&lexer), steps++) {
        if (!digits.start) {
            digits = squeezed_digits(lexer);
            is_negative = after_minus && lexer.text.start == lexer.previous_end;
        }
        after_minus = lexer.kind == TOKEN_MINUS;
        if (lexer.kind != TOKEN_COMMA) continue;
        ValueLexer next = lexer;
        lexer_advance(&next);
        has_spaced_comma |= next.text.start > lexer.text.end;
    }
    if (!digits.start) return;
    const bool has_point = span_find(digits, '.') < digits.end;
    const bool is_alone = steps == 3U + is_negative && !has_point;
    const bool takes_no_comma = parser->key->kind == KIND_RANGE && !has_point;
    if (is_alone || has_spaced_comma || takes_no_comma) {
        reject_comma(parser, digits, is_negative ? "-" : "", is_alone);
    }
}
