#include "batch/ribbons/trails.h"

#include "batch/ribbons/knots.h"
#include "sim/motion/legs.h"

/* A trail is drawn this true, as a share of its own size: a third of a pixel if it spans 500. */
#define TOLERANCE (1.0F / 1500)

/* In ticks. Between knots any closer in time, the speed would be made of rounding. */
#define SHORTEST_GAP 0.01

/* One particle's trail. Its times are in ticks before its head, which is where the particle is or
 * where it died. */
typedef struct Trail {
    Lanes particle;
    double head_ticks;   /* the particle's age there */
    Moment head_moment;  /* when its emitter was where the head has it */
    int64_t first_point; /* the number of the stored point that is knot 1 */
    float start, end;    /* the part that is drawn */
    float least_step, tolerance;
    size_t count;
    Knot knots[MOST_TRAIL_POINTS + SPARE_TRAIL_POINTS];
} Trail;

/* ---- Finding the knots ---- */

static Wide3 stored_position(const RibbonView *ribbons, Lanes particle, uint32_t offset) {
    return wide3_transform(&ribbons->scope_to_world, lanes_load_trail(particle, offset));
}

/* A local emitter carries its dead along, but their trails stay where they were laid. So the head
 * is then the first point that was stored after the death. */
static Wide3 find_head(Trail *trail, const RibbonView *ribbons) {
    const EmitterView *view = ribbons->view;
    const Lanes particle = trail->particle;
    const int64_t spacing = particle.layout->trail_ticks, next = trail->first_point + 1;
    trail->head_moment = view->when;
    if (view->emitter->plan->is_local) {
        const int64_t last = lanes_are_dead(particle, next * spacing) ? next : next + 1;
        if ((double)(last * spacing) <= moment_ticks(view->when)) {
            trail->head_moment = (Moment){last * spacing, 0};
            return stored_position(ribbons, particle, layout_trail_offset(particle.layout, last));
        }
    }
    return ribbon_locate(view, particle, lanes_age(particle, view->when));
}

/* Goes back from the head to the birth, or to the second knot past the trail's end, which tells how
 * the last segment bends. The place of birth stands in for the last point before it. */
static void find_knots(Trail *trail, const RibbonView *ribbons) {
    const Lanes particle = trail->particle;
    const ColumnLayout *layout = particle.layout;
    const int64_t now = ribbons->view->when.tick, born = particle_birth_tick(particle, now),
                  spacing = layout->trail_ticks;
    const double head = trail->head_ticks - lanes_load(particle, COLUMN_LEAD);
    int64_t point = floor_divide(born + (int64_t)larger(floor(head - SHORTEST_GAP), -1), spacing);
    trail->first_point = point;
    trail->knots[0].position = find_head(trail, ribbons);
    trail->knots[0].ticks_ago = 0;
    trail->count = 1;

    /* Up to two later points have taken the places of the ring's oldest. */
    const size_t most = layout->trail_points - ((point + 2) * spacing <= now);
    uint32_t offset = layout_trail_offset(layout, point);
    for (int past_end = 0; trail->count < most && past_end < 2; point--) {
        const double ticks_ago =
            smaller(head - (double)(point * spacing - born), trail->head_ticks);
        Knot *knot = &trail->knots[trail->count++];
        knot->position = stored_position(ribbons, particle, offset);
        knot->ticks_ago = (float)ticks_ago;
        if (trail->head_ticks - ticks_ago < SHORTEST_GAP) break;
        past_end += knot->ticks_ago >= trail->end;
        offset = layout_earlier_trail_offset(layout, offset);
    }
}

static uint32_t leg_of_knot(const Trail *trail, size_t knot) {
    const int64_t point = trail->first_point + 1 - (int64_t)knot;
    const Moment stored = {point * trail->particle.layout->trail_ticks, 0};
    return leg_of_particle_space(trail->particle.emitter, knot == 0 ? trail->head_moment : stored);
}

/* The first knot after `first` that lies beyond a jump of the emitter, or else the count. */
static size_t find_next_leg(const Trail *trail, size_t first) {
    const uint32_t leg = leg_of_knot(trail, first);
    size_t end = trail->count;
    for (size_t same = first, tried = end - 1; tried > same; tried = (same + end) / 2)
        *(leg_of_knot(trail, tried) == leg ? &same : &end) = tried;
    return end;
}

static float distance_between(const Knot *a, const Knot *b) {
    return wide3_extent(wide3_subtract(a->position, b->position));
}

