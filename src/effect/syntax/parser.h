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

    /* The latest parameter used that follows from an include's line, and that line's value. */
    const char *set_use;
    Span setting;
} ValueParser;

/* ---- parser.c: tokens and mistakes. Messages get the key's name in front. ---- */

bool parser_accept(ValueParser *parser, TokenKind kind);
bool parser_accept_word(ValueParser *parser, const char *word);

/* From `start` to the end of the last token taken. */
Span parser_since(const ValueParser *parser, const char *start);

/* Reports a mistake. The rest of the value is still read, unless the log is past giving hints. If
 * `where` uses a parameter that an include has set, the mistake is shown on the include's line. */
PHRASE_FORMAT(4)
void parser_error(ValueParser *parser, Span where, const char *hint, const char *format, ...);

/* Offers a text in place of `where`, to mend the mistake that was just reported. */
static inline void parser_offer(ValueParser *parser, Span where, const char *text) {
    log_offer_text(parser->context->log, where, text);
}

/* The same with the word of `allowed` that a wrong one was meant to be, if any is likely. */
void parser_offer_word(ValueParser *parser, Span word, const char *allowed);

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

/* The number, which was written from `start` on; or 0, with an error, if it is too large. */
double parser_within_limit(ValueParser *parser, const char *start, double number);

/* Reports any text that is left over, and returns whether the value is of use. */
bool parser_finish(ValueParser *parser);

/* These add a step to the value's formula, if that is wanted. */
static inline void parser_record(const ValueParser *parser, FormulaOperation operation,
                                 size_t argument) {
    formula_add(parser->context->draft, (FormulaStep){operation, (uint32_t)argument, {0}});
}
static inline void parser_record_number(const ValueParser *parser, double number) {
    formula_add(parser->context->draft, (FormulaStep){FORMULA_CONSTANT, 1, {number}});
}
static inline void parser_record_bounds(const ValueParser *parser, double least, double most) {
    formula_add(parser->context->draft, (FormulaStep){FORMULA_WITHIN, 0, {least, most}});
}

/* ---- parameters.c ---- */

/* What the parameter token that `lexer` stands on holds; NULL if it is unknown or broken. */
ParameterValue *parser_find_parameter(const ValueParser *parser, const ValueLexer *lexer);

/* Takes the parameter that is next, or its member. The count is 0 if it has failed. */
Quantity parser_take_parameter(ValueParser *parser);

/* Takes the parameter that is next, which must be fit to be a colour. */
void parse_color_parameter(ValueParser *parser, double color[4]);

/* ---- decimal_commas.c ---- */

/* Stops at a comma that looks like a decimal point. Call it before taking any token. */
void parser_check_commas(ValueParser *parser);

/* ---- arithmetic.c ---- */

double parse_operand(ValueParser *parser);
double parse_arithmetic(ValueParser *parser);

/* Whether the item that is next is a vector parameter, or arithmetic on vectors; and its result. */
bool parser_sees_vector_arithmetic(const ValueParser *parser);
Quantity parse_vector_arithmetic(ValueParser *parser);

/* ---- numbers.c ---- */

/* Checks that a range or constant, written from `start` on, suits the key. */
void parser_check_range(ValueParser *parser, const char *start, double low, double high);

/* Reads `1 .. 2`, `5 +- 2` or a constant. */
NumberOption parse_range(ValueParser *parser);

/* Reads a constant, and checks it against the key's bounds. */
double parse_fixed_number(ValueParser *parser);

/* Reads `a | b @ 2` into a new array of NumberOption or TupleOption, less those of weight 0. It
 * fills in each option's first field, `until`, and `read_option` fills in the rest. */
typedef void OptionReader(ValueParser *parser, void *option);
void *parse_choice(ValueParser *parser, OptionReader *read_option, size_t option_size,
                   uint32_t *count);

RandomNumber parse_random_number(ValueParser *parser);

/* ---- tuples.c ---- */

/* One component that a single draw blends from `from` to `to`; a constant if they are equal. */
RandomNumber tuple_component(ValueParser *parser, double from, double to);

/* Whether what is next is a list in parentheses. */
bool parser_sees_tuple(const ValueParser *parser);

/* Reads components with commas between them, and returns how many there were. */
size_t tuple_parse_components(ValueParser *parser, TupleOption *option);

RandomTuple tuple_only_option(ValueParser *parser, TupleOption option);
RandomTuple tuple_parse_options(ValueParser *parser, OptionReader *read_option);

/* The second gives the constants of a tuple written from `start` on; a range is a mistake. */
bool tuple_is_fixed(const TupleOption *option);
void tuple_take_fixed(ValueParser *parser, const char *start, const TupleOption *option,
                      double values[4]);

/* ---- vectors.c and colors.c ---- */

RandomTuple parse_random_vector(ValueParser *parser);
RandomTuple parse_random_color(ValueParser *parser);

/* The same without ranges or choices. In a list, bare components need parentheses. */
void parse_fixed_vector(ValueParser *parser, bool in_list, double vector[4]);
void parse_fixed_color(ValueParser *parser, bool in_list, double color[4]);

/* Whether what is next can only be a colour; and whether it is `mix` or `fade`. */
bool parser_sees_color(const ValueParser *parser);
bool parser_sees_color_function(const ValueParser *parser);

/* ---- color_names.c: the named colours of CSS ---- */

/* Gives red, green, blue and alpha from 0 to 1. False if there is no such name, in any case. */
bool color_names_find(Span name, double color[4]);

/* The name that is spelt most like it, or NULL if none is close. */
const char *color_names_nearest(Span name);

/* Each name in turn; NULL past the last. */
const char *color_names_at(size_t index);

/* ---- color_spelling.c ---- */

/* The text of a colour whose channels run from 0 to 1. For a name it gives hexadecimal digits. */
Phrase color_spell(ColorNotation notation, const double color[4]);

/* ---- palette.c ---- */

ColorList parse_palette(ValueParser *parser);

/* ---- curves_and_bursts.c ---- */

#define CURVE_STYLE_WORDS "linear, step, smooth, ease_in, ease_out, ease_in_out"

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
