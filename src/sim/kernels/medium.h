/* A faster path for motion, where all of an emitter's particles fall and are slowed alike. What
 * they share, the medium, is worked out before the loop. It gives the same bits as motion.h. */
#ifndef MOTE_SIM_KERNELS_MEDIUM_H
#define MOTE_SIM_KERNELS_MEDIUM_H

#include "sim/kernels/motion.h"

typedef struct Medium {
    Wide drag;
    Wide3 acceleration;
    bool has_drag;
} Medium;

WIDE_INLINE bool medium_is_shared(const Emitter *emitter) {
    return !emitter->pool.layout->stores_medium && emitter->plan->motion.is_plain;
}

WIDE_INLINE Medium medium_of(Lanes any) {
    const Wide drag = wide_max(wide_splat(any.layout->uniform[COLUMN_DRAG]), WIDE_ZERO);
    return (Medium){drag, motion_steady_acceleration(any, drag),
                    any.emitter->plan->uses[ATTRIBUTE_DRAG]};
}

WIDE_INLINE DragTerms medium_terms(const Medium *medium, Wide seconds) {
    return drag_terms(medium->has_drag, medium->drag, seconds);
}

enum { MEDIUM_MOST_VECTORS = 512 / WIDE_LANES };

/* Where the ends of some steps go: three arrays each for the position and the velocity. */
typedef struct MotionArrays {
    float *position, *velocity;
    size_t stride;
    bool is_stored; /* they are the pool's, so the velocity must be fit to keep */
} MotionArrays;

/* Drag would otherwise wear a velocity down into the subnormal floats, which are slow. */
WIDE_INLINE Wide3 motion_flush_tiny(Wide3 vector) {
    const Wide tiny = wide_splat(1e-12F);
    return (Wide3){wide_select(wide_less(wide_abs(vector.x), tiny), WIDE_ZERO, vector.x),
                   wide_select(wide_less(wide_abs(vector.y), tiny), WIDE_ZERO, vector.y),
                   wide_select(wide_less(wide_abs(vector.z), tiny), WIDE_ZERO, vector.z)};
}

WIDE_INLINE void motion_store(MotionArrays to, size_t vector, WideMotion end) {
    if (to.is_stored) end.velocity = motion_flush_tiny(end.velocity);
    wide3_store(to.position + vector * WIDE_LANES, to.stride, end.position);
    wide3_store(to.velocity + vector * WIDE_LANES, to.stride, end.velocity);
}

/* Takes up to MEDIUM_MOST_VECTORS of stepped particles through their steps as if nothing were in
 * the way. It lists the vectors for which a collider may be, and returns how many there are: the
 * caller must take those through motion_step instead. */
WIDE_INLINE size_t medium_step(Lanes first, size_t vectors, const Step *restrict steps,
                               MotionArrays ends, uint16_t *restrict obstructed) {
    const Medium medium = medium_of(first);
    DragTerms terms[MEDIUM_MOST_VECTORS];
    Wide strays[MEDIUM_MOST_VECTORS];
    for (size_t i = 0; i < vectors; i++) terms[i] = medium_terms(&medium, steps[i].seconds);
    for (size_t i = 0; i < vectors; i++) {
        const Lanes lanes = lanes_after(first, i);
        const WideMotion start = motion_load(lanes, COLUMN_POSITION);
        const Wide3 push = layout_stores(lanes.layout, COLUMN_PUSH)
                               ? lanes_load_varying3(lanes, COLUMN_PUSH)
                               : wide3_zero();
        const WideMotion ahead =
            drag_solve(terms[i], start.velocity, wide3_add(medium.acceleration, push));
        /* Adding the carry that there is none of settles the sign of a zero as motion_step does. */
        const Wide3 position = wide3_add(start.position, wide3_add(ahead.position, wide3_zero()));
        motion_store(ends, i, motion_clamp((WideMotion){position, ahead.velocity}));
        strays[i] = motion_swerve(start, ahead) * steps[i].seconds;
    }
    if (!emitter_has_colliders(first.emitter)) return 0;
    const ColliderSet set = contacts_colliders(first.emitter);
    size_t count = 0;
    for (size_t i = 0; i < vectors; i++) {
        const Wide3 start = lanes_load_varying3(lanes_after(first, i), COLUMN_POSITION),
                    end = wide3_load(ends.position + i * WIDE_LANES, ends.stride);
        if (RARELY(mask_any(contacts_are_possible(&set, lanes_after(first, i), start, end,
                                                  strays[i], steps[i].seconds))))
            obstructed[count++] = (uint16_t)i;
    }
    return count;
}

#endif
