/* Reading a curve in every lane at once. The place `at` is always from 0 to 1. */
#ifndef MOTE_PLAN_ATTRIBUTES_CURVES_H
#define MOTE_PLAN_ATTRIBUTES_CURVES_H

#include "base/wide/maths.h"
#include "effect/curve.h"

enum { SHORT_CURVE = 12 }; /* up to this many pieces, comparing with each beats a search */

/* A place on a curve: its piece, and how far it is past the piece's start. */
typedef struct WideCurvePlace {
    WideBits piece;
    Wide offset;
} WideCurvePlace;

WIDE_INLINE WideBits curve_find_pieces(const Curve *curve, Wide at) {
    WideBits piece = bits_splat(0);
    if (curve->count <= SHORT_CURVE) {
        for (uint32_t i = 1; i < curve->count; i++)
            piece = bits_count(piece, wide_at_most(wide_splat(curve->starts[i]), at));
        return piece;
    }
    for (uint32_t left = curve->count; left > 1; left -= left / 2) {
        const WideBits further = piece + left / 2;
        const WideMask is_past =
            wide_at_most(wide_lookup(curve->starts, curve->count, further), at);
        piece = wide_to_bits(wide_select(is_past, wide_from_bits(further), wide_from_bits(piece)));
    }
    return piece;
}

WIDE_INLINE Wide curve_played(const Curve *curve, Wide at) {
    return wide_min(at * curve->plays, wide_splat(0x1p21F));
}

/* The number of the play that a place is in, from 0. */
WIDE_INLINE Wide curve_play(const Curve *curve, Wide at) {
    return wide_min(wide_floor(curve_played(curve, at)), wide_splat(curve->last_play));
}

WIDE_INLINE WideCurvePlace curve_locate(const Curve *curve, Wide at) {
    if (curve->is_repeated)
        at = wide_min(curve_played(curve, at) - curve_play(curve, at), WIDE_ONE);
    if (curve->count == 1) return (WideCurvePlace){bits_splat(0), at};
    const WideBits piece = curve_find_pieces(curve, at);
    return (WideCurvePlace){piece, at - wide_lookup(curve->starts, curve->count, piece)};
}

WIDE_INLINE Wide curve_channel(const Curve *curve, WideCurvePlace place, uint32_t channel) {
    const float *const *terms = curve->tables[channel];
    Wide slope = wide_lookup(terms[1], curve->count, place.piece);
    if (curve->terms == CURVE_TERMS) {
        const Wide bend = wide_lookup(terms[2], curve->count, place.piece) +
                          place.offset * wide_lookup(terms[3], curve->count, place.piece);
        slope += place.offset * bend;
    }
    return wide_lookup(terms[0], curve->count, place.piece) + place.offset * slope;
}

WIDE_CALLED Wide curve_at(const Curve *curve, Wide at) {
    return curve_channel(curve, curve_locate(curve, at), 0);
}

/* Its slope. */
WIDE_CALLED Wide curve_rate(const Curve *curve, Wide at) {
    const WideCurvePlace place = curve_locate(curve, at);
    const float *const *terms = curve->tables[0];
    Wide slope = wide_lookup(terms[1], curve->count, place.piece);
    if (curve->terms == CURVE_TERMS) {
        const Wide bend = 2.0F * wide_lookup(terms[2], curve->count, place.piece) +
                          3.0F * place.offset * wide_lookup(terms[3], curve->count, place.piece);
        slope += place.offset * bend;
    }
    return slope * curve->plays;
}

/* `value` times a curve that may be absent. */
WIDE_INLINE Wide curve_scale(Wide value, const Curve *curve, Wide at) {
    return curve ? value * curve_at(curve, at) : value;
}

/* An easing curve, which is a straight line if it is absent. */
WIDE_INLINE Wide curve_ease(const Curve *curve, Wide at) {
    return curve ? curve_at(curve, at) : at;
}

WIDE_INLINE Wide curve_ease_rate(const Curve *curve, Wide at) {
    return curve ? curve_rate(curve, at) : WIDE_ONE;
}

#endif
