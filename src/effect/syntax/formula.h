/* A formula is a value's text as steps for a stack machine, which the parser writes down in the
 * order that it computes. effect/varying/evaluate.h runs them for other parameters, at a small
 * share of the cost of reading the text again. The rarer forms of a value have no formula. */
#ifndef MOTE_EFFECT_SYNTAX_FORMULA_H
#define MOTE_EFFECT_SYNTAX_FORMULA_H

#include "base/memory.h"

/* The machine has three stacks: of quantities, of random numbers and of tuples' options. */
typedef enum FormulaOperation {
    /* These work on quantities alone. */
    FORMULA_CONSTANT,  /* `numbers`, with `argument` components */
    FORMULA_PARAMETER, /* number `argument` */
    FORMULA_MEMBER,    /* x, y, z or the length, for an `argument` from 0 to 3 */
    FORMULA_SIGN,      /* multiplies by the first of `numbers` */
    FORMULA_COMBINE,   /* by the operator whose TokenKind is `argument` */
    FORMULA_GROUP,     /* makes a vector of `argument` numbers */
    FORMULA_WITHIN,    /* asks that a number lies between the first two of `numbers` */
    FORMULA_ROUND,
    FORMULA_AS_COLOR,  /* asks that a quantity is fit to be a colour */
    FORMULA_AS_VECTOR, /* gives it `argument` components, as a parameter has them */
    FORMULA_MIX,
    FORMULA_FADE,
    FORMULA_RANGE, /* makes a low and a high end; `argument` is the TokenKind between, or 0 */

    /* These take `argument` of something. */
    FORMULA_CHOICE,     /* ranges, each with its weight, for a random number */
    FORMULA_COMPONENTS, /* random numbers, for a vector's option */
    FORMULA_VECTOR,     /* one quantity, for the same */
    FORMULA_COLORS,     /* one colour, or two to blend, for a colour's option */
    FORMULA_FIX,        /* one option that does not vary, for a quantity */
    FORMULA_TUPLE,      /* options and their weights, for the result */
    FORMULA_CURVE,      /* positions and values, after a repeat; its style is in `numbers` */
    FORMULA_PALETTE,    /* colours, for the result */
    FORMULA_BURSTS      /* times and random numbers, for the result */
} FormulaOperation;

typedef struct FormulaStep {
    FormulaOperation operation;
    uint32_t argument;
    double numbers[4];
} FormulaStep;

typedef struct Formula {
    uint32_t count; /* 0: there is none */
    const FormulaStep *steps;
} Formula;

enum { MOST_FORMULA_STEPS = 128 };

/* A formula as it is being written. It starts zeroed. */
typedef struct FormulaDraft {
    uint32_t count;
    bool is_abandoned;
    FormulaStep steps[MOST_FORMULA_STEPS];
} FormulaDraft;

/* These do nothing to a null draft. */
static inline void formula_abandon(FormulaDraft *draft) {
    if (draft) draft->is_abandoned = true;
}

static inline void formula_add(FormulaDraft *draft, FormulaStep step) {
    if (draft && draft->count < MOST_FORMULA_STEPS) {
        draft->steps[draft->count++] = step;
    } else {
        formula_abandon(draft);
    }
}

#endif
