/* The shapes of [collider] sections. All that differs from one type to the next is here, and the
 * compiler names each switch that lacks a type. A collider must be convex: see contacts.c. It
 * finds its own keys in `keys`. File space is defined in sim/state/emitter.h. */
#ifndef MOTE_SIM_KERNELS_COLLIDERS_H
#define MOTE_SIM_KERNELS_COLLIDERS_H

#include "base/pen.h"
#include "base/wide/maths.h"
#include "plan/plan.h"

/* The point of a collider's surface that is nearest to some point in file space. */
typedef struct Surface {
    Wide distance; /* negative inside */
    Wide3 normal;
} Surface;

WIDE_INLINE Surface collider_box_surface(const ColliderPlan *box, Wide3 offset) {
    const Wide3 beyond = wide3_subtract(wide3_abs(offset), wide3_splat(box->half_size));
    const Wide3 outside = {wide_max(beyond.x, WIDE_ZERO), wide_max(beyond.y, WIDE_ZERO),
                           wide_max(beyond.z, WIDE_ZERO)};
    const Wide nearest = wide_max(beyond.x, wide_max(beyond.y, beyond.z));
    const Wide3 face = wide3_select(
        wide_at_most(nearest, beyond.y), wide3_make(0, 1, 0),
        wide3_select(wide_at_most(nearest, beyond.x), wide3_make(1, 0, 0), wide3_make(0, 0, 1)));
    const Wide3 normal = wide3_unit(outside, face);
    return (Surface){wide3_length(outside) + wide_min(nearest, WIDE_ZERO),
                     {wide_with_sign(normal.x, offset.x), wide_with_sign(normal.y, offset.y),
                      wide_with_sign(normal.z, offset.z)}};
}

WIDE_INLINE Wide collider_plane_height(const ColliderPlan *plane, Wide3 point) {
    return wide3_dot(wide3_subtract(point, wide3_splat(plane->position)),
                     wide3_splat(plane->normal));
}

WIDE_INLINE Surface collider_surface(const ColliderPlan *collider, Wide3 point) {
    const Wide3 offset = wide3_subtract(point, wide3_splat(collider->position));
    switch (collider->keys.type) {
    case COLLIDER_PLANE:
        return (Surface){collider_plane_height(collider, point), wide3_splat(collider->normal)};
    case COLLIDER_SPHERE:
        return (Surface){wide3_length(offset) - collider->radius,
                         wide3_unit(offset, wide3_make(0, 1, 0))};
    case COLLIDER_BOX: return collider_box_surface(collider, offset);
    }
    __builtin_unreachable();
}

/* A line segment comes no nearer to the collider than this. */
WIDE_INLINE Wide collider_clearance(const ColliderPlan *collider, Wide3 start, Wide3 end) {
    if (collider->keys.type == COLLIDER_PLANE) /* it is nearest at one of the ends */
        return wide_min(collider_plane_height(collider, start),
                        collider_plane_height(collider, end));
    return collider_surface(collider, start).distance - wide3_extent(wide3_subtract(end, start));
}

/* Draws it for mote_each_outline, about the pen's centre. */
static inline void collider_outline(const Pen *pen, const ModelCollider *keys) {
    const double *size = keys->box_size;
    switch (keys->type) {
    case COLLIDER_PLANE: pen_plane(pen, vector_of(keys->normal)); break;
    case COLLIDER_SPHERE: pen_sphere(pen, pen_axes(VECTOR_Y), keys->radius, 360); break;
    case COLLIDER_BOX:
        pen_box(pen,
                (Vector[]){{size[0], 0, 0}, {0, size[1], 0}, {0, 0, pen->is_2d ? 0 : size[2]}});
        break;
    }
}

#endif
