/* Curves, gradients and paths: one to four channels of piecewise polynomials over 0 to 1. */
#ifndef MOTE_EFFECT_CURVE_H
#define MOTE_EFFECT_CURVE_H

#include "base/memory.h"

enum {
    CURVE_CHANNELS = 4,
    CURVE_TERMS = 4,
    CURVE_TABLE_PADDING = 16 /* a table can be read this far, so a vector can hold a short one */
};

typedef enum CurveStyle {
    CURVE_LINEAR,
    CURVE_STEP,   /* each key's value holds until the next key */
    CURVE_SMOOTH, /* cubic, never beyond the neighbouring keys' values */
    CURVE_SPLINE, /* cubic with continuous curvature, for paths; closed if its ends meet */

    /* From each key to the next: s^3, 1 - (1 - s)^3, and 4 s^3 with its mirror image. */
    CURVE_EASE_IN,
    CURVE_EASE_OUT,
    CURVE_EASE_IN_OUT
} CurveStyle;

typedef struct CurveKey {
    double at; /* 0 to 1, never less than the key before; two keys at one place make a jump */
    double value[CURVE_CHANNELS];
} CurveKey;

typedef struct CurvePiece CurvePiece; /* as large as its curve's channels and terms need */

typedef struct mote_curve {
    uint64_t id;    /* a hash of its pieces */
    uint32_t count; /* of pieces */
    uint32_t channels;
    uint32_t terms;        /* how many of each polynomial's terms can be other than 0 */
    bool has_alpha;        /* a fourth channel that is not always 1 */
    bool is_eased;         /* it goes straight from key to key, at a changing pace */
    bool is_closed;        /* it ends where it began */
    uint32_t jumps, rests; /* in one play; see curve_count_jumps */
    double repeat;
    double least, most; /* of channel 0's keys */
    const CurvePiece *pieces;

    /* The pieces again, as tables of floats for the kernels. */
    bool is_repeated;
    float plays, last_play; /* `repeat`, and the number of the last play, from 0 */
    const float *starts;    /* padded with infinity */
    const float *areas;     /* under channel 0, before each piece and then after the last */
    const float *tables[CURVE_CHANNELS][CURVE_TERMS];
} Curve;

/* Whether it is more than one polynomial from 0 to 1. */
static inline bool curve_has_keys(const Curve *curve) {
    return curve->count > 1 || curve->is_repeated;
}

/* Whether it jumps, or has a straight piece so short that it may as well. */
bool curve_is_sharp(const Curve *curve);

/* Builds a curve from at least one key, to be played `repeat` (above 0) times. NULL if out of
 * memory. */
const Curve *curve_build(Arena *memory, const CurveKey *keys, size_t count, unsigned channels,
                         CurveStyle style, double repeat);

/* The speed along a three-channel path, so that its area is the distance travelled. It has no
 * tables, since no kernel reads it. */
const Curve *curve_build_pace(Arena *memory, const Curve *path);

/* The value and the slope of one channel at `at`, which is clamped to 0 to 1. */
double curve_value(const Curve *curve, unsigned channel, double at);
double curve_slope(const Curve *curve, unsigned channel, double at);

/* Multiplies each of `steps` + 1 levels by one channel's value, at even steps from 0 to 1. */
void curve_scale_evenly(const Curve *curve, unsigned channel, int steps, double *levels);

/* A place just short of where the curve last changed gradually, at or before `at`. It is below 0 if
 * the curve has been flat for all of that play. */
double curve_last_change(const Curve *curve, double at);

/* The area under channel 0 from 0 to `at`, and the first place where it exceeds `area`. The
 * channel must not be negative. */
double curve_area(const Curve *curve, double at);
double curve_find_area(const Curve *curve, double area);

/* How often the curve has jumped by `at`, and how many stretches it has begun in which channel 0
 * stays at 0. Both counts may wrap round. */
uint32_t curve_count_jumps(const Curve *curve, double at);
uint32_t curve_count_rests(const Curve *curve, double at);

#endif
