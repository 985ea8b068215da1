/* Works out each document's values, stores them in the model's structs over the keys' defaults,
 * and has each section checked. */
#include "effect/resolve.h"

#include "effect/checks/check.h"
#include "effect/varying/evaluate.h"

#include <math.h>

#define SHEET_SUFFIX "_sheet"
enum { BUILTIN_SHEET_SIDE = 8 };

static void store_value(const KeyRow *key, const KeyValue *value, void *fields) {
    if (!value->is_valid) return;
    memcpy((char *)fields + key->first.offset, &value->first, key->first.size);
    memcpy((char *)fields + key->second.offset, &value->second, key->second.size);
}

/* The sizes of the structs that hold each kind of section's fields. */
static const size_t field_sizes[SECTION_KINDS] = {
    [SECTION_EMITTER] = sizeof(ModelEmitter), [SECTION_EFFECT] = sizeof(EffectFields),
    [SECTION_CAMERA] = sizeof(CameraFields),  [SECTION_LIGHT] = sizeof(LightFields),
    [SECTION_MESH] = sizeof(MeshFields),      [SECTION_TEXTURE] = sizeof(TextureFields),
    [SECTION_FORCE] = sizeof(ModelForce),     [SECTION_COLLIDER] = sizeof(ModelCollider),
    [SECTION_INCLUDE] = sizeof(ModelScope)};

/* Gives one such struct for each kind, unless memory is out. */
static void *const *read_defaults(ResolveJob *job) {
    const ValueContext context = {job->log, job->memory, &(Array){0}, &(NameTable){0},
                                  .values = NULL};
    void **defaults = (void **)arena_allocate(job->memory, SECTION_KINDS, sizeof(void *));
    for (size_t kind = 0; defaults && kind < SECTION_KINDS; kind++)
        defaults[kind] = arena_allocate(job->memory, 1, field_sizes[kind]);
    for (size_t i = 0; defaults && !job->memory->failed && keys_row_at(i); i++) {
        const KeyRow *key = keys_row_at(i);
        KeyValue value = {.is_valid = key->is_unlimited, .first.fixed = {INFINITY}};
        if (key->has_default) value = value_read(&context, key, span_of_text(key->about.fallback));
        store_value(key, &value, defaults[key->section]);
    }
    return defaults;
}

/* ---- Values ---- */

/* A host that draws no surfaces has no use for the curves of their steps. */
void resolve_entry_again(const ResolveJob *job, const Document *document, const KeyEntry *entry) {
    const DocumentDependents *known = &job->dependents->documents[document->index];
    const Dependence *dependence = &known->entries[entry->index];
    KeyValue *value = &job->values[document->index].entries[entry->index];
    *value = known->written_entries[entry->index];
    if (dependence->on == 0 || job->override_count == 0) return;
    const ValueContext context = resolve_context(job, document);
    const bool is_wanted = job->surfaces.has_surfaces || !keys_is_step(entry->key);
    if (!evaluate_key(&context, &dependence->formula, entry->key, is_wanted, value))
        *value = value_read(&context, entry->key, entry->text);
}

static void read_values(ResolveJob *job, const Document *document, DocumentValues *values) {
    const ValueContext context = resolve_context(job, document);
    resolve_parameters(job, document);
    for (const Section *section = document->sections; section; section = section->next) {
        for (const KeyEntry *entry = section->own; entry; entry = entry->next) {
            if (job->dependents) resolve_entry_again(job, document, entry);
            if (job->dependents || entry->is_broken || span_length(entry->text) == 0) continue;
            values->entries[entry->index] = entry->key->kind < KIND_TEXT
                                                ? value_read(&context, entry->key, entry->text)
                                                : (KeyValue){.is_valid = true};
        }
    }
}

/* ---- Sections ---- */

static bool has_builtin_sheet(const Section *emitter) {
    const Reference *named = section_reference(emitter, KEY_TEXTURE);
    const mote_texture *texture = emitter->texture;
    if (named && section_entry(named->section, KEY_TEXTURE_REGION)) return false;
    if (!texture || !texture->builtin) return false;
    const char *suffix = strrchr(texture->builtin->name, '_');
    return suffix && strcmp(suffix, SHEET_SUFFIX) == 0;
}

static void set_default(const ValueContext *context, const Section *section, KeyId id,
                        const char *text, ModelEmitter *emitter) {
    if (section_entry(section, id)) return;
    const KeyValue value = value_read(context, keys_row(id), span_of_text(text));
    store_value(keys_row(id), &value, emitter);
}

/* A curve that multiplies `dissolve` would do nothing to its usual default. */
static bool is_only_multiplied(const Track *track) {
    return (track->over_life || track->over_cycle) && track->end.count + track->change.count == 0;
}

static void complete_surface(const ValueContext *context, const Section *section, bool is_2d,
                             ModelEmitter *emitter) {
    emitter->has_pivot = section_entry(section, KEY_PIVOT) != NULL;
    if (is_only_multiplied(&emitter->dissolve))
        set_default(context, section, KEY_DISSOLVE, "1", emitter);
    if (is_only_multiplied(&emitter->trail_dissolve))
        set_default(context, section, KEY_TRAIL_DISSOLVE, "1", emitter);
    if (!section_entry(section, KEY_MESH) && emitter->visible) return;
    set_default(context, section, KEY_SIZE, "1", emitter);
    if (!is_2d) set_default(context, section, KEY_FACING, "0, 1, 0", emitter);
}

