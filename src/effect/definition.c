#include "effect/definition.h"

#include "effect/document/file_tree.h"
#include "effect/resolve.h"
#include "effect/text/report.h"

#include <math.h>

struct Definition {
    Arena memory;
    Array documents; /* of document *, the main one first */
    Array textures;  /* of mote_texture * */
    size_t layer_count;
    mote_parameter *parameters;
    size_t parameter_count;
    mote_place *effect_places; /* by the entries of the main [effect], and then the whole file's */
};

mote_load_options mote_load_defaults(void) {
    return (mote_load_options){0};
}

static const Document *main_document(const Definition *source) {
    return *(Document **)source->documents.items;
}

static ResolveJob start_job(const Definition *source, LoadNotes *notes, Arena *memory) {
    return (ResolveJob){.documents = &source->documents,
                        .layer_count = source->layer_count,
                        .notes = notes,
                        .memory = memory,
                        .scratch.allocator = memory->allocator};
}

static mote_status run_job(ResolveJob *job, const Model **resolved) {
    resolve_values(job);
    const bool has_values = !job->memory->failed && !job->scratch.failed;
    const Model *result = has_values && job->notes->errors.total == 0 ? resolve_expand(job) : NULL;
    if (job->memory->failed || job->scratch.failed) return MOTE_ERROR_MEMORY;
    if (job->notes->errors.total > 0) return MOTE_ERROR_INPUT;
    *resolved = result;
    return MOTE_OK;
}

/* ---- Loading ---- */

static void keep_parameters(Definition *source, const ParameterValue *values) {
    const Array *lines = &main_document(source)->parameters;
    source->parameters = arena_allocate(&source->memory, lines->count, sizeof(mote_parameter));
    for (size_t i = 0; source->parameters && i < lines->count; i++) {
        const ParameterLine *line = ((ParameterLine **)lines->items)[i];
        mote_parameter *kept = &source->parameters[source->parameter_count++];
        *kept = (mote_parameter){.name = line->name,
                                 .is_color = values[i].is_color,
                                 .is_derived = line->is_derived,
                                 .place = span_place(line->file_text, &source->memory)};
        memcpy(kept->value, values[i].value, sizeof kept->value);
    }
}

static void keep_effect_places(Definition *source) {
    const Document *file = main_document(source);
    const Section *effect = file->singles[SECTION_EFFECT];
    const size_t count = effect ? effect->entry_count : 0;
    source->effect_places = arena_allocate(&source->memory, count + 1, sizeof(mote_place));
    for (size_t i = 0; source->effect_places && i <= count; i++) {
        const Span text = i < count ? effect->entries[i]->text : (Span){.source = &file->source};
        source->effect_places[i] = span_place(text, &source->memory);
    }
}

/* Works out a model only to find the mistakes in it, and the parameters' values. */
static void check_values(Definition *source, LoadNotes *notes) {
    Arena memory = {.allocator = source->memory.allocator};
    ResolveJob job = start_job(source, notes, &memory);
    const Model *unused;
    const mote_status status = run_job(&job, &unused);
    if (status == MOTE_OK) {
        keep_parameters(source, job.values->parameters);
        keep_effect_places(source);
    }
    source->memory.failed |= status == MOTE_ERROR_MEMORY;
    arena_release(&job.scratch);
    arena_release(&memory);
}

static mote_status fill_definition(Definition *source, const char *path,
                                   const mote_load_options *options, mote_report **report) {
    LoadState load = {.memory = &source->memory, .notes.allocator = options->allocator};
    Array paths = {0};
    file_tree_read(&load, path, options, &source->documents, &paths);
    source->textures = load.textures;
    source->layer_count = load.layers.count;
    if (!source->memory.failed && !load.is_past_limit) check_values(source, &load.notes);
    if (!source->memory.failed && !load.notes.out_of_memory) {
        *report = load_report_create(&load.notes, &paths, &source->textures);
    }
    array_release(&paths, &options->allocator);
    notes_release(&load.notes);
    if (!*report) return MOTE_ERROR_MEMORY;
    return load.notes.errors.total > 0 ? MOTE_ERROR_INPUT : MOTE_OK;
}

mote_status definition_load(const char *path, const mote_load_options *options, Definition **loaded,
                            mote_report **report) {
    *loaded = NULL;
    *report = NULL;
    if (!path) return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < options->override_count; i++) {
        if (!options->overrides || !options->overrides[i]) return MOTE_ERROR_ARGUMENT;
    }
    Definition *source = memory_allocate_zeroed(&options->allocator, 1, sizeof *source);
    if (!source) return MOTE_ERROR_MEMORY;
    source->memory.allocator = options->allocator;
    const mote_status status = fill_definition(source, path, options, report);
    if (status == MOTE_OK) {
        *loaded = source;
    } else {
        definition_free(source);
    }
    return status;
}

void definition_free(Definition *source) {
    if (!source) return;
    const mote_allocator allocator = source->memory.allocator;
    for (size_t i = 0; i < source->documents.count; i++) {
        array_release(&((Document **)source->documents.items)[i]->parameters, &allocator);
    }
    array_release(&source->documents, &allocator);
    array_release(&source->textures, &allocator);
    arena_release(&source->memory);
    memory_release(&allocator, source);
}

/* ---- Using ---- */

static bool is_allowed(const mote_parameter *parameter, const double *value) {
    if (!parameter->is_color) return fabs(value[0]) <= LIMIT_NUMBER;
    for (size_t i = 0; i < 4; i++) {
        if (!(value[i] >= 0 && value[i] <= 1)) return false;
    }
    return true;
}

mote_status definition_resolve(const Definition *source, const ParameterOverride *overrides,
                               size_t override_count, Arena *memory, const Model **resolved) {
    for (size_t i = 0; i < override_count; i++) {
        const mote_parameter *parameter = definition_parameter(source, overrides[i].parameter);
        if (!parameter) return MOTE_ERROR_ARGUMENT;
        if (!is_allowed(parameter, overrides[i].value)) return MOTE_ERROR_INPUT;
    }
    LoadNotes notes = {.only_count = true};
    ResolveJob job = start_job(source, &notes, memory);
    job.overrides = overrides;
    job.override_count = override_count;
    const mote_status status = run_job(&job, resolved);
    arena_release(&job.scratch);
    return status;
}

const mote_parameter *definition_parameter(const Definition *source, size_t index) {
    return index < source->parameter_count ? &source->parameters[index] : NULL;
}

const mote_texture *definition_texture(const Definition *source, size_t index) {
    return index < source->textures.count ? ((mote_texture **)source->textures.items)[index] : NULL;
}

mote_place definition_effect_place(const Definition *source, KeyId key) {
    const Section *effect = main_document(source)->singles[SECTION_EFFECT];
    const KeyEntry *wanted = section_entry(effect, key);
    size_t index = 0;
    while (effect && index < effect->entry_count && effect->entries[index] != wanted) index++;
    return source->effect_places[index];
}
