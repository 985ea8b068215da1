/* The materials of a plan: what a host is told of each, and the values that go with its batches. */
#ifndef MOTE_PLAN_MATERIAL_H
#define MOTE_PLAN_MATERIAL_H

#include "plan/attributes/attributes.h"

typedef struct MaterialPlan {
    mote_material described;
    mote_value values[MOTE_VALUE_COUNT]; /* what each of its `value_count` values is */
    Attribute dissolve;                  /* the track of MOTE_VALUE_DISSOLVE */
    MapMotion
        motions[MOTE_MAP_COUNT];    /* a tuple that is absent has a count of 0, and is not null */
    uint32_t salts[MOTE_MAP_COUNT]; /* these keep each map's random draws apart */
    /* Why a loop that a map's scroll does not fit is refused. A host is lent these. */
    const char *misfits[MOTE_MAP_COUNT];
} MaterialPlan;

/* The material of an emitter's sprites or meshes, and that of its ribbons. Each is null if there is
 * none, or if memory runs out. Which values a material has depends on which keys are given, and not
 * on their numbers, so that a change of those leaves a host's shader as it is. */
const MaterialPlan *material_of_particles(const ModelEmitter *model, Arena *memory);
const MaterialPlan *material_of_ribbons(const ModelEmitter *model, Arena *memory);

/* Makes `fresh` the same as `old`, but for the numbers and curves of a revised model. */
void material_revise(MaterialPlan *fresh, const MaterialPlan *old, const ModelMaterial *model);

/* These take a material that may be null. */
static inline uint32_t material_value_count(const MaterialPlan *material) {
    return material ? (uint32_t)material->described.value_count : 0;
}
static inline bool material_has_value(const MaterialPlan *material, mote_value value) {
    return material && material->described.value_index[value] >= 0;
}
static inline bool material_writes_depth(const MaterialPlan *material) {
    return material && material->described.writes_depth;
}

/* The shift after which a map looks the same again, or 0 if it never does. */
static inline int material_wrap_period(mote_wrap wrap) {
    return wrap == MOTE_WRAP_REPEAT ? 1 : wrap == MOTE_WRAP_MIRROR ? 2 : 0;
}

#endif
