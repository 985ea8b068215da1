/* From documents to a model: works out every value once, checks the sections, and then lays out a
 * copy of each document for each time that it is included. */
#ifndef MOTE_EFFECT_RESOLVE_H
#define MOTE_EFFECT_RESOLVE_H

#include "effect/definition.h"
#include "effect/document.h"

/* A document's sections as the model wants them. Indices count from the document's own start, and
 * `layer` is the layer's number. Arrays go by the sections' `position`. */
typedef struct document_values {
    parameter_value *parameters;
    key_value *entries; /* by index */
    effect_fields effect;
    camera_fields camera;
    model_emitter *emitters;
    model_force *forces;
    model_collider *colliders;
    model_scope *includes;
} document_values;

typedef struct resolve_job {
    const array *documents; /* of document *, the main one first */
    size_t layer_count;
    const parameter_override *overrides;
    size_t override_count;
    load_notes *notes;
    arena *memory;           /* for the model */
    arena scratch;           /* the caller releases it */
    document_values *values; /* by document; filled by resolve_values, in `scratch` */
} resolve_job;

/* resolve.c. Mistakes go to the notes; if memory runs out, an arena's `failed` says so. */
void resolve_values(resolve_job *job);

/* expand.c. Needs values without mistakes, and may yet find one. NULL if out of memory. */
const model *resolve_expand(resolve_job *job);

/* A section with its values, for the checks. */
typedef struct section_check {
    load_notes *notes;
    const section *subject;
    const document_values *values;
} section_check;

/* conflicts.c: keys that cannot work together. */
void check_conflicts(const section_check *check);

/* idle_keys.c: what is written but does nothing. */
void check_idle_keys(const section_check *check);

/* The entry of a key that is given and sound, or NULL. */
const key_entry *check_entry(const section_check *check, const char *name);

/* Whether the value of each of these keys, a list with commas, is known: sound, or left out. */
bool check_knows(const section_check *check, const char *names);

#endif
