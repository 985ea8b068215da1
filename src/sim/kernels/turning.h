/* How far particles have turned by `spin` or by `tumble`.
 *
 * At a steady rate that is the rate times the age. Otherwise the turning is *stepped*: a column
 * adds it up to the end of the present tick or to the death, and a view works back from there. */
#ifndef MOTE_SIM_KERNELS_TURNING_H
#define MOTE_SIM_KERNELS_TURNING_H

#include "sim/kernels/lanes.h"

/* The sum wraps here, at whole turns, to keep its precision. */
#define TURNING_WRAP 7200.0F

/* In this file, `rate` is ATTRIBUTE_SPIN or ATTRIBUTE_TUMBLE. */
WIDE_INLINE Column turning_column(Attribute rate) {
    return rate == ATTRIBUTE_SPIN ? COLUMN_TURNED : COLUMN_TUMBLED;
}

WIDE_INLINE bool turning_is_stepped(const EmitterPlan *plan, Attribute rate) {
    return rate == ATTRIBUTE_SPIN ? plan->motion.steps_spin : plan->motion.steps_tumble;
}

/* The degrees turned in the tick's last `seconds`, which begin at `age`. The dead do not turn. */
WIDE_INLINE Wide turning_to_end_of_tick(Lanes lanes, Attribute rate, Wide age, Wide seconds) {
    return lanes_integral(lanes, rate, age, wide_min(lanes_death_age(lanes) - age, seconds));
}

/* Adds the present tick to the sum. `age` is at the tick's end, and its kills must be known. */
WIDE_INLINE void turning_step(Lanes lanes, Attribute rate, Wide age) {
    if (!turning_is_stepped(lanes.emitter->plan, rate)) return;
    const Wide seconds = wide_min(age, wide_splat(1 / lanes.emitter->tick_rate));
    const Wide step = turning_to_end_of_tick(lanes, rate, age - seconds, seconds);
    const Wide sum = wide_clamp(lanes_load(lanes, turning_column(rate)) + step, -1e9F, 1e9F);
    lanes_store(lanes, turning_column(rate),
                sum - TURNING_WRAP * wide_round(sum * (1 / TURNING_WRAP)));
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
