/* Free flight under a steady acceleration and drag, solved exactly. */
#ifndef MOTE_SIM_KERNELS_FLIGHT_H
#define MOTE_SIM_KERNELS_FLIGHT_H

#include "base/wide_maths.h"

typedef struct state {
    wide3 position, velocity;
} state;

/* With dv/dt = a - drag * v, after some time: v = v0 * kept + a * once, and the distance covered is
 * v0 * once + a * twice. `once` and `twice` are the first and second integrals of `kept`. */
typedef struct glide {
    wide kept, once, twice;
} glide;

WIDE_INLINE glide glide_freely(wide seconds) {
    return (glide){WIDE_ONE, seconds, 0.5F * seconds * seconds};
}

/* The closed form cancels to nothing as drag times time goes to 0, so a series takes over there.
 * `inverse` is 1 / drag. */
WIDE_INLINE glide glide_through(wide drag, wide inverse, wide seconds) {
    const wide x = drag * seconds;
    const wide_mask is_small = wide_less(x, wide_splat(0.5F));
    glide result = {WIDE_ZERO, WIDE_ZERO, WIDE_ZERO};
    if (mask_any(mask_not(is_small))) {

        result.kept = wide_exp_minus(x);
        result.once = (1.0F - result.kept) * inverse;
        result.twice = (seconds - result.once) * inverse;
    }
    if (mask_any(is_small)) {
        const wide square = x * x;
        const wide tail = (1.0F / 24 - x * (1.0F / 120)) +
                          square * ((1.0F / 720 - x * (1.0F / 5040)) + square * (1.0F / 40320));
        const wide second = (0.5F - x * (1.0F / 6)) + square * tail;
        const wide first = 1.0F - x * second;
        result.kept = wide_select(is_small, 1.0F - x * first, result.kept);
        result.once = wide_select(is_small, seconds * first, result.once);
        result.twice = wide_select(is_small, seconds * seconds * second, result.twice);
    }
    return result;
}

WIDE_INLINE wide3 glide_distance(glide by, wide3 velocity, wide3 acceleration) {
    return wide3_add_scaled(wide3_scale(velocity, by.once), acceleration, by.twice);
}

WIDE_INLINE wide3 glide_velocity(glide by, wide3 velocity, wide3 acceleration) {
    return wide3_add_scaled(wide3_scale(velocity, by.kept), acceleration, by.once);
}

/* A stepped particle within one tick. It moves at pace * velocity + carry. */
typedef struct flight {
    state now;
    wide3 acceleration, carry;
    wide drag, pace;
    bool has_drag;
} flight;

/* How far it goes in some seconds, and its velocity then. */
WIDE_INLINE state flight_ahead(const flight *of, wide seconds) {
    const glide by =
        of->has_drag ? glide_through(of->drag, 1.0F / of->drag, seconds) : glide_freely(seconds);
    const wide3 own = wide3_scale(glide_distance(by, of->now.velocity, of->acceleration), of->pace);
    return (state){wide3_add_scaled(own, of->carry, seconds),
                   glide_velocity(by, of->now.velocity, of->acceleration)};
}

#endif
