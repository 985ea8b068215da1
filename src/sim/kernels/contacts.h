/* Flight among colliders, with each contact found along the path.
 *
 * Within a tick the path is a parabola. Every collider is convex, so it lies wholly behind the
 * plane that touches it nearest to the particle. Following the parabola as far as that plane
 * therefore never enters the collider, and repeating that closes in on the contact as Newton's
 * method would. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_H
#define MOTE_SIM_KERNELS_CONTACTS_H

#include "sim/kernels/flight.h"
#include "sim/state/emitter.h"

/* A particle that touches more often than this in one tick waits out the rest of it. */
enum { MOST_CONTACTS = 8, MOST_APPROACHES = 24 };

/* Particles are kept this share of their coordinates above a surface, clear of rounding. */
#define SKIN 4e-7F

typedef struct Surface {
    Wide distance; /* negative inside */
    Wide3 normal;
} Surface;

/* The displacement after s seconds is velocity * s + bend * s * s / 2. */
typedef struct Arc {
    Wide3 start, velocity, bend;
    Wide3 magnitude; /* of the coordinates along it */
} Arc;

typedef struct Contact {
    WideMask found, kills;
    Wide seconds, skin, bounce, friction;
    Surface at;
} Contact;

/* The contacts of a tick that count as collisions. */
typedef struct ContactLog {
    int count;
    Wide seconds[MOST_CONTACTS];
    State after[MOST_CONTACTS];
} ContactLog;

typedef struct Passage {
    State end;
    WideMask collided, killed;
    Wide seconds; /* until it was killed */
} Passage;

WIDE_INLINE Wide with_sign_of(Wide value, Wide sign) {
    return wide_of(bits_of(value) | (bits_of(sign) & 0x80000000U));
}

WIDE_INLINE Surface nearest_on_box(const ColliderPlan *box, Wide3 away) {
    const Wide3 beyond = {wide_abs(away.x) - box->half_size[0],
                          wide_abs(away.y) - box->half_size[1],
                          wide_abs(away.z) - box->half_size[2]};
    const Wide3 outside = {wide_max(beyond.x, WIDE_ZERO), wide_max(beyond.y, WIDE_ZERO),
                           wide_max(beyond.z, WIDE_ZERO)};
    const Wide nearest = wide_max(beyond.x, wide_max(beyond.y, beyond.z));
    const Wide3 face = wide3_select(
        wide_at_most(nearest, beyond.y), wide3_make(0, 1, 0),
        wide3_select(wide_at_most(nearest, beyond.x), wide3_make(1, 0, 0), wide3_make(0, 0, 1)));
    const Wide3 normal = wide3_unit(outside, face);
    return (Surface){wide3_length(outside) + wide_min(nearest, WIDE_ZERO),
                     {with_sign_of(normal.x, away.x), with_sign_of(normal.y, away.y),
                      with_sign_of(normal.z, away.z)}};
}

WIDE_INLINE Wide height_above(const ColliderPlan *plane, Wide3 point) {
    return wide3_dot(wide3_subtract(point, wide3_splat(plane->position)),
                     wide3_splat(plane->normal));
}

WIDE_INLINE Surface nearest_surface(const ColliderPlan *collider, Wide3 point) {
    const Wide3 away = wide3_subtract(point, wide3_splat(collider->position));
    if (collider->type == COLLIDER_BOX) return nearest_on_box(collider, away);
    if (collider->type == COLLIDER_SPHERE)
        return (Surface){wide3_length(away) - collider->radius,
                         wide3_unit(away, wide3_make(0, 1, 0))};
    return (Surface){height_above(collider, point), wide3_splat(collider->normal)};
}

WIDE_INLINE Wide3 wide3_abs(Wide3 a) {
    return (Wide3){wide_abs(a.x), wide_abs(a.y), wide_abs(a.z)};
}

/* Exact without drag. Heavy drag straightens it, since a parabola would overshoot the path. */
WIDE_INLINE Arc fit_arc(const Flight *of, State ahead, Wide seconds) {
    const Wide inverse = 1.0F / wide_max(seconds, wide_splat(1e-12F)),
               damping = wide_min(of->drag * seconds, wide_splat(1e6F));
    const Wide curviness = of->pace * inverse / (1.0F + damping * damping);
    const Wide3 bend = wide3_scale(wide3_subtract(ahead.velocity, of->now.velocity), curviness);
    return (Arc){of->now.position,
                 wide3_add_scaled(wide3_scale(ahead.position, inverse), bend, -0.5F * seconds),
                 bend, wide3_add(wide3_abs(of->now.position), wide3_abs(ahead.position))};
}

