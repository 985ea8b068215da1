/* What a simulation can keep when another plan takes over. Most changes of a parameter leave all
 * but a few numbers alike, and a host may make one in every frame. */
#ifndef MOTE_SIM_TIME_TAKEOVER_H
#define MOTE_SIM_TIME_TAKEOVER_H

#include "sim/state/emitter.h"

/* Whether two plans are revisions of the same one. The functions below are only for such plans,
 * which have the same seeds. */
static inline bool takeover_is_revision(const EffectPlan *plan, const EffectPlan *old) {
    return plan->lineage && plan->lineage == old->lineage;
}

/* If the emitter's particles can stay as they are stored, this gives their pool the new plan's
 * uniform values and returns true. Otherwise it changes nothing. */
bool takeover_keep_particles(Emitter *emitter, const EmitterPlan *plan);

/* Gives an emitter that has its new plan the cycle to go on from. `old` may be null. */
void takeover_find_cycle(Emitter *emitter, const EmitterPlan *old);

/* Whether what a host's inputs have come to in each emitter still holds. */
bool takeover_keeps_latch(const EffectPlan *plan, const EffectPlan *old);

/* Whether what a force has prepared still holds. */
bool takeover_keeps_force(const ForcePlan *force, const ForcePlan *old);

#endif
