/* The search for the first contact along a particle's path.
 *
 * Within a tick the path is a parabola. Every collider is convex, so it lies wholly behind the
 * plane that touches it nearest to the particle. Following the parabola as far as that plane
 * therefore never enters the collider, and repeating that closes in on the contact as Newton's
 * method would. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_SEARCH_H
#define MOTE_SIM_KERNELS_CONTACTS_SEARCH_H

#include "sim/kernels/contacts/seams.h"
#include "sim/kernels/flight.h"

enum { MOST_APPROACHES = 24 };

/* The displacement after s seconds is velocity * s + bend * s * s / 2. */
typedef struct Arc {
    Wide3 start, velocity, bend;
} Arc;

/* The earliest contact that has been found so far, in each lane. */
typedef struct Contact {
    WideMask found, kills;
    Wide seconds, skin, bounce, friction, spin_friction;
    Surface surface;
    uint64_t tag; /* of the collider, if there is a single lane */
} Contact;

/* The arc is exact without drag. Heavy drag straightens it, since a parabola would overshoot the
 * path. */
WIDE_INLINE Arc arc_fit(const Flight *flight, WideMotion ahead, Wide seconds) {
    const Wide inverse = 1.0F / wide_max(seconds, wide_splat(1e-12F)),
               damping = wide_min(flight->drag * seconds, wide_splat(1e6F));
    const Wide curviness = flight->pace * inverse / (1.0F + damping * damping);
    const Wide3 bend = wide3_scale(wide3_subtract(ahead.velocity, flight->now.velocity), curviness);
    return (Arc){flight->now.position,
                 wide3_add_scaled(wide3_scale(ahead.position, inverse), bend, -0.5F * seconds),
                 bend};
}

WIDE_INLINE Wide3 arc_point(const Arc *arc, Wide seconds) {
    return wide3_add_scaled(arc->start, wide3_add_scaled(arc->velocity, arc->bend, 0.5F * seconds),
                            seconds);
}

/* The least of height + rise * s + bend * s * s / 2, for s from 0 to `seconds`. */
WIDE_INLINE Wide arc_lowest_height(Wide height, Wide rise, Wide bend, Wide seconds) {
    const Wide turning = wide_min(wide_max(-rise / bend, WIDE_ZERO), seconds);
    const Wide when = wide_select(wide_less(WIDE_ZERO, bend), turning, seconds);
    return wide_min(height, height + when * (rise + 0.5F * bend * when));
}

/* When that height first falls through 0, if it does. Neither form subtracts near equals. */
WIDE_INLINE Wide arc_time_to_fall(Wide height, Wide rise, Wide bend) {
    const Wide root = wide_sqrt(wide_max(rise * rise - 2.0F * bend * height, WIDE_ZERO));
    return wide_max(wide_select(wide_less(rise, WIDE_ZERO), 2.0F * height / (root - rise),
                                (rise + root) / -bend),
                    WIDE_ZERO);
}

/* A deadly solid still kills if another is met at the same moment. */
WIDE_INLINE void search_note(Contact *first, WideMask arrived, const ColliderPlan *collider,
                             Wide seconds, Surface surface, Wide skin, WideMask enters) {
    first->found |= arrived;
    if (WIDE_LANES == 1 && mask_any(arrived)) first->tag = collider->tag;
    first->kills &= mask_not(arrived & wide_less(seconds, first->seconds));
    if (collider->keys.kill) first->kills |= arrived & enters;
    first->seconds = wide_select(arrived, seconds, first->seconds);
    first->skin = wide_select(arrived, skin, first->skin);
    first->bounce = wide_select(arrived, wide_splat(collider->bounce), first->bounce);
    first->friction = wide_select(arrived, wide_splat(collider->friction), first->friction);
    first->spin_friction =
        wide_select(arrived, wide_splat(collider->spin_friction), first->spin_friction);
    first->surface = surface_select(arrived, surface, first->surface);
}

/* Replaces `first` where this collider is met sooner. */
WIDE_INLINE void search_collider(const Solids *solids, const ColliderPlan *collider, const Arc *arc,
                                 WideMask searching, Contact *first) {
    Wide seconds = WIDE_ZERO;
    for (int approach = 1; mask_any(searching); approach++) {
        const Surface surface = seam_surface(solids, collider, arc_point(arc, seconds), searching);
        const Wide rise =
            wide3_dot(wide3_add_scaled(arc->velocity, arc->bend, seconds), surface.normal);
        const Wide bend = wide3_dot(arc->bend, surface.normal);
        searching &= wide_less(
            arc_lowest_height(surface.distance, rise, bend, first->seconds - seconds), WIDE_ZERO);
        if (!mask_any(searching)) return;

        const Wide skin = solids_skin(solids, collider, surface.normal);
        const WideMask is_falling = wide_at_most(rise, WIDE_ZERO);
        const WideMask is_there = wide_less(surface.distance, WIDE_ZERO) |
                                  (wide_at_most(surface.distance, 2.0F * skin) & is_falling);
        const WideMask arrived = approach < MOST_APPROACHES ? searching & is_there : searching;
        /* A particle that is born on a deadly surface and leaves it is spared. */
        search_note(first, arrived, collider, seconds, surface, skin,
                    is_falling | wide_less(surface.distance, -skin));
        searching &= mask_not(arrived);
        seconds = wide_min(
            seconds + arc_time_to_fall(wide_max(surface.distance - skin, WIDE_ZERO), rise, bend),
            first->seconds);
    }
}

/* Where none is found, the contact's time is all of `seconds`. */
WIDE_INLINE Contact search_first(const Solids *solids, const Arc *arc, Wide seconds,
                                 WideMask searching) {
    Contact first = {.found = mask_none(), .kills = mask_none(), .seconds = seconds};
    for (uint32_t i = 0; i < solids->used.count; i++)
        search_collider(solids, solids_at(solids, i), arc, searching, &first);
    return first;
}

#endif
