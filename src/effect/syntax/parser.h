/* A recursive-descent parser of values, which computes as it reads. A mistake goes to the log and
 * sets `has_failed`, so no function here returns an error.
 *
 * From loosest to tightest: `,` `:` `|` `@`, then `..` and `+-`, then `+ -`, then `* /`. */
#ifndef MOTE_EFFECT_SYNTAX_PARSER_H
#define MOTE_EFFECT_SYNTAX_PARSER_H

#include "effect/syntax/lexer.h"
#include "effect/syntax/value.h"

typedef struct ValueParser {
    const ValueContext *context;
    const KeyRow *key;
    ValueLexer lexer;
    unsigned depth;   /* of parentheses */
    bool has_failed;  /* from then on results mean nothing, and ranges are no longer checked */
    bool has_stopped; /* the rest of the value is skipped */
    bool varies;      /* a parameter was used */
} ValueParser;

/* ---- parser.c: tokens and mistakes. Messages get the key's name in front. ---- */

bool parser_accept(ValueParser *parser, TokenKind kind);
bool parser_accept_word(ValueParser *parser, const char *word);

/* From `start` to the end of the last token taken. */
Span parser_since(const ValueParser *parser, const char *start);

/* Reports a mistake. The rest of the value is still read, unless the log is past giving hints. */
PHRASE_FORMAT(4)
void parser_error(ValueParser *parser, Span where, const char *hint, const char *format, ...);

/* Skips the rest of the value, in silence. */
void parser_stop(ValueParser *parser);

/* Reports a mistake at the present token, after which the rest could only mislead, and stops. */
#define PARSER_REJECT_TOKEN(parser, ...)                                                           \
    (parser_error(parser, (parser)->lexer.text, __VA_ARGS__), parser_stop(parser))

/* Reports what is wrong with the result of the text from `start` on. After an earlier mistake the
 * result means nothing, so it stays silent. */
#define PARSER_REJECT_RESULT(parser, start, ...)                                                   \
    ((parser)->has_failed ? (void)0                                                                \
                          : parser_error(parser, parser_since(parser, start), __VA_ARGS__))

/* Reports that the present token is not `wanted`, and stops. */
void parser_expected(ValueParser *parser, const char *wanted);

/* Takes the `(` that is next, and later its `)`. */
void parser_open(ValueParser *parser);
void parser_close(ValueParser *parser);

/* Zeroed room for a list of `what`; or NULL, having stopped, if it is too long or memory is out. */
void *parser_allocate(ValueParser *parser, size_t count, size_t item_size, const char *what);

/* Takes the parameter that is next. NULL if it is unknown or broken. */
const ParameterValue *parser_parameter(ValueParser *parser);

/* ---- decimal_commas.c ---- */

/* Stops at a comma that looks like a decimal point. Call it before taking any token. */
void parser_check_commas(ValueParser *parser);

/* ---- numbers.c ---- */

double parse_operand(ValueParser *parser);
double parse_arithmetic(ValueParser *parser);

/* Reads a constant, and checks it against the key's bounds. */
double parse_fixed_number(ValueParser *parser);

/* Reads `a | b @ 2` into a new array of NumberOption or TupleOption, less those of weight 0. It
 * fills in each option's first field, `until`, and `read_option` fills in the rest. */
typedef void OptionReader(ValueParser *parser, void *option);
void *parse_choice(ValueParser *parser, OptionReader *read_option, size_t option_size,
                   uint32_t *count);

RandomNumber parse_random_number(ValueParser *parser);

/* ---- vectors_and_colors.c ---- */

RandomTuple parse_random_vector(ValueParser *parser);
RandomTuple parse_random_color(ValueParser *parser);

/* The same without ranges or choices. In a list, bare components need parentheses. */
void parse_fixed_vector(ValueParser *parser, bool in_list, double vector[4]);
void parse_fixed_color(ValueParser *parser, bool in_list, double color[4]);

/* Whether what is next can only be a colour. */
bool parser_sees_color(const ValueParser *parser);

/* ---- color_names.c: the named colours of CSS ---- */

/* Gives red, green, blue and alpha from 0 to 1. False if there is no such name, in any case. */
bool color_names_find(Span name, double color[4]);

/* The name that is spelt most like it, or NULL if none is close. */
const char *color_names_nearest(Span name);

/* ---- curves_and_bursts.c ---- */

/* A curve, a gradient or a path, as the key's kind says. */
const Curve *parse_curve(ValueParser *parser);
const ModelBurst *parse_bursts(ValueParser *parser, uint32_t *count);

/* ---- surfaces.c ---- */

Profile parse_profile(ValueParser *parser);
void parse_pair(ValueParser *parser, double numbers[4]);
void parse_rectangle(ValueParser *parser, double numbers[4]);

/* Reads the weights of `text`, whose names are no tokens. The result draws a name's position. */
RandomNumber parse_choice_of_names(ValueParser *parser, Span text);

#endif
