/* The two ends of a step that depend on colliders: a birth among them, and storing what came of it.
 */
#ifndef MOTE_SIM_KERNELS_STEPPING_H
#define MOTE_SIM_KERNELS_STEPPING_H

#include "sim/kernels/medium.h"
#include "sim/kernels/turning.h"

/* A step of no length meets no collider, so a particle would be seen inside one at age 0. One that
 * is born in a deadly solid is left there, for its first step to kill. */
WIDE_INLINE void stepping_put_outside(Lanes lanes) {
    const Step instant = {WIDE_ZERO, wide_splat(1e-12F)};
    const WideMotion start = motion_load(lanes, COLUMN_POSITION);
    const ColliderSet set = contacts_colliders(lanes.emitter);
    const WideMask is_inside = contacts_are_possible(&set, lanes, start.position, start.position,
                                                     wide_splat(-1e-12F), instant.seconds);
    if (USUALLY(!mask_any(is_inside))) return;
    lanes_store3(lanes, COLUMN_FORCE, wide3_zero()); /* none has been sampled yet */
    const StepResult out = motion_step(lanes, start, wide3_zero(), instant, NULL);
    lanes_store_varying3(
        lanes, COLUMN_POSITION,
        wide3_select(is_inside & mask_not(out.killed), out.end.position, start.position));
}

WIDE_INLINE MotionArrays stepping_end_columns(Lanes lanes) {
    return (MotionArrays){lanes_column(lanes, COLUMN_END_POSITION),
                          lanes_column(lanes, COLUMN_END_VELOCITY), lanes.layout->stride, true};
}

/* Stores the result of a step that ends at `when`. `log` is read only with `brakes_turning`. */
WIDE_INLINE void stepping_store(Lanes lanes, Moment when, Step step, const StepResult *result,
                                const ContactLog *log) {
    if (RARELY(lanes.emitter->plan->motion.brakes_turning))
        turning_brake(lanes, lanes_age(lanes, when), log->braking.kept, log->braking.seconds);
    motion_store(stepping_end_columns(lanes), 0, result->end);
    const Wide bounced =
        wide_select(result->collided, wide_splat(CONTACT_BOUNCED), wide_splat(CONTACT_NONE));
    lanes_store(lanes, COLUMN_CONTACT,
                wide_select(result->killed, wide_splat(CONTACT_KILLED), bounced));
    if (!mask_any(result->killed)) return;
    const Wide last_age = wide_min(step.first_age + result->seconds, lanes_age(lanes, when));
    lanes_store(lanes, COLUMN_DEATH, wide_select(result->killed, last_age, lanes_death_age(lanes)));
}

#endif
