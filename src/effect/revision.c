#include "effect/revision.h"

#include "effect/checks/check.h"

/* ---- Starting ---- */

static void copy_values(DocumentValues *values, const Document *document, Arena *memory) {
    const uint32_t *counts = document->counts;
#define COPY(array, count)                                                                         \
    values->array = arena_copy(memory, values->array, count, sizeof *values->array)
    COPY(parameters, document->parameters.count);
    COPY(entries, document->entry_count);
    COPY(meshes, counts[SECTION_MESH]);
    COPY(textures, counts[SECTION_TEXTURE]);
    COPY(emitters, counts[SECTION_EMITTER]);
    COPY(forces, counts[SECTION_FORCE]);
    COPY(colliders, counts[SECTION_COLLIDER]);
    COPY(includes, counts[SECTION_INCLUDE]);
#undef COPY
}

ModelRevision *revision_start(const ResolveJob *job, const Model *model, Arena *memory) {
    const Array *documents = job->documents;
    ModelRevision *revision = arena_allocate(memory, 1, sizeof *revision);
    DocumentValues *values = arena_copy(memory, model->values, documents->count, sizeof *values);
    if (!revision || !values) return NULL;
    for (size_t i = 0; i < documents->count; i++)
        copy_values(&values[i], ((Document **)documents->items)[i], memory);
    revision->changes = arena_allocate(memory, job->dependents->uses.count, sizeof(EmitterChange));
    revision->emitters =
        arena_copy(memory, model->emitters, model->emitter_count, sizeof(ModelEmitter));
    revision->model = *model;
    revision->model.emitters = revision->emitters;
    revision->job = *job;
    revision->model.values = revision->job.values = values;
    revision->job.log = &revision->log;
    revision->log.only_count = true;
    for (uint32_t i = 0; i < model->emitter_count; i++)
        revision->has_tables |= shape_has_table(model->emitters[i].shape);
    return memory->failed ? NULL : revision;
}

/* ---- Values ---- */

static bool is_sound(const ResolveJob *job) {
    return job->log->errors.total == 0 && !job->memory->failed;
}

static void revise_values(const ResolveJob *job, ParameterSet changed) {
    const Dependents *dependents = job->dependents;
    for (size_t index = 0; index < job->documents->count; index++) {
        const Document *document = ((Document **)job->documents->items)[index];
        for (size_t i = 0; i < document->parameters.count; i++) {
            const ParameterLine *line = document->parameter_order[i];
            if (dependents->documents[index].lines[line->index].on & changed)
                resolve_parameter_again(job, document, line);
        }
    }
    const VaryingEntry *entries = dependents->entries.items;
    for (size_t i = 0; i < dependents->entries.count; i++) {
        if (entries[i].on & changed)
            resolve_entry_again(job, entries[i].document, entries[i].entry);
    }
}

/* A count of bursts, an aim and a facing follow from the text alone, so only a path has a second
 * field that can change. */
static void store(const ResolveJob *job, const VaryingUse *use, void *fields) {
    const KeyRow *key = use->entry->key;
    const KeyValue *value = &job->values[use->document->index].entries[use->entry->index];
    memcpy((char *)fields + key->first.offset, &value->first, key->first.size);
    if (key->kind == KIND_PATH)
        memcpy((char *)fields + key->second.offset, &value->second, key->second.size);
}

/* ---- Sections ---- */

/* Whether a key has a say in more than a revision makes anew. */
static bool reaches_too_far(const ModelRevision *revision, const VaryingUse *use) {
    const KeyRow *key = use->entry->key;
    if (key->section == SECTION_MESH || key->section == SECTION_TEXTURE) {
        return revision->has_tables ||
               (revision->job.surfaces.has_surfaces && key->id != KEY_TEXTURE_TILE);
    }
    switch (keys_stem(key)) {
    case KEY_EFFECT_SEED:
    case KEY_EFFECT_DIMENSIONS:
    case KEY_COLLIDER_SPIN_FRICTION:
    case KEY_MIN_PARTICLES:
    case KEY_MESH:
    case KEY_SOFT:
    case KEY_TRAIL_SOFT: return true;
    case KEY_DISSOLVE:
    case KEY_TRAIL_DISSOLVE: return revision->emitters[use->emitter].connect;
    default: return false;
    }
}

