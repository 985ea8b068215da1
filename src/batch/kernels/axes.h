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

/* As the file and the host set them at the particle's birth. A host that was turning then leaves
 * them a little askew. */
WIDE_INLINE MeshAxes axes_at_birth(const EmitterView *view, Lanes lanes) {
    const Wide3 up = wide3_rotate(&view->to_world, lanes_load3(lanes, COLUMN_NORMAL)),
                right = wide3_rotate(&view->to_world, lanes_load3(lanes, COLUMN_TANGENT));
    return axes_of(wide3_unit(wide3_across(right, up), right), up);
}

/* The direction of a particle that has stopped, by the rules of edges_right_at_rest. */
WIDE_CALLED Wide3 axes_heading_at_rest(const EmitterView *view, Lanes lanes, Wide3 otherwise) {
    const RestingWays ways = edges_resting_ways(lanes);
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
    const Wide3 screen_right = wide3_of_public(view->camera.right);
    switch (lanes.emitter->plan->look.facing) {
    case FACING_CAMERA:
        return axes_of(screen_right, wide3_cross(screen_right, wide3_of_public(view->camera.up)));
    case FACING_UPRIGHT: {
        const Edges edges = edges_upright(view, position);
        return axes_of(edges.right, edges.up);
    }
    case FACING_NORMAL: return axes_at_birth(view, lanes);
    case FACING_LAUNCH:
    case FACING_VELOCITY: break;
    }
    return axes_along(view, lanes, edges_heading(view, lanes, velocity, share));
}

/* Seen from above, a mesh's x and -z turn just as a sprite's two edges do. */
WIDE_INLINE MeshAxes axes_turned(const EmitterView *view, Lanes lanes, MeshAxes unit, Wide age,
                                 Wide share) {
    const Edges level = edges_turned(
        view, lanes, (Edges){unit.right, wide3_scale(unit.front, -WIDE_ONE)}, age, share);
    if (lanes.emitter->plan->uses[ATTRIBUTE_TUMBLE]) {
        unit.up = wide3_turn(unit.up, edges_tumble_axis(view, lanes),
                             wide_turn_by(look_tumble(lanes, view->when, age)));
    }
    return (MeshAxes){level.right, unit.up, wide3_scale(level.up, -WIDE_ONE)};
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
