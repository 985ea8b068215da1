/* The knots of a vector of trails: their heads, and the points that they have stored.
 *
 * Segment i leads from knot i to the next, which is older. A trail's times are in ticks before its
 * head, which is where the particle is or where it died. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_KNOTS_H
#define MOTE_BATCH_KERNELS_RIBBONS_KNOTS_H

#include "base/wide/square.h"
#include "batch/ribbons/tracer.h"

/* In ticks. Between knots any closer in time, the speed would be made of rounding. */
#define SHORTEST_GAP 0.01F

typedef struct Knot {
    Wide3 position; /* in the world */
    Wide ticks_ago; /* it rises from each knot to the next */
    Wide3 bend;     /* half of the second derivative in time; 0 at both ends */
    Wide repeats;   /* MOTE_VALUE_REPEATS, if the trails are measured */
} Knot;

_Static_assert(sizeof(Knot) == KNOT_FLOATS * sizeof(Wide), "a tracer makes room for knots");

typedef struct Trails {
    Wide count;      /* of knots; 0 for a particle that has no trail to show */
    Wide head_ticks; /* the particle's age at its head */
    Wide start, end; /* the times between which it is drawn */
    Wide back;       /* how many stored points before the newest knot 1 is */
    Wide head_back;  /* the same for a head that is a stored point, and otherwise -1 */
    Wide least_step; /* see ribbon_least_step */
    Lanes lanes;
    Knot *knots;   /* past a lane's count they hold anything at all */
    uint32_t most; /* of the counts */
} Trails;

/* The lanes that have a knot of this number. */
WIDE_INLINE WideMask trails_have_knot(const Trails *trails, uint32_t knot) {
    return wide_less(wide_splat((float)knot), trails->count);
}

WIDE_INLINE Wide3 knot_step(const Knot *knot) {
    return wide3_subtract(knot[1].position, knot->position);
}

WIDE_INLINE Wide knot_ticks(const Knot *knot) {
    return wide_max(knot[1].ticks_ago - knot->ticks_ago, wide_splat(1e-9F));
}

/* ---- Timing ---- */

/* Whole ticks are kept apart from the fraction, so that a great age costs no precision. */
typedef struct HeadTime {
    Wide whole; /* how many ticks before the end of this one the tick before the head ended */
    Wide past;  /* how long after that the head is; SHORTEST_GAP at least */
} HeadTime;

WIDE_INLINE WideBits ticks_since_birth(Lanes lanes, Moment when) {
    return (uint32_t)when.tick - wide_to_bits(lanes_load_varying(lanes, COLUMN_BORN));
}

/* Also finds the trails' `head_ticks` and `end`. */
WIDE_INLINE HeadTime time_heads(Trails *trails, Moment when) {
    const Lanes lanes = trails->lanes;
    const WideBits since_birth = ticks_since_birth(lanes, when);
    const Wide lead = lanes_load_varying(lanes, COLUMN_LEAD),
               life = wide_clamp(lanes_death_age(lanes) * lanes.emitter->tick_rate, 0, 2e9F);
    const WideBits death_tick = wide_to_int(wide_clamp(life - lead, -1, 2e9F));
    const HeadTime death = {wide_from_int(since_birth - death_tick),
                            (life - lead) - wide_from_int(death_tick)};
    const Wide dead_for = wide_max(death.whole - (death.past + when.lead), WIDE_ZERO);
    const WideMask is_dead = wide_less(WIDE_ZERO, dead_for);
    trails->head_ticks =
        wide_select(is_dead, life, wide_from_int(since_birth) + (lead - when.lead));
    trails->end = wide_min(lanes_load(lanes, COLUMN_TRAIL) * lanes.emitter->tick_rate - dead_for,
                           trails->head_ticks);
    HeadTime head = {wide_select(is_dead, death.whole, WIDE_ZERO),
                     wide_select(is_dead, death.past, wide_splat(-when.lead))};
    for (int i = 0; i < 2; i++) {
        const WideMask is_close = wide_less(head.past, wide_splat(SHORTEST_GAP)) &
                                  wide_at_most(head.whole, wide_from_int(since_birth));
        const Wide borrowed = wide_select(is_close, WIDE_ONE, WIDE_ZERO);
        head = (HeadTime){head.whole + borrowed, head.past + borrowed};
    }
    return head;
}

