/* The parts of the value grammar, shared by the files that read values.
 *
 * From loosest to tightest: `,` `:` `|` `@`, then `..` and `+-`, then `+ -`, then `* /`. */
#ifndef MOTE_EFFECT_GRAMMAR_H
#define MOTE_EFFECT_GRAMMAR_H

#include "effect/tokens.h"
#include "effect/value.h"

typedef struct value_parser {
    const value_context *context;
    const key_row *key;
    value_lexer lexer;
    unsigned depth;  /* of parentheses */
    bool has_failed; /* from then on results mean nothing, and ranges are no longer checked */
    bool has_stopped;
    bool varies;
} value_parser;

/* ---- grammar.c: moving on, and failing. Messages get the key's name in front. ---- */

bool parser_accept(value_parser *parser, token_kind kind);
bool parser_accept_word(value_parser *parser, const char *word);

/* From `start` to the end of the last token taken. */
span parser_since(const value_parser *parser, const char *start);

/* Reports a mistake. The rest of the value is still read, unless errors are past counting. */
PHRASE_FORMAT(4)
void parser_error(value_parser *parser, span where, const char *hint, const char *format, ...);

/* Skips the rest of the value, in silence. */
void parser_stop(value_parser *parser);

/* Reports that the present token is not `wanted`, and stops. */
void parser_expected(value_parser *parser, const char *wanted);

/* Takes the `(` that is next, and later its `)`. */
void parser_open(value_parser *parser);
void parser_close(value_parser *parser);

/* Zeroed room for a list of `what`; or NULL, having stopped, if it is too long or memory is out. */
void *parser_allocate(value_parser *parser, size_t count, size_t item_size, const char *what);

/* Takes the parameter that is next. NULL if it is unknown or broken. */
const parameter_value *parser_parameter(value_parser *parser);

/* ---- grammar_commas.c ---- */

/* Stops at a comma that looks like a decimal point. Call it before taking any token. */
void parser_check_commas(value_parser *parser);

/* ---- grammar_numbers.c ---- */

double parse_operand(value_parser *parser);
double parse_arithmetic(value_parser *parser);

/* Checks that a range or constant, written from `start` on, suits the key. */
void parser_check_range(value_parser *parser, const char *start, double low, double high);

/* A constant that suits the key. */
double parse_fixed_number(value_parser *parser);

/* An optional `@ weight`. */
double parse_weight(value_parser *parser);

/* Drops the options of weight 0 and turns each `until`, the first field, from a weight into a
 * running share. Returns how many are left; none is an error. */
uint32_t parser_share_out(value_parser *parser, const char *start, void *options, size_t count,
                          size_t option_size);

random_number parse_random_number(value_parser *parser);
random_number parser_constant(value_parser *parser, double number);

/* ---- grammar_tuples.c ---- */

random_tuple parse_random_vector(value_parser *parser);
random_tuple parse_random_color(value_parser *parser);
random_tuple parser_constant_vector(value_parser *parser, double x, double y);

/* The same without ranges or choices. In a list, bare components need parentheses. */
void parse_fixed_vector(value_parser *parser, bool in_list, double vector[4]);
void parse_fixed_color(value_parser *parser, bool in_list, double color[4]);

/* Whether what is next can only be a colour. */
bool parser_sees_color(const value_parser *parser);

/* ---- grammar_lists.c ---- */

/* A curve, a gradient or a path, as the key's kind says. */
const curve *parse_curve(value_parser *parser);
const model_burst *parse_bursts(value_parser *parser, uint32_t *count);

#endif
