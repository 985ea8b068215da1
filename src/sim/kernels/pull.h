/* A pull of constant strength towards a point, close to that point. Attractors are such pulls, and
 * so is a radial_accel below 0.
 *
 * The pull turns about at the point, so one sample of it says little of a step that passes near.
 * The error feeds in energy faster than drag takes it out, and particles would buzz for ever. A
 * swirl or an outward push needs none of this, as it drives particles away from its centre. */
#ifndef MOTE_SIM_KERNELS_PULL_H
#define MOTE_SIM_KERNELS_PULL_H

#include "sim/kernels/medium.h"

/* A step as the pull's point sees it. The vectors may be in any axes, if both are in the same. */
typedef struct Flyby {
    Wide3 middle; /* from the point to the step's middle */
    Wide3 travel; /* how far the particle would go without the pull */
    Wide sag;     /* how far a pull of strength 1 moves it */
    Wide grain;   /* the step between floats at its position, at least */
    WideMask is_damped;
} Flyby;

/* Twice the farthest that a pull of strength 1 can move a particle from rest in a tick. */
WIDE_INLINE float pull_reach(const Emitter *emitter) {
    const Curve *pace = emitter->plan->attributes.speed.over_life;
    const float tick = 1 / emitter->tick_rate;
    return (pace ? (float)larger(pace->most, 0) : 1) * tick * tick;
}

/* The lanes that are within about two steps of the point, or that the pull could take there.
 * `half_travel` leads from a step's start to its middle, in any axes. */
WIDE_INLINE WideMask pull_is_near(Wide3 middle, Wide3 half_travel, Wide reach) {
    const Wide limit = 4.0F * (wide3_extent(half_travel) + reach);
    return wide_less(wide3_dot(middle, middle), limit * limit);
}

/* Its travel is in particle space. */
WIDE_CALLED Flyby pull_flyby(Lanes lanes, Step step, Wide3 middle) {
    const Wide share = lanes_life_share(lanes, step.first_age);
    const Wide drag = wide_max(lanes_attribute(lanes, ATTRIBUTE_DRAG, share), WIDE_ZERO),
               pace = curve_scale(WIDE_ONE, lanes.emitter->plan->attributes.speed.over_life, share);
    const Wide half = step.seconds / (2.0F + drag * step.seconds);
    const WideMotion start = motion_load(lanes, COLUMN_POSITION);
    return (Flyby){.middle = middle,
                   .travel = wide3_scale(motion_total_velocity(lanes, start, share), 2.0F * half),
                   .sag = wide_max(pace, WIDE_ZERO) * step.seconds * half,
                   .grain = 0x1p-23F * wide3_extent(start.position),
                   .is_damped = wide_less(WIDE_ZERO, drag)};
}

/* The steady pull along -(start + end) / (|start| + |end|) does exactly the work that the true one
 * would. The end depends on it in turn, and two rounds find both closely enough. */
WIDE_INLINE Wide3 pull_in_passing(const Flyby *flyby, Wide sag) {
    const Wide before =
        wide3_length(wide3_add_scaled(flyby->middle, flyby->travel, -0.5F * WIDE_ONE));
    const Wide3 unpulled = wide3_add_scaled(flyby->middle, flyby->travel, 0.5F * WIDE_ONE);
    Wide3 pull = wide3_zero();
    for (int round = 0; round < 2; round++) {
        const Wide after = wide3_length(wide3_add_scaled(unpulled, pull, sag));
        pull =
            wide3_scale(flyby->middle, -2.0F / wide_max(before + after + sag, wide_splat(1e-18F)));
    }
    return pull;
}

/* The mean pull over the step, as a share of its strength. Under drag, swings that have become
 * quicker than ticks can follow are ended: the pull aims a step ahead, which brakes the particle.
 */
WIDE_CALLED Wide3 pull_near_point(const Flyby *flyby, Wide strength) {
    const Wide sag = flyby->sag * strength, core = 4.0F * sag;
    const WideMask is_caught = flyby->is_damped &
                               wide_less(wide3_length(flyby->travel), 2.0F * core) &
                               wide_less(wide3_length(flyby->middle), 2.0F * core);
    const WideMask has_arrived = wide_at_most(wide3_length(flyby->middle), 2.0F * flyby->grain);
    const Wide3 aim = motion_flush_tiny(
        wide3_add(wide3_select(has_arrived, wide3_zero(), flyby->middle), flyby->travel));
    return wide3_select(is_caught, wide3_scale(aim, -1.0F / wide_max(wide3_length(aim), core)),
                        pull_in_passing(flyby, sag));
}

#endif
