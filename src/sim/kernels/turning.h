/* How far particles have turned by `spin` or by `tumble`.
 *
 * At a steady rate that is the rate times the age. Otherwise the turning is *stepped*: a column
 * adds it up to the end of the present tick or to the death, and a view works back from there.
 *
 * All that `spin_friction` takes in a tick goes at the first contact that takes any. */
#ifndef MOTE_SIM_KERNELS_TURNING_H
#define MOTE_SIM_KERNELS_TURNING_H

#include "sim/kernels/lanes.h"

/* The sum wraps here, at whole turns, to keep its precision. */
#define TURNING_WRAP 7200.0F

/* Turning that is down to this share stops, long before the share could become subnormal. */
#define TURNING_LEAST_KEPT 1e-6F

/* In this file, `rate` is ATTRIBUTE_SPIN or ATTRIBUTE_TUMBLE. */
WIDE_INLINE Column turning_column(Attribute rate) {
    return rate == ATTRIBUTE_SPIN ? COLUMN_TURNED : COLUMN_TUMBLED;
}

WIDE_INLINE bool turning_is_stepped(const EmitterPlan *plan, Attribute rate) {
    return rate == ATTRIBUTE_SPIN ? plan->motion.steps_spin : plan->motion.steps_tumble;
}

/* The part of the present tick that follows the birth, given the age at the tick's end. */
WIDE_INLINE Wide turning_seconds_of_tick(Lanes lanes, Wide age) {
    return wide_min(age, wide_splat(1 / lanes.emitter->tick_rate));
}

WIDE_INLINE void turning_begin_braking(Lanes lanes, bool are_newborn) {
    if (are_newborn) lanes_store(lanes, COLUMN_TURN_KEPT, WIDE_ONE);
    lanes_store(lanes, COLUMN_TURN_LOST, WIDE_ZERO);
    lanes_store(lanes, COLUMN_BRAKED_FOR, WIDE_ZERO);
}

/* Keeps only a `share` of the turning, from some seconds into the step that ends at `age`. */
WIDE_INLINE void turning_brake(Lanes lanes, Wide age, Wide share, Wide seconds) {
    const Wide before = lanes_load(lanes, COLUMN_TURN_KEPT), left = before * share;
    const Wide after =
        wide_select(wide_less(left, wide_splat(TURNING_LEAST_KEPT)), WIDE_ZERO, left);
    lanes_store(lanes, COLUMN_TURN_KEPT, after);
    lanes_store(lanes, COLUMN_TURN_LOST, before - after);
    lanes_store(lanes, COLUMN_BRAKED_FOR,
                wide_max(turning_seconds_of_tick(lanes, age) - seconds, WIDE_ZERO));
}

/* The degrees in some seconds from `age` on, were there no friction. The dead do not turn. */
WIDE_INLINE Wide turning_freely(Lanes lanes, Attribute rate, Wide age, Wide seconds) {
    return lanes_integral(lanes, rate, age, wide_min(lanes_death_age(lanes) - age, seconds));
}

/* The degrees turned in the tick's last `seconds`, which begin at `age`. */
WIDE_INLINE Wide turning_to_end_of_tick(Lanes lanes, Attribute rate, Wide age, Wide seconds) {
    const Wide whole = turning_freely(lanes, rate, age, seconds);
    if (!lanes.emitter->plan->motion.brakes_turning) return whole;
    const Wide before_loss =
        turning_freely(lanes, rate, age, seconds - lanes_load(lanes, COLUMN_BRAKED_FOR));
    return lanes_load(lanes, COLUMN_TURN_KEPT) * whole +
           lanes_load(lanes, COLUMN_TURN_LOST) * before_loss;
}

/* Adds the present tick to the sum. `age` is at the tick's end, and its kills must be known. */
WIDE_INLINE void turning_step(Lanes lanes, Attribute rate, Wide age) {
    if (!turning_is_stepped(lanes.emitter->plan, rate)) return;
    const Wide seconds = turning_seconds_of_tick(lanes, age);
    const Wide step = turning_to_end_of_tick(lanes, rate, age - seconds, seconds);
    const Wide sum = wide_clamp(lanes_load(lanes, turning_column(rate)) + step, -1e9F, 1e9F);
    lanes_store(lanes, turning_column(rate),
                sum - TURNING_WRAP * wide_round(sum * (1 / TURNING_WRAP)));
}

/* The degrees a second at a moment. */
WIDE_INLINE Wide turning_rate(Lanes lanes, Attribute rate, Moment when, Wide share) {
    const WideMask is_before_loss = wide_less(lanes_load(lanes, COLUMN_BRAKED_FOR),
                                              wide_splat(when.lead / lanes.emitter->tick_rate));
    const Wide regained =
        wide_select(is_before_loss, lanes_load(lanes, COLUMN_TURN_LOST), WIDE_ZERO);
    return lanes_attribute(lanes, rate, share) * (lanes_load(lanes, COLUMN_TURN_KEPT) + regained);
}

/* The degrees so far, give or take whole turns. For the dead, pass the age at death. */
WIDE_INLINE Wide turning_at(Lanes lanes, Attribute rate, Moment when, Wide age) {
    if (!turning_is_stepped(lanes.emitter->plan, rate))
        return lanes_load(lanes, attribute_columns[rate]) * age;
    const Wide to_come =
        turning_to_end_of_tick(lanes, rate, age, wide_splat(when.lead / lanes.emitter->tick_rate));
    return wide_clamp(lanes_load(lanes, turning_column(rate)) - to_come, -1e9F, 1e9F);
}

#endif
