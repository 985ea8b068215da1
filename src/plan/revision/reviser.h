/* Makes the plan for a new value of one parameter out of the plan before, for an instance whose
 * host may set one in every frame. The result has the content that plan_create would give it.
 *
 * The plans that come of one ancestor are a lineage. They share what has not changed, and take
 * turns in the same memory, so that a steady stream of changes allocates nothing. */
#ifndef MOTE_PLAN_REVISION_REVISER_H
#define MOTE_PLAN_REVISION_REVISER_H

#include "plan/planner.h"

typedef struct PlanChange {
    const ParameterOverride *overrides; /* those of `latest`, but for one parameter's */
    size_t override_count, parameter;

    const EffectPlan *latest;
    EffectPlan *own_latest; /* the same, or null if it is the effect's, which instances share */

    /* Null, or a plan that nothing reads any more, and that may be made over. If that is `latest`,
     * the plan that was in use at the previous change still is. Otherwise only `latest` is. */
    EffectPlan *spare;
} PlanChange;

/* Gives `spare` or a new plan. It gives null and MOTE_OK if the value is a mistake or the change
 * reaches too far, and plan_create then has the answer. With null, every plan is as it was. */
mote_status plan_revise(const Definition *definition, const PlanChange *change,
                        EffectPlan **revised);

#endif
