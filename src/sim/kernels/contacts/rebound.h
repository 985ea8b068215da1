/* How a contact changes a flight: it bounces, or it settles and slides for the rest of the tick. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_REBOUND_H
#define MOTE_SIM_KERNELS_CONTACTS_REBOUND_H

#include "sim/kernels/contacts/touch.h"

/* A flight at the moment of a contact, with nothing supporting it. */
typedef struct Impact {
    const Flight *flight;
    Wide3 bend;       /* of its path, were it free */
    Wide3 normal;     /* of the surface that it met */
    Wide jitter;      /* the speed that rounding alone could give it */
    Wide grip_so_far; /* the greatest friction that has acted in this tick */
    float tick_rate;
} Impact;

typedef struct Rebound {
    Wide3 velocity, acceleration, carry;
    WideMask collided; /* rather than resting or sliding */
} Rebound;

WIDE_INLINE Rebound rebound_select(WideMask mask, Rebound yes, Rebound no) {
    return (Rebound){wide3_select(mask, yes.velocity, no.velocity),
                     wide3_select(mask, yes.acceleration, no.acceleration),
                     wide3_select(mask, yes.carry, no.carry),
                     (mask & yes.collided) | (mask_not(mask) & no.collided)};
}

/* The speed that the particle gains towards a surface in a tick. */
WIDE_INLINE Wide impact_gain(const Impact *impact, Wide3 normal) {
    return wide_max(-wide3_dot(impact->bend, normal), WIDE_ZERO) / impact->tick_rate;
}

WIDE_INLINE WideMask impact_is_collision(const Impact *impact, Wide3 normal, Wide closing) {
    return wide_less(1.5F * impact_gain(impact, normal) + impact->jitter, closing);
}

/* The share of the speed along the surfaces that is kept. */
WIDE_INLINE Wide impact_slip(const Impact *impact, const Touch *touch, WideMask collided) {
    return friction_kept(touch->friction, impact->grip_so_far, collided);
}

/* The stored velocity takes a change, unless `speed_over_life` has all but stopped it. */
WIDE_INLINE WideMask flight_is_driven(const Flight *flight) {
    return wide_less(wide_splat(1e-3F), wide_abs(flight->pace));
}

/* It settles if a bounce would bring it back within a tick. */
WIDE_INLINE Rebound rebound_from_surface(const Impact *impact, const Touch *touch) {
    const Flight *flight = impact->flight;
    const Wide3 normal = impact->normal, velocity = flight->now.velocity;
    const Wide outward = wide3_dot(velocity, normal), carried = wide3_dot(flight->carry, normal);
    const Wide closing = wide_max(-(outward * flight->pace + carried), WIDE_ZERO);
    const WideMask settles = wide_less(closing * touch->bounce, 0.5F * impact_gain(impact, normal)),
                   collided = impact_is_collision(impact, normal, closing),
                   is_driven = flight_is_driven(flight);
    const Wide change = closing + wide_select(settles, WIDE_ZERO, closing * touch->bounce);
    const Wide leaving = outward + wide_select(is_driven, change / flight->pace, WIDE_ZERO);
    const Wide support = flight->drag * leaving - wide3_dot(flight->acceleration, normal);
    const Wide3 along =
        wide3_scale(wide3_across(velocity, normal), impact_slip(impact, touch, collided));
    return (Rebound){
        wide3_add_scaled(along, normal, leaving),
        wide3_add_scaled(flight->acceleration, normal, wide_select(settles, support, WIDE_ZERO)),
        wide3_add_scaled(flight->carry, normal, wide_select(is_driven, WIDE_ZERO, change)),
        collided};
}

WIDE_INLINE void flight_add_velocity(Flight *flight, Wide3 change) {
    const WideMask is_driven = flight_is_driven(flight);
    flight->now.velocity = wide3_add_scaled(flight->now.velocity, change,
                                            wide_select(is_driven, 1.0F / flight->pace, WIDE_ZERO));
    flight->carry = wide3_select(is_driven, flight->carry, wide3_add(flight->carry, change));
}

/* Where a free flight is heading, half a tick from now. A particle settles on the walls that block
 * this, which for one wall is the rule of rebound_from_surface. */
WIDE_CALLED Wide3 impact_heading(const Flight *flight, float tick_rate) {
    const Wide3 velocity = flight_ahead(flight, wide_splat(0.5F / tick_rate)).velocity;
    return wide3_add_scaled(flight->carry, velocity, flight->pace);
}

/* The same for several walls at once. The part of the velocity that they block is at right angles
 * to the rest, so reversing a share of it can add no energy. */
WIDE_CALLED Rebound rebound_from_corner(const Impact *impact, const Touch *touch) {
    Flight flight = *impact->flight;
    const Wide3 arriving = flight_velocity(&flight);
    const Blocked struck = walls_fit(&touch->walls, arriving).blocked;
    const Wide3 closing = blocked_part(&struck, arriving);
    const WideMask collided = impact_is_collision(
        impact, wide3_scale(wide3_unit(closing, wide3_zero()), -WIDE_ONE), wide3_length(closing));
    flight.now.velocity =
        wide3_add_scaled(flight.now.velocity, blocked_free_part(&struck, flight.now.velocity),
                         impact_slip(impact, touch, collided) - 1.0F);
    flight_add_velocity(&flight, wide3_scale(closing, -1.0F - touch->bounce));

    const Blocked resting =
        walls_fit(&touch->walls, impact_heading(&flight, impact->tick_rate)).blocked;
    /* The second time removes what rounding left of the first. */
    for (int i = 0; i < 2; i++) {
        const Wide3 blocked = blocked_part(&resting, flight_velocity(&flight));
        flight_add_velocity(&flight, wide3_scale(blocked, -WIDE_ONE));
    }
    const Wide3 support = blocked_part(&resting, wide3_scale(flight.now.velocity, flight.drag));
    return (Rebound){flight.now.velocity,
                     wide3_add(blocked_free_part(&resting, flight.acceleration), support),
                     flight.carry, collided};
}

WIDE_INLINE Rebound rebound_find(const Impact *impact, const Touch *touch) {
    const Rebound plain = rebound_from_surface(impact, touch);
    if (USUALLY(!mask_any(touch->is_cornered))) return plain;
    return rebound_select(touch->is_cornered, rebound_from_corner(impact, touch), plain);
}

#endif
