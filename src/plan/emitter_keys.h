/* The part of an emitter's plan that follows from its own keys alone. */
#ifndef MOTE_PLAN_EMITTER_KEYS_H
#define MOTE_PLAN_EMITTER_KEYS_H

#include "plan/plan.h"

/* Fills a zeroed plan's attributes, timing, shape, motion and look, and its own side of the
 * family. `colliders` are the whole effect's. Its materials go in `memory`, which may fail. */
void emitter_keys_read(EmitterPlan *plan, const ModelEmitter *model, const ColliderPlan *colliders,
                       bool hdr, Arena *memory);

/* Reads all that a number can change again, but keeps the plan's materials and links. */
void emitter_keys_read_again(EmitterPlan *plan, const ModelEmitter *model,
                             const ColliderPlan *colliders, bool hdr);

/* These do so for one part. */
void emitter_keys_read_timing(EmitterPlan *plan, const ModelEmitter *model);
void emitter_keys_read_precision(EmitterPlan *plan, const ModelEmitter *model, bool hdr);
void emitter_keys_set_precision(EmitterPlan *plan, Precision precision);

/* An attribute's character is all that the motion, the look and the choice of columns take from its
 * numbers: whether it is 0, whether it is the usual value, and which parts of it vary. The second
 * function adds what they take from how long the life and the duration are. A plan that starts to
 * turn on more of a number must say so here. */
uint32_t emitter_keys_character(const Attributes *attributes, Attribute attribute);
uint32_t emitter_keys_life_character(const EmitterPlan *plan);

/* The first needs the emitter's forecast, and the second its layout. */
void emitter_plan_sweeps(EmitterPlan *plan);
void emitter_plan_look_table(EmitterPlan *plan);

#endif
