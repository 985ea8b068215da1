/* Cuts a value's text into tokens. A lexer is a plain value: copy one to look ahead. */
#ifndef MOTE_EFFECT_TOKENS_H
#define MOTE_EFFECT_TOKENS_H

#include "effect/source.h"

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_WORD,
    TOKEN_PARAMETER, /* $name */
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
} token_kind;

#define TOKEN_BIT(kind) (1U << (kind))

typedef struct value_lexer {
    token_kind kind;
    span text; /* of the present token */
    const char *previous_end, *end;
} value_lexer;

/* A lexer that stands on the first token. */
value_lexer lexer_start(span text);
void lexer_advance(value_lexer *lexer);

/* Moves past one token, or a whole group in parentheses. For a group, it returns the bits of the
 * kinds directly inside. */
unsigned lexer_skip(value_lexer *lexer);

/* How many items `separator` divides, up to the end, a closing parenthesis or a kind in `stops`. */
size_t lexer_count_items(value_lexer lexer, token_kind separator, unsigned stops);

/* The double nearest to a number token. */
double lexer_number(span digits);

#endif
