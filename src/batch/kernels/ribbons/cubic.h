/* The curves of a vector of trails between two knots.
 *
 * Each is the cubic in time through them and their neighbours, so a fast circle is round and a
 * thrown particle's parabola exact. Where only one knot bends, as at a bounce, the segments beside
 * it stay straight. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_CUBIC_H
#define MOTE_BATCH_KERNELS_RIBBONS_CUBIC_H

#include "batch/kernels/ribbons/knots.h"

/* A segment that turns by less than 5 degrees is not divided. This is its sagitta over its length.
 */
#define LEAST_SAGITTA 0.011F

/* No knot's bend counts for more than this many times the least beside it. At 2, a particle that
 * lands and slides on is never drawn below the floor. */
#define MOST_BEND_RATIO 2.0F

typedef struct Cubic {
    Wide3 bend, bend_change; /* at the first end, and from there to the other */
    Wide pieces;             /* how many straight ones follow it closely enough */
} Cubic;

_Static_assert(sizeof(Cubic) == CUBIC_FLOATS * sizeof(Wide), "a tracer makes room for cubics");

/* The square of a segment's sagitta times its length, given the bends at its ends. */
WIDE_INLINE Wide squared_sweep(const Knot *from, Wide3 first_bend, Wide3 last_bend) {
    const Wide3 step = knot_step(from);
    const Wide3 first = wide3_cross(first_bend, step), last = wide3_cross(last_bend, step);
    const Wide ticks = knot_ticks(from), factor = ticks * ticks * 0.25F;
    return wide_max(wide3_dot(first, first), wide3_dot(last, last)) * (factor * factor);
}

/* Whether the segment after a knot surely needs no dividing. `tolerance` is how far the trail may
 * stray from its true curve. Both sides are squared. */
WIDE_INLINE WideMask cubic_is_straight(const Knot *from, Wide tolerance) {
    const Wide3 step = knot_step(from);
    const Wide length = wide3_dot(step, step);
    const Wide allowed = wide_max(tolerance * tolerance, length * (LEAST_SAGITTA * LEAST_SAGITTA));
    return wide_at_most(squared_sweep(from, from->bend, from[1].bend), allowed * length);
}

/* A knot's bend, and three times the moment at which that holds. */
typedef struct TimedBend {
    Wide3 bend;
    Wide time;
} TimedBend;

WIDE_INLINE TimedBend bend_at(const Knot *knot) {
    return (TimedBend){knot->bend, knot[-1].ticks_ago + knot->ticks_ago + knot[1].ticks_ago};
}

WIDE_INLINE TimedBend bend_select(WideMask mask, TimedBend yes, TimedBend no) {
    return (TimedBend){wide3_select(mask, yes.bend, no.bend), wide_select(mask, yes.time, no.time)};
}

WIDE_INLINE Wide3 bend_limit(Wide3 bend, Wide size, Wide most) {
    return wide3_scale(bend, wide_select(wide_less(most, size), most / size, WIDE_ONE));
}

/* Newton's form of the cubic through four knots, of which `first` and `second` are the middle two.
 * A segment at a trail's end lies outside those, and so looks one knot further for a corner. */
WIDE_INLINE void cubic_find_bend(Cubic *cubic, const Trails *trails, uint32_t segment) {
    const uint32_t middle = segment > 0 ? segment : 1;
    const Knot *knot = &trails->knots[middle], *from = &trails->knots[segment];
    const WideMask is_last = mask_not(trails_have_knot(trails, middle + 2));
    const TimedBend own = bend_at(knot),
                    first = middle > 1 ? bend_select(is_last, bend_at(knot - 1), own) : own,
                    second = bend_select(is_last, own, bend_at(knot + 1));
    const Wide first_size = wide3_length(first.bend), second_size = wide3_length(second.bend);
    Wide least = wide_min(first_size, second_size);
    if (segment == 0 || segment > 2) {
        const WideMask looks_on = segment == 0 ? trails_have_knot(trails, 4) : is_last;
        const Wide further = wide3_length(knot[segment == 0 ? 2 : -2].bend);
        least = wide_select(looks_on, wide_min(further, least), least);
    }
    const Wide3 start = bend_limit(first.bend, first_size, least * MOST_BEND_RATIO),
                end = bend_limit(second.bend, second_size, least * MOST_BEND_RATIO);
    const Wide pace =
        wide_select(trails_have_knot(trails, 3), 1.0F / (second.time - first.time), WIDE_ZERO);
    const Wide3 rate = wide3_scale(wide3_subtract(end, start), pace);
    cubic->bend =
        wide3_add_scaled(start, rate, 2.0F * from->ticks_ago + from[1].ticks_ago - first.time);
    cubic->bend_change = wide3_scale(rate, from[1].ticks_ago - from->ticks_ago);
}

/* Halving a piece quarters its sagitta, and halves its turn. A straight path takes one piece,
 * however its speed changes. */
WIDE_INLINE Wide cubic_count_pieces(const Cubic *cubic, const Knot *from, Wide tolerance,
                                    uint32_t most_pieces) {
    const Wide3 step = knot_step(from);
    const Wide square = wide3_dot(step, step);
    const Wide sweep =
        wide_sqrt(squared_sweep(from, cubic->bend, wide3_add(cubic->bend, cubic->bend_change)));
    const Wide pieces = wide_min(sweep / (square * LEAST_SAGITTA),
                                 wide_sqrt(sweep / (wide_sqrt(square) * tolerance)));
    return -wide_floor(-wide_clamp(pieces, 1, (float)most_pieces));
}

/* The place at a share of the segment's time. */
WIDE_INLINE Wide3 cubic_position(const Cubic *cubic, const Knot *from, Wide share) {
    const Wide ticks = from[1].ticks_ago - from->ticks_ago;
    return wide3_add_scaled(wide3_add_scaled(from->position, knot_step(from), share),
                            wide3_add_scaled(cubic->bend, cubic->bend_change, share),
                            share * (share - 1.0F) * ticks * ticks);
}

#endif
