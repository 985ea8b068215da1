/* Free flight under a steady acceleration and drag, solved exactly. */
#ifndef MOTE_SIM_KERNELS_FLIGHT_H
#define MOTE_SIM_KERNELS_FLIGHT_H

#include "base/wide/maths.h"

typedef struct WideMotion {
    Wide3 position, velocity;
} WideMotion;

WIDE_INLINE WideMotion motion_select(WideMask mask, WideMotion yes, WideMotion no) {
    return (WideMotion){wide3_select(mask, yes.position, no.position),
                        wide3_select(mask, yes.velocity, no.velocity)};
}

/* With dv/dt = a - drag * v, after some time v = v0 * kept + a * once, and the distance covered is
 * v0 * once + a * twice. `once` and `twice` are the first and second integrals of `kept`. */
typedef struct DragTerms {
    Wide kept, once, twice;
} DragTerms;

/* Drag is light where x, which is drag times time, is small. There the closed form costs more than
 * a polynomial, and cancels to nothing as x goes to 0. */
WIDE_INLINE WideMask drag_is_light(Wide drag, Wide seconds) {
    return wide_less(drag * seconds, wide_splat(2));
}

/* The polynomial is a minimax fit to (e^-x - 1 + x) / x^2, good to 6e-8 of it. */
WIDE_INLINE DragTerms drag_light_terms(Wide drag, Wide seconds) {
    const Wide x = drag * seconds, square = x * x;
    const Wide low = (0.5F - x * 0.166665812F) + square * (4.16585875e-2F - x * 8.30736836e-3F);
    const Wide high = (1.34962937e-3F - x * 1.67310644e-4F) + square * 1.17176501e-5F;
    const Wide twice = (seconds * seconds) * (low + (square * square) * high);
    const Wide once = seconds - drag * twice;
    return (DragTerms){1.0F - drag * once, once, twice};
}

WIDE_INLINE DragTerms drag_heavy_terms(Wide drag, Wide seconds) {
    const Wide inverse = 1.0F / drag, kept = wide_exp_minus(drag * seconds),
               once = (1.0F - kept) * inverse;
    return (DragTerms){kept, once, (seconds - once) * inverse};
}

/* Without `has_drag`, the drag is taken to be 0. */
WIDE_INLINE DragTerms drag_terms(bool has_drag, Wide drag, Wide seconds) {
    if (!has_drag) return (DragTerms){WIDE_ONE, seconds, 0.5F * seconds * seconds};
    const WideMask is_light = drag_is_light(drag, seconds);
    if (USUALLY(mask_all(is_light))) return drag_light_terms(drag, seconds);
    const DragTerms heavy = drag_heavy_terms(drag, seconds);
    if (!mask_any(is_light)) return heavy;
    const DragTerms light = drag_light_terms(drag, seconds);
    return (DragTerms){wide_select(is_light, light.kept, heavy.kept),
                       wide_select(is_light, light.once, heavy.once),
                       wide_select(is_light, light.twice, heavy.twice)};
}

/* How far a particle goes in the terms' time, and its velocity then. */
WIDE_INLINE WideMotion drag_solve(DragTerms terms, Wide3 velocity, Wide3 acceleration) {
    return (WideMotion){
        wide3_add_scaled(wide3_scale(velocity, terms.once), acceleration, terms.twice),
        wide3_add_scaled(wide3_scale(velocity, terms.kept), acceleration, terms.once)};
}

/* A stepped particle within one tick. It moves at pace * velocity + carry: `pace` is its
 * speed_over_life, and `carry` its drift and orbit. */
typedef struct Flight {
    WideMotion now;
    Wide3 acceleration, carry;
    Wide drag, pace;
    bool has_drag;
} Flight;

WIDE_INLINE Wide3 flight_velocity(const Flight *flight) {
    return wide3_add_scaled(flight->carry, flight->now.velocity, flight->pace);
}

/* How far it goes in some seconds, and its velocity then. */
WIDE_INLINE WideMotion flight_ahead(const Flight *flight, Wide seconds) {
    const WideMotion own = drag_solve(drag_terms(flight->has_drag, flight->drag, seconds),
                                      flight->now.velocity, flight->acceleration);
    return (WideMotion){
        wide3_add_scaled(wide3_scale(own.position, flight->pace), flight->carry, seconds),
        own.velocity};
}

#endif