WIDE_INLINE Wide3 arc_point(const Arc *path, Wide seconds) {
    return wide3_add_scaled(path->start,
                            wide3_add_scaled(path->velocity, path->bend, 0.5F * seconds), seconds);
}

/* The least of height + rise * s + bend * s * s / 2, for s from 0 to `seconds`. */
WIDE_INLINE Wide lowest_height(Wide height, Wide rise, Wide bend, Wide seconds) {
    const Wide turning = wide_min(wide_max(-rise / bend, WIDE_ZERO), seconds);
    const Wide at = wide_select(wide_less(WIDE_ZERO, bend), turning, seconds);
    return wide_min(height, height + at * (rise + 0.5F * bend * at));
}

/* When the same first falls through 0, given that it does. Neither form subtracts near equals. */
WIDE_INLINE Wide time_to_fall(Wide height, Wide rise, Wide bend) {
    const Wide root = wide_sqrt(wide_max(rise * rise - 2.0F * bend * height, WIDE_ZERO));
    return wide_max(wide_select(wide_less(rise, WIDE_ZERO), 2.0F * height / (root - rise),
                                (rise + root) / -bend),
                    WIDE_ZERO);
}

WIDE_INLINE void note_contact(Contact *first, WideMask arrived, const ColliderPlan *collider,
                              Wide seconds, Surface at, Wide skin, WideMask enters) {
    first->found |= arrived;
    first->kills =
        (first->kills & mask_not(arrived)) | (collider->kill ? arrived & enters : mask_none());
    first->seconds = wide_select(arrived, seconds, first->seconds);
    first->skin = wide_select(arrived, skin, first->skin);
    first->bounce = wide_select(arrived, wide_splat(collider->bounce), first->bounce);
    first->friction = wide_select(arrived, wide_splat(collider->friction), first->friction);
    first->at.distance = wide_select(arrived, at.distance, first->at.distance);
    first->at.normal = wide3_select(arrived, at.normal, first->at.normal);
}

/* Replaces `first` where this collider is met sooner. */
WIDE_INLINE void find_contact(const ColliderPlan *collider, const Arc *path, WideMask searching,
                              Contact *first) {
    const Wide3 magnitude = wide3_add(path->magnitude, wide3_abs(wide3_splat(collider->position)));
    Wide seconds = WIDE_ZERO;
    for (int approach = 1; mask_any(searching); approach++) {
        const Surface at = nearest_surface(collider, arc_point(path, seconds));
        const Wide rise =
            wide3_dot(wide3_add_scaled(path->velocity, path->bend, seconds), at.normal);
        const Wide bend = wide3_dot(path->bend, at.normal);
        searching &=
            wide_less(lowest_height(at.distance, rise, bend, first->seconds - seconds), WIDE_ZERO);
        if (!mask_any(searching)) return;

        const Wide skin = SKIN * wide3_dot(magnitude, wide3_abs(at.normal)) + 1e-12F;
        const WideMask is_falling = wide_at_most(rise, WIDE_ZERO);
        const WideMask is_there = wide_less(at.distance, WIDE_ZERO) |
                                  (wide_at_most(at.distance, 2.0F * skin) & is_falling);
        const WideMask arrived = approach < MOST_APPROACHES ? searching & is_there : searching;
        /* One that is born on a deadly surface and leaves it is spared. */
        note_contact(first, arrived, collider, seconds, at, skin,
                     is_falling | wide_less(at.distance, -skin));
        searching &= mask_not(arrived);
        seconds =
            wide_min(seconds + time_to_fall(wide_max(at.distance - skin, WIDE_ZERO), rise, bend),
                     first->seconds);
    }
}

/* Takes the flight to the contact and turns it away. Returns where that was a collision, rather
 * than a particle resting or sliding. */
