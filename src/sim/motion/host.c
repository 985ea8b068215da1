#include "sim/motion/host.h"

#include "plan/storage.h"
#include "sim/kernels/kernels.h"
#include "sim/motion/spaces.h"
#include "sim/motion/trail_jumps.h"

void host_copy_inputs(Host *host, const Host *source) {
    host->placement = source->placement;
    host->steer_velocity = source->steer_velocity;
    host->steer_gravity = source->steer_gravity;
    host->density = source->density;
    host->scaling = source->scaling;
    host->is_emitting = source->is_emitting;
    host->has_started = source->has_started;
}

void host_start_afresh(Host *host, const mote_placement *placement) {
    host->placement = *placement;
    host->is_emitting = true;
    host->is_stopped = host->has_started = false;
    host->bursts.count = 0;
    host->bursts_fired = 0;
}

void host_set_world(Host *host, Vector offset, double scale) {
    host->world = POSE_IDENTITY;
    host->world.offset = offset;
    host->world.scale = scale;
    host->narrow_world = pose_narrow(&host->world);
}

void host_set_goal(Host *host) {
    const mote_placement *placement = &host->placement;
    /* The instance grows about where it now is, and no particle needs to be touched for that. */
    const Vector offset = vector_add_scaled(host->world.offset, host->goal.offset,
                                            host->world.scale - placement->scale);
    host_set_world(host, offset, placement->scale);
    host->goal.offset = vector_scale(vector_subtract(vector_of_public(placement->position), offset),
                                     1.0 / placement->scale);
    host->goal.turn = rotation_of_degrees(vector_of_public(placement->rotation));
    host->has_moved |= !pose_equal(&host->goal, &POSE_IDENTITY);
}

void host_teleport(Host *host, const Emitter *emitters, uint32_t count) {
    for (const Emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        if (emitter->plan->is_local) trail_jumps_carry(emitter, &host->after, &host->goal);
    }
    host->before = host->after = host->start = host->goal;
    host->teleports++;
}

void host_restart(Host *host, Emitter *emitters, uint32_t count) {
    host_set_world(host, vector_of_public(host->placement.position), host->placement.scale);
    host->goal = POSE_IDENTITY;
    host->goal.turn = rotation_of_degrees(vector_of_public(host->placement.rotation));
    host->before = host->after = host->start = host->goal;
    host->has_moved = !pose_equal(&host->goal, &POSE_IDENTITY);
    host->needs_latch = true;
    host->has_meddled = false;
    host->teleports = 0;
    host->emitted_until = -1;
    host->course = VECTOR_ZERO;
    for (Emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        emitter->is_carried = false;
        emitter->pauses = 0;
        emitter->file_before = emitter->file_after = POSE_IDENTITY;
        emitter->to_file = emitter->from_file_before = emitter->from_file_after =
            pose_narrow(&POSE_IDENTITY);
    }
}

void host_anchor(Emitter *emitter, Tick *tick) {
    Pool *pool = &emitter->pool;
    if (layout_is_stepped(pool->layout) || pool->stored == 0) return;
    ColumnLayout layout = *pool->layout;
    layout_add(&layout, COLUMN_POSITION, 3);
    if (!pool_change_layout(pool, &tick->allocator, &layout)) {
        tick->is_out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < pool->blocks.count; i++)
        tick->kernels->anchor(emitter, pool_block(pool, i), tick->number);
    emitter->is_anchored = true;
    emitter->anchor_tick = tick->number;
}

static void store_in_scope(const Pose *to_scope, mote_vector in_world, float *stored) {
    vector_store(vector_scale(pose_rotate(to_scope, vector_of_public(in_world)), to_scope->scale),
                 stored);
}

