/* The search for contacts with colliders, and the rebound from them.
 *
 * Within a tick the path is a parabola. Every collider is convex, so it lies wholly behind the
 * plane that touches it nearest to the particle. Following the parabola as far as that plane
 * therefore never enters the collider, and repeating that closes in on the contact as Newton's
 * method would. */
#include "sim/kernels/contacts.h"

enum { MOST_APPROACHES = 24 };

/* Particles are kept this share of their coordinates above a surface, clear of rounding. */
#define SKIN 4e-7F

/* The displacement after s seconds is velocity * s + bend * s * s / 2. */
typedef struct Arc {
    Wide3 start, velocity, bend;
    Wide3 magnitude; /* of the coordinates along it */
} Arc;

/* The earliest contact that has been found so far, in each lane. */
typedef struct Contact {
    WideMask found, kills;
    Wide seconds, skin, bounce, friction;
    Surface surface;
} Contact;

/* The arc is exact without drag. Heavy drag straightens it, since a parabola would overshoot the
 * path. */
WIDE_INLINE Arc fit_arc(const Flight *flight, WideMotion ahead, Wide seconds) {
    const Wide inverse = 1.0F / wide_max(seconds, wide_splat(1e-12F)),
               damping = wide_min(flight->drag * seconds, wide_splat(1e6F));
    const Wide curviness = flight->pace * inverse / (1.0F + damping * damping);
    const Wide3 bend = wide3_scale(wide3_subtract(ahead.velocity, flight->now.velocity), curviness);
    return (Arc){flight->now.position,
                 wide3_add_scaled(wide3_scale(ahead.position, inverse), bend, -0.5F * seconds),
                 bend, wide3_add(wide3_abs(flight->now.position), wide3_abs(ahead.position))};
}

WIDE_INLINE Wide3 arc_point(const Arc *arc, Wide seconds) {
    return wide3_add_scaled(arc->start, wide3_add_scaled(arc->velocity, arc->bend, 0.5F * seconds),
                            seconds);
}

/* The least of height + rise * s + bend * s * s / 2, for s from 0 to `seconds`. */
WIDE_INLINE Wide lowest_height(Wide height, Wide rise, Wide bend, Wide seconds) {
    const Wide turning = wide_min(wide_max(-rise / bend, WIDE_ZERO), seconds);
    const Wide when = wide_select(wide_less(WIDE_ZERO, bend), turning, seconds);
    return wide_min(height, height + when * (rise + 0.5F * bend * when));
}

/* When that height first falls through 0, if it does. Neither form subtracts near equals. */
WIDE_INLINE Wide time_to_fall(Wide height, Wide rise, Wide bend) {
    const Wide root = wide_sqrt(wide_max(rise * rise - 2.0F * bend * height, WIDE_ZERO));
    return wide_max(wide_select(wide_less(rise, WIDE_ZERO), 2.0F * height / (root - rise),
                                (rise + root) / -bend),
                    WIDE_ZERO);
}

WIDE_INLINE void note_contact(Contact *first, WideMask arrived, const ColliderPlan *collider,
                              Wide seconds, Surface surface, Wide skin, WideMask enters) {
    first->found |= arrived;
    first->kills =
        (first->kills & mask_not(arrived)) | (collider->keys.kill ? arrived & enters : mask_none());
    first->seconds = wide_select(arrived, seconds, first->seconds);
    first->skin = wide_select(arrived, skin, first->skin);
    first->bounce = wide_select(arrived, wide_splat(collider->bounce), first->bounce);
    first->friction = wide_select(arrived, wide_splat(collider->friction), first->friction);
    first->surface.distance = wide_select(arrived, surface.distance, first->surface.distance);
    first->surface.normal = wide3_select(arrived, surface.normal, first->surface.normal);
}

/* Replaces `first` where this collider is met sooner. */
WIDE_INLINE void find_contact(const ColliderPlan *collider, const Arc *arc, WideMask searching,
                              Contact *first) {
    const Wide3 magnitude = wide3_add(arc->magnitude, wide3_abs(wide3_splat(collider->position)));
    Wide seconds = WIDE_ZERO;
    for (int approach = 1; mask_any(searching); approach++) {
        const Surface surface = collider_surface(collider, arc_point(arc, seconds));
        const Wide rise =
            wide3_dot(wide3_add_scaled(arc->velocity, arc->bend, seconds), surface.normal);
        const Wide bend = wide3_dot(arc->bend, surface.normal);
        searching &= wide_less(
            lowest_height(surface.distance, rise, bend, first->seconds - seconds), WIDE_ZERO);
        if (!mask_any(searching)) return;

        const Wide skin = SKIN * wide3_dot(magnitude, wide3_abs(surface.normal)) + 1e-12F;
        const WideMask is_falling = wide_at_most(rise, WIDE_ZERO);
        const WideMask is_there = wide_less(surface.distance, WIDE_ZERO) |
                                  (wide_at_most(surface.distance, 2.0F * skin) & is_falling);
        const WideMask arrived = approach < MOST_APPROACHES ? searching & is_there : searching;
        /* A particle that is born on a deadly surface and leaves it is spared. */
        note_contact(first, arrived, collider, seconds, surface, skin,
                     is_falling | wide_less(surface.distance, -skin));
        searching &= mask_not(arrived);
        seconds = wide_min(
            seconds + time_to_fall(wide_max(surface.distance - skin, WIDE_ZERO), rise, bend),
            first->seconds);
    }
}

