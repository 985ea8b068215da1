/* Runs a load: reads the files into documents, resolves them once to find their mistakes, and
 * keeps the documents so that a model can be resolved again under other parameters. */
#include "effect/definition.h"

#include "effect/revision.h"

#include <math.h>

struct Definition {
    Arena memory;
    Array documents; /* of Document *, the main one first */
    Array textures;  /* of mote_texture * */
    size_t layer_count;
    bool has_surfaces;
    Stock stock; /* as loaded, so that a parameter builds only what it changes */
    Dependents dependents;
    void *const *defaults; /* as for a ResolveJob */
    mote_parameter *parameters;
    size_t parameter_count;
    mote_place effect_places[KEY_ID_LIMIT]; /* by the main [effect]'s keys; KEY_NONE is the file */
};

mote_load_options mote_load_defaults(void) {
    return (mote_load_options){0};
}

static const Document *main_document(const Definition *definition) {
    return *(Document **)definition->documents.items;
}

static ResolveJob start_job(const Definition *definition, LoadLog *log, Arena *memory,
                            Arena *scratch, Stock *stock) {
    return (ResolveJob){.documents = &definition->documents,
                        .layer_count = definition->layer_count,
                        .dependents = definition->defaults ? &definition->dependents : NULL,
                        .defaults = definition->defaults,
                        .log = log,
                        .memory = memory,
                        .scratch = scratch,
                        .surfaces = {.log = log,
                                     .memory = memory,
                                     .scratch = scratch,
                                     .stock = stock,
                                     .has_surfaces = definition->has_surfaces}};
}

static mote_status job_status(const ResolveJob *job) {
    if (job->memory->failed || job->scratch->failed || job->surfaces.stock->memory.failed)
        return MOTE_ERROR_MEMORY;
    return job->log->errors.total > 0 ? MOTE_ERROR_INPUT : MOTE_OK;
}

static mote_status run_job(ResolveJob *job, const Model **resolved) {
    resolve_values(job);
    if (job_status(job) == MOTE_OK) resolve_surfaces(job);
    const Model *result = job_status(job) == MOTE_OK ? resolve_expand(job) : NULL;
    if (job_status(job) == MOTE_OK) *resolved = result;
    return job_status(job);
}

/* ---- Loading ---- */

static void keep_effect_places(Definition *definition) {
    const Document *document = main_document(definition);
    const Section *effect = document->singles[SECTION_EFFECT];
    mote_place *places = definition->effect_places;
    places[KEY_NONE] = span_place((Span){.source = &document->source}, &definition->memory);
    for (size_t i = 0; effect && i < effect->entry_count; i++) {
        const KeyEntry *entry = effect->entries[i];
        places[entry->key->id] = span_place(entry->text, &definition->memory);
    }
}

/* Works out a model to find the mistakes in it, and keeps what later ones can share: its meshes and
 * tables, and its values. */
static void check_values(Definition *definition, LoadLog *log) {
    Arena scratch = {.allocator = definition->memory.allocator};
    ResolveJob job = start_job(definition, log, &definition->memory, &scratch, &definition->stock);
    job.surfaces.memory = &scratch;
    const Model *model = NULL;
    const mote_status status = run_job(&job, &model);
    if (status == MOTE_OK) {
        dependents_find(&definition->dependents, job.documents, model, job.memory, &scratch);
        definition->defaults = job.defaults;
        definition->parameters = resolve_describe_parameters(&job, &definition->memory);
        definition->parameter_count = main_document(definition)->parameters.count;
        keep_effect_places(definition);
    }
    definition->memory.failed |= status == MOTE_ERROR_MEMORY || scratch.failed;
    arena_release(&scratch);
}

