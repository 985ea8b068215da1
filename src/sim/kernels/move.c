/* Life: what changes in a particle from one tick to the next. The work is done in short passes over
 * a chunk of particles, since one long chain of dependent operations leaves a processor idle. */
#include "sim/kernels/course.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/pull.h"
#include "sim/kernels/stepping.h"

/* A trail's count of repeats wraps here, to keep its precision. A `tile` of two decimal places or
 * fewer shows no jump. */
#define LAID_WRAP 1000.0F

enum { CHUNK_VECTORS = FORCE_MOST_VECTORS, CHUNK_PARTICLES = CHUNK_VECTORS * WIDE_LANES };

/* The particles that go through the passes together, and what is known so far of their steps. */
typedef struct MoveChunk {
    Lanes first;
    size_t particles, vectors;
    Moment when;
    Step steps[CHUNK_VECTORS];
    Wide3 midpoints[CHUNK_VECTORS];
} MoveChunk;

/* Forces are sampled here. That makes the step a leapfrog, which keeps an orbit round an attractor
 * from gaining energy. */
WIDE_INLINE Wide3 find_midpoint(Lanes lanes, WideMotion start, Step step) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const Wide3 velocity =
        plan->motion.is_plain
            ? start.velocity
            : motion_total_velocity(lanes, start, lanes_life_share(lanes, step.first_age));
    /* Heavy drag stops a particle well short of where its velocity points. */
    const Wide half =
        plan->uses[ATTRIBUTE_DRAG]
            ? step.seconds / (2.0F + wide_abs(lanes_load(lanes, COLUMN_DRAG)) * step.seconds)
            : 0.5F * step.seconds;
    return wide3_clamp(wide3_add_scaled(start.position, velocity, half), FARTHEST);
}

WIDE_CALLED void find_steps(MoveChunk *restrict chunk) {
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        chunk->steps[i] = step_until(lanes, chunk->when, lanes_age(lanes, chunk->when));
    }
}

WIDE_CALLED void put_births_outside(const MoveChunk *restrict chunk) {
    if (emitter_meets_level(chunk->first.emitter)) {
        for (size_t i = 0; i < chunk->particles; i++)
            level_solver(chunk->first)->admit(level_particle(chunk->first, i));
    } else {
        for (size_t i = 0; i < chunk->vectors; i++)
            stepping_put_outside(lanes_after(chunk->first, i));
    }
}

/* Anchors each step where the last one ended, with no push or contact yet. */
WIDE_CALLED void begin_steps(MoveChunk *restrict chunk, bool are_newborn) {
    const bool is_pushed = chunk->first.emitter->plan->motion.is_pushed;
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        const WideMotion start =
            motion_load(lanes, are_newborn ? COLUMN_POSITION : COLUMN_END_POSITION);
        lanes_store_varying3(lanes, COLUMN_POSITION, start.position);
        lanes_store_varying3(lanes, COLUMN_VELOCITY, start.velocity);
        if (is_pushed) chunk->midpoints[i] = find_midpoint(lanes, start, chunk->steps[i]);
        if (layout_stores(lanes.layout, COLUMN_PUSH))
            lanes_store_varying3(lanes, COLUMN_PUSH, wide3_zero());
        lanes_store(lanes, COLUMN_CONTACT, wide_splat(CONTACT_NONE));
    }
}

WIDE_CALLED void begin_braking(const MoveChunk *restrict chunk, bool are_newborn) {
    for (size_t i = 0; i < chunk->vectors; i++)
        turning_begin_braking(lanes_after(chunk->first, i), are_newborn);
}

WIDE_INLINE void add_push(Lanes lanes, Wide3 push) {
    lanes_store_varying3(lanes, COLUMN_PUSH,
                         wide3_add(lanes_load_varying3(lanes, COLUMN_PUSH), push));
}

