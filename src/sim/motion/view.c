#include "sim/motion/view.h"

#include "sim/motion/spaces.h"

const mote_view view_from_the_front = {
    .right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, -1}, .orthographic = true};

/* A local emitter's particles are placed with it, and move with it. */
static void carry_view(EmitterView *view, const Host *host) {
    const Motion along = path_of_emitter(view->emitter, view->when);
    const Vector host_step = vector_subtract(host->after.offset, host->before.offset);
    Pose in_world = host_file_in_world(host, view->emitter);
    in_world.offset = pose_transform(&in_world, along.position);
    view->to_world = pose_narrow(&in_world);
    const Vector own = vector_scale(pose_rotate(&in_world, along.velocity), in_world.scale);
    vector_store(
        vector_add_scaled(own, host_step, host->world.scale * view->emitter->plan->tick_rate),
        view->carried_velocity);
    if (view->emitter->plan->look.facing != FACING_VELOCITY) return;
    const Vector on_path = pose_rotate(&in_world, path_course(view->emitter, view->when));
    vector_store(vector_unit(on_path, vector_unit(host->course, VECTOR_ZERO)),
                 view->carried_course);
}

void view_open(EmitterView *view, const Host *host, const Emitter *emitter, Moment when,
               const mote_view *camera) {
    view->emitter = emitter;
    view->when = when;
    view->camera = *camera;
    memset(view->carried_velocity, 0, sizeof view->carried_velocity);
    memset(view->carried_course, 0, sizeof view->carried_course);
    if (emitter->plan->is_local) {
        carry_view(view, host);
    } else if (emitter->plan->scope->is_in_place) {
        view->to_world = host->narrow_world;
    } else {
        const Pose in_world = host_scope_in_world(host, emitter);
        view->to_world = pose_narrow(&in_world);
    }
}
