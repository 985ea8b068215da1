/* The way that a particle last moved, which `facing = velocity` keeps once it has stopped.
 *
 * Only stepped emitters with that facing store it. In closed form, only drag with no pull stops a
 * particle for more than an instant, and then its stored velocity is still its course. */
#ifndef MOTE_SIM_KERNELS_COURSE_H
#define MOTE_SIM_KERNELS_COURSE_H

#include "sim/kernels/place.h"

/* What rounding leaves of a stop points anywhere. It is under this share of the greatest speed that
 * the particle has had, or this share of its coordinates each second. */
#define COURSE_NOISE 2e-5F

/* In particle space, and of any length. It is zero for a particle that has never moved. */
WIDE_INLINE Wide3 course_of(Lanes lanes) {
    return lanes_load3(lanes, layout_is_stepped(lanes.layout) ? COLUMN_COURSE : COLUMN_VELOCITY);
}

/* The lanes that are at rest at the end of the tick. They keep their course throughout it. */
WIDE_INLINE WideMask course_is_kept(Lanes lanes) {
    return wide_less(WIDE_ZERO, lanes_load(lanes, COLUMN_IS_STILL));
}

/* Where a particle at rest points, in particle space: the first of these that is not zero. */
typedef struct RestingWays {
    Wide3 first, second;
} RestingWays;

/* A particle that has stopped keeps its course. One that has never moved, or that stands only for
 * an instant, points the way it is about to fall. Before either comes the way to its goal. */
WIDE_CALLED RestingWays course_resting_ways(Lanes lanes, Moment when) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const Wide3 pull = wide3_add(motion_steady_acceleration(lanes, lanes_load(lanes, COLUMN_DRAG)),
                                 lanes_load3(lanes, COLUMN_PUSH));
    RestingWays ways = {pull, wide3_zero()};
    if (plan->look.facing == FACING_VELOCITY) {
        ways = layout_is_stepped(lanes.layout) ? (RestingWays){course_of(lanes), pull}
                                               : (RestingWays){pull, course_of(lanes)};
    }
    if (plan->motion.has_goal) {
        const Wide3 start = lanes_load3(lanes, COLUMN_POSITION);
        ways = (RestingWays){wide3_subtract(place_goal(lanes, when).position, start), ways.first};
    }
    return (RestingWays){inherited_direction(lanes, ways.first),
                         inherited_direction(lanes, ways.second)};
}

/* A particle that speed_over_life holds still at first points the way it will leave. */
WIDE_INLINE void course_begin(Lanes lanes) {
    const WideMotion launch = motion_load(lanes, COLUMN_POSITION);
    const Wide3 velocity = wide3_clamp(motion_total_velocity(lanes, launch, WIDE_ZERO), FARTHEST);
    const WideMask moves = wide_less(WIDE_ZERO, wide3_extent(velocity));
    lanes_store_varying3(lanes, COLUMN_COURSE, wide3_select(moves, velocity, launch.velocity));
}

/* Brings the course up to the end of a step. Its extent is the greatest speed so far. */
WIDE_INLINE void course_follow(Lanes lanes, Step step) {
    const WideMotion end = motion_load(lanes, COLUMN_END_POSITION);
    const Wide3 course = lanes_load_varying3(lanes, COLUMN_COURSE);
    Wide3 velocity = end.velocity;
    if (!lanes.emitter->plan->motion.is_plain) {
        const Wide share = lanes_life_share(lanes, step.first_age + step.seconds);
        velocity = wide3_clamp(motion_total_velocity(lanes, end, share), FARTHEST);
    }
    const Wide speed = wide3_extent(velocity), greatest = wide_max(speed, wide3_extent(course));
    const WideMask moves = wide_less(COURSE_NOISE * (greatest + wide3_extent(end.position)), speed);
    lanes_store_varying3(lanes, COLUMN_COURSE,
                         wide3_select(moves, wide3_scale(velocity, greatest / speed), course));
    lanes_store(lanes, COLUMN_IS_STILL, wide_select(moves, WIDE_ZERO, WIDE_ONE));
}

/* The velocity to restart closed-form motion with. One that drag has worn away keeps its direction,
 * at a speed that moves nothing. */
WIDE_INLINE Wide3 course_anchor(Lanes lanes, Wide3 velocity) {
    const Wide faintest = wide_splat(1e-10F);
    if (lanes.emitter->plan->look.facing != FACING_VELOCITY) return velocity;
    return wide3_select(wide_less(wide3_extent(velocity), faintest),
                        wide3_scale(wide3_unit(course_of(lanes), wide3_zero()), faintest),
                        velocity);
}

#endif