WIDE_INLINE WideMask rebound(Flight *of, const Arc *path, const Contact *met, float tick_rate) {
    const Wide3 normal = met->at.normal;
    const Wide3 velocity = flight_ahead(of, met->seconds).velocity;
    const Wide outward = wide3_dot(velocity, normal), carried = wide3_dot(of->carry, normal);
    const Wide closing = wide_max(-(outward * of->pace + carried), WIDE_ZERO);
    const Wide gained_in_a_tick = wide_max(-wide3_dot(path->bend, normal), WIDE_ZERO) / tick_rate;
    const WideMask settles = wide_less(closing * met->bounce, 0.5F * gained_in_a_tick);
    const Wide change = closing + wide_select(settles, WIDE_ZERO, closing * met->bounce);

    /* The stored velocity takes the change, unless `speed_over_life` has all but stopped it. */
    const WideMask is_driven = wide_less(wide_splat(1e-3F), wide_abs(of->pace));
    const Wide leaving = outward + wide_select(is_driven, change / of->pace, WIDE_ZERO);
    const Wide3 rebounded = wide3_add_scaled(
        wide3_scale(wide3_across(velocity, normal), 1.0F - met->friction), normal, leaving);
    const Wide support = of->drag * leaving - wide3_dot(of->acceleration, normal);
    of->now.position =
        wide3_add_scaled(arc_point(path, met->seconds), normal, met->skin - met->at.distance);
    of->now.velocity = wide3_select(met->kills, velocity, rebounded);
    of->carry = wide3_add_scaled(of->carry, normal, wide_select(is_driven, WIDE_ZERO, change));
    of->acceleration =
        wide3_add_scaled(of->acceleration, normal, wide_select(settles, support, WIDE_ZERO));
    return met->kills | wide_less(1.5F * gained_in_a_tick + 4.0F * tick_rate * met->skin, closing);
}

WIDE_INLINE State select_state(WideMask mask, State yes, State no) {
    return (State){wide3_select(mask, yes.position, no.position),
                   wide3_select(mask, yes.velocity, no.velocity)};
}

WIDE_INLINE State state_in_file(const Emitter *source, State of) {
    return (State){wide3_place(&source->to_file, of.position),
                   wide3_rotate(&source->to_file, of.velocity)};
}

WIDE_INLINE State state_from_file(const Emitter *source, State of) {
    if (!source->to_file.changes) return of;
    const Wide3 relative = wide3_subtract(of.position, wide3_splat(source->to_file.offset));
    return (State){wide3_rotate_back(&source->to_file, relative),
                   wide3_rotate_back(&source->to_file, of.velocity)};
}

/* Where a path may touch some collider, if it keeps within `stray` of the line between its ends.
 * Far cheaper than a search, and most particles fail it. */
WIDE_INLINE WideMask is_near_collider(const Emitter *source, Wide3 start, Wide3 end, Wide stray,
                                      Wide seconds) {
    const IndexList *colliders = &source->model->colliders;
    start = wide3_place(&source->to_file, start);
    end = wide3_place(&source->to_file, end);
    WideMask near = mask_none();
    for (uint32_t i = 0; i < colliders->count; i++) {
        const ColliderPlan *next = &source->plan->colliders[colliders->items[i]];
        /* A line comes nearest to a plane at one of its ends. */
        const Wide gap =
            next->type == COLLIDER_PLANE
                ? wide_min(height_above(next, start), height_above(next, end))
                : nearest_surface(next, start).distance - wide3_extent(wide3_subtract(end, start));
        near |= wide_at_most(gap, stray);
    }
    return near & wide_less(WIDE_ZERO, seconds);
}

/* Flies the `near` lanes for some seconds, and replaces `result` in those that touch something.
 * `log` is for a single lane, and may be null. */
WIDE_CALLED void fly_among_colliders(const Emitter *source, Flight of, Wide seconds, WideMask near,
                                     Passage *result, ContactLog *log) {
    const IndexList *colliders = &source->model->colliders;
    of.now = state_in_file(source, of.now);
    of.acceleration = wide3_rotate(&source->to_file, of.acceleration);
    of.carry = wide3_rotate(&source->to_file, of.carry);
    Wide elapsed = WIDE_ZERO;
    for (int count = 0; count < MOST_CONTACTS && mask_any(near); count++) {
        Contact met = {.found = mask_none(),
                       .kills = mask_none(),
                       .seconds = wide_max(seconds - elapsed, WIDE_ZERO)};
        const State ahead = flight_ahead(&of, met.seconds);
        const Arc path = fit_arc(&of, ahead, met.seconds);
        for (uint32_t i = 0; i < colliders->count; i++)
            find_contact(&source->plan->colliders[colliders->items[i]], &path, near, &met);
        if (count > 0) {
            const State clear = {wide3_add(of.now.position, ahead.position), ahead.velocity};
            result->end = select_state(near, state_from_file(source, clear), result->end);
        }
        if (!mask_any(met.found)) return;

        const WideMask collided = met.found & rebound(&of, &path, &met, source->tick_rate);
        elapsed += met.seconds;
        result->end = select_state(met.found, state_from_file(source, of.now), result->end);
        result->seconds = wide_select(met.kills, elapsed, result->seconds);
        result->collided |= collided;
        result->killed |= met.kills;
        if (log && mask_any(collided)) {
            log->seconds[log->count] = elapsed;
            log->after[log->count++] = result->end;
        }
        near = met.found & mask_not(met.kills);
    }
}

#endif
