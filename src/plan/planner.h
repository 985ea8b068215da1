/* Makes an effect's plan from its definition, for one set of parameters. */
#ifndef MOTE_PLAN_PLANNER_H
#define MOTE_PLAN_PLANNER_H

#include "effect/definition.h"
#include "plan/plan.h"

typedef struct PlanOptions {
    const ParameterOverride *overrides;
    size_t override_count;
    double tick_rate;
    int64_t loop_ticks;        /* 0: no loop */
    size_t thinned_to;         /* above 0: see thinning.h */
    const EffectPlan *earlier; /* null, or one of the same definition, to share its stock */
} PlanOptions;

/* The memory that the revisions of one plan share: see reviser.h. The last of them to go frees it.
 */
typedef struct PlanLineage {
    size_t members;
    EffectPlan *ancestor; /* which it borrows from; null for an effect's own, which outlasts it */
    Arena memory;
    Arena *arenas;
    size_t arena_count;
} PlanLineage;

/* Fails with MOTE_ERROR_INPUT if an override puts a key out of range. The definition must outlive
 * the plan. */
mote_status plan_create(const Definition *definition, const mote_allocator *allocator,
                        const PlanOptions *options, EffectPlan **created);

/* A plan whose emitters may be changed. It borrows the rest from `source`, which must outlive it.
 * NULL if out of memory. */
EffectPlan *plan_copy(const EffectPlan *source);

/* Null is allowed. A plan lasts until its borrowers have freed it too. */
void plan_free(EffectPlan *effect);

#endif
