/* Works out a value's text under the present parameters. One piece of code both checks a value and
 * computes it, and it alone says what is a mistake. */
#ifndef MOTE_EFFECT_SYNTAX_VALUE_H
#define MOTE_EFFECT_SYNTAX_VALUE_H

#include "effect/keys/keys.h"
#include "effect/syntax/formula.h"
#include "effect/syntax/parts.h"
#include "effect/text/log.h"
#include "effect/text/name_table.h"

/* A line of [params]. */
typedef struct ParameterLine {
    const char *name;
    Span name_text, text;
    Span file_text; /* `text` before any override */
    Span range;     /* from the word `in` on; empty if it has none */
    Span setting;   /* the value that an include gives it, in the including file; or empty */
    size_t index;
    bool is_broken, is_derived;
} ParameterLine;

/* A number, a vector of two or three, or a colour. Three numbers may serve as a colour too. */
typedef struct Quantity {
    double value[4]; /* a vector's fourth is its alpha as a colour */
    unsigned count;  /* of components: QUANTITY_COLOR for what can only be a colour */
} Quantity;

enum { QUANTITY_COLOR = 4 };

/* What each component of a parameter must lie within. */
typedef struct ParameterRange {
    bool is_given;
    double low, high;
    double step; /* 0 if there is none */
} ParameterRange;

typedef struct ParameterValue {
    Quantity quantity;
    ParameterRange range;
    Span text;      /* that it was read from */
    Span setting;   /* the line of an include that it follows from; or empty */
    bool is_vector; /* some value that has been read uses it as one */
    bool is_valid;  /* if not, its mistake is reported, and what uses it fails without another */
} ParameterValue;

typedef struct ValueContext {
    LoadLog *log;
    Arena *memory;
    const Array *parameters;          /* of ParameterLine * */
    const NameTable *parameter_names; /* the same, by name */
    ParameterValue *values;           /* by index */
    ValueTrace *trace;                /* null, except for an index */
    FormulaDraft *draft;              /* null, unless the value's formula is wanted */
} ValueContext;

/* What a key's text came to, in the form that the model's fields have. The key's kind says which
 * member of each union is in use. */
typedef struct KeyValue {
    bool is_valid;
    bool varies; /* it uses a parameter */
    union {
        double fixed[4]; /* a number, or a fixed vector or colour */
        RandomNumber number;
        RandomTuple tuple;
        const Curve *curve;
        const ModelBurst *bursts;
        Profile profile;
        mote_wrap wrap[2];
        ColorList colors;
        uint64_t seed;
        uint32_t whole; /* a keyword's position, per_cycle's bits, or a sheet's columns */
        bool is_on;
    } first;
    union {
        uint32_t whole; /* a count of bursts, a sheet's rows, an aim or a facing */
        const Curve *pace;
    } second;
} KeyValue;

/* Reads a value of a kind before KIND_TEXT. Mistakes go to the log. If memory runs out, the arena's
 * `failed` says so. */
KeyValue value_read(const ValueContext *context, const KeyRow *key, Span text);

/* Reads a value for the parameter of this name, and leaves its `range` to the next function. That
 * reads `in LOW .. HIGH step STEP`, and returns false if it has a mistake. */
ParameterValue value_read_parameter(const ValueContext *context, const char *name, Span text);
bool value_read_range(const ValueContext *context, const char *name, Span text,
                      ParameterRange *range);

/* Takes the range, if there is one, off the end of a parameter's text. */
Span value_split_range(Span *text);

/* "a number", "a vector" or "a colour". */
const char *value_kind_words(const Quantity *quantity);

/* The name of the ParameterLine that is spelt most like `name`, or NULL if none is close. */
const char *value_nearest_parameter(const LoadLog *log, const Array *parameters, Span name);

/* Whether the text ends in a dot and a word, as a file's name does and no number can. */
bool value_ends_in_extension(Span text);

/* Whether a palette's text is the path of an image, rather than a list of colours. */
bool value_names_image(Span text);

/* A choice of names is written `a | b @ 2`. The second function takes the next name from `rest`,
 * and gives its weight's text, which is null if it has none. */
size_t value_count_alternatives(Span text);
Span value_split_alternative(Span *rest, Span *weight);

#endif
