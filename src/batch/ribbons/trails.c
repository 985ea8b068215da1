#include "batch/ribbons/trails.h"

#include "batch/ribbons/cubic.h"
#include "sim/motion/legs.h"

/* In ticks. Between knots any closer in time, the speed would be made of rounding. */
#define SHORTEST_GAP 0.01

/* One particle's trail. Its times are in ticks before its head, which is where the particle is or
 * where it died. */
typedef struct Trail {
    Lanes particle;
    double head_ticks;         /* the particle's age there */
    Moment head_moment;        /* when its emitter was where the head has it */
    int64_t first_point;       /* the number of the stored point that is knot 1 */
    float start, end;          /* the part that is drawn */
    bool is_measured;          /* its material has MOTE_VALUE_REPEATS */
    float repeats[SPINE_ROOM]; /* that value at each knot */
    Knots knots;
} Trail;

/* ---- Finding the knots ---- */

static inline Wide3 stored_position(const RibbonView *ribbons, Lanes particle, uint32_t offset) {
    return wide3_transform(&ribbons->scope_to_world, lanes_load_trail(particle, offset));
}

/* An emitter may carry its dead along, but their trails stay where they were laid. So the head
 * is then the first point that was stored after the death. */
static Wide3 find_head(Trail *trail, const RibbonView *ribbons, float age) {
    const EmitterView *view = ribbons->view;
    const Lanes particle = trail->particle;
    const int64_t spacing = particle.layout->trail_ticks, next = trail->first_point + 1;
    trail->head_moment = view->when;
    if (plan_moves_its_dead(view->emitter->plan)) {
        const int64_t last = lanes_are_dead(particle, next * spacing) ? next : next + 1;
        if ((double)(last * spacing) <= moment_ticks(view->when)) {
            trail->head_moment = (Moment){last * spacing, 0};
            return stored_position(ribbons, particle, layout_trail_offset(particle.layout, last));
        }
    }
    return ribbon_locate(view, particle, age);
}

/* Goes back from the head to the birth, or to the second knot past the trail's end, which tells how
 * the last segment bends. */
static void find_knots(Trail *trail, const RibbonView *ribbons, float age) {
    const Lanes particle = trail->particle;
    const ColumnLayout *layout = particle.layout;
    const int64_t now = ribbons->view->when.tick, born = particle_birth_tick(particle, now),
                  spacing = layout->trail_ticks;
    const double head = trail->head_ticks - lanes_load(particle, COLUMN_LEAD);
    const int64_t point = floor_divide(born + (int64_t)(head - SHORTEST_GAP + 1) - 1, spacing);
    const double first_ago = head - (double)(point * spacing - born),
                 to_birth = trail->head_ticks - SHORTEST_GAP - first_ago,
                 to_end = trail->end - first_ago + (double)spacing;
    /* Up to two later points have taken the places of the ring's oldest. */
    const uint32_t most = layout->trail_points - ((point + 2) * spacing <= now);
    Knots *knots = &trail->knots;
    knots->count =
        (uint32_t)clamp(2 + ceil(smaller(to_birth, to_end) / (double)spacing), 2, (double)most);
    trail->first_point = point;
    spine_store_vector(knots->position, 0, find_head(trail, ribbons, age));
    knots->ticks_ago[0] = 0;
    uint32_t offset = layout_trail_offset(layout, point);
    for (uint32_t i = 1; i < knots->count; i++) {
        spine_store_vector(knots->position, i, stored_position(ribbons, particle, offset));
        knots->ticks_ago[i] = (float)(first_ago + (double)((i - 1) * spacing));
        offset = layout_earlier_trail_offset(layout, offset);
    }
    /* The place of birth stands in for the last point before it, and for one just after it. */
    const uint32_t last = knots->count - 1;
    const double age_there = trail->head_ticks - first_ago - (double)((last - 1) * spacing);
    if (age_there >= SHORTEST_GAP) return;
    knots->ticks_ago[last] = (float)trail->head_ticks;
    if ((point - last + 1) * spacing == born && knots->count < most)
        spine_store_vector(knots->position, last, stored_position(ribbons, particle, offset));
}

/* How many repeats the trail has laid up to knot 1. The particle's count is as of its latest stored
 * point, which may be one or two after that. */
