#include "sim/motion/spaces.h"

static Vector path_slope(const Curve *path, double phase) {
    return (Vector){curve_slope(path, 0, phase), curve_slope(path, 1, phase),
                    curve_slope(path, 2, phase)};
}

Motion path_in_cycle(const Curve *path, const Cycle *cycle, double time) {
    if (!path) return MOTION_NONE;
    const double phase = cycle_phase(cycle, time);
    const bool is_running =
        time >= cycle->start && time <= cycle->start + cycle->duration && cycle->duration > 0;
    return (Motion){
        {curve_value(path, 0, phase), curve_value(path, 1, phase), curve_value(path, 2, phase)},
        vector_scale(path_slope(path, phase), is_running ? 1 / cycle->duration : 0)};
}

static bool follows_own_path(const Emitter *emitter) {
    return emitter->plan->timing.path && !plan_has_parent(emitter->plan);
}

/* Finds the cycle that a moment is in, and returns the moment's time on that clock. */
static double find_cycle(const Emitter *emitter, Moment when, Cycle *cycle) {
    const CycleRules rules = emitter_cycle_rules(emitter);
    const Tape *tape = &emitter->tape;
    *cycle = emitter->cycle;
    if (tape->mode == TAPE_PLAYING) { /* it is where it was when the births were recorded */
        when.tick -= tape_laps_before(tape, when.tick) * tape->loop_ticks;
        *cycle = cycle_first(&rules, 0);
    }
    const double time = emitter_time(emitter, when);
    cycle_seek(cycle, &rules, time + CLOCK_SLACK);
    return time;
}

Motion path_of_emitter(const Emitter *emitter, Moment when) {
    emitter = emitter_base(emitter);
    if (!follows_own_path(emitter)) return MOTION_NONE;
    Cycle cycle;
    const double time = find_cycle(emitter, when, &cycle);
    return path_in_cycle(emitter->plan->timing.path, &cycle, time);
}

Vector path_course(const Emitter *emitter, Moment when) {
    emitter = emitter_base(emitter);
    if (!follows_own_path(emitter)) return VECTOR_ZERO;
    const Curve *path = emitter->plan->timing.path;
    Cycle cycle;
    const double time = find_cycle(emitter, when, &cycle),
                 phase = curve_last_change(path, cycle_phase(&cycle, time));
    return phase < 0 ? VECTOR_ZERO : path_slope(path, phase);
}

Pose space_file_pose(const Emitter *emitter, const Pose *host_pose) {
    const Pose *frame = &emitter->plan->scope->frame;
    const Pose back = pose_inverse(frame), moved = pose_compose(host_pose, frame);
    Pose pose = pose_compose(&back, &moved);
    pose.scale = 1;
    return pose_equal(host_pose, &POSE_IDENTITY) ? POSE_IDENTITY : pose;
}

Pose space_particle_pose(const Emitter *emitter, Moment when) {
    if (!emitter->plan->is_local) return POSE_IDENTITY;
    Pose pose = pose_mix(&emitter->file_before, &emitter->file_after, 1.0 - when.lead);
    pose.offset = pose_transform(&pose, path_of_emitter(emitter, when).position);
    return pose;
}

Motion space_from_file(const Emitter *emitter, float lead, Motion motion) {
    const Pose pose = pose_mix(&emitter->file_before, &emitter->file_after, 1.0 - lead);
    const Vector swept = vector_subtract(pose_transform(&emitter->file_after, motion.position),
                                         pose_transform(&emitter->file_before, motion.position));
    return (Motion){
        pose_transform(&pose, motion.position),
        vector_add_scaled(pose_rotate(&pose, motion.velocity), swept, emitter->plan->tick_rate)};
}

Motion space_from_particles(const Emitter *emitter, Moment when, Motion motion) {
    if (!emitter->plan->is_local) return motion;
    const Motion along = path_of_emitter(emitter, when);
    return space_from_file(emitter, when.lead,
                           (Motion){vector_add(motion.position, along.position),
                                    vector_add(motion.velocity, along.velocity)});
}
