/* Where solids abut or overlap, only the surface that they make together can be hit.
 *
 * Taken alone, a box whose top is level with a floor shows its edge to a particle that slides
 * towards it, and a sphere shows a slight slope. Both lie under the floor, so these functions put
 * the floor's own plane in their place. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_SEAMS_H
#define MOTE_SIM_KERNELS_CONTACTS_SEAMS_H

#include "sim/kernels/contacts/solids.h"

/* Whether another solid that touches a point stands in the way of going along `way` from it. */
WIDE_INLINE WideMask seam_is_barred(const Solids *solids, const ColliderPlan *own, Wide3 point,
                                    Wide3 way) {
    const Wide tolerance = solids_tolerance(solids, own);
    WideMask is_barred = mask_none();
    for (uint32_t i = 0; i < solids->used.count; i++) {
        if (solids_at(solids, i) == own) continue;
        const Surface other = solids_surface(solids, solids_at(solids, i), point);
        is_barred |= wide_at_most(other.distance, tolerance) &
                     wide_less(wide3_dot(other.normal, way), WIDE_ZERO);
    }
    return is_barred;
}

/* A solid that lies wholly behind a neighbour's surface takes that surface's direction. */
WIDE_CALLED Surface seam_sunken(const Solids *solids, const ColliderPlan *own, Wide3 point,
                                Surface surface) {
    const Wide tolerance = solids_tolerance(solids, own);
    for (uint32_t i = 0; i < solids->used.count; i++) {
        if (solids_at(solids, i) == own) continue;
        const Surface cover = solids_surface(solids, solids_at(solids, i), point);
        const Wide height = collider_height_over(own, point, cover.normal) - solids->radius;
        const WideMask is_level = wide_at_most(wide_abs(cover.distance), tolerance) &
                                  wide_at_most(wide_abs(height), tolerance);
        surface = surface_select(is_level, (Surface){height, cover.normal}, surface);
    }
    return surface;
}

/* At a box's edge, where a neighbour covers one face and another is open, gives the open one. Each
 * face is probed just outside itself and just within its rim. Where a crease ends at the edge, the
 * face beyond is no way on. */
WIDE_CALLED Surface seam_open_face(const Solids *solids, const ColliderPlan *box, Wide3 point,
                                   Surface surface) {
    static const float axes[][3] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}; /* the last open one wins */
    const Wide tolerance = solids_tolerance(solids, box), enough = 0.5F * tolerance;
    const Wide3 centre = wide3_splat(box->position), offset = collider_box_offset(box, point);
    const Wide3 within = collider_box_within(box, offset, tolerance);
    WideMask any_covered = mask_none();
    Surface open = surface;
    for (int i = box->is_2d; i < 3; i++) {
        const Wide3 axis = wide3_splat(axes[i]);
        const Wide3 normal = wide3_scale(axis, wide_with_sign(WIDE_ONE, wide3_dot(offset, axis)));
        const Wide half = wide3_dot(wide3_splat(box->half_size), axis) + solids->radius;
        const Surface face = {wide3_dot(offset, normal) - half,
                              wide3_rotate_back(&box->to_axes, normal)};
        const WideMask is_near = wide_at_most(-tolerance, face.distance);
        if (!mask_any(is_near)) continue;
        const Wide3 probe = wide3_rotate_back(
            &box->to_axes, wide3_add_scaled(wide3_across(within, axis), normal, half + tolerance));
        const WideMask is_covered =
            wide_less(solids_clearance(solids, box, wide3_add(centre, probe), enough), enough);
        any_covered |= is_near & is_covered;
        const WideMask is_shut = is_covered | seam_is_barred(solids, box, point, face.normal);
        open = surface_select(is_near & mask_not(is_shut), face, open);
    }
    return surface_select(any_covered, open, surface);
}

/* A point that lies on a surface which a neighbour covers is inside the solid that they make. */
WIDE_INLINE Wide seam_closed_distance(const Solids *solids, const ColliderPlan *own, Wide3 point,
                                      Surface surface, WideMask wanted) {
    const Wide skin = solids_skin(solids, own, surface.normal);
    wanted &= wide_at_most(WIDE_ZERO, surface.distance) & solids_is_buried(surface, skin);
    if (USUALLY(!mask_any(wanted))) return surface.distance;
    const Wide3 probe = wide3_add_scaled(point, surface.normal, skin);
    wanted &= wide_less(solids_clearance(solids, own, probe, WIDE_ZERO), WIDE_ZERO);
    return wide_select(wanted, -0.25F * skin, surface.distance);
}

/* solids_surface, less what the other solids hide. Only the `wanted` lanes are mended. */
WIDE_INLINE Surface seam_surface(const Solids *solids, const ColliderPlan *collider, Wide3 point,
                                 WideMask wanted) {
    Surface alone = solids_surface(solids, collider, point);
    if (solids->used.count == 1 || collider->keys.type == COLLIDER_PLANE) return alone;
    alone.distance = seam_closed_distance(solids, collider, point, alone, wanted);
    const Wide tolerance = solids_tolerance(solids, collider);
    wanted &= wide_at_most(wide_abs(alone.distance), tolerance) &
              collider_curves_at(collider, point, tolerance);
    if (USUALLY(!mask_any(wanted))) return alone;
    Surface joint = seam_sunken(solids, collider, point, alone);
    /* To a ball an edge is round, so it can only be sunken. */
    const WideMask is_sharp = wanted & wide_less(solids->radius, tolerance);
    if (collider->keys.type == COLLIDER_BOX && mask_any(is_sharp))
        joint = surface_select(is_sharp, seam_open_face(solids, collider, point, joint), joint);
    return surface_select(wanted, joint, alone);
}

#endif
