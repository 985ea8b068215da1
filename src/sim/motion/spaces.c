#include "sim/motion/spaces.h"

#include "sim/time/loop.h"

Motion path_motion(const ModelEmitter *source, const Cycle *now, double time) {
    const Curve *path = source->path;
    if (!path) return (Motion){{0, 0, 0}, {0, 0, 0}};
    const double phase = cycle_phase(now, time);
    const double pace =
        time >= now->start && time <= now->start + now->duration && now->duration > 0
            ? 1 / now->duration
            : 0;
    const Vector slope = {curve_slope(path, 0, phase), curve_slope(path, 1, phase),
                          curve_slope(path, 2, phase)};
    return (Motion){
        {curve_value(path, 0, phase), curve_value(path, 1, phase), curve_value(path, 2, phase)},
        vector_scale(slope, pace)};
}

Motion carrier_on_path(const mote_instance *self, const Emitter *source, Moment when) {
    if (!source->model->path || source->model->parent != MODEL_NONE)
        return (Motion){{0, 0, 0}, {0, 0, 0}};
    const Timing rules = timing_of(source);
    Cycle now = source->clock;
    if (instance_plays_tape(self)) {
        when.tick = tape_original_tick(self, source, when.tick);
        now = cycle_first(&rules, 0);
    }
    const double time = clock_time(source, when);
    cycle_seek(&now, &rules, time + CLOCK_SLACK);
    return path_motion(source->model, &now, time);
}

Pose carrier_file_pose(const Emitter *source, const Pose *host_pose) {
    const Pose *frame = &source->plan->scope->frame;
    const Pose back = pose_inverse(frame), moved = pose_compose(host_pose, frame);
    Pose result = pose_compose(&back, &moved);
    result.scale = 1;
    return pose_equal(host_pose, &POSE_IDENTITY) ? POSE_IDENTITY : result;
}

void carrier_anchor(mote_instance *self, Emitter *source) {
    Pool *particles = &source->particles;
    if (layout_is_stepped(particles->layout) || particles->stored == 0) return;
    Layout shape = *particles->layout;
    layout_add(&shape, COLUMN_POSITION, 3);
    if (!pool_change_layout(particles, &self->allocator, &shape)) {
        self->is_out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < particles->blocks.count; i++)
        self->kernels->anchor(source, pool_block(particles, i), self->tick);
    source->is_anchored = true;
    source->anchor_tick = self->tick;
}

static void latch_steering(mote_instance *self, Emitter *source) {
    const Pose in_world = carrier_scope_in_world(self, source), back = pose_inverse(&in_world);
    float gravity[3];
    vector_store(
        vector_scale(pose_rotate(&back, vector_of_public(self->host.steer_gravity)), back.scale),
        gravity);
    vector_store(
        vector_scale(pose_rotate(&back, vector_of_public(self->host.steer_velocity)), back.scale),
        source->steer_velocity);
    if (!vector_equal(vector_of_floats(gravity), vector_of_floats(source->steer_gravity)))
        carrier_anchor(self, source);
    memcpy(source->steer_gravity, gravity, sizeof gravity);
    source->is_steered = vector_length(vector_of_floats(gravity)) +
                             vector_length(vector_of_floats(source->steer_velocity)) >
                         0;
}

static FloatPose turn_of(Pose whole) {
    whole.offset = (Vector){0, 0, 0};
    return pose_narrow(&whole);
}

static void latch_placement(mote_instance *self, Emitter *source) {
    source->file_before = carrier_file_pose(source, &self->host.before);
    source->file_after = carrier_file_pose(source, &self->host.after);
    if (!self->host.has_moved || source->model->local) return;
    const Pose back = pose_inverse(&source->file_after);
    source->to_file = pose_narrow(&back);
    source->turn_before = turn_of(source->file_before);
    source->turn_after = turn_of(source->file_after);
    if (source->is_carried) return;
    Layout shape = *source->particles.layout;
    layout_add_placed(&shape, source->plan);
    source->is_carried = pool_change_layout(&source->particles, &self->allocator, &shape);
    self->is_out_of_memory |= !source->is_carried;
}

void carrier_place_world(Host *inputs, Vector offset, double scale) {
    inputs->world = POSE_IDENTITY;
    inputs->world.offset = offset;
    inputs->world.scale = scale;
    inputs->narrow_world = pose_narrow(&inputs->world);
}

