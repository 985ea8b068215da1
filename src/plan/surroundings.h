/* The part of a plan that lies around its emitters: its settings, scopes, forces and colliders. */
#ifndef MOTE_PLAN_SURROUNDINGS_H
#define MOTE_PLAN_SURROUNDINGS_H

#include "plan/plan.h"

typedef struct Surroundings {
    ScopePlan *scopes;
    ForcePlan *forces;
    ColliderPlan *colliders;
} Surroundings;

/* Makes room for those of a model. False if memory is out. */
bool surroundings_allocate(Surroundings *room, const Model *model, Arena *memory);

/* Fills that room, and the effect's own fields that follow from it. The emitters are left for the
 * caller to point there. */
void surroundings_plan(EffectPlan *effect, const Model *model, const Surroundings *room);

#endif
