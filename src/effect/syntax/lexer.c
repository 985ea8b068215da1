/* Scans a value's tokens, and converts numbers whatever the locale. */
#include "effect/syntax/lexer.h"

#include "effect/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DECIDING_DIGITS = 770, /* a point halfway between two doubles has fewer */
    EXPONENT_CEILING = 1000000,
    PLUS_MINUS_SIGN = 0xB1
};

static bool digit_at(const char *cursor, const char *end) {
    return cursor < end && unicode_is_digit((unsigned char)*cursor);
}

static const char *skip_digits(const char *cursor, const char *end) {
    while (digit_at(cursor, end)) cursor++;
    return cursor;
}

static bool take(const char **cursor, const char *end, uint32_t wanted) {
    const char *next = *cursor;
    if (next == end || unicode_plain(unicode_next(&next, end)) != wanted) return false;
    *cursor = next;
    return true;
}

static const char *skip_number(const char *cursor, const char *end) {
    cursor = skip_digits(cursor, end);
    const char *next = cursor;
    if (take(&next, end, '.') && !take(&next, end, '.')) cursor = skip_digits(next, end);
    next = cursor;
    if (!take(&next, end, 'e') && !take(&next, end, 'E')) return cursor;
    if (!take(&next, end, '-')) take(&next, end, '+');
    return digit_at(next, end) ? skip_digits(next, end) : cursor;
}

/* Three dots are no token: "1...5" could be 1 to 5, or 1 to .5. */
static TokenKind scan_dots(const char **cursor, const char *end) {
    size_t count = 1;
    while (take(cursor, end, '.')) count++;
    return count == 2 ? TOKEN_TO : TOKEN_OTHER;
}

/* A dot and a word straight after a parameter's name, as in $aim.x, belong to its token. */
static void scan_member(const char **cursor, const char *end) {
    if (*cursor == end || **cursor != '.') return;
    const Span rest = {NULL, *cursor + 1, end};
    const char *member_end = span_name_end(rest, false);
    if (member_end > rest.start) *cursor = member_end;
}

static TokenKind scan_token(const char **cursor, const char *end) {
    const char *start = *cursor;
    if (digit_at(start, end) || (*start == '.' && digit_at(start + 1, end))) {
        *cursor = skip_number(start, end);
        return TOKEN_NUMBER;
    }
    const uint32_t character = unicode_plain(unicode_next(cursor, end));
    switch (character) {
    case ',': return TOKEN_COMMA;
    case ':': return TOKEN_COLON;
    case '|': return TOKEN_BAR;
    case '@': return TOKEN_AT;
    case '.': return scan_dots(cursor, end);
    case '+': return take(cursor, end, '-') ? TOKEN_PLUS_MINUS : TOKEN_PLUS;
    case PLUS_MINUS_SIGN: return TOKEN_PLUS_MINUS;
    case '-': return TOKEN_MINUS;
    case '*': return TOKEN_TIMES;
    case '/': return TOKEN_DIVIDE;
    case '(': return TOKEN_OPEN;
    case ')': return TOKEN_CLOSE;
    default: break;
    }
    if (character != '$' && character != '#' && !unicode_is_letter(character)) return TOKEN_OTHER;
    *cursor = span_word_end((Span){NULL, *cursor, end}, false);
    if (character == '$') scan_member(cursor, end);
    return character == '$' ? TOKEN_PARAMETER : character == '#' ? TOKEN_HEX : TOKEN_WORD;
}

void lexer_advance(ValueLexer *lexer) {
    const char *cursor = lexer->text.end;
    lexer->previous_end = cursor;
    lexer->previous_kind = lexer->kind;
    while (take(&cursor, lexer->end, ' ')) {
    }
    lexer->text.start = cursor;
    lexer->kind = cursor < lexer->end ? scan_token(&cursor, lexer->end) : TOKEN_END;
    lexer->text.end = cursor;
}

ValueLexer lexer_start(Span text) {
    ValueLexer lexer = {.text = span_part(text, text.start, text.start), .end = text.end};
    lexer_advance(&lexer);
    return lexer;
}

unsigned lexer_skip(ValueLexer *lexer) {
    unsigned inside = 0;
    size_t depth = 0;
    do {
        if (lexer->kind == TOKEN_CLOSE && depth > 0) depth--;
        if (depth == 1) inside |= TOKEN_BIT(lexer->kind);
        if (lexer->kind == TOKEN_OPEN) depth++;
        lexer_advance(lexer);
    } while (depth > 0 && lexer->kind != TOKEN_END);
    return inside;
}

size_t lexer_count_items(ValueLexer lexer, TokenKind separator, unsigned stops) {
    size_t count = 1;
    stops |= TOKEN_BIT(TOKEN_END) | TOKEN_BIT(TOKEN_CLOSE);
    for (; !(TOKEN_BIT(lexer.kind) & stops); lexer_skip(&lexer)) count += lexer.kind == separator;
    return count;
}

/* `cursor` is at the letter e, or at the end. */
static long read_exponent(const char *cursor, const char *end) {
    if (cursor == end) return 0;
    cursor++;
    const bool is_negative = take(&cursor, end, '-');
    const long exponent = strtol(cursor, NULL, 10);
    return (is_negative ? -1 : 1) * (exponent < EXPONENT_CEILING ? exponent : EXPONENT_CEILING);
}

/* strtod rounds correctly, and only the decimal point in what it reads depends on the locale. So it
 * is given the number without one: 1.25 as 125e-2. */
double lexer_number(Span digits) {
    char text[DECIDING_DIGITS + 32] = "0";
    size_t length = 1;
    long exponent = 0;
    bool past_point = false;
    const char *cursor = digits.start;
    for (; cursor < digits.end && unicode_lower(*cursor) != 'e'; cursor++) {
        if (*cursor == '.') {
            past_point = true;
            continue;
        }
        exponent -= past_point;
        if (length <= DECIDING_DIGITS) {
            if (length > 1 || *cursor != '0') text[length++] = *cursor;
            continue;
        }
        exponent++;
        if (*cursor != '0') text[DECIDING_DIGITS] = '1';
    }
    exponent += read_exponent(cursor, digits.end);
    snprintf(text + length, sizeof text - length, "e%ld", exponent);
    return strtod(text, NULL);
}