static mote_status fill_definition(Definition *definition, const char *path,
                                   const mote_load_options *options, mote_report **report) {
    LoadState load = {.memory = &definition->memory, .log.memory.allocator = options->allocator};
    file_tree_read(&load, path, options);
    definition->documents = load.documents;
    definition->textures = load.textures;
    definition->layer_count = load.layers.count;
    definition->has_surfaces = load.has_surfaces;
    if (!definition->memory.failed && !load.is_past_limit) check_values(definition, &load.log);
    if (!definition->memory.failed && !load.log.memory.failed) {
        *report = report_create(&load.log, &load.paths, &definition->textures);
    }
    array_release(&load.paths, &options->allocator);
    arena_release(&load.log.memory);
    if (!*report) return MOTE_ERROR_MEMORY;
    return load.log.errors.total > 0 ? MOTE_ERROR_INPUT : MOTE_OK;
}

mote_status definition_load(const char *path, const mote_load_options *options, Definition **loaded,
                            mote_report **report) {
    *loaded = NULL;
    *report = NULL;
    if (!path) return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < options->override_count; i++) {
        if (!options->overrides || !options->overrides[i]) return MOTE_ERROR_ARGUMENT;
    }
    Definition *definition = memory_allocate_zeroed(&options->allocator, 1, sizeof *definition);
    if (!definition) return MOTE_ERROR_MEMORY;
    definition->memory.allocator = definition->stock.memory.allocator = options->allocator;
    const mote_status status = fill_definition(definition, path, options, report);
    if (status == MOTE_OK) {
        *loaded = definition;
    } else {
        definition_free(definition);
    }
    return status;
}

void definition_free(Definition *definition) {
    if (!definition) return;
    const mote_allocator allocator = definition->memory.allocator;
    for (size_t i = 0; i < definition->documents.count; i++) {
        array_release(&((Document **)definition->documents.items)[i]->parameters, &allocator);
    }
    array_release(&definition->documents, &allocator);
    array_release(&definition->textures, &allocator);
    dependents_release(&definition->dependents, &allocator);
    stock_release(&definition->stock);
    arena_release(&definition->memory);
    memory_release(&allocator, definition);
}

/* ---- Using ---- */

/* Whether three numbers are fit to be a colour shows where they are used. */
bool definition_allows(const mote_parameter *parameter, const double value[4]) {
    for (size_t i = 0; parameter->has_range && i < parameter->component_count && i < 3; i++) {
        if (value[i] < parameter->low || value[i] > parameter->high) return false;
    }
    for (size_t i = 0; i < (parameter->is_color ? 4 : 1); i++) {
        const bool is_share = i == 3 || parameter->component_count == QUANTITY_COLOR;
        if (!(is_share ? value[i] >= 0 && value[i] <= 1 : fabs(value[i]) <= LIMIT_NUMBER))
            return false;
    }
    return true;
}

mote_status definition_resolve(const Definition *definition, const ParameterOverride *overrides,
                               size_t override_count, Arena *memory, Arena *scratch, Stock *stock,
                               const Model **resolved) {
    for (size_t i = 0; i < override_count; i++) {
        const mote_parameter *parameter = definition_parameter(definition, overrides[i].parameter);
        if (!parameter) return MOTE_ERROR_ARGUMENT;
        if (!definition_allows(parameter, overrides[i].value)) return MOTE_ERROR_INPUT;
    }
    LoadLog log = {.only_count = true};
    stock->sources[0] = &definition->stock;
    ResolveJob job = start_job(definition, &log, memory, scratch, stock);
    job.overrides = overrides;
    job.override_count = override_count;
    return run_job(&job, resolved);
}

ModelRevision *definition_revise(const Definition *definition, const Model *model, Arena *memory) {
    const ResolveJob job = start_job(definition, NULL, NULL, NULL, NULL);
    return revision_start(&job, model, memory);
}

const mote_parameter *definition_parameter(const Definition *definition, size_t index) {
    return index < definition->parameter_count ? &definition->parameters[index] : NULL;
}

const mote_texture *definition_texture(const Definition *definition, size_t index) {
    return index < definition->textures.count ? ((mote_texture **)definition->textures.items)[index]
                                              : NULL;
}

mote_place definition_effect_place(const Definition *definition, KeyId key) {
    return definition->effect_places[definition->effect_places[key].file ? key : KEY_NONE];
}
