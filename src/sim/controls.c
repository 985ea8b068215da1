/* The host's live inputs: placement, parameters, steering, bursts. Each is latched at the next
 * tick, except before time has moved, when the instance simply starts again with it. */
#include "base/limits.h"
#include "sim/kernels/lanes.h"
#include "sim/motion/spaces.h"
#include "sim/time/seek.h"

#define SMALLEST_SCALE 1e-9

mote_placement mote_placement_defaults(void) {
    return (mote_placement){.scale = 1};
}

static bool is_in_range(mote_vector v) {
    return fabsf(v.x) <= LIMIT_NUMBER && fabsf(v.y) <= LIMIT_NUMBER && fabsf(v.z) <= LIMIT_NUMBER;
}

static bool is_same(mote_vector a, mote_vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_placement(const mote_placement *placement) {
    return placement && is_in_range(placement->position) && is_in_range(placement->rotation) &&
           placement->scale >= SMALLEST_SCALE && placement->scale <= LIMIT_NUMBER;
}

static mote_status note_change(mote_instance *self) {
    self->host.needs_latch = self->host.has_meddled = true;
    return self->host.has_started ? MOTE_OK : seek_replay(self, 0);
}

static void set_goal(Host *inputs, const mote_placement *placement) {
    /* The instance grows about where it now is, and no particle needs to be touched for that. */
    const Vector offset = vector_add_scaled(inputs->world.offset, inputs->goal.offset,
                                            inputs->world.scale - placement->scale);
    carrier_place_world(inputs, offset, placement->scale);
    inputs->goal.offset =
        vector_scale(vector_subtract(vector_of_public(placement->position), inputs->world.offset),
                     1.0 / placement->scale);
    inputs->goal.turn = rotation_of_degrees(vector_of_public(placement->rotation));
    inputs->has_moved |= !pose_equal(&inputs->goal, &POSE_IDENTITY);
}

/* Trails lie where they were laid, so those of local particles must jump with them. */
static void move_trails(const Emitter *source, const Pose *from, const Pose *to) {
    const Layout *shape = source->particles.layout;
    const Pose old = carrier_file_pose(source, from), back = pose_inverse(&old),
               fresh = carrier_file_pose(source, to);
    const Pose whole = pose_compose(&fresh, &back);
    const FloatPose jump = pose_narrow(&whole);
    for (size_t index = 0; index < source->particles.blocks.count; index++) {
        const Block *particles = pool_block(&source->particles, index);
        for (uint32_t point = 0; point < shape->trail_points; point++) {
            const uint32_t offset = layout_trail_offset(shape, point);
            for (uint32_t lane = 0; lane < particles->count; lane++) {
                const Lanes one = lanes_at(source, particles, lane);
                store_columns(one, offset, wide3_place(&jump, load_columns(one, offset)));
            }
        }
    }
}

static void arrive_at_once(mote_instance *self) {
    Host *inputs = &self->host;
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        if (self->emitters[i].model->local)
            move_trails(&self->emitters[i], &inputs->after, &inputs->goal);
    }
    inputs->before = inputs->after = inputs->start = inputs->goal;
    inputs->teleports++;
}

static mote_status place(mote_instance *self, const mote_placement *placement, bool at_once) {
    if (!self || !is_placement(placement)) return MOTE_ERROR_ARGUMENT;
    Host *inputs = &self->host;
    const bool only_shifts = is_same(placement->rotation, inputs->placement.rotation) &&
                             placement->scale == inputs->placement.scale;
    const bool stays = only_shifts && is_same(placement->position, inputs->placement.position);
    if (stays && (!at_once || pose_equal(&inputs->after, &inputs->goal))) return MOTE_OK;
    inputs->placement = *placement;
    if (!inputs->has_started && only_shifts) {
        carrier_place_world(inputs, vector_of_public(placement->position), inputs->world.scale);
        return MOTE_OK;
    }
    set_goal(inputs, placement);
    if (at_once) arrive_at_once(self);
    return note_change(self);
}

mote_status mote_move(mote_instance *instance, const mote_placement *placement) {
    return place(instance, placement, false);
}

mote_status mote_teleport(mote_instance *instance, const mote_placement *placement) {
    return place(instance, placement, true);
}

mote_status mote_steer(mote_instance *instance, mote_vector velocity, mote_vector gravity) {
    if (!instance || !is_in_range(velocity) || !is_in_range(gravity)) return MOTE_ERROR_ARGUMENT;
    if (is_same(velocity, instance->host.steer_velocity) &&
        is_same(gravity, instance->host.steer_gravity))
        return MOTE_OK;
    instance->host.steer_velocity = velocity;
    instance->host.steer_gravity = gravity;
    return note_change(instance);
}

mote_status mote_set_emitting(mote_instance *instance, bool emitting) {
    if (!instance) return MOTE_ERROR_ARGUMENT;
    if (emitting == instance->host.is_emitting) return MOTE_OK;
    instance->host.is_emitting = emitting;
    return note_change(instance);
}

mote_status mote_burst(mote_instance *instance, const char *emitter_name, uint32_t count) {
    if (!instance || !emitter_name) return MOTE_ERROR_ARGUMENT;
    Host *inputs = &instance->host;
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        if (strcmp(instance->emitters[i].model->name, emitter_name) != 0) continue;
        HostBurst *burst = array_push(&inputs->bursts, &instance->allocator, sizeof *burst);
        if (!burst) return MOTE_ERROR_MEMORY;
        *burst = (HostBurst){i, count, inputs->bursts_fired++, inputs->goal};
        inputs->has_meddled = inputs->has_started = true;
        return MOTE_OK;
    }
    return MOTE_ERROR_ARGUMENT;
}

mote_status mote_set_visible(mote_instance *instance, size_t index, bool visible) {
    if (!instance || index >= instance->emitter_count) return MOTE_ERROR_ARGUMENT;
    instance->emitters[index].is_hidden = !visible;
    return MOTE_OK;
}