WIDE_INLINE WideMask is_near_pull(const MoveChunk *chunk, size_t vector, Wide3 offset, Wide reach) {
    const Wide3 start = lanes_load_varying3(lanes_after(chunk->first, vector), COLUMN_POSITION);
    return pull_is_near(offset, wide3_subtract(chunk->midpoints[vector], start), reach);
}

/* The mean of forces_over_life in a step. */
WIDE_INLINE Wide mean_force_scale(const MoveChunk *chunk, size_t vector) {
    const Lanes lanes = lanes_after(chunk->first, vector);
    const Curve *curve = lanes.emitter->plan->motion.forces_over_life;
    const Step step = chunk->steps[vector];
    return curve ? curve_mean(curve, lanes_life_span(lanes, step.first_age, step.seconds))
                 : WIDE_ONE;
}

/* The offsets and the pushes are those of ForceKind.push. */
WIDE_CALLED void correct_pulls(const MoveChunk *restrict chunk, const Wide3 *restrict offsets,
                               float own_strength, Wide3 *restrict pushes) {
    const Emitter *emitter = chunk->first.emitter;
    const float reach = pull_reach(emitter);
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Wide strength = own_strength * mean_force_scale(chunk, i);
        const WideMask is_near =
            wide_less(WIDE_ZERO, strength) & is_near_pull(chunk, i, offsets[i], strength * reach);
        if (USUALLY(!mask_any(is_near))) continue;
        Flyby flyby = pull_flyby(lanes_after(chunk->first, i), chunk->steps[i], offsets[i]);
        flyby.travel = wide3_rotate(&emitter->to_file, flyby.travel);
        if (emitter->plan->is_2d) flyby.travel.z = WIDE_ZERO;
        pushes[i] = wide3_select(is_near, pull_near_point(&flyby, strength), pushes[i]);
    }
}

WIDE_CALLED void add_force(const MoveChunk *restrict chunk, const Force *force) {
    const Emitter *emitter = chunk->first.emitter;
    const ForcePlan *plan = force->plan;
    Wide3 offsets[CHUNK_VECTORS], pushes[CHUNK_VECTORS];
    for (size_t i = 0; i < chunk->vectors; i++) {
        offsets[i] = wide3_subtract(wide3_transform(&emitter->to_file, chunk->midpoints[i]),
                                    wide3_splat(plan->position));
        if (emitter->plan->is_2d) offsets[i].z = WIDE_ZERO;
    }
    const ForceKind *kind = WIDE_NAME(force_kinds)[plan->keys.type];
    kind->push(force, offsets, chunk->vectors, pushes);
    if (kind->is_pull && (plan->strength > 0 || emitter->plan->motion.forces_over_life))
        correct_pulls(chunk, offsets, plan->strength, pushes);
    for (size_t i = 0; i < chunk->vectors; i++) {
        Wide strength = wide_splat(plan->strength);
        if (plan->inverse_radius != 0)
            strength *= wide_max(1.0F - wide3_length(offsets[i]) * plan->inverse_radius, WIDE_ZERO);
        add_push(lanes_after(chunk->first, i),
                 wide3_rotate_back(&emitter->to_file, wide3_scale(pushes[i], strength)));
    }
}

/* They come first in the push, so that it is then just what forces_over_life multiplies. */
WIDE_INLINE void add_forces(const MoveChunk *chunk) {
    const Emitter *emitter = chunk->first.emitter;
    const MotionPlan *motion = &emitter->plan->motion;
    for (uint32_t i = 0; i < motion->forces.count; i++)
        add_force(chunk, &emitter->forces[motion->forces.items[i]]);
    for (size_t i = 0; i < chunk->vectors && motion->forces_over_life; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        lanes_store3(lanes, COLUMN_FORCE, lanes_load_varying3(lanes, COLUMN_PUSH));
    }
}