void carrier_restart(mote_instance *self) {
    Host *inputs = &self->host;
    carrier_place_world(inputs, vector_of_public(inputs->placement.position),
                        inputs->placement.scale);
    inputs->goal = POSE_IDENTITY;
    inputs->goal.turn = rotation_of_degrees(vector_of_public(inputs->placement.rotation));
    inputs->before = inputs->after = inputs->start = inputs->goal;
    inputs->has_moved = !pose_equal(&inputs->goal, &POSE_IDENTITY);
    inputs->needs_latch = true;
    inputs->has_meddled = false;
    inputs->teleports = 0;
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        Emitter *source = &self->emitters[i];
        source->is_carried = false;
        source->file_before = source->file_after = POSE_IDENTITY;
        source->to_file = source->turn_before = source->turn_after = pose_narrow(&POSE_IDENTITY);
    }
}

void carrier_latch(mote_instance *self) {
    Host *inputs = &self->host;
    if (!inputs->needs_latch) return;
    const double share = ((double)(self->tick + 1) - inputs->start_ticks) /
                         (inputs->goal_ticks - inputs->start_ticks);
    inputs->before = inputs->after;
    inputs->after = pose_mix(&inputs->start, &inputs->goal, larger(smaller(share + 1e-9, 1), 0));
    inputs->needs_latch =
        !pose_equal(&inputs->before, &inputs->goal) || !pose_equal(&inputs->after, &inputs->goal);
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        self->emitters[i].particles.ready = 0;
        latch_steering(self, &self->emitters[i]);
        latch_placement(self, &self->emitters[i]);
    }
}

Motion carrier_from_file(const Emitter *source, float lead, Motion in_file) {
    const Pose then = pose_mix(&source->file_before, &source->file_after, 1.0 - lead);
    const Vector swept = vector_subtract(pose_place(&source->file_after, in_file.place),
                                         pose_place(&source->file_before, in_file.place));
    return (Motion){
        pose_place(&then, in_file.place),
        vector_add_scaled(pose_rotate(&then, in_file.velocity), swept, source->plan->tick_rate)};
}

Pose carrier_to_scope(const mote_instance *self, const Emitter *source, float lead) {
    if (!source->model->local) return POSE_IDENTITY;
    Pose result = pose_mix(&source->file_before, &source->file_after, 1.0 - lead);
    result.offset =
        pose_place(&result, carrier_on_path(self, source, (Moment){self->tick, lead}).place);
    return result;
}

Motion carrier_from_particles(const mote_instance *self, const Emitter *source, float lead,
                              Motion own) {
    if (!source->model->local) return own;
    const Motion along = carrier_on_path(self, source, (Moment){self->tick, lead});
    return carrier_from_file(
        source, lead,
        (Motion){vector_add(own.place, along.place), vector_add(own.velocity, along.velocity)});
}

Pose carrier_scope_in_world(const mote_instance *self, const Emitter *source) {
    const ScopePlan *scope = source->plan->scope;
    return scope->is_in_place ? self->host.world : pose_compose(&self->host.world, &scope->frame);
}

Pose carrier_file_in_world(const mote_instance *self, const Emitter *source) {
    const Pose moved = pose_compose(&self->host.goal, &source->plan->scope->frame);
    return pose_compose(&self->host.world, &moved);
}

const mote_view view_from_the_front = {
    .right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, -1}, .orthographic = true};

/* A local emitter's particles are placed with it, and move with it. */
static void carry_sight(const mote_instance *self, Sight *seen) {
    const Motion along = carrier_on_path(self, seen->source, self->shown);
    const Vector host_step = vector_subtract(self->host.after.offset, self->host.before.offset);
    Pose in_world = carrier_file_in_world(self, seen->source);
    in_world.offset = pose_place(&in_world, along.place);
    seen->to_world = pose_narrow(&in_world);
    const Vector own = vector_scale(pose_rotate(&in_world, along.velocity), in_world.scale);
    vector_store(
        vector_add_scaled(own, host_step, self->host.world.scale * self->design->tick_rate),
        seen->carried_velocity);
}

void carrier_sight(const mote_instance *self, const Emitter *source, const mote_view *view,
                   Sight *seen) {
    seen->source = source;
    seen->when = self->shown;
    seen->view = *view;
    memset(seen->carried_velocity, 0, sizeof seen->carried_velocity);
    if (source->model->local) {
        carry_sight(self, seen);
    } else if (source->plan->scope->is_in_place) {
        seen->to_world = self->host.narrow_world;
    } else {
        const Pose in_world = carrier_scope_in_world(self, source);
        seen->to_world = pose_narrow(&in_world);
    }
}

bool carrier_has_arrived(const mote_instance *self, const Emitter *source) {
    if (self->is_seeking) return false;
    return self->tape ||
           self->time + self->design->prewarm + CLOCK_SLACK >= source->plan->scope->shown_from;
}
