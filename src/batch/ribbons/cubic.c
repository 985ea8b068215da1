#include "batch/ribbons/cubic.h"

/* No knot's bend counts for more than this many times the least beside it. At 2, a particle that
 * lands and slides on is never drawn below the floor. */
#define MOST_BEND_RATIO 2.0F

static float bend_size(const Knots *knots, uint32_t knot) {
    return wide3_length(spine_vector(knots->bend, knot));
}

static Wide3 limited_bend(const Knots *knots, uint32_t knot, float most) {
    const float size = bend_size(knots, knot);
    return wide3_scale(spine_vector(knots->bend, knot), size > most ? most / size : 1);
}

/* Three times the moment at which a knot's bend holds. */
static float bend_time(const Knots *knots, uint32_t knot) {
    return knots->ticks_ago[knot - 1] + knots->ticks_ago[knot] + knots->ticks_ago[knot + 1];
}

/* Newton's form of the cubic through four knots, of which `first` and `second` are the middle two.
 * A segment at a trail's end lies outside those, and so looks one knot further for a corner. */
static void find_bend(Cubic *cubic, const Knots *knots, uint32_t segment) {
    const uint32_t last = knots->count - 2;
    uint32_t first = segment > 0 ? segment : 1;
    if (first == last && last > 1) first--;
    const uint32_t second = first < last ? first + 1 : first;
    float least = wide_min(bend_size(knots, first), bend_size(knots, second));
    if (last > 2 && (segment == 0 || segment == last))
        least = wide_min(bend_size(knots, segment == 0 ? second + 1 : first - 1), least);
    const Wide3 start = limited_bend(knots, first, least * MOST_BEND_RATIO),
                end = limited_bend(knots, second, least * MOST_BEND_RATIO);
    const float since = bend_time(knots, first), from = cubic->from.ticks_ago,
                to = cubic->to.ticks_ago;
    const Wide3 rate = wide3_scale(wide3_subtract(end, start),
                                   first == second ? 0 : 1 / (bend_time(knots, second) - since));
    cubic->bend = wide3_add_scaled(start, rate, 2 * from + to - since);
    cubic->bend_change = wide3_scale(rate, to - from);
}

/* Halving a piece quarters its sagitta, and halves its turn. */
static float count_pieces(const Cubic *cubic, float tolerance) {
    const Wide3 chord = wide3_subtract(cubic->to.position, cubic->from.position);
    const Wide3 along = wide3_unit(chord, wide3_zero()),
                last_bend = wide3_add(cubic->bend, cubic->bend_change);
    const float ticks = cubic->to.ticks_ago - cubic->from.ticks_ago;
    const float sagitta = wide_max(wide3_length(wide3_across(cubic->bend, along)),
                                   wide3_length(wide3_across(last_bend, along))) *
                          (ticks * ticks / 4);
    return ceilf(
        wide_min(sagitta / (wide3_length(chord) * LEAST_SAGITTA), wide_sqrt(sagitta / tolerance)));
}

Cubic cubic_fit(const Knots *knots, uint32_t segment, uint32_t most_pieces) {
    Cubic cubic = {
        .from = {spine_vector(knots->position, segment), knots->ticks_ago[segment]},
        .to = {spine_vector(knots->position, segment + 1), knots->ticks_ago[segment + 1]},
        .pieces = 1};
    if (knots->count < 3 || knots->is_plain[segment] != 0) return cubic;
    find_bend(&cubic, knots, segment);
    cubic.pieces =
        (uint32_t)wide_clamp(count_pieces(&cubic, knots->tolerance), 1, (float)most_pieces);
    return cubic;
}

TrailPoint cubic_point(const Cubic *cubic, uint32_t pieces) {
    if (pieces == 0 || pieces == cubic->pieces) return pieces == 0 ? cubic->from : cubic->to;
    const float share = (float)pieces / (float)cubic->pieces,
                ticks = cubic->to.ticks_ago - cubic->from.ticks_ago;
    const Wide3 chord = wide3_subtract(cubic->to.position, cubic->from.position),
                bend = wide3_add_scaled(cubic->bend, cubic->bend_change, share);
    const Wide3 on_chord = wide3_add_scaled(cubic->from.position, chord, share);
    return (TrailPoint){wide3_add_scaled(on_chord, bend, share * (share - 1) * ticks * ticks),
                        cubic->from.ticks_ago + share * ticks};
}