/* The direction in which radial_accel acts, at an offset from the centre. `reach` is pull_reach. */
WIDE_INLINE Wide3 find_outward(const MoveChunk *chunk, size_t vector, Wide3 offset, float reach) {
    const Lanes lanes = lanes_after(chunk->first, vector);
    const Wide3 outward = wide3_unit(offset, wide3_zero());
    if (lanes.emitter->plan->attributes.radial_accel.least >= 0) return outward;
    const Wide strength = -lanes_load(lanes, COLUMN_RADIAL_ACCEL);
    const WideMask is_near =
        wide_less(WIDE_ZERO, strength) & is_near_pull(chunk, vector, offset, strength * reach);
    if (USUALLY(!mask_any(is_near))) return outward;
    Flyby flyby = pull_flyby(lanes, chunk->steps[vector], offset);
    flyby.travel = thrust_flatten(lanes, flyby.travel);
    return wide3_select(is_near, wide3_scale(pull_near_point(&flyby, strength), -WIDE_ONE),
                        outward);
}

WIDE_CALLED void add_thrust(const MoveChunk *restrict chunk) {
    const EmitterPlan *plan = chunk->first.emitter->plan;
    const bool is_central =
        plan->uses[ATTRIBUTE_RADIAL_ACCEL] || plan->uses[ATTRIBUTE_TANGENTIAL_ACCEL];
    const float reach = pull_reach(chunk->first.emitter);
    for (size_t i = 0; i < chunk->vectors && is_central; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        const Wide3 offset = thrust_flatten(
            lanes, wide3_subtract(chunk->midpoints[i], lanes_load3(lanes, COLUMN_CENTRE)));
        add_push(lanes, thrust_about_centre(lanes, offset, find_outward(chunk, i, offset, reach)));
    }
    const bool is_steady = plan->motion.thrusts && !plan->motion.eases_thrust;
    for (size_t i = 0; i < chunk->vectors && is_steady; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        add_push(lanes, thrust_during(lanes, chunk->steps[i].first_age, chunk->steps[i].seconds));
    }
}

WIDE_CALLED void finish_step(const MoveChunk *chunk, size_t vector) {
    const Lanes lanes = lanes_after(chunk->first, vector);
    const Step step = chunk->steps[vector];
    const bool brakes = lanes.emitter->plan->motion.brakes_turning;
    ContactLog log;
    if (RARELY(brakes)) log = contacts_begin_log(NULL);
    const StepResult result =
        motion_step(lanes, motion_load(lanes, COLUMN_POSITION), lanes_load3(lanes, COLUMN_PUSH),
                    step, brakes ? &log : NULL);
    stepping_store(lanes, chunk->when, step, &result, &log);
}

WIDE_CALLED void finish_steps_in_medium(const MoveChunk *restrict chunk) {
    uint16_t obstructed[CHUNK_VECTORS];
    const size_t count = medium_step(chunk->first, chunk->vectors, chunk->steps,
                                     stepping_end_columns(chunk->first), obstructed);
    for (size_t i = 0; i < count; i++) finish_step(chunk, obstructed[i]);
}

WIDE_CALLED void follow_courses(const MoveChunk *restrict chunk, bool are_newborn) {
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        if (are_newborn) course_begin(lanes);
        course_follow(lanes, chunk->steps[i]);
    }
}

WIDE_INLINE void step_motion(MoveChunk *chunk, bool are_newborn) {
    const Emitter *emitter = chunk->first.emitter;
    find_steps(chunk);
    if (are_newborn && emitter_has_colliders(emitter)) put_births_outside(chunk);
    begin_steps(chunk, are_newborn);
    if (emitter->plan->motion.brakes_turning) begin_braking(chunk, are_newborn);
    add_forces(chunk);
    add_thrust(chunk);
    if (RARELY(emitter_meets_level(emitter))) {
        for (size_t i = 0; i < chunk->particles; i++)
            level_solver(chunk->first)
                ->finish_step(level_particle(chunk->first, i), chunk->when.tick, are_newborn);
    } else if (medium_is_shared(emitter)) {
        finish_steps_in_medium(chunk);
    } else {
        for (size_t i = 0; i < chunk->vectors; i++) finish_step(chunk, i);
    }
    if (layout_stores(chunk->first.layout, COLUMN_COURSE)) follow_courses(chunk, are_newborn);
}

