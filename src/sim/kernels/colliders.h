/* The shapes of [collider] sections. All that differs from one type to the next is here, and the
 * compiler names each switch that lacks a type. A collider must be convex: see contacts/search.h.
 * It finds its own keys in `keys`. Points are in the colliders' space: see contacts.h. */
#ifndef MOTE_SIM_KERNELS_COLLIDERS_H
#define MOTE_SIM_KERNELS_COLLIDERS_H

#include "base/pen.h"
#include "base/wide/maths.h"
#include "plan/plan.h"

/* The point of a collider's surface that is nearest to some point. */
typedef struct Surface {
    Wide distance; /* negative inside */
    Wide3 normal;
} Surface;

WIDE_INLINE Surface surface_select(WideMask mask, Surface yes, Surface no) {
    return (Surface){wide_select(mask, yes.distance, no.distance),
                     wide3_select(mask, yes.normal, no.normal)};
}

/* The collider_box functions take and give vectors in the box's own axes. */
WIDE_INLINE Wide3 collider_box_offset(const ColliderPlan *box, Wide3 point) {
    return wide3_rotate(&box->to_axes, wide3_subtract(point, wide3_splat(box->position)));
}

/* How far an offset from a box's centre is outside each pair of its faces. In 2D, what is between
 * its front and its back cannot leave by them. */
WIDE_INLINE Wide3 collider_box_beyond(const ColliderPlan *box, Wide3 offset) {
    Wide3 beyond = wide3_subtract(wide3_abs(offset), wide3_splat(box->half_size));
    if (box->is_2d)
        beyond.z = wide_select(wide_less(WIDE_ZERO, beyond.z), beyond.z, wide_splat(-INFINITY));
    return beyond;
}

/* The nearest offset that is `margin` inside every face, or midway between two that are closer. */
WIDE_INLINE Wide3 collider_box_within(const ColliderPlan *box, Wide3 offset, Wide margin) {
    const Wide3 most = {wide_max(box->half_size[0] - margin, WIDE_ZERO),
                        wide_max(box->half_size[1] - margin, WIDE_ZERO),
                        wide_max(box->half_size[2] - margin, WIDE_ZERO)};
    return (Wide3){wide_max(wide_min(offset.x, most.x), -most.x),
                   wide_max(wide_min(offset.y, most.y), -most.y),
                   wide_max(wide_min(offset.z, most.z), -most.z)};
}

WIDE_INLINE Surface collider_box_surface(const ColliderPlan *box, Wide3 offset) {
    const Wide3 beyond = collider_box_beyond(box, offset);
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
    case COLLIDER_BOX: break;
    }
    const Surface own = collider_box_surface(collider, collider_box_offset(collider, point));
    return (Surface){own.distance, wide3_rotate_back(&collider->to_axes, own.normal)};
}

/* Whether the surface curves or has an edge within `margin` of a point that is about on it. */
WIDE_INLINE WideMask collider_curves_at(const ColliderPlan *collider, Wide3 point, Wide margin) {
    switch (collider->keys.type) {
    case COLLIDER_PLANE: return mask_none();
    case COLLIDER_SPHERE: return mask_not(mask_none());
    case COLLIDER_BOX: break;
    }
    const Wide3 beyond = collider_box_beyond(collider, collider_box_offset(collider, point));
    const WideMask x = wide_at_most(-margin, beyond.x), y = wide_at_most(-margin, beyond.y),
                   z = wide_at_most(-margin, beyond.z);
    return (x & y) | (y & z) | (z & x);
}

/* How far a point is beyond all of a sphere or a box, in a unit direction. */
WIDE_INLINE Wide collider_height_over(const ColliderPlan *collider, Wide3 point, Wide3 way) {
    const Wide height = wide3_dot(wide3_subtract(point, wide3_splat(collider->position)), way);
    switch (collider->keys.type) {
    case COLLIDER_PLANE: return wide_splat(-INFINITY);
    case COLLIDER_SPHERE: return height - collider->radius;
    case COLLIDER_BOX: break;
    }
    return height - wide3_dot(wide3_splat(collider->half_size),
                              wide3_abs(wide3_rotate(&collider->to_axes, way)));
}

WIDE_INLINE Wide3 collider_box_exit(const ColliderPlan *box, Wide3 offset, Wide3 way, Wide growth) {
    static const float axes[][3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    Wide3 exit = way;
    Wide soonest = wide_splat(INFINITY);
    for (int i = 0; i < 3; i++) {
        const Wide3 axis = wide3_splat(axes[i]);
        const Wide speed = wide3_dot(way, axis);
        const Wide3 normal = wide3_scale(axis, wide_with_sign(WIDE_ONE, speed));
        const Wide depth =
            wide3_dot(wide3_splat(box->half_size), axis) + growth - wide3_dot(offset, normal);
        const WideMask is_sooner =
            wide_less(WIDE_ZERO, wide_abs(speed)) & wide_less(depth / wide_abs(speed), soonest);
        exit = wide3_select(is_sooner, normal, exit);
        soonest = wide_select(is_sooner, depth / wide_abs(speed), soonest);
    }
    return exit;
}

WIDE_INLINE Wide3 collider_sphere_exit(const ColliderPlan *sphere, Wide3 offset, Wide3 way,
                                       Wide growth) {
    const Wide3 aside = wide3_across(offset, way);
    const Wide radius = sphere->radius + growth, square = radius * radius - wide3_dot(aside, aside);
    return wide3_unit(wide3_add_scaled(aside, way, wide_sqrt(wide_max(square, WIDE_ZERO))), way);
}

/* The plane that touches the collider where a point inside would leave it, going a unit `way`, if
 * it were larger by `growth` on every side. A plane has only the one. */
WIDE_INLINE Surface collider_exit(const ColliderPlan *collider, Wide3 point, Wide3 way,
                                  Wide growth) {
    const Wide3 offset = wide3_subtract(point, wide3_splat(collider->position));
    switch (collider->keys.type) {
    case COLLIDER_PLANE:
        return (Surface){collider_plane_height(collider, point) - growth,
                         wide3_splat(collider->normal)};
    case COLLIDER_SPHERE: way = collider_sphere_exit(collider, offset, way, growth); break;
    case COLLIDER_BOX:
        way = collider_box_exit(collider, collider_box_offset(collider, point),
                                wide3_rotate(&collider->to_axes, way), growth);
        way = wide3_rotate_back(&collider->to_axes, way);
        break;
    }
    return (Surface){collider_height_over(collider, point, way) - growth, way};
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
