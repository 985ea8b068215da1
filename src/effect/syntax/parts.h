/* The parts of a value as it is written, which the parser notes for the tools that edit text. An
 * ordinary load has no ValueTrace, and notes nothing. */
#ifndef MOTE_EFFECT_SYNTAX_PARTS_H
#define MOTE_EFFECT_SYNTAX_PARTS_H

#include "effect/curve.h"
#include "effect/text/source.h"

typedef enum NumberRole {
    NUMBER_PLAIN,   /* a constant, a component, an operand, or the first number of a range */
    NUMBER_FAR_END, /* after `..` */
    NUMBER_REACH,   /* after `+-` */
    NUMBER_WEIGHT,  /* after `@` */
    NUMBER_POSITION /* before `:`, in a curve or in bursts */
} NumberRole;

typedef struct NumberPart {
    Span text; /* with its sign */
    double value;
    NumberRole role;
} NumberPart;

typedef enum ColorNotation {
    NOTATION_NAME,  /* orange */
    NOTATION_HEX,   /* #f80 */
    NOTATION_RGB,   /* rgb(255, 136, 0) */
    NOTATION_TUPLE, /* (1, 0.5, 0) */
    NOTATION_BARE   /* 1, 0.5, 0 */
} ColorNotation;

/* One colour, written with no parameter, arithmetic, range or choice. */
typedef struct ColorPart {
    Span text;
    double value[4]; /* sRGB and alpha, from 0 to 1 */
    ColorNotation notation;
} ColorPart;

/* A key of a curve, a gradient or a path. */
typedef struct CurvePart {
    Span position; /* null where the keys are evenly spaced */
    Span text;     /* of its value */
    CurveKey key;
} CurvePart;

/* Each list is in the order written. If memory runs out, the arena's `failed` says so. */
typedef struct ValueTrace {
    Arena *memory;
    Array numbers; /* of NumberPart; those within a ColorPart are left out */
    Array colors;  /* of ColorPart */
    Array keys;    /* of CurvePart */
    CurveStyle style;
    const char *last_computed; /* where the latest operator or parameter stands, or null */
} ValueTrace;

/* These do nothing to a null trace. A colour is left out if something in it was computed. */
void trace_number(ValueTrace *trace, NumberPart number);
void trace_color(ValueTrace *trace, Span text, const double color[4]);
void trace_curve_key(ValueTrace *trace, CurvePart key, CurveStyle style);

static inline void trace_computing(ValueTrace *trace, const char *where) {
    if (trace) trace->last_computed = where;
}

#endif