/* Up to two later points have taken the places of the ring's oldest. */
WIDE_INLINE Wide most_knots(const Trails *trails) {
    return (float)trails->lanes.layout->trail_points -
           wide_select(wide_less(WIDE_ONE, trails->back), WIDE_ONE, WIDE_ZERO);
}

/* The knots go back to the birth, or to the second past the trail's end, which tells how the last
 * segment bends. Returns the time of knot 1. */
WIDE_INLINE Wide count_knots(Trails *trails, const RibbonView *ribbons, HeadTime head,
                             WideMask shown) {
    const float spacing = (float)trails->lanes.layout->trail_ticks;
    const Wide behind = head.whole - (float)ribbons->newest_ticks;
    trails->back =
        wide_from_int(wide_to_int(wide_clamp((behind + (spacing - 1)) / spacing, 0, 2e9F)));
    const Wide first_ago = head.past + (trails->back * spacing - behind);
    const Wide span =
        wide_min(trails->head_ticks - SHORTEST_GAP, trails->end + spacing) - first_ago;
    const Wide wanted = 2.0F - wide_floor(-wide_clamp(span / spacing, 0, MOST_KNOTS));
    trails->count = wide_select(shown, wide_min(wanted, most_knots(trails)), WIDE_ZERO);
    return first_ago;
}

/* ---- Positions ---- */

/* Puts one lane's stored point into a knot, as yet in scope space. */
WIDE_INLINE void knot_copy_point(Knot *knot, Lanes lanes, uint32_t lane, uint32_t offset) {
    const float *point = lanes.data + offset + lane;
    wide_set_lane(&knot->position.x, lane, point[0]);
    wide_set_lane(&knot->position.y, lane, point[lanes.layout->stride]);
    wide_set_lane(&knot->position.z, lane, point[2 * (size_t)lanes.layout->stride]);
}

/* The rings of the dead have stopped turning, so they are read one by one. */
WIDE_INLINE void load_points(Trails *trails, const RibbonView *ribbons, uint32_t shown) {
    const Lanes lanes = trails->lanes;
    const uint32_t youngest = 31 - (uint32_t)__builtin_clz(shown);
    const float usual = wide_lane(&trails->back, youngest);
    const WideMask differs = wide_less(WIDE_ZERO, wide_abs(trails->back - usual));
    uint32_t offset = ribbon_trail_offset(ribbons, (uint32_t)usual), i = 1;
    for (; mask_any(trails_have_knot(trails, i)); i++) {
        trails->knots[i].position = lanes_load_trail(lanes, offset);
        offset = layout_earlier_trail_offset(lanes.layout, offset);
    }
    trails->most = i;
    for (uint32_t left = shown & mask_lanes(differs); left; left &= left - 1) {
        const uint32_t lane = mask_lowest_lane(left),
                       count = (uint32_t)wide_lane(&trails->count, lane);
        offset = ribbon_trail_offset(ribbons, (uint32_t)wide_lane(&trails->back, lane));
        for (Knot *knot = trails->knots + 1; knot < trails->knots + count; knot++) {
            knot_copy_point(knot, lanes, lane, offset);
            offset = layout_earlier_trail_offset(lanes.layout, offset);
        }
    }
}

/* The place of birth stands in for the last point before it, and for one just after it. Returns
 * the number of the knot that it is, or 0. */
WIDE_INLINE Wide load_births(Trails *trails, const RibbonView *ribbons, Wide first_ago) {
    const Lanes lanes = trails->lanes;
    const float spacing = (float)lanes.layout->trail_ticks;
    const Wide last = trails->count - 1.0F, last_back = trails->back + (last - 1.0F);
    const WideMask is_birth =
        trails_have_knot(trails, 1) &
        wide_at_most(trails->head_ticks - SHORTEST_GAP - first_ago, (last - 1.0F) * spacing);
    const WideMask was_laid =
        wide_at_most(last_back * spacing + (float)ribbons->newest_ticks,
                     wide_from_int(ticks_since_birth(lanes, ribbons->view->when))) &
        wide_less(trails->count, most_knots(trails));
    for (uint32_t left = mask_lanes(is_birth & was_laid); left; left &= left - 1) {
        const uint32_t lane = mask_lowest_lane(left);
        knot_copy_point(&trails->knots[(uint32_t)wide_lane(&last, lane)], lanes, lane,
                        ribbon_trail_offset(ribbons, (uint32_t)wide_lane(&last_back, lane) + 1));
    }
    return wide_select(is_birth, last, WIDE_ZERO);
}

