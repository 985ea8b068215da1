/* From documents to a model: works out every value once, checks the sections, and then lays out a
 * copy of each document for each time that it is included. */
#ifndef MOTE_EFFECT_RESOLVE_H
#define MOTE_EFFECT_RESOLVE_H

#include "effect/definition.h"
#include "effect/surfaces/builder.h"
#include "effect/varying/dependents.h"

typedef struct ResolveJob {
    const Array *documents; /* of Document *, the main one first */
    size_t layer_count;
    const Dependents *dependents; /* null during a load; with them, no text is read needlessly */
    void *const
        *defaults; /* fields, by kind of section; resolve_values reads them if this is null */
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

/* Works out one entry again, in a job that has its `dependents`. */
void resolve_entry_again(const ResolveJob *job, const Document *document, const KeyEntry *entry);

/* Where a section's keys are stored; NULL if it has no fields in the model. */
void *resolve_fields(const Section *section, DocumentValues *values);

/* ---- resolve_parameters.c ---- */

/* What a document's values are read under. */
ValueContext resolve_context(const ResolveJob *job, const Document *document);

/* Fills in one document's `parameters`. Those of the documents before it are done. */
void resolve_parameters(const ResolveJob *job, const Document *document);

/* The same for one of them, in a job that has its `dependents`. */
void resolve_parameter_again(const ResolveJob *job, const Document *document,
                             const ParameterLine *line);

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

/* The same for all but the emitters, which the new model shares with an earlier one. */
const Model *resolve_expand_around(ResolveJob *job, const Model *earlier);

#endif