static float find_first_laid(const Trail *trail, const RibbonView *ribbons) {
    const Lanes particle = trail->particle;
    const int64_t spacing = particle.layout->trail_ticks;
    float laid = lanes_load(particle, COLUMN_LAID);
    for (int64_t point = trail->first_point; (point + 1) * spacing <= ribbons->view->when.tick &&
                                             !lanes_are_dead(particle, point * spacing);
         point++) {
        const Wide3 from = lanes_load_trail(particle, layout_trail_offset(particle.layout, point)),
                    to =
                        lanes_load_trail(particle, layout_trail_offset(particle.layout, point + 1));
        laid -= ribbon_repeats_between(particle, from, to, 1);
    }
    return laid;
}

/* The textures stay where they were laid: v is 1 at the place of birth, and falls towards the head.
 */
static void measure_knots(Trail *trail, const RibbonView *ribbons) {
    const Knots *knots = &trail->knots;
    trail->repeats[1] = 1 - find_first_laid(trail, ribbons);
    for (uint32_t i = 0; i + 1 < knots->count; i++) {
        const float step = ribbon_repeats_between(trail->particle, spine_vector(knots->position, i),
                                                  spine_vector(knots->position, i + 1),
                                                  ribbons->scope_to_world.scale);
        if (i == 0) {
            trail->repeats[0] = trail->repeats[1] - step;
        } else {
            trail->repeats[i + 1] = trail->repeats[i] + step;
        }
    }
}

static bool are_together(const Knots *knots, uint32_t a, uint32_t b) {
    const Wide3 step =
        wide3_subtract(spine_vector(knots->position, a), spine_vector(knots->position, b));
    return wide3_extent(step) <= knots->least_step;
}

/* Time that the particle spent at rest at either end has no length, and is left out. Otherwise the
 * curves over the trail's length would be cut short there. */
static void trim_rests(Trail *trail) {
    const Knots *knots = &trail->knots;
    uint32_t first = 0, tail = knots->count - 1;
    while (tail > 1 && knots->ticks_ago[tail - 1] >= trail->end) tail--;
    uint32_t last = tail;
    while (first < last && are_together(knots, 0, first + 1)) first++;
    while (last > first && are_together(knots, tail, last - 1)) last--;
    trail->start = knots->ticks_ago[first];
    trail->end = wide_min(knots->ticks_ago[last], trail->end);
}

/* ---- Tracing them ---- */

static inline RibbonPoint ribbon_point(const Trail *trail, Wide3 position, float ticks_ago,
                                       float repeats) {
    const float age = ((float)trail->head_ticks - ticks_ago) / trail->particle.emitter->tick_rate;
    return (RibbonPoint){trail->particle.data, position, age,
                         (ticks_ago - trail->start) / (trail->end - trail->start), repeats};
}

static inline RibbonPoint point_at_knot(const Trail *trail, uint32_t knot) {
    const Knots *knots = &trail->knots;
    return ribbon_point(trail, spine_vector(knots->position, knot), knots->ticks_ago[knot],
                        trail->repeats[knot]);
}

static inline RibbonPoint point_in_segment(const Trail *trail, uint32_t segment, TrailPoint point) {
    const float *ticks_ago = &trail->knots.ticks_ago[segment], *repeats = &trail->repeats[segment];
    const float share =
        trail->is_measured
            ? wide_clamp((point.ticks_ago - ticks_ago[0]) / (ticks_ago[1] - ticks_ago[0]), 0, 1)
            : 0;
    return ribbon_point(trail, point.position, point.ticks_ago,
                        wide_mix(repeats[0], repeats[1], share));
}

/* Returns whether the trail goes on past the cubic. Its end slides along the cubic's fixed pieces.
 */
static bool trace_cubic(Tracer *tracer, const Trail *trail, uint32_t segment, const Cubic *cubic) {
    for (uint32_t piece = 1; piece <= cubic->pieces; piece++) {
        TrailPoint to = cubic_point(cubic, piece);
        const bool is_last = to.ticks_ago >= trail->end;
        if (is_last) {
            const TrailPoint from = cubic_point(cubic, piece - 1);
            const float over = (to.ticks_ago - trail->end) / (to.ticks_ago - from.ticks_ago);
            const Wide3 back = wide3_subtract(from.position, to.position);
            to = (TrailPoint){wide3_add_scaled(to.position, back, over), trail->end};
        }
        tracer_add(tracer, point_in_segment(trail, segment, to), trail->knots.least_step);
        if (is_last) return false;
    }
    return true;
}

