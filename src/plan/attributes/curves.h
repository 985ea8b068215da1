/* Reading curves, and the keys that follow them over a life. */
#ifndef MOTE_PLAN_ATTRIBUTES_CURVES_H
#define MOTE_PLAN_ATTRIBUTES_CURVES_H

#include "plan/attributes/values.h"
#include "sim/kernels/lanes.h"

enum { SHORT_CURVE = 12 }; /* up to this many pieces, comparing with each beats a search */

typedef struct CurveLanes {
    WideBits piece;
    Wide offset;
} CurveLanes;

WIDE_INLINE WideBits find_pieces(const Curve *shape, Wide at) {
    WideBits piece = bits_splat(0);
    if (shape->count <= SHORT_CURVE) {
        for (uint32_t i = 1; i < shape->count; i++) {
            piece = bits_count(piece, wide_at_most(wide_splat(shape->starts[i]), at));
        }
        return piece;
    }
    for (uint32_t left = shape->count; left > 1; left -= left / 2) {
        const WideBits further = piece + left / 2;
        const WideMask is_past =
            wide_at_most(wide_lookup(shape->starts, shape->count, further), at);
        piece = bits_of(wide_select(is_past, wide_of(further), wide_of(piece)));
    }
    return piece;
}

/* `at` is from 0 to 1. */
WIDE_INLINE CurveLanes curve_locate(const Curve *shape, Wide at) {
    if (shape->is_repeated) {
        const Wide played = wide_min(at * shape->plays, wide_splat(0x1p21F));
        at =
            wide_min(played - wide_min(wide_floor(played), wide_splat(shape->last_play)), WIDE_ONE);
    }
    if (shape->count == 1) return (CurveLanes){bits_splat(0), at};
    const WideBits piece = find_pieces(shape, at);
    return (CurveLanes){piece, at - wide_lookup(shape->starts, shape->count, piece)};
}

WIDE_INLINE Wide curve_channel(const Curve *shape, CurveLanes spot, int channel) {
    const float *const *terms = shape->tables[channel];
    Wide slope = wide_lookup(terms[1], shape->count, spot.piece);
    if (shape->terms == CURVE_TERMS) {
        const Wide bend = wide_lookup(terms[2], shape->count, spot.piece) +
                          spot.offset * wide_lookup(terms[3], shape->count, spot.piece);
        slope += spot.offset * bend;
    }
    return wide_lookup(terms[0], shape->count, spot.piece) + spot.offset * slope;
}

WIDE_CALLED Wide curve_at(const Curve *shape, Wide at) {
    return curve_channel(shape, curve_locate(shape, at), 0);
}

/* `value` times a curve that may be absent. */
WIDE_INLINE Wide scale_by(Wide value, const Curve *shape, Wide at) {
    return shape ? value * curve_at(shape, at) : value;
}

WIDE_INLINE Wide ease_at(const Curve *ease, Wide share) {
    return ease ? curve_at(ease, share) : share;
}

/* A track on its way from start to end, and the same times its curve over life. */
WIDE_INLINE Wide track_eased(Lanes these, const Track *source, Column first, Wide share) {
    const Wide start = get(these, first);
    return track_has_end(source)
               ? wide_mix(start, get(these, first + 1), ease_at(source->ease, share))
               : start;
}

WIDE_INLINE Wide track_at(Lanes these, const Track *source, Column first, Wide share) {
    return scale_by(track_eased(these, source, first, share), source->over_life, share);
}

#endif
