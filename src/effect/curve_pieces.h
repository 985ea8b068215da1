/* The pieces of a curve, as curve_build.c writes them and curve.c reads them. */
#ifndef MOTE_EFFECT_CURVE_PIECES_H
#define MOTE_EFFECT_CURVE_PIECES_H

#include "effect/curve.h"

#include <math.h>

struct CurvePiece {
    double start;
    double area_before; /* under channel 0 */
    double terms[];     /* those of each channel in turn */
};

/* One channel of a piece, in the distance from the piece's start. */
typedef struct Polynomial {
    double term[CURVE_TERMS];
} Polynomial;

static inline size_t piece_size(const Curve *curve) {
    return sizeof(CurvePiece) + sizeof(double) * curve->channels * curve->terms;
}

static inline CurvePiece *piece_at(const Curve *curve, size_t index) {
    return (void *)((char *)curve->pieces + index * piece_size(curve));
}

static inline double piece_width(const Curve *curve, size_t index) {
    const double end = index + 1 < curve->count ? piece_at(curve, index + 1)->start : 1;
    return end - piece_at(curve, index)->start;
}

static inline Polynomial polynomial_at(const Curve *curve, size_t index, unsigned channel) {
    const double *term = &piece_at(curve, index)->terms[(size_t)channel * curve->terms];
    if (curve->terms < CURVE_TERMS) return (Polynomial){{term[0], term[1]}};
    return (Polynomial){{term[0], term[1], term[2], term[3]}};
}

static inline double polynomial_value(Polynomial piece, double offset) {
    const double *term = piece.term;
    return term[0] + offset * (term[1] + offset * (term[2] + offset * term[3]));
}

static inline double polynomial_slope(Polynomial piece, double offset) {
    const double *term = piece.term;
    return term[1] + offset * (2 * term[2] + offset * 3 * term[3]);
}

static inline double polynomial_area(Polynomial piece, double offset) {
    const double *term = piece.term;
    return offset *
           (term[0] + offset * (term[1] / 2 + offset * (term[2] / 3 + offset * term[3] / 4)));
}

/* The area under channel 0, from the start of a play to a place in one of its pieces. */
static inline double area_up_to(const Curve *curve, size_t index, double offset) {
    return piece_at(curve, index)->area_before +
           polynomial_area(polynomial_at(curve, index, 0), offset);
}

typedef struct CurvePosition {
    size_t piece;
    double offset;
    double plays_before;
} CurvePosition;

/* The end of the last play stays at its end, rather than wrapping to the start of another. */
static inline CurvePosition find_position(const Curve *curve, double at) {
    const double played = fmin(fmax(at, 0), 1) * curve->repeat;
    const double plays_before = fmin(floor(played), ceil(curve->repeat) - 1);
    const double within = played - plays_before;
    uint32_t low = 0, high = curve->count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(piece_at(curve, middle)->start <= within ? &low : &high) = middle;
    }
    return (CurvePosition){low, within - piece_at(curve, low)->start, plays_before};
}

/* Whether a piece starts away from where another one ends, by more than rounding. */
static inline bool pieces_part(const Curve *curve, size_t before, double offset, size_t after) {
    for (unsigned channel = 0; channel < curve->channels; channel++) {
        const Polynomial left = polynomial_at(curve, before, channel);
        const double from = polynomial_value(left, offset),
                     to = polynomial_at(curve, after, channel).term[0];
        if (fabs(to - from) > 1e-9 * (1 + fabs(left.term[0]) + fabs(to))) return true;
    }
    return false;
}

static inline uint32_t jumps_up_to(const Curve *curve, size_t last) {
    uint32_t count = 0;
    for (size_t i = 0; i < last; i++) count += pieces_part(curve, i, piece_width(curve, i), i + 1);
    return count;
}

static inline uint32_t rests_up_to(const Curve *curve, size_t last) {
    uint32_t count = 0;
    for (size_t i = 0; i <= last; i++) {
        const double width = piece_width(curve, i);
        count += width > 0 && polynomial_area(polynomial_at(curve, i, 0), width) == 0;
    }
    return count;
}

static inline double area_of_one_play(const Curve *curve) {
    return area_up_to(curve, curve->count - 1, piece_width(curve, curve->count - 1));
}

#endif