/* Takes the flight to the contact and turns it away. Returns the lanes where that was a collision,
 * rather than a particle resting or sliding. */
WIDE_INLINE WideMask rebound(Flight *flight, const Arc *arc, const Contact *contact,
                             float tick_rate) {
    const Wide3 normal = contact->surface.normal;
    const Wide3 velocity = flight_ahead(flight, contact->seconds).velocity;
    const Wide outward = wide3_dot(velocity, normal), carried = wide3_dot(flight->carry, normal);
    const Wide closing = wide_max(-(outward * flight->pace + carried), WIDE_ZERO);
    const Wide gained_in_a_tick = wide_max(-wide3_dot(arc->bend, normal), WIDE_ZERO) / tick_rate;
    const WideMask settles = wide_less(closing * contact->bounce, 0.5F * gained_in_a_tick);
    const Wide change = closing + wide_select(settles, WIDE_ZERO, closing * contact->bounce);

    /* The stored velocity takes the change, unless `speed_over_life` has all but stopped it. */
    const WideMask is_driven = wide_less(wide_splat(1e-3F), wide_abs(flight->pace));
    const Wide leaving = outward + wide_select(is_driven, change / flight->pace, WIDE_ZERO);
    const Wide3 rebounded = wide3_add_scaled(
        wide3_scale(wide3_across(velocity, normal), 1.0F - contact->friction), normal, leaving);
    const Wide support = flight->drag * leaving - wide3_dot(flight->acceleration, normal);
    flight->now.position = wide3_add_scaled(arc_point(arc, contact->seconds), normal,
                                            contact->skin - contact->surface.distance);
    flight->now.velocity = wide3_select(contact->kills, velocity, rebounded);
    flight->carry =
        wide3_add_scaled(flight->carry, normal, wide_select(is_driven, WIDE_ZERO, change));
    flight->acceleration =
        wide3_add_scaled(flight->acceleration, normal, wide_select(settles, support, WIDE_ZERO));
    return contact->kills |
           wide_less(1.5F * gained_in_a_tick + 4.0F * tick_rate * contact->skin, closing);
}

WIDE_INLINE WideMotion select_motion(WideMask mask, WideMotion yes, WideMotion no) {
    return (WideMotion){wide3_select(mask, yes.position, no.position),
                        wide3_select(mask, yes.velocity, no.velocity)};
}

WIDE_INLINE WideMotion motion_in_file(const Emitter *emitter, WideMotion motion) {
    return (WideMotion){wide3_transform(&emitter->to_file, motion.position),
                        wide3_rotate(&emitter->to_file, motion.velocity)};
}

WIDE_INLINE WideMotion motion_from_file(const Emitter *emitter, WideMotion motion) {
    if (!emitter->to_file.changes) return motion;
    const Wide3 relative = wide3_subtract(motion.position, wide3_splat(emitter->to_file.offset));
    return (WideMotion){wide3_rotate_back(&emitter->to_file, relative),
                        wide3_rotate_back(&emitter->to_file, motion.velocity)};
}

void WIDE_NAME(contacts_fly)(const Emitter *emitter, Flight flight, Wide seconds, WideMask near,
                             StepResult *result, ContactLog *log) {
    const MotionPlan *motion = &emitter->plan->motion;
    flight.now = motion_in_file(emitter, flight.now);
    flight.acceleration = wide3_rotate(&emitter->to_file, flight.acceleration);
    flight.carry = wide3_rotate(&emitter->to_file, flight.carry);
    Wide elapsed = WIDE_ZERO;
    for (int count = 0; count < MOST_CONTACTS && mask_any(near); count++) {
        Contact contact = {.found = mask_none(),
                           .kills = mask_none(),
                           .seconds = wide_max(seconds - elapsed, WIDE_ZERO)};
        const WideMotion ahead = flight_ahead(&flight, contact.seconds);
        const Arc arc = fit_arc(&flight, ahead, contact.seconds);
        for (uint32_t i = 0; i < motion->colliders.count; i++)
            find_contact(&motion->all_colliders[motion->colliders.items[i]], &arc, near, &contact);
        if (count > 0) {
            const WideMotion clear = {wide3_add(flight.now.position, ahead.position),
                                      ahead.velocity};
            result->end = select_motion(near, motion_from_file(emitter, clear), result->end);
        }
        if (!mask_any(contact.found)) return;

        const WideMask collided =
            contact.found & rebound(&flight, &arc, &contact, emitter->tick_rate);
        elapsed += contact.seconds;
        result->end =
            select_motion(contact.found, motion_from_file(emitter, flight.now), result->end);
        result->seconds = wide_select(contact.kills, elapsed, result->seconds);
        result->collided |= collided;
        result->killed |= contact.kills;
        if (log && mask_any(collided)) {
            log->seconds[log->count] = elapsed;
            log->after[log->count++] = result->end;
        }
        near = contact.found & mask_not(contact.kills);
    }
}
