/* Flight among an emitter's colliders, with each contact found along the path. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_H
#define MOTE_SIM_KERNELS_CONTACTS_H

#include "sim/kernels/colliders.h"
#include "sim/kernels/flight.h"
#include "sim/kernels/lanes.h"

/* A particle that has touched this often in one tick slides for the rest of it. */
enum { MOST_CONTACTS = 8 };

/* The contacts of one particle's tick that count as collisions. The extra one is for a kill. */
typedef struct Collisions {
    int count;
    Wide seconds[MOST_CONTACTS + 1];     /* into the step */
    WideMotion after[MOST_CONTACTS + 1]; /* at the point of contact, not at the ball's centre */
} Collisions;

/* What a step's contacts do to spin and tumble. */
typedef struct Braking {
    Wide kept;    /* the share that they leave */
    Wide seconds; /* into the step, of the first that takes any; or infinity */
    Wide grip;    /* the greatest spin_friction that has acted */
} Braking;

/* What a step notes of its contacts, for a caller that needs more than the motion. */
typedef struct ContactLog {
    Wide earlier_seconds; /* from the start of the step to that of the present flight */
    Braking braking;
    Collisions *collisions; /* it must be null unless there is a single lane */
} ContactLog;

WIDE_INLINE ContactLog contacts_begin_log(Collisions *collisions) {
    return (ContactLog){WIDE_ZERO, {WIDE_ONE, wide_splat(INFINITY), WIDE_ZERO}, collisions};
}

typedef struct StepResult {
    WideMotion end;
    WideMask collided, killed;
    Wide seconds; /* until it was killed */
    Wide grip;    /* the greatest friction that has acted in the tick */
} StepResult;

/* The radius of the ball that a particle collides as. */
WIDE_INLINE Wide contacts_ball_radius(Lanes lanes) {
    if (!lanes.emitter->plan->uses[ATTRIBUTE_COLLISION_SIZE]) return WIDE_ZERO;
    const Wide size = lanes_load(lanes, COLUMN_SIZE) * lanes_load(lanes, COLUMN_PARENT_SIZE);
    return wide_clamp(0.5F * lanes_load(lanes, COLUMN_COLLISION_SIZE) * size, 0, FARTHEST);
}

/* Where a path may touch some collider, if it keeps within `stray` of the line between its ends.
 * This is far cheaper than a search, and most particles fail it. */
WIDE_INLINE WideMask contacts_are_possible(Lanes lanes, Wide3 start, Wide3 end, Wide stray,
                                           Wide seconds) {
    const Emitter *emitter = lanes.emitter;
    const Wide reach = stray + contacts_ball_radius(lanes);
    const MotionPlan *motion = &emitter->plan->motion;
    start = wide3_transform(&emitter->to_file, start);
    end = wide3_transform(&emitter->to_file, end);
    WideMask near = mask_none();
    for (uint32_t i = 0; i < motion->colliders.count; i++) {
        const ColliderPlan *collider = &motion->all_colliders[motion->colliders.items[i]];
        near |= wide_at_most(collider_clearance(collider, start, end), reach);
    }
    return near & wide_less(WIDE_ZERO, seconds);
}

/* Flies the `near` lanes for some seconds, and replaces `result` in those that touch something.
 * `log` may be null. */
void WIDE_NAME(contacts_fly)(Lanes lanes, Flight flight, Wide seconds, WideMask near,
                             StepResult *result, ContactLog *log);

#endif