static void latch_steering(const Host *host, Emitter *emitter, Tick *tick) {
    const Pose in_world = host_scope_in_world(host, emitter), to_scope = pose_inverse(&in_world);
    float gravity[3];
    store_in_scope(&to_scope, host->steer_gravity, gravity);
    store_in_scope(&to_scope, host->steer_velocity, emitter->steer_velocity);
    if (!vector_equal(vector_of_floats(gravity), vector_of_floats(emitter->steer_gravity)))
        host_anchor(emitter, tick);
    memcpy(emitter->steer_gravity, gravity, sizeof gravity);
    emitter->is_steered = vector_length(vector_of_floats(gravity)) > 0 ||
                          vector_length(vector_of_floats(emitter->steer_velocity)) > 0;
}

static Density choose_density(const Host *host, const Emitter *emitter) {
    const Emitter *parent = emitter->parent;
    if (!parent) return density_choose(emitter->plan, host->density, 1, 0);
    return density_choose(emitter->plan, host->density, choose_density(host, parent).in_all,
                          parent->plan->forecast.life);
}

/* A rider goes where its parent does, so only the host's turn is left for it to take. */
static FloatPose narrow_file_pose(const Emitter *emitter, Pose pose) {
    if (emitter->plan->family.rides) pose.offset = VECTOR_ZERO;
    return pose_narrow(&pose);
}

static void latch_placement(const Host *host, Emitter *emitter, Tick *tick) {
    emitter->teleports = host->teleports;
    emitter->file_before = space_file_pose(emitter, &host->before);
    emitter->file_after = space_file_pose(emitter, &host->after);
    if (!host->has_moved || emitter->plan->is_local || plan_turns_with_parent(emitter->plan))
        return;
    const Pose back = pose_inverse(&emitter->file_after);
    emitter->to_file = pose_narrow(&back);
    emitter->from_file_before = narrow_file_pose(emitter, emitter->file_before);
    emitter->from_file_after = narrow_file_pose(emitter, emitter->file_after);
    if (emitter->is_carried) return;
    ColumnLayout layout = *emitter->pool.layout;
    storage_add_placement(&layout, emitter->plan);
    emitter->is_carried = pool_change_layout(&emitter->pool, &tick->allocator, &layout);
    tick->is_out_of_memory |= !emitter->is_carried;
}

/* The host still stands where it landed, so nothing but its jump moves the goals. */
static void latch_teleport(const Host *host, Emitter *emitters, uint32_t count, Tick *tick) {
    trail_jumps_lift(emitters, count, tick->number);
    for (uint32_t i = 0; i < count; i++) latch_placement(host, &emitters[i], tick);
    trail_jumps_put_back(emitters, count, tick->number);
}

void host_latch(Host *host, Emitter *emitters, uint32_t count, Tick *tick) {
    if (count > 0 && emitters->teleports != host->teleports)
        latch_teleport(host, emitters, count, tick);
    const double share =
        ((double)(tick->number + 1) - host->start_ticks) / (host->goal_ticks - host->start_ticks);
    host->before = host->after;
    host->after = pose_mix(&host->start, &host->goal, larger(smaller(share + 1e-9, 1), 0));
    if (!vector_equal(host->before.offset, host->after.offset))
        host->course = vector_subtract(host->after.offset, host->before.offset);
    host->needs_latch =
        !pose_equal(&host->before, &host->goal) || !pose_equal(&host->after, &host->goal);
    for (Emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        emitter->pool.ready = 0;
        emitter->pauses += !host->is_emitting;
        emitter->density = host->density < 1 ? choose_density(host, emitter) : (Density){0};
        if (!emitter->plan->family.rides) latch_steering(host, emitter, tick);
        latch_placement(host, emitter, tick);
    }
}

Pose host_scope_in_world(const Host *host, const Emitter *emitter) {
    const ScopePlan *scope = emitter->plan->scope;
    return scope->is_in_place ? host->world : pose_compose(&host->world, &scope->frame);
}

Pose host_file_in_world(const Host *host, const Emitter *emitter) {
    const Pose moved = pose_compose(&host->goal, &emitter->plan->scope->frame);
    return pose_compose(&host->world, &moved);
}
