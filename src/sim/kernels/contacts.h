/* Flight among an emitter's colliders, with each contact found along the path. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_H
#define MOTE_SIM_KERNELS_CONTACTS_H

#include "sim/kernels/colliders.h"
#include "sim/kernels/flight.h"
#include "sim/kernels/near_level.h"

/* A particle that has touched this often in one tick slides for the rest of it. */
enum { MOST_CONTACTS = 8 };

/* A contact that is more than resting or sliding, in particle space. */
typedef struct Collision {
    Wide seconds;     /* into the step */
    WideMotion after; /* at the point of contact, not at the ball's centre */
    Wide3 arriving;   /* the stored velocity before it */
    Wide3 normal;
    uint64_t tag;
} Collision;

/* Those of one particle's tick. The extra one is for a kill. */
typedef struct Collisions {
    int count;
    Collision at[MOST_CONTACTS + 1];
} Collisions;

enum { MOST_WAYPOINTS = 16 };

/* Where a ball's centre was at the first contacts of its step, of any kind, in particle space. */
typedef struct Waypoints {
    int count;
    Wide seconds[MOST_WAYPOINTS]; /* into the step */
    Wide3 at[MOST_WAYPOINTS];
} Waypoints;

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
    Collisions *collisions; /* these two may be null, and are filled only for a single lane */
    Waypoints *waypoints;
} ContactLog;

WIDE_INLINE ContactLog contacts_begin_log(Collisions *collisions) {
    return (ContactLog){WIDE_ZERO, {WIDE_ONE, wide_splat(INFINITY), WIDE_ZERO}, collisions, NULL};
}

typedef struct StepResult {
    WideMotion end;
    WideMask collided, killed;
    Wide seconds; /* until it was killed */
    Wide grip;    /* the greatest friction that has acted in the tick */
} StepResult;

/* The colliders that all of an emitter's particles share, and the space that they are in. That is
 * file space, or particle space if the emitter meets the host's world. */
typedef struct ColliderSet {
    const ColliderPlan *all;
    IndexList used;
    const FloatPose *from_particles;
    float shift;    /* how far the host has moved that space, which adds rounding of its own */
    bool has_level; /* each particle may have facets of the host's level too */
} ColliderSet;

WIDE_INLINE ColliderSet contacts_colliders(const Emitter *emitter) {
    static const FloatPose in_place = {.scale = 1};
    const Surroundings *around = emitter->surroundings;
    if (RARELY(around)) {
        const IndexList used = {(uint32_t)around->colliders.count, around->indices.items};
        return (ColliderSet){around->colliders.items, used, &in_place, around->shift,
                             around->level.cast != NULL};
    }
    const MotionPlan *motion = &emitter->plan->motion;
    const float *shift = emitter->to_file.offset;
    return (ColliderSet){motion->all_colliders, motion->colliders, &emitter->to_file,
                         fabsf(shift[0]) + fabsf(shift[1]) + fabsf(shift[2]), false};
}

/* The radius of the ball that a particle collides as. */
WIDE_INLINE Wide contacts_ball_radius(Lanes lanes) {
    if (!lanes.emitter->plan->uses[ATTRIBUTE_COLLISION_SIZE]) return WIDE_ZERO;
    const Wide size = lanes_load(lanes, COLUMN_SIZE) * lanes_load(lanes, COLUMN_PARENT_SIZE);
    return wide_clamp(0.5F * lanes_load(lanes, COLUMN_COLLISION_SIZE) * size, 0, FARTHEST);
}

/* Where a path may touch some collider, if it keeps within `stray` of the line between its ends.
 * This is far cheaper than a search, and most particles fail it. */
WIDE_INLINE WideMask contacts_are_possible(const ColliderSet *set, Lanes lanes, Wide3 start,
                                           Wide3 end, Wide stray, Wide seconds) {
    const Wide reach = stray + contacts_ball_radius(lanes);
    start = wide3_transform(set->from_particles, start);
    end = wide3_transform(set->from_particles, end);
    WideMask near = RARELY(set->has_level) ? level_is_near(lanes) : mask_none();
    for (uint32_t i = 0; i < set->used.count; i++) {
        const ColliderPlan *collider = &set->all[set->used.items[i]];
        near |= wide_at_most(collider_clearance(collider, start, end), reach);
    }
    return near & wide_less(WIDE_ZERO, seconds);
}

/* Flies the `near` lanes for some seconds, and replaces `result` in those that touch something.
 * `log` may be null. Only a single lane meets its facets of the level. */
void WIDE_NAME(contacts_fly)(Lanes lanes, Flight flight, Wide seconds, WideMask near,
                             StepResult *result, ContactLog *log);

#endif
