/* Life: what changes in a particle from one tick to the next. */
#include "sim/kernels.h"
#include "sim/kernels/forces.h"
#include "sim/kernels/motion.h"

/* Stepped spin wraps here, at whole turns, to keep its precision. */
#define SPIN_WRAP 7200.0F

/* Drag would otherwise wear a velocity down into the subnormal floats, which are slow. */
WIDE_INLINE wide without_dust(wide value) {
    return wide_select(wide_less(wide_abs(value), wide_splat(1e-12F)), WIDE_ZERO, value);
}

WIDE_INLINE wide3 find_push(lanes these, state start, stretch step) {
    const plan *design = these.source->plan;
    const wide3 movement = design->motion_has_curves || design->orbits
                               ? movement_of(these, start, life_share(these, step.first_age))
                               : start.velocity;
    /* Heavy drag stops a particle well short of where its velocity points. */
    const wide half = design->has_drag
                          ? step.seconds / (2.0F + wide_abs(get(these, COLUMN_DRAG)) * step.seconds)
                          : 0.5F * step.seconds;
    return push_during(these,
                       wide3_clamp(wide3_add_scaled(start.position, movement, half), FARTHEST),
                       step.first_age, step.seconds);
}

WIDE_INLINE void put_contact(lanes these, const passage *trip, stretch step, wide age) {
    const wide bounced =
        wide_select(trip->collided, wide_splat(CONTACT_BOUNCED), wide_splat(CONTACT_NONE));
    put(these, COLUMN_CONTACT, wide_select(trip->killed, wide_splat(CONTACT_KILLED), bounced));
    if (mask_any(trip->killed)) {
        put(these, COLUMN_DEATH,
            wide_select(trip->killed, wide_min(step.first_age + trip->seconds, age),
                        death_age(these)));
    }
}

WIDE_INLINE void step_motion(lanes these, bool are_newborn, stretch step, wide age) {
    const plan *design = these.source->plan;
    const state start = are_newborn ? anchor_state(these) : end_state(these);
    const wide3 push = design->is_pushed ? find_push(these, start, step) : wide3_zero();
    const passage trip = travel(these, start, push, step, NULL);
    const wide3 velocity = trip.end.velocity;
    put_stored3(these, COLUMN_POSITION, start.position);
    put_stored3(these, COLUMN_VELOCITY, start.velocity);
    put_stored3(these, COLUMN_END_POSITION, trip.end.position);
    put_stored3(
        these, COLUMN_END_VELOCITY,
        (wide3){without_dust(velocity.x), without_dust(velocity.y), without_dust(velocity.z)});
    if (layout_stores(these.layout, COLUMN_PUSH)) put_stored3(these, COLUMN_PUSH, push);
    if (layout_stores(these.layout, COLUMN_CONTACT)) put_contact(these, &trip, step, age);
}

/* It turns on through the tick in which it dies, since a view works back from the tick's end. */
WIDE_INLINE void step_spin(lanes these, wide age) {
    const wide seconds = wide_min(age, wide_splat(1 / these.source->tick_rate));
    const wide spin = track_at(these, &these.source->model->spin, COLUMN_SPIN,
                               life_share(these, age - 0.5F * seconds));
    const wide turned = wide_clamp(get(these, COLUMN_TURNED) + spin * seconds, -1e9F, 1e9F);
    put(these, COLUMN_TURNED, turned - SPIN_WRAP * wide_round(turned * (1 / SPIN_WRAP)));
}

void WIDE_NAME(move)(const emitter *source, const block *particles, uint32_t first,
                     bool are_newborn, int64_t tick) {
    const moment when = {tick, 0};
    for (uint32_t lane = first; lane < particles->count; lane += WIDE_LANES) {
        const lanes these = lanes_at(source, particles, lane);
        const wide age = age_at(these, when);
        if (layout_is_stepped(these.layout))
            step_motion(these, are_newborn, step_until(these, when, age), age);
        if (source->plan->steps_spin) step_spin(these, age);
    }
}

void WIDE_NAME(anchor)(const emitter *source, const block *particles, int64_t tick) {
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const lanes these = lanes_at(source, particles, lane);
        const state now = state_in_closed_form(these, (moment){tick, 0}, age_at_tick(these, tick));
        put3(these, COLUMN_POSITION, wide3_clamp(now.position, FARTHEST));
        put3(these, COLUMN_VELOCITY, wide3_clamp(now.velocity, FARTHEST));
    }
}

void WIDE_NAME(lay_trail)(const emitter *source, const block *particles, int64_t tick,
                          const float_pose *to_scope) {
    const layout *shape = source->particles.layout;
    const uint32_t offset = layout_trail_offset(shape, floor_divide(tick, shape->trail_ticks));
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const lanes these = lanes_at(source, particles, lane);
        const wide3 point = wide3_place(
            to_scope, state_at(these, (moment){tick, 0}, age_at_tick(these, tick)).position);
        /* The first sample after a death is where it died; later ones would wipe out its trail. */
        const wide_mask is_done =
            has_reached(age_at_tick(these, tick - shape->trail_ticks), death_age(these));
        store_columns(these, offset, wide3_select(is_done, load_columns(these, offset), point));
    }
}
