/* Changes a model in place for a new value of one parameter, by working out and checking only what
 * depends on that. The result is the model that definition_resolve would give. */
#ifndef MOTE_EFFECT_REVISION_H
#define MOTE_EFFECT_REVISION_H

#include "effect/resolve.h"

/* One key of an emitter that may have a new value. Without a key, its materials are new. */
typedef struct EmitterChange {
    uint32_t emitter;
    const KeyRow *key;
} EmitterChange;

typedef struct ModelRevision {
    Model model;

    /* What the latest call of revision_apply changed. An emitter's changes lie together. */
    EmitterChange *changes;
    size_t change_count, material_count; /* the second counts those without a key */
    bool has_new_settings;
    bool has_new_shared; /* its scopes, forces or colliders, and then its settings too */

    ModelEmitter *emitters; /* the model's */
    ResolveJob job;
    LoadLog log;
    bool has_tables; /* some emitter is born on an image or a mesh */
} ModelRevision;

/* For definition_revise. */
ModelRevision *revision_start(const ResolveJob *job, const Model *model, Arena *memory);

/* Brings the model up to date with `overrides`, in which only this parameter is new.
 *
 * All that it makes goes in `memory`, and the next call for a parameter of the same group replaces
 * all of that. It returns false for a mistake, a lack of memory, or a change that needs a new mesh,
 * pattern or table. The revision is then of no more use, and definition_resolve has the answer. */
bool revision_apply(ModelRevision *revision, const ParameterOverride *overrides,
                    size_t override_count, size_t parameter, Arena *memory);

#endif
