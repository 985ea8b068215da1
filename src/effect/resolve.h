/* From documents to a model: works out every value once, checks the sections, and then lays out a
 * copy of each document for each time that it is included. */
#ifndef MOTE_EFFECT_RESOLVE_H
#define MOTE_EFFECT_RESOLVE_H

#include "effect/definition.h"
#include "effect/document/document.h"

/* A document's sections as the model wants them. Indices count from the document's own start, and
 * `layer` is the layer's number. Arrays go by the sections' `position`. */
typedef struct DocumentValues {
    ParameterValue *parameters;
    KeyValue *entries; /* by index */
    EffectFields effect;
    CameraFields camera;
    ModelEmitter *emitters;
    ModelForce *forces;
    ModelCollider *colliders;
    ModelScope *includes;
} DocumentValues;

typedef struct ResolveJob {
    const Array *documents; /* of document *, the main one first */
    size_t layer_count;
    const ParameterOverride *overrides;
    size_t override_count;
    LoadNotes *notes;
    Arena *memory;          /* for the model */
    Arena scratch;          /* the caller releases it */
    DocumentValues *values; /* by document; filled by resolve_values, in `scratch` */
} ResolveJob;

/* resolve.c. Mistakes go to the notes; if memory runs out, an arena's `failed` says so. */
void resolve_values(ResolveJob *job);

/* expand.c. Needs values without mistakes, and may yet find one. NULL if out of memory. */
const Model *resolve_expand(ResolveJob *job);

/* A section with its values, for the checks. */
typedef struct SectionCheck {
    LoadNotes *notes;
    const Section *subject;
    const DocumentValues *values;
} SectionCheck;

/* conflicts.c: keys that cannot work together. */
void check_conflicts(const SectionCheck *check);

/* idle_keys.c: what is written but does nothing. */
void check_idle_keys(const SectionCheck *check);

/* The entry of a key that is given and sound, or NULL. */
const KeyEntry *check_entry(const SectionCheck *check, const char *name);

/* Whether the value of each of these keys, a list with commas, is known: sound, or left out. */
bool check_knows(const SectionCheck *check, const char *names);

#endif