/* An emitter may carry its dead along, but their trails stay where they were laid. So the head
 * is then the first point that was stored after the death. */
WIDE_CALLED void leave_dead_heads(Trails *trails, const RibbonView *ribbons) {
    const Lanes lanes = trails->lanes;
    const Moment when = ribbons->view->when;
    const uint32_t spacing = lanes.layout->trail_ticks;
    const WideBits next_ago = (wide_to_int(trails->back) - 1U) * spacing + ribbons->newest_ticks;
    const Wide age_at_next = (wide_from_int(ticks_since_birth(lanes, when) - next_ago) +
                              lanes_load_varying(lanes, COLUMN_LEAD)) /
                             lanes.emitter->tick_rate;
    const Wide back =
        trails->back -
        wide_select(age_has_reached(age_at_next, lanes_death_age(lanes)), WIDE_ONE, wide_splat(2));
    const WideMask is_left =
        trails_have_knot(trails, 0) &
        wide_at_most(wide_splat(when.lead), back * (float)spacing + (float)ribbons->newest_ticks);
    Knot left_head = trails->knots[0];
    for (uint32_t left = mask_lanes(is_left); left; left &= left - 1) {
        const uint32_t lane = mask_lowest_lane(left);
        knot_copy_point(&left_head, lanes, lane,
                        ribbon_trail_offset(ribbons, (uint32_t)wide_lane(&back, lane)));
    }
    trails->knots->position =
        wide3_select(is_left, wide3_transform(&ribbons->scope_to_world, left_head.position),
                     trails->knots->position);
    trails->head_back = wide_select(is_left, back, -WIDE_ONE);
}

/* Finds the knots of the trails in some lanes, with their times, and returns whether any show.
 * `trails` needs its `lanes`, and room for its `knots`. */
WIDE_CALLED bool trails_find_knots(Trails *restrict trails, const RibbonView *restrict ribbons,
                                   uint32_t lane_count) {
    const EmitterView *view = ribbons->view;
    const Lanes lanes = trails->lanes;
    const Wide age = lanes_age(lanes, view->when);
    const HeadTime head = time_heads(trails, view->when);
    const WideMask shown = mask_first(lane_count) & wide_less(WIDE_ZERO, trails->end) &
                           mask_not(lanes_have_vanished(lanes, age));
    if (!mask_any(shown)) return false;
    const Wide first_ago = count_knots(trails, ribbons, head, shown);
    Knot *knots = trails->knots;
    knots->position = ribbon_locate(view, lanes, age);
    knots->ticks_ago = trails->start = WIDE_ZERO;
    load_points(trails, ribbons, mask_lanes(shown));
    const Wide birth = load_births(trails, ribbons, first_ago);
    for (uint32_t i = 1; i < trails->most; i++) {
        const Wide stored = first_ago + (float)((i - 1) * lanes.layout->trail_ticks);
        const WideMask is_birth = wide_less(wide_abs(birth - (float)i), WIDE_ONE);
        knots[i].ticks_ago = wide_select(is_birth, trails->head_ticks, stored);
    }
    for (uint32_t i = 1; ribbons->scope_to_world.changes && i < trails->most; i++)
        knots[i].position = wide3_transform(&ribbons->scope_to_world, knots[i].position);
    trails->head_back = -WIDE_ONE;
    if (plan_moves_its_dead(view->emitter->plan)) leave_dead_heads(trails, ribbons);
    return true;
}

WIDE_INLINE void trails_find_bends(const Trails *trails) {
    Knot *knots = trails->knots;
    knots->bend = knots[trails->most - 1].bend = wide3_zero();
    Wide3 arrival = knot_step(knots);
    Wide before = knot_ticks(knots);
    for (uint32_t i = 1, most = trails->most; i + 1 < most; i++) {
        const Wide3 departure = knot_step(&knots[i]);
        const Wide after = knot_ticks(&knots[i]);
        const Wide3 change =
            wide3_subtract(wide3_scale(departure, before), wide3_scale(arrival, after));
        const Wide3 bend = wide3_scale(change, 1.0F / (before * after * (before + after)));
        knots[i].bend = wide3_select(trails_have_knot(trails, i + 1), bend, wide3_zero());
        arrival = departure;
        before = after;
    }
}

#endif
