/* Motion for the commonest keys, with what all particles share worked out before the loop. It gives
 * the same values as motion.h. */
#ifndef MOTE_SIM_KERNELS_MEDIUM_H
#define MOTE_SIM_KERNELS_MEDIUM_H

#include "sim/kernels/motion.h"

typedef struct medium {
    wide drag;
    wide3 acceleration;
    bool has_drag;
} medium;

/* Whether all of an emitter's particles fall and are slowed alike, all through their lives. */
WIDE_INLINE bool has_one_medium(const emitter *source) {
    return !source->particles.layout->stores_medium && !source->plan->motion_has_curves &&
           !source->plan->orbits;
}

WIDE_INLINE medium medium_of(lanes any) {
    const wide drag = wide_max(wide_splat(any.layout->uniform[COLUMN_DRAG]), WIDE_ZERO);
    return (medium){drag, steady_acceleration(any, drag), any.source->plan->has_drag};
}

WIDE_INLINE glide glide_in(const medium *in, wide seconds) {
    return in->has_drag ? glide_through(in->drag, seconds) : glide_freely(seconds);
}

/* A step as it would go with no collider in the way. */
typedef struct free_step {
    state end;
    wide stray; /* for is_near_collider; where that holds, only `travel` will do */
} free_step;

WIDE_INLINE free_step step_freely(const medium *in, glide by, state start, wide3 push,
                                  wide seconds) {
    const wide3 acceleration = wide3_add(in->acceleration, push);
    const state ahead = {glide_distance(by, start.velocity, acceleration),
                         glide_velocity(by, start.velocity, acceleration)};
    /* Adding the carry that there is none of settles the sign of a zero as `travel` does. */
    const wide3 gone = wide3_add(ahead.position, wide3_zero());
    return (free_step){clamp_state((state){wide3_add(start.position, gone), ahead.velocity}),
                       swerve_of(start, ahead) * seconds};
}

#endif
