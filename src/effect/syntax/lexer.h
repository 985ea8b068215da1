/* Cuts a value's text into tokens. A lexer is a plain value: copy one to look ahead. */
#ifndef MOTE_EFFECT_SYNTAX_LEXER_H
#define MOTE_EFFECT_SYNTAX_LEXER_H

#include "effect/text/source.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_WORD,
    TOKEN_PARAMETER, /* $name or $name.member */
    TOKEN_HEX,       /* # and the letters and digits after it */
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_BAR,
    TOKEN_AT,
    TOKEN_TO,         /* .. */
    TOKEN_PLUS_MINUS, /* +- */
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_TIMES,
    TOKEN_DIVIDE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OTHER
} TokenKind;

#define TOKEN_BIT(kind) (1U << (kind))

typedef struct ValueLexer {
    TokenKind kind, previous_kind;
    Span text; /* of the present token */
    const char *previous_end, *end;
} ValueLexer;

/* A lexer that stands on the first token. */
ValueLexer lexer_start(Span text);
void lexer_advance(ValueLexer *lexer);

/* Moves past one token, or a whole group in parentheses. For a group, it returns the bits of the
 * kinds directly inside. */
unsigned lexer_skip(ValueLexer *lexer);

/* How many items `separator` divides, up to the end, a closing parenthesis or a kind in `stops`. */
size_t lexer_count_items(ValueLexer lexer, TokenKind separator, unsigned stops);

/* The name in the TOKEN_PARAMETER that the lexer stands on, without its `$` or its member. */
static inline Span lexer_parameter_name(const ValueLexer *lexer) {
    return span_part(lexer->text, lexer->text.start + 1, span_find(lexer->text, '.'));
}

/* The rest of that token: ".x", or nothing. */
static inline Span lexer_parameter_member(const ValueLexer *lexer) {
    return span_part(lexer->text, span_find(lexer->text, '.'), lexer->text.end);
}

/* The double nearest to a number token. */
double lexer_number(Span digits);

#endif
