/* Works out a value's text under the present parameters. The text is the expression: it is read
 * again whenever they change, so one piece of code both checks a value and computes it. */
#ifndef MOTE_EFFECT_SYNTAX_VALUE_H
#define MOTE_EFFECT_SYNTAX_VALUE_H

#include "effect/keys/keys.h"
#include "effect/text/log.h"
#include "effect/text/name_table.h"

/* A line of [params]. */
typedef struct ParameterLine {
    const char *name;
    Span name_text, text;
    Span file_text; /* `text` before any override */
    size_t index;
    bool is_broken, is_derived;
} ParameterLine;

typedef struct ParameterValue {
    double value[4];
    bool is_color;
    bool is_valid; /* if not, its mistake is reported, and what uses it fails without another */
} ParameterValue;

typedef struct ValueContext {
    LoadLog *log;
    Arena *memory;
    const Array *parameters;          /* of ParameterLine * */
    const NameTable *parameter_names; /* the same, by name */
    const ParameterValue *values;     /* by index */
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
ParameterValue value_read_parameter(const ValueContext *context, const ParameterLine *line);

/* The name of the ParameterLine that is spelt most like `name`, or NULL if none is close. */
const char *value_nearest_parameter(const LoadLog *log, const Array *parameters, Span name);

/* A choice of names is written `a | b @ 2`. The second function takes the next name from `rest`,
 * and gives its weight's text, which is null if it has none. */
size_t value_count_alternatives(Span text);
Span value_split_alternative(Span *rest, Span *weight);

#endif
