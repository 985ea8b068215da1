/* An emitter's colliders taken together, and how finely floats can place a particle among them.
 *
 * A ball meets them as its centre would meet solids that had grown by its radius on every side, and
 * those are the solids that all of this folder means. They are still convex. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_SOLIDS_H
#define MOTE_SIM_KERNELS_CONTACTS_SOLIDS_H

#include "sim/kernels/colliders.h"

/* Particles are kept this share of their coordinates above a surface, clear of rounding. */
#define SKIN 4e-7F

/* A particle touches a surface that is within this many skins, and surfaces that close are level.
 */
#define TOUCHING_SKINS 4.0F

typedef struct Solids {
    const ColliderPlan *all;
    IndexList used;             /* its count includes the facets, which come last */
    const ColliderPlan *facets; /* of the host's level, which only a single lane can have */
    uint32_t first_facet;
    Wide radius;     /* of the particle's ball */
    Wide3 magnitude; /* of the coordinates along the particle's path */
    float shift;     /* see ColliderSet */
} Solids;

WIDE_INLINE const ColliderPlan *solids_at(const Solids *solids, uint32_t index) {
    if (WIDE_LANES == 1 && index >= solids->first_facet)
        return &solids->facets[index - solids->first_facet];
    return &solids->all[solids->used.items[index]];
}

WIDE_INLINE Surface solids_surface(const Solids *solids, const ColliderPlan *collider,
                                   Wide3 point) {
    const Surface own = collider_surface(collider, point);
    return (Surface){own.distance - solids->radius, own.normal};
}

/* The solids, for a particle that has been put somewhere off its path. */
WIDE_INLINE Solids solids_around(const Solids *solids, Wide3 point) {
    Solids around = *solids;
    around.magnitude = (Wide3){wide_max(solids->magnitude.x, wide_abs(point.x)),
                               wide_max(solids->magnitude.y, wide_abs(point.y)),
                               wide_max(solids->magnitude.z, wide_abs(point.z))};
    return around;
}

WIDE_INLINE Wide3 solids_magnitude(const Solids *solids, const ColliderPlan *collider) {
    return wide3_add(solids->magnitude, wide3_abs(wide3_splat(collider->position)));
}

WIDE_INLINE Wide solids_skin(const Solids *solids, const ColliderPlan *collider, Wide3 normal) {
    return SKIN * wide3_dot(solids_magnitude(solids, collider), wide3_abs(normal)) + 1e-12F;
}

/* The distance that counts as touching, whichever way the surface faces. */
WIDE_INLINE Wide solids_tolerance(const Solids *solids, const ColliderPlan *collider) {
    const Wide extent = wide3_extent(solids_magnitude(solids, collider)) + solids->shift;
    return TOUCHING_SKINS * (SKIN * extent + 1e-12F);
}

/* How far a point is from the nearest solid, up to `enough`. `ignored` may be null. */
WIDE_INLINE Wide solids_clearance(const Solids *solids, const ColliderPlan *ignored, Wide3 point,
                                  Wide enough) {
    for (uint32_t i = 0; i < solids->used.count; i++) {
        if (solids_at(solids, i) != ignored)
            enough = wide_min(solids_surface(solids, solids_at(solids, i), point).distance, enough);
    }
    return enough;
}

/* Where a particle is inside a surface, or so near it that rounding could take it there. */
WIDE_INLINE WideMask solids_is_buried(Surface surface, Wide skin) {
    return wide_less(surface.distance, 0.25F * skin);
}

#endif
