/* The part of a plan that lies around its emitters: its settings, scopes, forces and colliders. */
#ifndef MOTE_PLAN_SHARED_H
#define MOTE_PLAN_SHARED_H

#include "plan/plan.h"

typedef struct SharedPlans {
    ScopePlan *scopes;
    ForcePlan *forces;
    ColliderPlan *colliders;
} SharedPlans;

/* Makes room for those of a model. False if memory is out. */
bool shared_allocate(SharedPlans *room, const Model *model, Arena *memory);

/* Fills that room, and the effect's own fields that follow from it. The emitters are left for the
 * caller to point there. */
void shared_plan(EffectPlan *effect, const Model *model, const SharedPlans *room);

#endif
