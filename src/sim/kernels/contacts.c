/* A particle's way through one tick, from contact to contact. contacts/ has the parts. */
#include "sim/kernels/contacts.h"

#include "sim/kernels/contacts/braking.h"

/* Three would stop it in every direction. The others allow for rounding. */
enum { MOST_HOLDS = 6 };

/* A flight among colliders, in their space. */
typedef struct Passage {
    Flight flight;
    Wide3 unsupported; /* its acceleration, before any surface bears some of it */
    Wide grip;         /* the greatest friction that has acted in this tick */
    Blocked held;      /* these two are for hold() */
    Wide3 set_aside;
    float tick_rate;
    const FloatPose *from_particles;
} Passage;

WIDE_INLINE WideMotion motion_into(const FloatPose *space, WideMotion motion) {
    return (WideMotion){wide3_transform(space, motion.position),
                        wide3_rotate(space, motion.velocity)};
}

WIDE_INLINE WideMotion motion_out_of(const FloatPose *space, WideMotion motion) {
    if (!space->changes) return motion;
    const Wide3 relative = wide3_subtract(motion.position, wide3_splat(space->offset));
    return (WideMotion){wide3_rotate_back(space, relative),
                        wide3_rotate_back(space, motion.velocity)};
}

WIDE_INLINE Passage begin_passage(const Emitter *emitter, Flight flight, Wide grip) {
    const FloatPose *space = contacts_colliders(emitter).from_particles;
    flight.now = motion_into(space, flight.now);
    flight.acceleration = wide3_rotate(space, flight.acceleration);
    flight.carry = wide3_rotate(space, flight.carry);
    return (Passage){flight,       flight.acceleration, grip, blocked_none(),
                     wide3_zero(), emitter->tick_rate,  space};
}

/* Their `magnitude` is left for each arc to set. */
WIDE_INLINE Solids solids_of(Lanes lanes) {
    const ColliderSet set = contacts_colliders(lanes.emitter);
    Solids solids = {set.all,      set.used, NULL, set.used.count, contacts_ball_radius(lanes),
                     wide3_zero(), set.shift};
#if WIDE_LANES == 1
    const Facets facets = level_facets(lanes);
    solids.facets = facets.at;
    solids.used.count += facets.count;
#endif
    return solids;
}

/* Takes the flight to a contact, and finds what it touches there. */
WIDE_INLINE Impact arrive(Passage *passage, const Solids *solids, const Arc *arc,
                          const Contact *contact, Touch *touch) {
    Flight *flight = &passage->flight;
    const Wide3 support = wide3_subtract(flight->acceleration, passage->unsupported);
    flight->now.velocity = flight_ahead(flight, contact->seconds).velocity;
    flight->acceleration = passage->unsupported;
    const Wide3 heading =
        solids->used.count > 1 ? impact_heading(flight, passage->tick_rate) : wide3_zero();
    touch_find(touch, solids, contact, arc_point(arc, contact->seconds), heading);
    flight->now.position = touch->position;
    return (Impact){.flight = flight,
                    .bend = wide3_add_scaled(arc->bend, support, -flight->pace),
                    .normal = contact->surface.normal,
                    .jitter = 4.0F * passage->tick_rate * contact->skin,
                    .grip_so_far = passage->grip,
                    .tick_rate = passage->tick_rate};
}

/* Returns the lanes that collided. */
WIDE_INLINE WideMask turn_away(Passage *passage, const Impact *impact, const Touch *touch) {
    Flight *flight = &passage->flight;
    const Rebound rebound = rebound_find(impact, touch);
    flight->now.velocity = wide3_select(touch->kills, flight->now.velocity, rebound.velocity);
    flight->acceleration = rebound.acceleration;
    flight->carry = rebound.carry;
    passage->grip = friction_grip(touch->friction, passage->grip, rebound.collided);
    return rebound.collided;
}

/* A particle that has used up its contacts slides along each further surface, as it would on
 * average if it rattled on. Its velocity into them is set aside for the next tick, so that neither
 * time nor energy is lost. */