/* Traces knots between which the emitter did not jump. */
static void trace_leg(Tracer *tracer, Trail *trail) {
    const Knots *knots = &trail->knots;
    uint32_t at = 0;
    while (at < knots->count && knots->ticks_ago[at] < trail->start) at++;
    if (at == knots->count || knots->ticks_ago[at] >= trail->end) return;
    tracer->ribbons->kernels->survey_knots(&trail->knots);
    tracer_add(tracer, point_at_knot(trail, at), knots->least_step);
    for (bool follows_plain = true; at + 1 < knots->count; at++) {
        const float ticks_ago = knots->ticks_ago[at + 1];
        const bool is_plain = knots->is_plain[at] != 0;
        if (USUALLY(is_plain && follows_plain && ticks_ago < trail->end)) {
            tracer_append(tracer, point_at_knot(trail, at + 1));
            continue;
        }
        const Cubic cubic = cubic_fit(knots, at, tracer->ribbons->most_pieces);
        if (!trace_cubic(tracer, trail, at, &cubic)) break;
        follows_plain = is_plain;
    }
    tracer_end_ribbon(tracer);
}

static uint32_t leg_of_knot(const Trail *trail, uint32_t knot) {
    const int64_t point = trail->first_point + 1 - knot;
    const Moment stored = {point * trail->particle.layout->trail_ticks, 0};
    return leg_of_particle_space(trail->particle.emitter, knot == 0 ? trail->head_moment : stored);
}

/* The first knot after `first` that lies beyond a jump of the emitter, or else `end`. */
static uint32_t find_next_leg(const Trail *trail, uint32_t first, uint32_t end) {
    const uint32_t leg = leg_of_knot(trail, first);
    for (uint32_t same = first, tried = end - 1; tried > same; tried = (same + end) / 2)
        *(leg_of_knot(trail, tried) == leg ? &same : &end) = tried;
    return end;
}

/* Each leg's knots move to the front in their turn. */
static void trace_legs(Tracer *tracer, Trail *trail) {
    Knots *knots = &trail->knots;
    float *arrays[] = {knots->position[0], knots->position[1], knots->position[2], knots->ticks_ago,
                       trail->repeats};
    for (uint32_t first = 0, count = knots->count; first < count; first += knots->count) {
        knots->count = find_next_leg(trail, first, count) - first;
        for (size_t i = 0; first > 0 && i < COUNT_OF(arrays); i++)
            memmove(arrays[i], arrays[i] + first, knots->count * sizeof(float));
        trace_leg(tracer, trail);
    }
}

static void trace_trail(Tracer *tracer, Trail *trail, Lanes particle) {
    const RibbonView *ribbons = tracer->ribbons;
    const Moment when = ribbons->view->when;
    const float age = lanes_age(particle, when);
    const double tick_rate = particle.emitter->plan->tick_rate,
                 lived = particle_ticks_lived(particle, when.tick) - when.lead,
                 tail_ticks = larger(lived - lanes_load(particle, COLUMN_TRAIL) * tick_rate, 0);
    trail->particle = particle;
    trail->head_ticks = smaller(lived, lanes_death_age(particle) * tick_rate);
    trail->end = (float)(trail->head_ticks - tail_ticks);
    if (!(trail->end > 0) || lanes_have_vanished(particle, age)) return;
    find_knots(trail, ribbons, age);
    const Knots *knots = &trail->knots;
    trail->knots.least_step = ribbon_least_step(particle, spine_vector(knots->position, 0),
                                                ribbons->scope_to_world.scale);
    if (trail->is_measured) measure_knots(trail, ribbons);
    trim_rests(trail);
    trace_legs(tracer, trail);
}

void trails_trace(Tracer *tracer, size_t first, size_t end) {
    const Emitter *emitter = tracer->ribbons->view->emitter;
    Trail trail = {.is_measured = plan_measures_trails(emitter->plan)};
    for (size_t index = 0, before = 0; before < end; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (size_t at = first > before ? first : before; at < end && at < before + block->count;
             at++)
            trace_trail(tracer, &trail, lanes_at(emitter, block, (uint32_t)(at - before)));
        before += block->count;
    }
}
