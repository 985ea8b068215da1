/* Legs: the stretches of time in which an emitter neither jumps nor pauses. A ribbon breaks between
 * two legs. Their numbers only tell them apart, and may wrap round. */
#ifndef MOTE_SIM_MOTION_LEGS_H
#define MOTE_SIM_MOTION_LEGS_H

#include "sim/state/emitter.h"

/* The leg of a birth at a time in a cycle. Another begins where the place of birth jumps, by a
 * path, a curve on the shape or a draw for each cycle; and where the rate rests, by its curve or a
 * gap between cycles. */
uint32_t leg_of_birth(const EmitterPlan *plan, const Cycle *cycle, double time);

/* How much that number grows from each cycle to the next. */
uint32_t legs_in_cycle(const EmitterPlan *plan);

/* The leg of the path that carries a local emitter's particles, at any moment up to the present,
 * and 0 for any other emitter. */
uint32_t leg_of_particle_space(const Emitter *emitter, Moment when);

/* How much a number that grows by `per_cycle` must grow in each lap of a loop, for legs to run on
 * through its seam. */
uint32_t legs_in_lap(const Emitter *emitter, uint32_t per_cycle);

/* What to add to a leg's number after so many interruptions from outside the file. */
static inline uint32_t legs_skipped(uint32_t interruptions) {
    return interruptions * 0x9E3779B1U;
}

#endif
