/* Flight among an emitter's colliders, with each contact found along the path. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_H
#define MOTE_SIM_KERNELS_CONTACTS_H

#include "sim/kernels/colliders.h"
#include "sim/kernels/flight.h"
#include "sim/state/emitter.h"

/* A particle that has touched this often in one tick slides for the rest of it. */
enum { MOST_CONTACTS = 8 };

/* The contacts of one particle's tick that count as collisions. The extra one is for a kill. */
typedef struct ContactLog {
    int count;
    Wide earlier_seconds;            /* from the start of the step to that of the present flight */
    Wide seconds[MOST_CONTACTS + 1]; /* into the step */
    WideMotion after[MOST_CONTACTS + 1];
} ContactLog;

typedef struct StepResult {
    WideMotion end;
    WideMask collided, killed;
    Wide seconds; /* until it was killed */
    Wide grip;    /* the greatest friction that has acted in the tick */
} StepResult;

/* Where a path may touch some collider, if it keeps within `stray` of the line between its ends.
 * This is far cheaper than a search, and most particles fail it. */
WIDE_INLINE WideMask contacts_are_possible(const Emitter *emitter, Wide3 start, Wide3 end,
                                           Wide stray, Wide seconds) {
    const MotionPlan *motion = &emitter->plan->motion;
    start = wide3_transform(&emitter->to_file, start);
    end = wide3_transform(&emitter->to_file, end);
    WideMask near = mask_none();
    for (uint32_t i = 0; i < motion->colliders.count; i++) {
        const ColliderPlan *collider = &motion->all_colliders[motion->colliders.items[i]];
        near |= wide_at_most(collider_clearance(collider, start, end), stray);
    }
    return near & wide_less(WIDE_ZERO, seconds);
}

/* Flies the `near` lanes for some seconds, and replaces `result` in those that touch something.
 * `log` is for a single lane, and may be null. */
void WIDE_NAME(contacts_fly)(const Emitter *emitter, Flight flight, Wide seconds, WideMask near,
                             StepResult *result, ContactLog *log);

#endif
