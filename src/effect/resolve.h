/* From documents to a model: works out every value once, checks the sections, and then lays out a
 * copy of each document for each time that it is included. */
#ifndef MOTE_EFFECT_RESOLVE_H
#define MOTE_EFFECT_RESOLVE_H

#include "effect/definition.h"
#include "effect/surfaces/builder.h"

typedef struct ResolveJob {
    const Array *documents; /* of Document *, the main one first */
    size_t layer_count;
    const ParameterOverride *overrides;
    size_t override_count;
    LoadLog *log;
    Arena *memory, *scratch; /* as for definition_resolve */
    SurfaceBuilder surfaces;
    DocumentValues *values; /* by document; filled by resolve_values, in `scratch` */
} ResolveJob;

/* Fills in the job's `values`. Mistakes go to the log; if memory runs out, an arena's `failed` says
 * so. */
void resolve_values(ResolveJob *job);

/* ---- resolve_parameters.c ---- */

/* What a document's values are read under. */
ValueContext resolve_context(const ResolveJob *job, const Document *document);

/* Fills in one document's `parameters`. Those of the documents before it are done. */
void resolve_parameters(const ResolveJob *job, const Document *document);

/* Whether a parameter is a vector rather than a colour. Ask once the first function has run. */
void resolve_trace_vectors(const ResolveJob *job);
bool resolve_is_vector(const ParameterValue *value);

/* Describes the main file's parameters for hosts, from values that have no mistakes. The list is in
 * `memory`, and NULL if that is out. */
mote_parameter *resolve_describe_parameters(const ResolveJob *job, Arena *memory);

/* ---- The later stages ---- */

/* Builds the emitters' meshes and materials, from values that have no mistakes. It may yet log one.
 */
void resolve_surfaces(ResolveJob *job);

/* "prefix.name", or the name alone if the prefix is null or memory is out. */
const char *resolve_full_name(Arena *memory, const char *prefix, const char *name);

/* Lays out the model, from values that have no mistakes. It may yet log one. The model is of no
 * use if it does, or if an arena has failed. */
const Model *resolve_expand(ResolveJob *job);

#endif