/* The words between the two are normals that are worked out at birth. */
static void complete_facing(ModelEmitter *emitter) {
    if (emitter->facing <= FACING_LAUNCH || emitter->facing == FACING_NORMAL) return;
    emitter->normal_source = (NormalSource)emitter->facing;
    emitter->facing = FACING_NORMAL;
}

/* Fills in the defaults that depend on other keys. */
static void complete_emitter(const Section *section, ModelEmitter *emitter) {
    complete_facing(emitter);
    if (emitter->angle.start.count > 0) emitter->aim = DIRECTION_ANGLE;
    if (!section_entry(section, KEY_SORT) && emitter->blend == MOTE_BLEND_ALPHA) {
        emitter->sort = SORT_DEPTH;
    }
    if (emitter->sheet_columns == 0) emitter->sheet_columns = emitter->sheet_rows = 1;
    if (section_entry(section, KEY_SHEET)) return;
    if (has_builtin_sheet(section) && !emitter->connect) {
        emitter->sheet_columns = emitter->sheet_rows = BUILTIN_SHEET_SIDE;
    } else {
        emitter->frame = emitter->frame_rate = (RandomNumber){0};
    }
}

void *resolve_fields(const Section *section, DocumentValues *values) {
    const uint32_t index = section->index;
    switch (section->kind) {
    case SECTION_EFFECT: return &values->effect;
    case SECTION_CAMERA: return &values->camera;
    case SECTION_LIGHT: return &values->light;
    case SECTION_MESH: return &values->meshes[index];
    case SECTION_TEXTURE: return &values->textures[index];
    case SECTION_EMITTER: return &values->emitters[index];
    case SECTION_FORCE: return &values->forces[index];
    case SECTION_COLLIDER: return &values->colliders[index];
    case SECTION_INCLUDE: return &values->includes[index];
    case SECTION_PARAMS:
    case SECTION_TEMPLATE:
    case SECTION_KINDS: break;
    }
    return NULL;
}

static void fill_sections(const Document *document, DocumentValues *values, void *const *defaults) {
    values->effect = *(const EffectFields *)defaults[SECTION_EFFECT];
    values->camera = *(const CameraFields *)defaults[SECTION_CAMERA];
    values->light = *(const LightFields *)defaults[SECTION_LIGHT];
    for (const Section *section = document->sections; section; section = section->next) {
        void *fields = resolve_fields(section, values);
        if (!fields) continue;
        memcpy(fields, defaults[section->kind], field_sizes[section->kind]);
        for (size_t i = 0; i < section->entry_count; i++) {
            const KeyEntry *entry = section->entries[i];
            store_value(entry->key, &values->entries[entry->index], fields);
        }
    }
}

static void complete_emitters(ResolveJob *job, const Document *document, DocumentValues *values) {
    const ValueContext context = {job->log, job->memory, &(Array){0}, &(NameTable){0},
                                  .values = NULL};
    for (const Section *section = document->sections; section; section = section->next) {
        if (section->kind != SECTION_EMITTER) continue;
        ModelEmitter *emitter = &values->emitters[section->index];
        complete_emitter(section, emitter);
        complete_surface(&context, section, values->effect.dimensions == 2, emitter);
    }
}

static bool make_room(Arena *scratch, const Document *document, DocumentValues *values) {
    const uint32_t *counts = document->counts;
    values->parameters =
        arena_allocate(scratch, document->parameters.count, sizeof(ParameterValue));
    values->entries = arena_allocate(scratch, document->entry_count, sizeof(KeyValue));
    values->emitters = arena_allocate(scratch, counts[SECTION_EMITTER], sizeof(ModelEmitter));
    values->forces = arena_allocate(scratch, counts[SECTION_FORCE], sizeof(ModelForce));
    values->colliders = arena_allocate(scratch, counts[SECTION_COLLIDER], sizeof(ModelCollider));
    values->includes = arena_allocate(scratch, counts[SECTION_INCLUDE], sizeof(ModelScope));
    values->meshes = arena_allocate(scratch, counts[SECTION_MESH], sizeof(MeshFields));
    values->textures = arena_allocate(scratch, counts[SECTION_TEXTURE], sizeof(TextureFields));
    return !scratch->failed;
}

void resolve_values(ResolveJob *job) {
    if (!job->defaults) job->defaults = read_defaults(job);
    job->values = arena_allocate(job->scratch, job->documents->count, sizeof *job->values);
    for (size_t i = 0; job->values && i < job->documents->count; i++) {
        const Document *document = ((Document **)job->documents->items)[i];
        DocumentValues *values = &job->values[i];
        if (!make_room(job->scratch, document, values)) return;
        read_values(job, document, values);
        if (job->memory->failed) return;
        fill_sections(document, values, job->defaults);
        complete_emitters(job, document, values);
        for (const Section *section = document->sections; section; section = section->next) {
            const SectionCheck check = {job->log, document, section, values};
            check_conflicts(&check);
            if (!job->log->only_count) check_idle_keys(&check);
        }
    }
}

void resolve_surfaces(ResolveJob *job) {
    for (size_t i = 0; i < job->documents->count; i++)
        surfaces_build(&job->surfaces, ((Document **)job->documents->items)[i], &job->values[i]);
    if (job->log->errors.total == 0) surfaces_generate_meshes(&job->surfaces);
}
