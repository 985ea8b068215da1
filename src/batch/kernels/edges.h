/* Which way a sprite's two edges lie in the world: its facing, its turns and its stretch. */
#ifndef MOTE_BATCH_KERNELS_EDGES_H
#define MOTE_BATCH_KERNELS_EDGES_H

#include "sim/kernels/course.h"
#include "sim/kernels/look.h"
#include "sim/motion/view.h"

typedef struct Edges {
    Wide3 right, up;
} Edges;

WIDE_INLINE Wide3 view_towards_eye(const EmitterView *view, Wide3 position) {
    const mote_view *camera = &view->camera;
    const Wide3 backward = wide3_make(-camera->forward.x, -camera->forward.y, -camera->forward.z);
    return camera->orthographic
               ? backward
               : wide3_unit(wide3_subtract(wide3_of_public(camera->position), position), backward);
}

/* The right edge of a sprite whose top points along a direction in particle space, or `otherwise`
 * where the eye sees nothing of that direction. */
WIDE_INLINE Wide3 edges_right_of(const EmitterView *view, Wide3 way, Wide3 eye, Wide3 otherwise) {
    return wide3_unit(wide3_cross(wide3_rotate(&view->to_world, way), eye), otherwise);
}

WIDE_CALLED Wide3 edges_right_at_rest(const EmitterView *view, Lanes lanes, Wide3 eye) {
    const RestingWays ways = course_resting_ways(lanes, view->when);
    const Wide3 screen = wide3_of_public(view->camera.right);
    const Wide3 carried = wide3_unit(wide3_cross(wide3_splat(view->carried_course), eye), screen);
    return edges_right_of(view, ways.first, eye, edges_right_of(view, ways.second, eye, carried));
}

WIDE_INLINE Edges edges_along(const EmitterView *view, Lanes lanes, Wide3 position, Wide3 heading) {
    const Wide3 eye = view_towards_eye(view, position);
    Wide3 right = wide3_unit(wide3_cross(heading, eye), wide3_zero());
    const WideMask is_lost = wide_at_most(wide3_extent(right), WIDE_ZERO);
    if (mask_any(is_lost))
        right = wide3_select(is_lost, edges_right_at_rest(view, lanes, eye), right);
    return (Edges){right, wide3_cross(eye, right)};
}

WIDE_INLINE Edges edges_rotated(Edges unit, WideTurn turn) {
    return (Edges){wide3_add_scaled(wide3_scale(unit.right, turn.cosine), unit.up, turn.sine),
                   wide3_add_scaled(wide3_scale(unit.up, turn.cosine), unit.right, -turn.sine)};
}

/* What faces the camera goes on doing so. It rolls as its inherited y axis does, seen along z, so
 * that spinning about that axis leaves it steady. If that axis lies along z, the x axis decides. */
WIDE_CALLED Edges edges_rolled_with_parent(Edges screen, Lanes lanes) {
    const WideFrame axes = look_axes_at_birth(lanes);
    const Wide3 by_y = {axes.second.y, -axes.second.x, WIDE_ZERO},
                by_x = {axes.first.x, axes.first.y, WIDE_ZERO};
    const WideMask y_shows = wide_less(wide_splat(1e-3F), wide3_extent(by_y));
    const Wide3 roll = wide3_unit(wide3_select(y_shows, by_y, by_x), wide3_make(1, 0, 0));
    return edges_rotated(screen, (WideTurn){roll.x, roll.y});
}

WIDE_INLINE Edges edges_on_screen(const EmitterView *view, Lanes lanes) {
    const Edges screen = {wide3_of_public(view->camera.right), wide3_of_public(view->camera.up)};
    return RARELY(lanes.emitter->plan->family.inherit_rotation)
               ? edges_rolled_with_parent(screen, lanes)
               : screen;
}

/* A sprite that inherits a turn lies as a mesh's x and -z do. */
WIDE_INLINE Edges edges_across_normal(const EmitterView *view, Lanes lanes) {
    WideFrame frame;
    if (RARELY(lanes.emitter->plan->family.inherit_rotation)) {
        frame = look_axes_at_birth(lanes);
        frame.second = wide3_scale(frame.axis, -WIDE_ONE);
    } else {
        frame = wide_frame_about(lanes_load3(lanes, COLUMN_NORMAL));
    }
    return (Edges){wide3_rotate(&view->to_world, frame.first),
                   wide3_rotate(&view->to_world, frame.second)};
}

WIDE_INLINE Edges edges_upright(const EmitterView *view, Lanes lanes, Wide3 position) {
    const Wide3 up = RARELY(lanes.emitter->plan->family.inherit_rotation)
                         ? view_direction(view, lanes, lanes_load3(lanes, COLUMN_NORMAL))
                         : wide3_rotate(&view->to_world, wide3_make(0, 1, 0));
    return (Edges){wide3_unit(wide3_cross(up, view_towards_eye(view, position)),
                              wide3_of_public(view->camera.right)),
                   up};
}

