/* What is found out about a vector of trails before they are traced: their repeats, the part that
 * is drawn, and the segments that must be divided. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_SURVEY_H
#define MOTE_BATCH_KERNELS_RIBBONS_SURVEY_H

#include "batch/kernels/ribbons/cubic.h"

/* A trail is drawn this true, as a share of its own size: a third of a pixel if it spans 500. */
#define TOLERANCE (1.0F / 1500)

/* The textures stay where they were laid: v is 1 at the place of birth, and falls towards the head.
 */
WIDE_CALLED void trails_measure(const Trails *trails, const RibbonView *ribbons) {
    const Lanes lanes = trails->lanes;
    Knot *knots = trails->knots;
    for (uint32_t left = mask_lanes(trails_have_knot(trails, 0)); left; left &= left - 1) {
        const uint32_t lane = mask_lowest_lane(left);
        const Lanes particle = {lanes.emitter, lanes.layout, lanes.data + lane};
        const uint32_t back = (uint32_t)wide_lane(&trails->back, lane);
        wide_set_lane(&knots[1].repeats, lane, 1 - ribbon_repeats_laid(ribbons, particle, back));
    }
    for (uint32_t i = 0; i + 1 < trails->most; i++) {
        const Wide step = ribbon_repeats_between(lanes, knots[i].position, knots[i + 1].position,
                                                 ribbons->scope_to_world.scale);
        if (i == 0) {
            knots[0].repeats = knots[1].repeats - step;
        } else {
            knots[i + 1].repeats = knots[i].repeats + step;
        }
    }
}

WIDE_INLINE WideMask are_together(const Trails *trails, Wide3 a, Wide3 b) {
    return wide_at_most(wide3_extent(wide3_subtract(a, b)), trails->least_step);
}

/* The lanes whose segment of this number begins before the trail's end. */
WIDE_INLINE WideMask reaches_segment(const Trails *trails, uint32_t segment) {
    return trails_have_knot(trails, segment + 1) &
           wide_less(trails->knots[segment].ticks_ago, trails->end);
}

/* Time that the particle spent at rest at either end has no length, and is left out. Otherwise the
 * curves over the trail's length would be cut short there. */
WIDE_INLINE void trails_trim_rests(Trails *trails) {
    const Knot *knots = trails->knots;
    WideMask rests = trails_have_knot(trails, 0);
    for (uint32_t i = 0; mask_any(rests); i++) {
        trails->start = wide_select(rests, knots[i].ticks_ago, trails->start);
        rests &= reaches_segment(trails, i) &
                 are_together(trails, knots->position, knots[i + 1].position);
    }
    WideMask has_begun = mask_none(), has_stopped = mask_not(trails_have_knot(trails, 0));
    Wide3 tail = wide3_zero();
    Wide end = trails->end;
    for (uint32_t i = trails->most - 1; i-- > 0 && !mask_all(has_stopped);) {
        tail = wide3_select(has_begun, tail, knots[i + 1].position);
        has_begun |= reaches_segment(trails, i);
        rests = has_begun & mask_not(has_stopped) &
                wide_at_most(trails->start, knots[i].ticks_ago) &
                are_together(trails, tail, knots[i].position);
        end = wide_select(rests, knots[i].ticks_ago, end);
        has_stopped |= has_begun & mask_not(rests);
    }
    trails->end = end;
}

/* How far the trails may stray from their true curves. */
WIDE_INLINE Wide find_tolerance(const Trails *trails) {
    const Knot *knots = trails->knots;
    Wide size = WIDE_ZERO;
    for (uint32_t i = 1; i < trails->most; i++) {
        const Wide away = wide3_extent(wide3_subtract(knots[i].position, knots->position));
        size = wide_select(trails_have_knot(trails, i), wide_max(away, size), size);
    }
    return wide_max(size * TOLERANCE, trails->least_step);
}

/* What is known of all the segments before any is traced. Finding it in short passes, with no
 * branch that waits for a result, keeps the processor busy. */
typedef struct Survey {
    WideMask drawn[MOST_KNOTS], is_curved[MOST_KNOTS];
    Cubic *cubics; /* of the segments that are curved in any lane */
    uint32_t count;
} Survey;

/* Some segments' numbers. */
typedef struct SegmentList {
    uint8_t items[MOST_KNOTS];
    uint32_t count;
} SegmentList;

_Static_assert(MOST_KNOTS <= UINT8_MAX, "a list holds a byte for each segment");

WIDE_INLINE void list_if_any(SegmentList *list, uint32_t segment, WideMask mask) {
    list->items[list->count] = (uint8_t)segment;
    list->count += mask_any(mask);
}

/* Most bends are too slight to matter whichever way they point. This lists the other segments. */
WIDE_INLINE void find_bent_segments(Survey *survey, const Trails *trails, Wide tolerance,
                                    SegmentList *bent) {
    const Knot *knots = trails->knots;
    const float longest = (float)trails->lanes.layout->trail_ticks * 1.01F + 2 * SHORTEST_GAP;
    const Wide slight = tolerance * (4 / (longest * longest)), limit = slight * slight;
    WideMask starts_bent = mask_none();
    survey->count = trails->most - 1;
    for (uint32_t i = 0; i < survey->count; i++) {
        const WideMask ends_bent =
                           wide_less(limit, wide3_dot(knots[i + 1].bend, knots[i + 1].bend)),
                       drawn = reaches_segment(trails, i) &
                               wide_at_most(trails->start, knots[i].ticks_ago);
        survey->drawn[i] = drawn;
        survey->is_curved[i] = drawn & (starts_bent | ends_bent);
        list_if_any(bent, i, survey->is_curved[i]);
        starts_bent = ends_bent;
    }
}

/* Takes the segments that are straight after all, in every lane, out of the list. */
WIDE_INLINE void keep_curved_segments(Survey *survey, const Trails *trails, Wide tolerance,
                                      SegmentList *list) {
    const uint32_t bent = list->count;
    for (uint32_t i = 0; i < bent; i++) {
        const uint32_t segment = list->items[i];
        survey->is_curved[segment] &=
            mask_not(cubic_is_straight(&trails->knots[segment], tolerance));
    }
    list->count = 0;
    for (uint32_t i = 0; i < bent; i++)
        list_if_any(list, list->items[i], survey->is_curved[list->items[i]]);
}

WIDE_CALLED void survey_segments(Survey *restrict survey, const Trails *restrict trails,
                                 uint32_t most_pieces) {
    const Wide tolerance = find_tolerance(trails);
    SegmentList list = {0};
    trails_find_bends(trails);
    find_bent_segments(survey, trails, tolerance, &list);
    keep_curved_segments(survey, trails, tolerance, &list);
    for (uint32_t i = 0; i < list.count; i++)
        cubic_find_bend(&survey->cubics[list.items[i]], trails, list.items[i]);
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t segment = list.items[i];
        Cubic *cubic = &survey->cubics[segment];
        const Wide pieces =
            cubic_count_pieces(cubic, &trails->knots[segment], tolerance, most_pieces);
        cubic->pieces = wide_select(survey->is_curved[segment], pieces, WIDE_ONE);
    }
}

#endif