WIDE_CALLED void step_turning(const MoveChunk *restrict chunk) {
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = lanes_after(chunk->first, i);
        const Wide age = lanes_age(lanes, chunk->when);
        turning_step(lanes, ATTRIBUTE_SPIN, age);
        turning_step(lanes, ATTRIBUTE_TUMBLE, age);
    }
}

void WIDE_NAME(kernel_move)(const Emitter *emitter, const Block *block, uint32_t first,
                            bool are_newborn, int64_t tick) {
    MoveChunk chunk;
    chunk.when = (Moment){tick, 0};
    for (uint32_t lane = first; lane < block->count; lane += CHUNK_PARTICLES) {
        const uint32_t left = block->count - lane;
        chunk.first = lanes_at(emitter, block, lane);
        chunk.particles = left < CHUNK_PARTICLES ? left : CHUNK_PARTICLES;
        chunk.vectors = lanes_vector_count((uint32_t)chunk.particles);
        if (layout_is_stepped(chunk.first.layout)) step_motion(&chunk, are_newborn);
        if (plan_steps_turning(emitter->plan)) step_turning(&chunk);
    }
}

WIDE_CALLED WideMotion motion_at_tick(Lanes lanes, int64_t tick) {
    return motion_at(lanes, (Moment){tick, 0}, lanes_age_at_tick(lanes, tick));
}

void WIDE_NAME(kernel_anchor)(const Emitter *emitter, const Block *block, int64_t tick) {
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(emitter, block, lane);
        const WideMotion now = motion_clamp(motion_at_tick(lanes, tick));
        lanes_store_varying3(lanes, COLUMN_POSITION, now.position);
        lanes_store_varying3(lanes, COLUMN_VELOCITY, course_anchor(lanes, now.velocity));
    }
}

WIDE_INLINE Wide3 place_at_tick(Lanes lanes, int64_t tick) {
    const Wide3 flight = motion_at_tick(lanes, tick).position;
    if (USUALLY(!lanes.emitter->plan->motion.is_displaced)) return flight;
    return place_displaced(lanes, flight, (Moment){tick, 0},
                           lanes_life_share(lanes, lanes_age_at_tick(lanes, tick)));
}

/* Counts the way to a trail's new point, which is about to go in at `offset`. */
WIDE_CALLED void measure_trail(Lanes lanes, uint32_t offset, Wide3 point, WideMask is_done) {
    const Wide3 last = lanes_load_trail(lanes, layout_earlier_trail_offset(lanes.layout, offset));
    const Wide step = lanes_trail_repeats(lanes, wide3_length(wide3_subtract(point, last)));
    const Wide laid = lanes_load(lanes, COLUMN_LAID) + wide_select(is_done, WIDE_ZERO, step);
    lanes_store(lanes, COLUMN_LAID, laid - LAID_WRAP * wide_floor(laid / LAID_WRAP));
}

void WIDE_NAME(kernel_lay_trail)(const Emitter *emitter, const Block *block, int64_t tick,
                                 const FloatPose *to_scope) {
    const ColumnLayout *layout = emitter->pool.layout;
    const uint32_t offset = layout_trail_offset(layout, floor_divide(tick, layout->trail_ticks));
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(emitter, block, lane);
        const Wide3 point = wide3_transform(to_scope, place_at_tick(lanes, tick));
        /* The first point after a death is where it died; later ones would wipe out its trail. */
        const WideMask is_done = lanes_are_dead(lanes, tick - layout->trail_ticks);
        if (layout_stores(layout, COLUMN_LAID)) measure_trail(lanes, offset, point, is_done);
        lanes_store_trail(lanes, offset,
                          wide3_select(is_done, lanes_load_trail(lanes, offset), point));
    }
}
