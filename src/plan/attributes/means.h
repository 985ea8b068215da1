/* The exact mean of a curve over a span, in every lane at once. Whatever accumulates over time
 * reads its curves this way, since a sample would miss all that happens between two ticks. */
#ifndef MOTE_PLAN_ATTRIBUTES_MEANS_H
#define MOTE_PLAN_ATTRIBUTES_MEANS_H

#include "plan/attributes/curves.h"

/* A part of 0 to 1. It is not given by its ends, which a long life would round together. */
typedef struct CurveSpan {
    Wide middle, half_width;
} CurveSpan;

/* From a place to the end of its piece. Like a place's offset, it is in plays. */
WIDE_INLINE Wide curve_rest_of_piece(const Curve *curve, WideCurvePlace place) {
    const Wide end = wide_min(wide_lookup(curve->starts + 1, curve->count, place.piece), WIDE_ONE);
    return (end - wide_lookup(curve->starts, curve->count, place.piece)) - place.offset;
}

/* How far it is from `at` to the next key, or to the end of a play. */
WIDE_CALLED Wide curve_distance_to_key(const Curve *curve, Wide at) {
    return curve_rest_of_piece(curve, curve_locate(curve, at)) / curve->plays;
}

/* A cubic's mean is its middle value plus a term for its curvature there. */
WIDE_INLINE Wide curve_piece_mean(const Curve *curve, WideCurvePlace middle, Wide half_width) {
    const Wide value = curve_channel(curve, middle, 0);
    if (curve->terms < CURVE_TERMS) return value;
    const float *const *terms = curve->tables[0];
    const Wide bend = wide_lookup(terms[2], curve->count, middle.piece) * (1.0F / 3) +
                      middle.offset * wide_lookup(terms[3], curve->count, middle.piece);
    return value + bend * half_width * half_width;
}

/* For a span that crosses keys: the rest of its first piece, whole pieces, and the start of its
 * last. Lanes whose ends lie in one piece after all get `otherwise`. */
WIDE_CALLED Wide curve_mean_across_keys(const Curve *curve, CurveSpan span, Wide otherwise) {
    const Wide from = wide_max(span.middle - span.half_width, WIDE_ZERO),
               to = wide_min(span.middle + span.half_width, WIDE_ONE);
    const WideCurvePlace first = curve_locate(curve, from), last = curve_locate(curve, to);
    const Wide plays = curve_play(curve, to) - curve_play(curve, from);
    const Wide head = 0.5F * curve_rest_of_piece(curve, first), tail = 0.5F * last.offset;
    const Wide ends =
        head * curve_piece_mean(curve, (WideCurvePlace){first.piece, first.offset + head}, head) +
        tail * curve_piece_mean(curve, (WideCurvePlace){last.piece, tail}, tail);
    const uint32_t count = curve->count;
    const Wide area =
        (plays * curve->areas[count] - wide_lookup(curve->areas + 1, count, first.piece)) +
        wide_lookup(curve->areas, count, last.piece);
    const Wide between =
        (plays - wide_min(wide_lookup(curve->starts + 1, count, first.piece), WIDE_ONE)) +
        wide_lookup(curve->starts, count, last.piece);
    const Wide width = 2.0F * (head + tail) + between;
    const WideMask crosses = wide_at_most(WIDE_ZERO, between) & wide_less(WIDE_ZERO, width);
    return wide_select(crosses, (2.0F * ends + area) / width, otherwise);
}

WIDE_CALLED Wide curve_mean(const Curve *curve, CurveSpan span) {
    const WideCurvePlace middle = curve_locate(curve, span.middle);
    const Wide half_width = span.half_width * curve->plays;
    const Wide mean = curve_piece_mean(curve, middle, half_width);
    if (!curve_has_keys(curve)) return mean;
    const WideMask crosses =
        wide_less(wide_min(middle.offset, curve_rest_of_piece(curve, middle)), half_width);
    if (!mask_any(crosses)) return mean;
    return wide_select(crosses, curve_mean_across_keys(curve, span, mean), mean);
}

/* `value` times the mean of a curve that may be absent. */
WIDE_INLINE Wide curve_scale_by_mean(Wide value, const Curve *curve, CurveSpan span) {
    return curve ? value * curve_mean(curve, span) : value;
}

#endif
