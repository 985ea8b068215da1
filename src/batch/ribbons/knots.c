#include "batch/ribbons/knots.h"

/* No knot's bend counts for more than this many times the least beside it. At 2, a particle that
 * lands and slides on is never drawn below the floor. */
#define MOST_BEND_RATIO 2.0F

static Wide3 slope_after(const Knot *knot) {
    return wide3_scale(wide3_subtract(knot[1].position, knot->position),
                       1 / (knot[1].ticks_ago - knot->ticks_ago));
}

void knots_find_bends(Knot *knots, size_t count) {
    Wide3 before = count > 2 ? slope_after(knots) : wide3_zero();
    for (Knot *knot = knots + 1; knot + 1 < knots + count; knot++) {
        const Wide3 after = slope_after(knot);
        knot->bend = wide3_scale(wide3_subtract(after, before),
                                 1 / (knot[1].ticks_ago - knot[-1].ticks_ago));
        knot->bend_squared = wide3_dot(knot->bend, knot->bend);
        before = after;
    }
}

static Wide3 limited_bend(const Knot *knot, float most_squared) {
    return knot->bend_squared > most_squared
               ? wide3_scale(knot->bend, wide_sqrt(most_squared / knot->bend_squared))
               : knot->bend;
}

/* Three times the moment at which a knot's bend holds. */
static float bend_time(const Knot *knot) {
    return knot[-1].ticks_ago + knot->ticks_ago + knot[1].ticks_ago;
}

/* Newton's form of the cubic through four knots, of which `first` and `second` are the middle two.
 * An arc at a trail's end lies outside those, and so looks one knot further for a corner. */
static void fit_arc(Arc *arc, const Knot *first, const Knot *second, const Knot *further) {
    const float least =
        wide_min(wide_min(first->bend_squared, second->bend_squared), further->bend_squared);
    const float most_squared = least * (MOST_BEND_RATIO * MOST_BEND_RATIO);
    const Wide3 start = limited_bend(first, most_squared);
    const Wide3 rate =
        wide3_scale(wide3_subtract(limited_bend(second, most_squared), start),
                    first == second ? 0 : 1 / (bend_time(second) - bend_time(first)));
    const float from = arc->from->ticks_ago, to = arc->from[1].ticks_ago;
    arc->bend = wide3_add_scaled(start, rate, 2 * from + to - bend_time(first));
    arc->bend_change = wide3_scale(rate, to - from);
}

/* How far an arc strays sideways from its chord. */
static float sagitta(const Arc *arc, float ticks) {
    const Wide3 along =
        wide3_unit(wide3_subtract(arc->from[1].position, arc->from->position), wide3_zero());
    const Wide3 last = wide3_add(arc->bend, arc->bend_change);
    return ticks * ticks / 4 *
           wide_max(wide3_length(wide3_across(arc->bend, along)),
                    wide3_length(wide3_across(last, along)));
}

Arc knots_arc(const Knot *knots, size_t count, size_t at, float tolerance, uint32_t most_pieces) {
    Arc arc = {.pieces = 1, .from = &knots[at]};
    if (count < 3) return arc;
    const Knot *last = &knots[count - 2], *first = &knots[at > 0 ? at : 1];
    if (first == last && count > 3) first--;
    const Knot *second = first < last ? first + 1 : first, *further = first;
    const float ticks = knots[at + 1].ticks_ago - knots[at].ticks_ago,
                flat = 4 * tolerance / (ticks * ticks);
    if (wide_max(first->bend_squared, second->bend_squared) <= flat * flat) return arc;
    if (count > 4 && at == 0) further = second + 1;
    if (count > 4 && at == count - 2) further = first - 1;
    fit_arc(&arc, first, second, further);
    const float pieces = ceilf(wide_sqrt(sagitta(&arc, ticks) / tolerance));
    arc.pieces = (uint32_t)wide_clamp(pieces, 1, (float)most_pieces);
    return arc;
}

Knot arc_point(const Arc *arc, uint32_t piece) {
    const Knot *from = arc->from, *to = from + 1;
    if (piece == arc->pieces) return *to;
    const float share = (float)piece / (float)arc->pieces, ticks = to->ticks_ago - from->ticks_ago;
    const Wide3 on_chord =
        wide3_add_scaled(from->position, wide3_subtract(to->position, from->position), share);
    const Wide3 bend = wide3_add_scaled(arc->bend, arc->bend_change, share);
    return (Knot){.position = wide3_add_scaled(on_chord, bend, share * (share - 1) * ticks * ticks),
                  .ticks_ago = from->ticks_ago + share * ticks};
}
