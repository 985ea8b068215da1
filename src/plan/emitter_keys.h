/* The part of an emitter's plan that follows from its own keys alone. */
#ifndef MOTE_PLAN_EMITTER_KEYS_H
#define MOTE_PLAN_EMITTER_KEYS_H

#include "plan/plan.h"

/* Fills a zeroed plan's attributes, timing, shape, motion and look, and its own side of the
 * family. `colliders` are the whole effect's. Its materials go in `memory`, which may fail. */
void emitter_keys_read(EmitterPlan *plan, const ModelEmitter *model, const ColliderPlan *colliders,
                       bool hdr, Arena *memory);

#endif
