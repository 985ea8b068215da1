/* From documents to a model: works out every value once, checks the sections, and then lays out a
 * copy of each document for each time that it is included. */
#ifndef MOTE_EFFECT_RESOLVE_H
#define MOTE_EFFECT_RESOLVE_H

#include "effect/definition.h"
#include "effect/document/document.h"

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

#endif
