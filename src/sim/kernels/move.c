/* Life: what changes in a particle from one tick to the next. As in sprites.c, the work is done in
 * short passes over a few hundred particles. */
#include "sim/kernels/kernels.h"
#include "sim/kernels/medium.h"
#include "sim/kernels/thrust.h"

/* Stepped spin wraps here, at whole turns, to keep its precision. */
#define SPIN_WRAP 7200.0F

enum { TROOP_PARTICLES = 128, TROOP_VECTORS = TROOP_PARTICLES / WIDE_LANES };

/* Particles that go through the passes together, and what is known so far of their steps. */
typedef struct Troop {
    Lanes first;
    size_t vectors;
    Moment when;
    Stretch steps[TROOP_VECTORS];
    Wide3 midpoints[TROOP_VECTORS], pushes[TROOP_VECTORS];
} Troop;

/* Forces are sampled here. That makes the step a leapfrog, which keeps an orbit round an attractor
 * from gaining energy. */
WIDE_INLINE Wide3 find_midpoint(Lanes these, State start, Stretch step) {
    const Plan *design = these.source->plan;
    const Wide3 movement = design->motion_has_curves || design->orbits
                               ? movement_of(these, start, life_share(these, step.first_age))
                               : start.velocity;
    /* Heavy drag stops a particle well short of where its velocity points. */
    const Wide half = design->has_drag
                          ? step.seconds / (2.0F + wide_abs(get(these, COLUMN_DRAG)) * step.seconds)
                          : 0.5F * step.seconds;
    return wide3_clamp(wide3_add_scaled(start.position, movement, half), FARTHEST);
}

WIDE_CALLED void find_steps(Troop *restrict some) {
    for (size_t i = 0; i < some->vectors; i++) {
        const Lanes these = lanes_after(some->first, i);
        some->steps[i] = step_until(these, some->when, age_at(these, some->when));
    }
}

/* Anchors each step where the last one ended. */
WIDE_CALLED void begin_steps(Troop *restrict some, bool are_newborn) {
    const bool is_pushed = some->first.source->plan->is_pushed;
    for (size_t i = 0; i < some->vectors; i++) {
        const Lanes these = lanes_after(some->first, i);
        const State start = are_newborn ? stored_anchor_state(these) : end_state(these);
        put_stored3(these, COLUMN_POSITION, start.position);
        put_stored3(these, COLUMN_VELOCITY, start.velocity);
        if (is_pushed) some->midpoints[i] = find_midpoint(these, start, some->steps[i]);
        some->pushes[i] = wide3_zero();
    }
}

WIDE_INLINE void find_curl_noise(const Turbulence *restrict field, const Wide3 *restrict points,
                                 size_t vectors, Wide3 *restrict pushes) {
    Wide phases[TROOP_VECTORS][TURBULENCE_WAVES];
    for (size_t i = 0; i < vectors; i++) {
        const Wide3 point = wide3_clamp(points[i], field->reach);
#pragma GCC unroll 12
        for (int j = 0; j < TURBULENCE_WAVES; j++)
            phases[i][j] = wave_phase(&field->waves[j], point);
    }
    for (size_t i = 0; i < vectors; i++) {
        Wide3 sum = wave_push(&field->waves[0], phases[i][0]);
#pragma GCC unroll 12
        for (int j = 1; j < TURBULENCE_WAVES; j++)
            sum = wide3_add(sum, wave_push(&field->waves[j], phases[i][j]));
        pushes[i] = sum;
    }
}

WIDE_CALLED void add_named_force(Troop *restrict some, uint32_t index) {
    const Emitter *source = some->first.source;
    const ForcePlan *force = &source->plan->forces[index];
    Wide3 aways[TROOP_VECTORS], bearings[TROOP_VECTORS];
    for (size_t i = 0; i < some->vectors; i++)
        aways[i] = away_from(source, force, some->midpoints[i]);
    if (force->type == FORCE_TURBULENCE) {
        find_curl_noise(&source->fields[index], aways, some->vectors, bearings);
    } else {
        for (size_t i = 0; i < some->vectors; i++) bearings[i] = bearing_at(force, aways[i]);
    }
    for (size_t i = 0; i < some->vectors; i++) {
        const Wide3 push = wide3_scale(bearings[i], strength_at(force, aways[i]));
        some->pushes[i] = wide3_add(some->pushes[i], wide3_rotate_back(&source->to_file, push));
    }
}

WIDE_CALLED void add_own_forces(Troop *restrict some) {
    const Plan *design = some->first.source->plan;
    for (size_t i = 0; i < some->vectors && design->accelerates; i++) {
        const Wide3 push = central_forces(lanes_after(some->first, i), some->midpoints[i]);
        some->pushes[i] = wide3_add(some->pushes[i], push);
    }
    for (size_t i = 0; i < some->vectors && design->thrusts; i++) {
        const Stretch step = some->steps[i];
        const Wide3 push = thrust_during(lanes_after(some->first, i), step.first_age, step.seconds);
        some->pushes[i] = wide3_add(some->pushes[i], push);
    }
}