/* Whether completing the emitter, or building its surfaces, has emptied the key's field. */
static bool is_dropped(const KeyRow *key, const ModelEmitter *emitter) {
    const void *field = (const char *)emitter + key->first.offset;
    if (key->kind == KIND_RANGE) return ((const RandomNumber *)field)->count == 0;
    return (key->kind == KIND_CURVE || key->kind == KIND_GRADIENT) && !*(const Curve *const *)field;
}

static bool revise_emitter(ModelRevision *revision, const VaryingUse *use) {
    const ResolveJob *job = &revision->job;
    DocumentValues *values = &job->values[use->document->index];
    ModelEmitter *emitter = &revision->emitters[use->emitter];
    const KeyRow *key = use->entry->key;
    if (is_dropped(key, emitter)) return true;
    const bool is_2d = values->effect.dimensions == 2;
    const uint64_t needs = surfaces_needs(emitter, is_2d);
    store(job, use, emitter);
    store(job, use, &values->emitters[use->section->index]);
    if (!keys_is_step(key))
        revision->changes[revision->change_count++] = (EmitterChange){use->emitter, key};
    return surfaces_needs(emitter, is_2d) == needs;
}

static void revise_materials(ModelRevision *revision, const VaryingUse *use) {
    SurfaceBuilder *builder = &revision->job.surfaces;
    builder->document = use->document;
    builder->values = &revision->job.values[use->document->index];
    surfaces_revise_materials(builder, &revision->emitters[use->emitter]);
    revision->changes[revision->change_count++] = (EmitterChange){use->emitter, NULL};
    revision->material_count++;
}

static bool revise_use(ModelRevision *revision, const VaryingUse *use) {
    if (!use->entry) {
        revise_materials(revision, use);
        return true;
    }
    if (reaches_too_far(revision, use)) return false;
    if (use->emitter != MODEL_NONE) return revise_emitter(revision, use);
    const SectionKind kind = use->section->kind;
    store(&revision->job, use,
          resolve_fields(use->section, &revision->job.values[use->document->index]));
    const KeyId id = use->entry->key->id;
    revision->has_new_settings |= kind != SECTION_MESH && kind != SECTION_TEXTURE;
    revision->has_new_shared |= kind == SECTION_FORCE || kind == SECTION_COLLIDER ||
                                kind == SECTION_INCLUDE || id == KEY_EFFECT_SCALE ||
                                id == KEY_EFFECT_PREWARM;
    return true;
}

/* ---- Checks ---- */

/* A follower without a duration is as long as its parent's life. */
static void check_children(SectionCheck check) {
    const Section *parent = check.section;
    for (check.section = check.document->sections; check.section;
         check.section = check.section->next) {
        if (check.section->kind == SECTION_EMITTER && check.section->parent == parent)
            check_conflicts(&check);
    }
}

static void check_uses(const ResolveJob *job, ParameterSet changed) {
    const VaryingUse *uses = job->dependents->uses.items;
    const Section *checked = NULL;
    for (size_t i = 0; i < job->dependents->uses.count; i++) {
        const VaryingUse *use = &uses[i];
        if (!(use->on & changed) || !use->entry) continue;
        const KeyRow *key = use->entry->key;
        const SectionCheck check = {job->log, use->document, use->section,
                                    &job->values[use->document->index]};
        if (!check_reads_value(&check, key)) continue;
        if (use->section != checked) check_conflicts(&check);
        if (key->id == KEY_LIFE || key->id == KEY_DECAY) check_children(check);
        checked = use->section;
    }
}

bool revision_apply(ModelRevision *revision, const ParameterOverride *overrides,
                    size_t override_count, size_t parameter, Arena *memory) {
    const ParameterSet changed = (ParameterSet)1 << parameter_group(parameter);
    ResolveJob *job = &revision->job;
    job->overrides = overrides;
    job->override_count = override_count;
    job->memory = job->scratch = job->surfaces.memory = memory;
    revision->change_count = revision->material_count = 0;
    revision->has_new_settings = revision->has_new_shared = false;
    revise_values(job, changed);
    if (!is_sound(job)) return false;
    const VaryingUse *uses = job->dependents->uses.items;
    for (size_t i = 0; i < job->dependents->uses.count; i++) {
        if ((uses[i].on & changed) && !revise_use(revision, &uses[i])) return false;
    }
    check_uses(job, changed);
    const Model *around =
        revision->has_new_settings ? resolve_expand_around(job, &revision->model) : NULL;
    if (around) revision->model = *around;
    return is_sound(job);
}
