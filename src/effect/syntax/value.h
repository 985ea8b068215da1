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

/* What a key's text came to. Which fields are filled depends on the key's kind. */
typedef struct KeyValue {
    bool is_valid;
    bool varies;     /* it uses a parameter */
    unsigned word;   /* a keyword's position, a switch's 0 or 1, or per_cycle's bits */
    double fixed[4]; /* a number, a fixed vector or colour, or a sheet's columns and rows */
    union {
        RandomNumber number;
        RandomTuple tuple;
        const Curve *curves[2]; /* a path comes with its pace */
        uint64_t seed;
        struct {
            const ModelBurst *items;
            uint32_t count;
        } bursts;
    };
} KeyValue;

/* Reads a value of a kind before KIND_TEXT. Mistakes go to the log. If memory runs out, the arena's
 * `failed` says so. */
KeyValue value_read(const ValueContext *context, const KeyRow *key, Span text);
ParameterValue value_read_parameter(const ValueContext *context, const ParameterLine *line);

/* Puts a valid value into the struct that holds its section's fields. The kinds from KIND_TEXT on
 * store nothing. */
void value_store(const KeyRow *key, const KeyValue *value, void *fields);

#endif