/* Drag would otherwise wear a velocity down into the subnormal floats, which are slow. */
WIDE_INLINE Wide without_dust(Wide value) {
    return wide_select(wide_less(wide_abs(value), wide_splat(1e-12F)), WIDE_ZERO, value);
}

WIDE_INLINE void put_end(Lanes these, State end, Wide3 push, Wide touch) {
    const Wide3 velocity = end.velocity;
    put_stored3(these, COLUMN_END_POSITION, end.position);
    put_stored3(
        these, COLUMN_END_VELOCITY,
        (Wide3){without_dust(velocity.x), without_dust(velocity.y), without_dust(velocity.z)});
    if (layout_stores(these.layout, COLUMN_PUSH)) put_stored3(these, COLUMN_PUSH, push);
    put(these, COLUMN_CONTACT, touch);
}

WIDE_CALLED void finish_step(const Troop *some, size_t index) {
    const Lanes these = lanes_after(some->first, index);
    const Stretch step = some->steps[index];
    const Passage trip = travel(these, stored_anchor_state(these), some->pushes[index], step, NULL);
    const Wide bounced =
        wide_select(trip.collided, wide_splat(CONTACT_BOUNCED), wide_splat(CONTACT_NONE));
    put_end(these, trip.end, some->pushes[index],
            wide_select(trip.killed, wide_splat(CONTACT_KILLED), bounced));
    if (!mask_any(trip.killed)) return;
    const Wide last_age = wide_min(step.first_age + trip.seconds, age_at(these, some->when));
    put(these, COLUMN_DEATH, wide_select(trip.killed, last_age, death_age(these)));
}

/* Steps all as if nothing were in the way, and then once more those for which something may be. */
WIDE_CALLED void finish_steps_in_medium(const Troop *restrict some) {
    const Emitter *source = some->first.source;
    const Medium in = medium_of(some->first);
    Glide glides[TROOP_VECTORS];
    Wide strays[TROOP_VECTORS];
    for (size_t i = 0; i < some->vectors; i++) glides[i] = glide_in(&in, some->steps[i].seconds);
    for (size_t i = 0; i < some->vectors; i++) {
        const Lanes these = lanes_after(some->first, i);
        const FreeStep step = step_freely(&in, glides[i], stored_anchor_state(these),
                                          some->pushes[i], some->steps[i].seconds);
        put_end(these, step.end, some->pushes[i], wide_splat(CONTACT_NONE));
        strays[i] = step.stray;
    }
    for (size_t i = 0; i < some->vectors && source->model->colliders.count > 0; i++) {
        const Lanes these = lanes_after(some->first, i);
        if (RARELY(mask_any(is_near_collider(source, get_stored3(these, COLUMN_POSITION),
                                             get_stored3(these, COLUMN_END_POSITION), strays[i],
                                             some->steps[i].seconds))))
            finish_step(some, i);
    }
}

WIDE_INLINE void step_motion(Troop *some, bool are_newborn) {
    const Emitter *source = some->first.source;
    const IndexList *forces = &source->model->forces;
    find_steps(some);
    begin_steps(some, are_newborn);
    for (uint32_t i = 0; i < forces->count; i++) add_named_force(some, forces->items[i]);
    add_own_forces(some);
    if (has_one_medium(source)) {
        finish_steps_in_medium(some);
    } else {
        for (size_t i = 0; i < some->vectors; i++) finish_step(some, i);
    }
}

/* It turns on through the tick in which it dies, since a view works back from the tick's end. */
WIDE_INLINE void step_spin(Lanes these, Wide age) {
    const Wide seconds = wide_min(age, wide_splat(1 / these.source->tick_rate));
    const Wide spin = track_at(these, &these.source->model->spin, COLUMN_SPIN,
                               life_share(these, age - 0.5F * seconds));
    const Wide turned = wide_clamp(get(these, COLUMN_TURNED) + spin * seconds, -1e9F, 1e9F);
    put(these, COLUMN_TURNED, turned - SPIN_WRAP * wide_round(turned * (1 / SPIN_WRAP)));
}

void WIDE_NAME(move)(const Emitter *source, const Block *particles, uint32_t first,
                     bool are_newborn, int64_t tick) {
    Troop some;
    some.when = (Moment){tick, 0};
    for (uint32_t lane = first; lane < particles->count; lane += TROOP_PARTICLES) {
        const uint32_t left = particles->count - lane;
        some.first = lanes_at(source, particles, lane);
        some.vectors = vectors_for(left < TROOP_PARTICLES ? left : TROOP_PARTICLES);
        if (layout_is_stepped(some.first.layout)) step_motion(&some, are_newborn);
        for (size_t i = 0; i < some.vectors && source->plan->steps_spin; i++) {
            const Lanes these = lanes_after(some.first, i);
            step_spin(these, age_at(these, some.when));
        }
    }
}

void WIDE_NAME(anchor)(const Emitter *source, const Block *particles, int64_t tick) {
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const Lanes these = lanes_at(source, particles, lane);
        const State now = state_in_closed_form(these, (Moment){tick, 0}, age_at_tick(these, tick));
        put3(these, COLUMN_POSITION, wide3_clamp(now.position, FARTHEST));
        put3(these, COLUMN_VELOCITY, wide3_clamp(now.velocity, FARTHEST));
    }
}