/* Time that the particle spent at rest at either end has no length, and is left out. Otherwise the
 * curves over the trail's length would be cut short there. */
static void measure(Trail *trail, float scale) {
    const Knot *knots = trail->knots;
    size_t first = 0, last = 1;
    while (last + 1 < trail->count && knots[last].ticks_ago < trail->end) last++;
    float size = 0;
    for (size_t i = 1; i <= last; i++) size = wide_max(distance_between(knots, &knots[i]), size);
    trail->least_step = ribbon_least_step(trail->particle, knots->position, scale);
    trail->tolerance = wide_max(size * TOLERANCE, trail->least_step);
    const Knot *tail = &knots[last];
    while (first < last && distance_between(knots, &knots[first + 1]) <= trail->least_step) first++;
    while (last > first && distance_between(tail, &knots[last - 1]) <= trail->least_step) last--;
    trail->start = knots[first].ticks_ago;
    trail->end = wide_min(knots[last].ticks_ago, trail->end);
}

/* ---- Tracing them ---- */

static void add_point(Tracer *tracer, const Trail *trail, Wide3 position, float ticks_ago) {
    const RibbonPoint point = {trail->particle, position,
                               ((float)trail->head_ticks - ticks_ago) /
                                   trail->particle.emitter->tick_rate,
                               (ticks_ago - trail->start) / (trail->end - trail->start)};
    tracer_add(tracer, &point, trail->least_step);
}

/* Returns whether the trail goes on past the arc. Its end slides along the arc's fixed pieces. */
static bool trace_arc(Tracer *tracer, const Trail *trail, const Arc *arc) {
    for (uint32_t piece = 1; piece <= arc->pieces; piece++) {
        const Knot to = arc_point(arc, piece);
        if (to.ticks_ago >= trail->end) {
            const Knot from = arc_point(arc, piece - 1);
            const float over = (to.ticks_ago - trail->end) / (to.ticks_ago - from.ticks_ago);
            const Wide3 back = wide3_subtract(from.position, to.position);
            add_point(tracer, trail, wide3_add_scaled(to.position, back, over), trail->end);
            return false;
        }
        add_point(tracer, trail, to.position, to.ticks_ago);
    }
    return true;
}

/* Traces knots between which the emitter did not jump. */
static void trace_leg(Tracer *tracer, const Trail *trail, Knot *knots, size_t count) {
    size_t at = 0;
    while (at < count && knots[at].ticks_ago < trail->start) at++;
    if (at == count || knots[at].ticks_ago >= trail->end) return;
    knots_find_bends(knots, count);
    add_point(tracer, trail, knots[at].position, knots[at].ticks_ago);
    for (bool goes_on = true; goes_on && at + 1 < count; at++) {
        const Arc arc = knots_arc(knots, count, at, trail->tolerance, tracer->ribbons->most_pieces);
        goes_on = trace_arc(tracer, trail, &arc);
    }
    tracer_end_ribbon(tracer);
}

static void trace_trail(Tracer *tracer, Lanes particle) {
    const Moment when = tracer->ribbons->view->when;
    const double tick_rate = particle.emitter->plan->tick_rate,
                 lived = particle_ticks_lived(particle, when.tick) - when.lead,
                 tail_ticks = larger(lived - lanes_load(particle, COLUMN_TRAIL) * tick_rate, 0);
    Trail trail; /* clearing its knots would cost more than tracing them */
    trail.particle = particle;
    trail.head_ticks = smaller(lived, lanes_death_age(particle) * tick_rate);
    trail.end = (float)(trail.head_ticks - tail_ticks);
    if (!(trail.end > 0) || lanes_have_vanished(particle, lanes_age(particle, when))) return;
    find_knots(&trail, tracer->ribbons);
    measure(&trail, tracer->ribbons->scope_to_world.scale);
    for (size_t first = 0, end = 0; first < trail.count; first = end) {
        end = find_next_leg(&trail, first);
        trace_leg(tracer, &trail, trail.knots + first, end - first);
    }
}

void trails_trace(Tracer *tracer, size_t first, size_t end) {
    const Emitter *emitter = tracer->ribbons->view->emitter;
    for (size_t index = 0, before = 0; before < end; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (size_t at = first > before ? first : before; at < end && at < before + block->count;
             at++)
            trace_trail(tracer, lanes_at(emitter, block, (uint32_t)(at - before)));
        before += block->count;
    }
}
