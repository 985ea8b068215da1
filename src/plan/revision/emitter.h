/* Brings one emitter's plan up to date with new values of some of its keys, by doing again only the
 * stages of planning that read them. */
#ifndef MOTE_PLAN_REVISION_EMITTER_H
#define MOTE_PLAN_REVISION_EMITTER_H

#include "effect/keys/keys.h"
#include "plan/plan.h"

/* What new values leave to be done. */
typedef enum PlanStage {
    STAGE_KEYS = 1 << 0, /* all that follows from the emitter's own keys */
    STAGE_TIMING = 1 << 1,
    STAGE_PRECISION = 1 << 2,
    STAGE_COLOR_PRECISION = 1 << 3,
    STAGE_BIRTH_VALUES = 1 << 4, /* the uniform columns that are worked out at birth */
    STAGE_FORECAST = 1 << 5,     /* of the whole effect */
    STAGE_STORAGE = 1 << 6,
    STAGE_LOOK_TABLE = 1 << 7,
    STAGE_LOOK_SIZE = 1 << 8 /* the part of that which a plain `size` has a say in */
} PlanStage;

/* Takes one key's value from the model, and returns the PlanStage bits that it calls for. */
uint32_t emitter_revise_key(EmitterPlan *plan, const ModelEmitter *model, const KeyRow *key);

/* These do the stages before the forecast, and those after it. */
void emitter_revise_before_forecast(EmitterPlan *plan, const ModelEmitter *model, bool hdr,
                                    uint32_t stages);
void emitter_revise_after_forecast(EmitterPlan *plan, uint32_t stages);

#endif
