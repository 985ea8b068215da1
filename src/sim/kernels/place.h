/* Where particles are shown, in particle space, given the flight that motion.h works out:
 *
 *     mix(flight + scatter * scatter_over_life, goal, goal_ease)
 *
 * A rider's parent then moves, turns and resizes that. None of it is stored, and an emitter that is
 * not *displaced* in one of these ways is shown at its flight. */
#ifndef MOTE_SIM_KERNELS_PLACE_H
#define MOTE_SIM_KERNELS_PLACE_H

#include "plan/sampling.h"
#include "sim/kernels/inherited.h"
#include "sim/kernels/motion.h"

/* The goal is drawn afresh from each particle's id, so that it follows a parameter. It goes along
 * with the host, in a straight line through the tick. */
WIDE_CALLED WideMotion place_goal(Lanes lanes, Moment when) {
    const Emitter *emitter = lanes.emitter;
    const Newborn as_born = {.plan = emitter->plan, .key = lanes_random_key(lanes)};
    const Wide3 goal = sample_vector(&as_born, ATTRIBUTE_GOAL);
    if (!emitter->is_carried) return (WideMotion){goal, wide3_zero()};
    const Wide3 after = wide3_transform(&emitter->from_file_after, goal),
                step = wide3_subtract(after, wide3_transform(&emitter->from_file_before, goal));
    return (WideMotion){wide3_add_scaled(after, step, wide_splat(-when.lead)),
                        wide3_scale(step, wide_splat(emitter->tick_rate))};
}

/* Unlike wide_mix, this is exact at both ends. */
WIDE_INLINE Wide3 place_blend(Wide3 from, Wide3 to, Wide share) {
    return wide3_add_scaled(wide3_scale(from, 1.0F - share), to, share);
}

WIDE_INLINE Wide3 place_scattered(Lanes lanes, Wide3 flight, Wide share) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
    if (!motion->scatters) return flight;
    const Curve *curve = motion->scatter_over_life;
    return wide3_add_scaled(flight, lanes_load_varying3(lanes, COLUMN_SCATTER),
                            curve ? curve_at(curve, share) : 1.0F - share);
}

/* These two are before a parent carries the particles. */
WIDE_CALLED Wide3 place_own_position(Lanes lanes, Wide3 flight, Moment when, Wide share) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
    Wide3 position = place_scattered(lanes, flight, share);
    if (motion->has_goal)
        position = place_blend(position, place_goal(lanes, when).position,
                               curve_ease(motion->goal_ease, share));
    return wide3_clamp(position, FARTHEST);
}

WIDE_INLINE Wide3 place_own_velocity(Lanes lanes, WideMotion flight, Moment when, Wide share) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
    const Wide pace = 1.0F / lanes_load(lanes, COLUMN_LIFE);
    Wide3 velocity = motion_total_velocity(lanes, flight, share);
    if (motion->scatters) {
        const Curve *curve = motion->scatter_over_life;
        velocity = wide3_add_scaled(velocity, lanes_load_varying3(lanes, COLUMN_SCATTER),
                                    curve ? curve_rate(curve, share) * pace : -pace);
    }
    if (!motion->has_goal) return velocity;
    const WideMotion goal = place_goal(lanes, when);
    const Wide3 gap = wide3_subtract(goal.position, place_scattered(lanes, flight.position, share));
    return wide3_add_scaled(
        place_blend(velocity, goal.velocity, curve_ease(motion->goal_ease, share)), gap,
        curve_ease_rate(motion->goal_ease, share) * pace);
}

WIDE_CALLED Wide3 place_displaced(Lanes lanes, Wide3 flight, Moment when, Wide share) {
    const Wide3 own = place_own_position(lanes, flight, when, share);
    const FamilyPlan *family = &lanes.emitter->plan->family;
    if (!family->rides) return own;
    const WideMounts mounts = mounts_of(lanes);
    const Wide size = family->inherit_size ? mounts_load(mounts, offsetof(Stance, size)) : WIDE_ONE;
    return wide3_clamp(wide3_add_scaled(mounts_load3(mounts, offsetof(Stance, position)),
                                        inherited_direction(lanes, own), size),
                       FARTHEST);
}

WIDE_CALLED Wide3 place_displaced_velocity(Lanes lanes, WideMotion flight, Moment when,
                                           Wide share) {
    const FamilyPlan *family = &lanes.emitter->plan->family;
    Wide3 velocity = wide3_clamp(place_own_velocity(lanes, flight, when, share), FARTHEST);
    if (!family->rides) return velocity;
    const WideMounts mounts = mounts_of(lanes);
    const Wide3 arm =
        inherited_direction(lanes, place_own_position(lanes, flight.position, when, share));
    if (family->inherit_rotation)
        velocity = wide3_add(mounts_turn(mounts, velocity),
                             wide3_cross(mounts_load3(mounts, offsetof(Stance, turning)), arm));
    if (family->inherit_size)
        velocity =
            wide3_add_scaled(wide3_scale(velocity, mounts_load(mounts, offsetof(Stance, size))),
                             arm, mounts_load(mounts, offsetof(Stance, growth)));
    return wide3_clamp(wide3_add(velocity, mounts_load3(mounts, offsetof(Stance, velocity))),
                       FARTHEST);
}

/* The place and its rate of change. The mounts of riders must be at the same moment. */
WIDE_INLINE Wide3 place_position(Lanes lanes, Wide3 flight, Moment when, Wide share) {
    return RARELY(lanes.emitter->plan->motion.is_displaced)
               ? place_displaced(lanes, flight, when, share)
               : flight;
}

WIDE_INLINE Wide3 place_velocity(Lanes lanes, WideMotion flight, Moment when, Wide share) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
    if (RARELY(motion->is_displaced)) return place_displaced_velocity(lanes, flight, when, share);
    return motion->is_plain ? flight.velocity : motion_total_velocity(lanes, flight, share);
}

/* The place, where only the age is known yet. */
WIDE_INLINE Wide3 place_at(Lanes lanes, Moment when, Wide age) {
    const Wide3 flight = motion_at(lanes, when, age).position;
    return RARELY(lanes.emitter->plan->motion.is_displaced)
               ? place_displaced(lanes, flight, when, lanes_life_share(lanes, age))
               : flight;
}

#endif
