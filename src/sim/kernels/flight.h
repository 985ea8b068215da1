/* Free flight under a steady acceleration and drag, solved exactly. */
#ifndef MOTE_SIM_KERNELS_FLIGHT_H
#define MOTE_SIM_KERNELS_FLIGHT_H

#include "base/wide_maths.h"

typedef struct State {
    Wide3 position, velocity;
} State;

/* With dv/dt = a - drag * v, after some time: v = v0 * kept + a * once, and the distance covered is
 * v0 * once + a * twice. `once` and `twice` are the first and second integrals of `kept`. */
typedef struct Glide {
    Wide kept, once, twice;
} Glide;

WIDE_INLINE Glide glide_freely(Wide seconds) {
    return (Glide){WIDE_ONE, seconds, 0.5F * seconds * seconds};
}

/* Where x, which is drag times time, is small. The closed form costs more, and cancels to nothing
 * as x goes to 0. */
WIDE_INLINE WideMask is_light_glide(Wide drag, Wide seconds) {
    return wide_less(drag * seconds, wide_splat(2));
}

/* The polynomial is a minimax fit to (e^-x - 1 + x) / x^2, good to 6e-8 of it. */
WIDE_INLINE Glide glide_lightly(Wide drag, Wide seconds) {
    const Wide x = drag * seconds, square = x * x;
    const Wide low = (0.5F - x * 0.166665812F) + square * (4.16585875e-2F - x * 8.30736836e-3F);
    const Wide high = (1.34962937e-3F - x * 1.67310644e-4F) + square * 1.17176501e-5F;
    const Wide twice = (seconds * seconds) * (low + (square * square) * high);
    const Wide once = seconds - drag * twice;
    return (Glide){1.0F - drag * once, once, twice};
}

WIDE_INLINE Glide glide_heavily(Wide drag, Wide seconds) {
    const Wide inverse = 1.0F / drag, kept = wide_exp_minus(drag * seconds),
               once = (1.0F - kept) * inverse;
    return (Glide){kept, once, (seconds - once) * inverse};
}

WIDE_INLINE Glide glide_through(Wide drag, Wide seconds) {
    const WideMask is_light = is_light_glide(drag, seconds);
    if (USUALLY(mask_all(is_light))) return glide_lightly(drag, seconds);
    const Glide heavy = glide_heavily(drag, seconds);
    if (!mask_any(is_light)) return heavy;
    const Glide light = glide_lightly(drag, seconds);
    return (Glide){wide_select(is_light, light.kept, heavy.kept),
                   wide_select(is_light, light.once, heavy.once),
                   wide_select(is_light, light.twice, heavy.twice)};
}

WIDE_INLINE Wide3 glide_distance(Glide by, Wide3 velocity, Wide3 acceleration) {
    return wide3_add_scaled(wide3_scale(velocity, by.once), acceleration, by.twice);
}

WIDE_INLINE Wide3 glide_velocity(Glide by, Wide3 velocity, Wide3 acceleration) {
    return wide3_add_scaled(wide3_scale(velocity, by.kept), acceleration, by.once);
}

/* A stepped particle within one tick. It moves at pace * velocity + carry. */
typedef struct Flight {
    State now;
    Wide3 acceleration, carry;
    Wide drag, pace;
    bool has_drag;
} Flight;

/* How far it goes in some seconds, and its velocity then. */
WIDE_INLINE State flight_ahead(const Flight *of, Wide seconds) {
    const Glide by = of->has_drag ? glide_through(of->drag, seconds) : glide_freely(seconds);
    const Wide3 own = wide3_scale(glide_distance(by, of->now.velocity, of->acceleration), of->pace);
    return (State){wide3_add_scaled(own, of->carry, seconds),
                   glide_velocity(by, of->now.velocity, of->acceleration)};
}

#endif
