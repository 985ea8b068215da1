/* Works out a value's text under the present parameters. The text is the expression: it is read
 * again whenever they change, so one piece of code both checks a value and computes it. */
#ifndef MOTE_EFFECT_VALUE_H
#define MOTE_EFFECT_VALUE_H

#include "effect/keys.h"
#include "effect/name_table.h"
#include "effect/notes.h"

/* A line of [params]. */
typedef struct parameter_line {
    const char *name;
    span name_text, text;
    span file_text; /* `text` before any override */
    size_t index;
    bool is_broken, is_derived;
} parameter_line;

typedef struct parameter_value {
    double value[4];
    bool is_color;
    bool is_valid; /* if not, its mistake is reported, and what uses it fails without another */
} parameter_value;

typedef struct value_context {
    load_notes *notes;
    arena *memory;
    const array *parameters;           /* of parameter_line * */
    const name_table *parameter_names; /* the same, by name */
    const parameter_value *values;     /* by index */
} value_context;

/* What a key's text came to. Which fields are filled depends on the key's kind. */
typedef struct key_value {
    bool is_valid;
    bool varies; /* it uses a parameter */
    unsigned word;
    double fixed[4];
    union {
        random_number number;
        random_tuple tuple;
        const curve *curves[2]; /* a path comes with its pace */
        uint64_t seed;
        struct {
            const model_burst *items;
            uint32_t count;
        } bursts;
    };
} key_value;

/* For the kinds before KIND_TEXT. If memory runs out, the arena's `failed` says so. */
key_value value_read(const value_context *context, const key_row *key, span text);
parameter_value value_read_parameter(const value_context *context, const parameter_line *line);

/* Puts a valid value into the struct that holds its section's fields. */
void value_store(const key_row *key, const key_value *value, void *fields);

#endif
