/* Which way a mesh's three axes lie in the world: its facing, its turns, its sizes and its stretch.
 */
#ifndef MOTE_BATCH_KERNELS_AXES_H
#define MOTE_BATCH_KERNELS_AXES_H

#include "batch/kernels/edges.h"

typedef struct MeshAxes {
    Wide3 right, up, front;
} MeshAxes;

WIDE_INLINE MeshAxes axes_of(Wide3 right, Wide3 up) {
    return (MeshAxes){right, up, wide3_cross(right, up)};
}

WIDE_INLINE MeshAxes axes_at_birth(const EmitterView *view, Lanes lanes) {
    const WideFrame born = look_axes_at_birth(lanes);
    return axes_of(wide3_rotate(&view->to_world, born.first),
                   wide3_rotate(&view->to_world, born.second));
}

WIDE_INLINE MeshAxes axes_on_screen(const EmitterView *view, Lanes lanes) {
    const Edges screen = edges_on_screen(view, lanes);
    return axes_of(screen.right, wide3_cross(screen.right, screen.up));
}

/* The direction of a particle that has stopped, by the rules of edges_right_at_rest. */
WIDE_CALLED Wide3 axes_heading_at_rest(const EmitterView *view, Lanes lanes, Wide3 otherwise) {
    const RestingWays ways = course_resting_ways(lanes, view->when);
    const Wide3 carried = wide3_unit(wide3_splat(view->carried_course), otherwise);
    return wide3_unit(wide3_rotate(&view->to_world, ways.first),
                      wide3_unit(wide3_rotate(&view->to_world, ways.second), carried));
}

WIDE_INLINE MeshAxes axes_along(const EmitterView *view, Lanes lanes, Wide3 heading) {
    const MeshAxes born = axes_at_birth(view, lanes);
    Wide3 up = wide3_unit(heading, wide3_zero());
    const WideMask is_lost = wide_at_most(wide3_extent(up), WIDE_ZERO);
    if (mask_any(is_lost))
        up = wide3_select(is_lost, axes_heading_at_rest(view, lanes, born.up), up);
    return axes_of(wide3_carry(born.right, born.up, up), up);
}

/* The unit axes, before any turn. */
WIDE_INLINE MeshAxes axes_facing(const EmitterView *view, Lanes lanes, Wide3 position,
                                 Wide3 velocity, Wide share) {
    switch (lanes.emitter->plan->look.facing) {
    case FACING_CAMERA: return axes_on_screen(view, lanes);
    case FACING_UPRIGHT: {
        const Edges edges = edges_upright(view, lanes, position);
        return axes_of(edges.right, edges.up);
    }
    case FACING_NORMAL: return axes_at_birth(view, lanes);
    case FACING_LAUNCH:
    case FACING_VELOCITY: break;
    }
    return axes_along(view, lanes, edges_heading(view, lanes, velocity, share));
}

/* Two of a mesh's axes turn just as a sprite's edges do: x and y if it stands upright, and
 * otherwise x and -z, as seen from above. */
WIDE_INLINE MeshAxes axes_turned(const EmitterView *view, Lanes lanes, MeshAxes unit, Wide age,
                                 Wide share) {
    const bool is_upright = lanes.emitter->plan->look.facing == FACING_UPRIGHT;
    const Edges flat = {unit.right, is_upright ? unit.up : wide3_scale(unit.front, -WIDE_ONE)};
    const Edges turned = edges_turned(view, lanes, flat, age, share);
    Wide3 pole = is_upright ? unit.front : unit.up;
    if (RARELY(lanes.emitter->plan->uses[ATTRIBUTE_LEAN]))
        pole = edges_leant(view, lanes, pole, share);
    if (lanes.emitter->plan->uses[ATTRIBUTE_TUMBLE]) {
        pole = wide3_turn(pole, edges_tumble_axis(view, lanes),
                          wide_turn_by(look_tumble(lanes, view->when, age)));
    }
    return is_upright ? (MeshAxes){turned.right, turned.up, pole}
                      : (MeshAxes){turned.right, pole, wide3_scale(turned.up, -WIDE_ONE)};
}

/* The full axes of a mesh whose `size` is in the file's units. Stretch lengthens each unit of the
 * mesh along its velocity. */
WIDE_INLINE MeshAxes axes_of_mesh(const EmitterView *view, Lanes lanes, WideMotion now,
                                  Wide3 position, Wide age, Wide share, Wide size) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const Wide3 velocity = edges_velocity(view, lanes, now, share);
    const MeshAxes unit =
        axes_turned(view, lanes, axes_facing(view, lanes, position, velocity, share), age, share);
    const float scale = view->to_world.scale;
    MeshAxes full = {wide3_scale(unit.right, size * scale),
                     wide3_scale(unit.up, look_height(lanes, share, size) * scale),
                     wide3_scale(unit.front, size * scale)};
    if (plan->uses[ATTRIBUTE_STRETCH]) {
        const Wide3 added =
            wide3_scale(wide3_unit(velocity, wide3_zero()), lanes_load(lanes, COLUMN_STRETCH));
        full.right = wide3_add_scaled(full.right, added, wide3_dot(velocity, unit.right));
        full.up = wide3_add_scaled(full.up, added, wide3_dot(velocity, unit.up));
        full.front = wide3_add_scaled(full.front, added, wide3_dot(velocity, unit.front));
    }
    const Wide3 own = lanes_load3(lanes, COLUMN_MESH_SCALE);
    return (MeshAxes){wide3_scale(full.right, own.x), wide3_scale(full.up, own.y),
                      wide3_scale(full.front, own.z)};
}

/* Where a point of the mesh lies, from its origin. */
WIDE_INLINE Wide3 axes_place(MeshAxes axes, Wide3 point) {
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(axes.right, point.x), axes.up, point.y),
                            axes.front, point.z);
}

#endif
