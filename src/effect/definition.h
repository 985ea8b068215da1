/* An effect's text, read and checked, with its expressions kept so that parameters can change.
 * Load a Definition once, and resolve it into a Model for each set of parameters. */
#ifndef MOTE_EFFECT_DEFINITION_H
#define MOTE_EFFECT_DEFINITION_H

#include "effect/model.h"
#include "effect/surfaces/stock.h"
#include "effect/text/report.h"

typedef struct Definition Definition;

typedef struct ParameterOverride {
    size_t parameter; /* index, as for definition_parameter */
    double value[4];
} ParameterOverride;

/* Reads an effect and its includes. `options` and `report` are not null. A report comes back on
 * MOTE_OK and MOTE_ERROR_INPUT, and a definition only on MOTE_OK; either may outlive the other. */
mote_status definition_load(const char *path, const mote_load_options *options, Definition **loaded,
                            mote_report **report);

void definition_free(Definition *definition);

/* Works out a model, with some of the main file's parameters replaced; the parameters written in
 * terms of those follow. With none replaced, only MOTE_ERROR_MEMORY can happen. The model has the
 * same emitters, forces, colliders and scopes whatever the parameters. Its structs go in `scratch`.
 * What they point to is in `memory`, which may be the same arena, in `stock`, or in the definition,
 * so it can outlive them. The stock starts empty, and its second source may be that of an earlier
 * model of this definition. Safe to call from several threads at once. */
mote_status definition_resolve(const Definition *definition, const ParameterOverride *overrides,
                               size_t override_count, Arena *memory, Arena *scratch, Stock *stock,
                               const Model **resolved);

/* False if no model can have this value, whatever the other parameters are. */
bool definition_allows(const mote_parameter *parameter, const double value[4]);

/* A copy in `memory` of one of its models, for revision.h to change; NULL if memory is out. The
 * model's `memory` and `scratch` must outlive it. */
struct ModelRevision *definition_revise(const Definition *definition, const Model *model,
                                        Arena *memory);

/* The main file's parameters, and the textures of all its files; NULL past the last. */
const mote_parameter *definition_parameter(const Definition *definition, size_t index);
const mote_texture *definition_texture(const Definition *definition, size_t index);

/* Where the main file gives a key of [effect], or else the whole file. */
mote_place definition_effect_place(const Definition *definition, KeyId key);

#endif