WIDE_CALLED void hold(Passage *passage, Wide3 normal, Wide seconds_left) {
    Flight *flight = &passage->flight;
    blocked_add(&passage->held, normal);
    passage->set_aside =
        wide3_add_scaled(passage->set_aside, blocked_part(&passage->held, flight->now.velocity),
                         drag_terms(flight->has_drag, flight->drag, seconds_left).kept);
    flight->now.velocity = blocked_free_part(&passage->held, flight->now.velocity);
    flight->acceleration = blocked_free_part(&passage->held, flight->acceleration);
    flight->carry = blocked_free_part(&passage->held, flight->carry);
}

/* Makes a motion in the colliders' space the step's end, in some lanes. */
WIDE_INLINE void end_at(const Passage *passage, WideMask lanes, WideMotion motion,
                        StepResult *result) {
    motion.velocity = wide3_add(motion.velocity, passage->set_aside);
    result->end = motion_select(lanes, motion_out_of(passage->from_particles, motion), result->end);
}

/* These two log the contact at which `result` has just ended. */
WIDE_INLINE void log_waypoint(const ContactLog *log, const StepResult *result, Wide elapsed) {
    Waypoints *list = WIDE_LANES == 1 ? log->waypoints : NULL;
    if (!list || list->count == MOST_WAYPOINTS) return;
    list->seconds[list->count] = log->earlier_seconds + elapsed;
    list->at[list->count++] = wide3_clamp(result->end.position, FARTHEST);
}

WIDE_INLINE void log_collision(const ContactLog *log, const StepResult *result, Wide elapsed,
                               const Passage *passage, const Contact *contact, Wide3 arriving,
                               Wide radius) {
    Collisions *list = WIDE_LANES == 1 ? log->collisions : NULL;
    if (!list || (list->count >= MOST_CONTACTS && !mask_any(result->killed))) return;
    const FloatPose *space = passage->from_particles;
    const Wide3 inward = wide3_rotate_back(space, wide3_scale(contact->surface.normal, -radius));
    list->at[list->count++] =
        (Collision){.seconds = log->earlier_seconds + elapsed,
                    .after = {wide3_clamp(wide3_add(result->end.position, inward), FARTHEST),
                              result->end.velocity},
                    .arriving = wide3_rotate_back(space, arriving),
                    .normal = wide3_rotate_back(space, contact->surface.normal),
                    .tag = contact->tag};
}

void WIDE_NAME(contacts_fly)(Lanes lanes, Flight flight, Wide seconds, WideMask near,
                             StepResult *result, ContactLog *log) {
    Passage passage = begin_passage(lanes.emitter, flight, result->grip);
    Solids solids = solids_of(lanes);
    WideMotion *now = &passage.flight.now;
    Wide elapsed = WIDE_ZERO;
    for (int count = 0; count < MOST_CONTACTS + MOST_HOLDS && mask_any(near); count++) {
        const Wide left = wide_max(seconds - elapsed, WIDE_ZERO);
        const WideMotion ahead = flight_ahead(&passage.flight, left);
        const Arc arc = arc_fit(&passage.flight, ahead, left);
        solids.magnitude = wide3_add(wide3_abs(now->position), wide3_abs(ahead.position));
        const Contact contact = search_first(&solids, &arc, left, near);
        const WideMotion clear = {wide3_add(now->position, ahead.position), ahead.velocity};
        if (count > 0) end_at(&passage, near, clear, result);
        if (!mask_any(contact.found)) return;

        Touch touch;
        const Impact impact = arrive(&passage, &solids, &arc, &contact, &touch);
        const Wide3 arriving = now->velocity;
        WideMask collided = mask_none();
        if (count < MOST_CONTACTS) collided = turn_away(&passage, &impact, &touch);
        if (count >= MOST_CONTACTS) hold(&passage, impact.normal, left - contact.seconds);
        collided = touch.kills | (collided & contact.found & mask_not(touch.is_trapped));
        now->velocity = wide3_select(touch.is_trapped, wide3_zero(), now->velocity);
        elapsed += contact.seconds;
        end_at(&passage, contact.found, *now, result);
        result->seconds = wide_select(touch.kills, elapsed, result->seconds);
        result->grip = wide_select(contact.found, passage.grip, result->grip);
        result->collided |= collided;
        result->killed |= touch.kills;
        if (log) braking_note(log, &touch, contact.found, collided, elapsed);
        if (log) log_waypoint(log, result, elapsed);
        if (log && mask_any(collided))
            log_collision(log, result, elapsed, &passage, &contact, arriving, solids.radius);
        near = contact.found & mask_not(touch.kills | touch.is_trapped);
    }
}
