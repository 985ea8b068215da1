/* Motion for the commonest keys, with what all particles share worked out before the loop. It gives
 * the same values as motion.h. */
#ifndef MOTE_SIM_KERNELS_MEDIUM_H
#define MOTE_SIM_KERNELS_MEDIUM_H

#include "sim/kernels/motion.h"

typedef struct Medium {
    Wide drag;
    Wide3 acceleration;
    bool has_drag;
} Medium;

/* Whether all of an emitter's particles fall and are slowed alike, all through their lives. */
WIDE_INLINE bool has_one_medium(const Emitter *source) {
    return !source->particles.layout->stores_medium && !source->plan->motion_has_curves &&
           !source->plan->orbits;
}

WIDE_INLINE Medium medium_of(Lanes any) {
    const Wide drag = wide_max(wide_splat(any.layout->uniform[COLUMN_DRAG]), WIDE_ZERO);
    return (Medium){drag, steady_acceleration(any, drag), any.source->plan->has_drag};
}

WIDE_INLINE Glide glide_in(const Medium *in, Wide seconds) {
    return in->has_drag ? glide_through(in->drag, seconds) : glide_freely(seconds);
}

/* A step as it would go with no collider in the way. */
typedef struct FreeStep {
    State end;
    Wide stray; /* for is_near_collider; where that holds, only `travel` will do */
} FreeStep;

WIDE_INLINE FreeStep step_freely(const Medium *in, Glide by, State start, Wide3 push,
                                 Wide seconds) {
    const Wide3 acceleration = wide3_add(in->acceleration, push);
    const State ahead = {glide_distance(by, start.velocity, acceleration),
                         glide_velocity(by, start.velocity, acceleration)};
    /* Adding the carry that there is none of settles the sign of a zero as `travel` does. */
    const Wide3 gone = wide3_add(ahead.position, wide3_zero());
    return (FreeStep){clamp_state((State){wide3_add(start.position, gone), ahead.velocity}),
                      swerve_of(start, ahead) * seconds};
}

#endif
