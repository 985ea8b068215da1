/* The effect handle of mote.h: a definition, and its plan for the parameters as written. */
#ifndef MOTE_PLAN_EFFECT_H
#define MOTE_PLAN_EFFECT_H

#include "plan/planner.h"

struct mote_effect {
    _Atomic size_t holders;   /* the host, and each instance */
    _Atomic size_t instances; /* those of the holders that are instances */
    mote_allocator allocator;
    Definition *definition;
    EffectPlan *plan;
};

/* Adds a holder, to be given up with mote_effect_free. */
mote_effect *effect_hold(const mote_effect *effect);

#endif