/* The velocity in the world, or zero where no key reads it. */
WIDE_INLINE Wide3 edges_velocity(const EmitterView *view, Lanes lanes, WideMotion now, Wide share) {
    const EmitterPlan *plan = lanes.emitter->plan;
    return plan->uses[ATTRIBUTE_STRETCH] || plan->look.facing == FACING_VELOCITY
               ? view_velocity(view, lanes, now, share)
               : wide3_zero();
}

/* What `facing = launch` or `velocity` points along, in the world. */
WIDE_INLINE Wide3 edges_heading(const EmitterView *view, Lanes lanes, Wide3 velocity, Wide share) {
    return lanes.emitter->plan->look.facing == FACING_LAUNCH
               ? view_direction(view, lanes, thrust_heading(lanes, share))
               : wide3_select(course_is_kept(lanes), wide3_splat(view->carried_velocity), velocity);
}

/* The unit edges, before any turn. */
WIDE_INLINE Edges edges_facing(const EmitterView *view, Lanes lanes, Wide3 position, Wide3 velocity,
                               Wide share) {
    switch (lanes.emitter->plan->look.facing) {
    case FACING_CAMERA: return edges_on_screen(view, lanes);
    case FACING_UPRIGHT: return edges_upright(view, lanes, position);
    case FACING_NORMAL: return edges_across_normal(view, lanes);
    case FACING_LAUNCH:
    case FACING_VELOCITY: break;
    }
    return edges_along(view, lanes, position, edges_heading(view, lanes, velocity, share));
}

/* In the world. */
WIDE_INLINE Wide3 edges_tumble_axis(const EmitterView *view, Lanes lanes) {
    return view_direction(view, lanes, lanes_load3(lanes, COLUMN_TUMBLE_AXIS));
}

/* A direction in the world, after `lean`. */
WIDE_CALLED Wide3 edges_leant(const EmitterView *view, Lanes lanes, Wide3 way, Wide share) {
    return wide3_turn(way, view_direction(view, lanes, lanes_load3(lanes, COLUMN_HINGE)),
                      wide_turn_by(look_lean(lanes, share)));
}

/* Applies rotation and spin, then mirror, then lean, then tumble. */
WIDE_INLINE Edges edges_turned(const EmitterView *view, Lanes lanes, Edges unit, Wide age,
                               Wide share) {
    const EmitterPlan *plan = lanes.emitter->plan;
    if (plan->uses[ATTRIBUTE_ROTATION] || plan->uses[ATTRIBUTE_SPIN])
        unit = edges_rotated(unit, wide_turn_by(look_rotation(lanes, view->when, age, share)));
    if (plan->look.mirror > 0) {
        const WideBits key = lanes_random_key(lanes);
        const WideMask flips = wide_less(wide_random_share(key, slot_index(SLOT_MIRROR)),
                                         wide_splat(plan->look.mirror));
        unit.right = wide3_select(flips, wide3_scale(unit.right, -WIDE_ONE), unit.right);
    }
    if (RARELY(plan->uses[ATTRIBUTE_LEAN])) {
        unit = (Edges){edges_leant(view, lanes, unit.right, share),
                       edges_leant(view, lanes, unit.up, share)};
    }
    if (plan->uses[ATTRIBUTE_TUMBLE]) {
        const WideTurn turn = wide_turn_by(look_tumble(lanes, view->when, age));
        const Wide3 axis = edges_tumble_axis(view, lanes);
        unit = (Edges){wide3_turn(unit.right, axis, turn), wide3_turn(unit.up, axis, turn)};
    }
    return unit;
}

/* The full edges of a sprite whose size and height are in the file's units. Stretch lengthens it
 * along as much of the velocity as lies in its plane, so one that flies at the eye stays round. */
WIDE_INLINE Edges edges_sized(const EmitterView *view, Lanes lanes, Edges unit, Wide3 velocity,
                              Wide size, Wide height) {
    Edges full = {wide3_scale(unit.right, size * view->to_world.scale),
                  wide3_scale(unit.up, height * view->to_world.scale)};
    if (lanes.emitter->plan->uses[ATTRIBUTE_STRETCH]) {
        const Wide across = wide3_dot(velocity, unit.right), along = wide3_dot(velocity, unit.up);
        const Wide3 way = wide3_unit(
            wide3_add_scaled(wide3_scale(unit.right, across), unit.up, along), wide3_zero());
        full.right = wide3_add_scaled(full.right, way, across * lanes_load(lanes, COLUMN_STRETCH));
        full.up = wide3_add_scaled(full.up, way, along * lanes_load(lanes, COLUMN_STRETCH));
    }
    return full;
}

WIDE_INLINE Edges edges_of_sprite(const EmitterView *view, Lanes lanes, WideMotion now,
                                  Wide3 position, Wide age, Wide share, Wide size) {
    const Wide3 velocity = edges_velocity(view, lanes, now, share);
    const Edges unit =
        edges_turned(view, lanes, edges_facing(view, lanes, position, velocity, share), age, share);
    return edges_sized(view, lanes, unit, velocity, size, look_height(lanes, share, size));
}

#endif
