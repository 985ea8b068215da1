#include "effect/resolve.h"

#include "effect/checks/check.h"

#include <math.h>

#define SHEET_SUFFIX "_sheet"
enum { BUILTIN_SHEET_SIDE = 8 };

/* Each kind of section before any key is given. */
typedef struct SectionDefaults {
    EffectFields effect;
    CameraFields camera;
    ModelEmitter emitter;
    ModelForce force;
    ModelCollider collider;
    ModelScope include;
} SectionDefaults;

static void read_defaults(ResolveJob *job, SectionDefaults *defaults) {
    void *const fields[SECTION_KINDS] = {
        [SECTION_EFFECT] = &defaults->effect,     [SECTION_CAMERA] = &defaults->camera,
        [SECTION_EMITTER] = &defaults->emitter,   [SECTION_FORCE] = &defaults->force,
        [SECTION_COLLIDER] = &defaults->collider, [SECTION_INCLUDE] = &defaults->include};
    const ValueContext context = {job->notes, job->memory, &(Array){0}, &(NameTable){0}, NULL};
    *defaults = (SectionDefaults){.emitter = {.sheet_columns = 1,
                                              .sheet_rows = 1,
                                              .respawn = MODEL_NONE,
                                              .parent = MODEL_NONE,
                                              .layer = MODEL_NONE}};
    for (size_t i = 0; keys_row_at(i); i++) {
        const KeyRow *key = keys_row_at(i);
        if (key->is_unlimited)
            value_store(key, &(KeyValue){.fixed = {INFINITY}}, fields[key->section]);
        if (!key->has_default) continue;
        const KeyValue value = value_read(&context, key, span_of_text(key->about.fallback));
        if (value.is_valid) value_store(key, &value, fields[key->section]);
    }
}

/* ---- Values ---- */

static void override_parameter(ResolveJob *job, const ParameterLine *line, ParameterValue *value) {
    for (size_t i = 0; i < job->override_count; i++) {
        if (job->overrides[i].parameter != line->index) continue;
        memcpy(value->value, job->overrides[i].value, sizeof value->value);
    }
}

static void read_values(ResolveJob *job, const Document *file, DocumentValues *values) {
    const ValueContext context = {job->notes, job->memory, &file->parameters,
                                  &file->parameter_names, values->parameters};
    for (size_t i = 0; i < file->parameters.count; i++) {
        const ParameterLine *line = file->parameter_order[i];
        if (line->is_broken) continue;
        values->parameters[line->index] = value_read_parameter(&context, line);
        if (file->index == 0) override_parameter(job, line, &values->parameters[line->index]);
    }
    for (const Section *each = file->sections; each; each = each->next) {
        for (const KeyEntry *entry = each->own; entry; entry = entry->next) {
            if (entry->is_broken || span_length(entry->text) == 0) continue;
            values->entries[entry->index] = entry->key->kind < KIND_TEXT
                                                ? value_read(&context, entry->key, entry->text)
                                                : (KeyValue){.is_valid = true};
        }
    }
}

/* ---- Sections ---- */

static void store_entries(const Section *from, const DocumentValues *values, void *fields) {
    for (size_t i = 0; from && i < from->entry_count; i++) {
        const KeyEntry *entry = from->entries[i];
        const KeyValue *value = &values->entries[entry->index];
        if (value->is_valid && entry->key->kind < KIND_TEXT) value_store(entry->key, value, fields);
    }
}

static bool is_builtin_sheet(const mote_texture *texture) {
    if (!texture || !texture->builtin) return false;
    const char *suffix = strrchr(texture->builtin->name, '_');
    return suffix && strcmp(suffix, SHEET_SUFFIX) == 0;
}

static void store_links(const Section *from, ModelEmitter *emitter) {
    const KeyEntry *respawn = section_entry(from, KEY_RESPAWN);
    const KeyEntry *layer = section_entry(from, KEY_LAYER);
    const KeyEntry *forces = section_entry(from, KEY_FORCES);
    const KeyEntry *colliders = section_entry(from, KEY_COLLIDERS);
    if (from->parent) emitter->parent = from->parent->first_emitter;
    if (respawn && respawn->target) emitter->respawn = respawn->target->first_emitter;
    if (layer) emitter->layer = layer->layer;
    if (forces) emitter->forces = forces->list;
    if (colliders) emitter->colliders = colliders->list;
    emitter->texture = from->texture;
    emitter->trail_texture = from->trail_texture;
}

/* The defaults that depend on other keys. */
static void complete_emitter(const Section *from, ModelEmitter *emitter) {
    if (emitter->angle.start.count > 0) emitter->aim = DIRECTION_ANGLE;
    if (!section_entry(from, KEY_SORT) && emitter->blend == MOTE_BLEND_ALPHA) {
        emitter->sort = SORT_DEPTH;
    }
    if (section_entry(from, KEY_SHEET)) return;
    if (is_builtin_sheet(emitter->texture) && !emitter->connect) {
        emitter->sheet_columns = emitter->sheet_rows = BUILTIN_SHEET_SIDE;
    } else {
        emitter->frame = emitter->frame_rate = (RandomNumber){0};
    }
}

/* The section's fields, set to their defaults; NULL if it has none in the model. */
static void *start_fields(const Section *from, DocumentValues *values,
                          const SectionDefaults *defaults) {
    const uint32_t at = from->position;
    switch (from->kind) {
    case SECTION_EFFECT: return &values->effect;
    case SECTION_CAMERA: return &values->camera;
    case SECTION_EMITTER: values->emitters[at] = defaults->emitter; return &values->emitters[at];
    case SECTION_FORCE: values->forces[at] = defaults->force; return &values->forces[at];
    case SECTION_COLLIDER:
        values->colliders[at] = defaults->collider;
        return &values->colliders[at];
    case SECTION_INCLUDE: values->includes[at] = defaults->include; return &values->includes[at];
    default: return NULL;
    }
}

static void fill_sections(const Document *file, DocumentValues *values,
                          const SectionDefaults *defaults) {
    values->effect = defaults->effect;
    values->camera = defaults->camera;
    for (const Section *each = file->sections; each; each = each->next) {
        void *fields = start_fields(each, values, defaults);
        if (!fields) continue;
        store_entries(each, values, fields);
        if (each->kind != SECTION_EMITTER) continue;
        store_links(each, fields);
        complete_emitter(each, fields);
    }
}

static bool make_room(Arena *scratch, const Document *file, DocumentValues *values) {
    const uint32_t *counts = file->counts;
    values->parameters = arena_allocate(scratch, file->parameters.count, sizeof(ParameterValue));
    values->entries = arena_allocate(scratch, file->entry_count, sizeof(KeyValue));
    values->emitters = arena_allocate(scratch, counts[SECTION_EMITTER], sizeof(ModelEmitter));
    values->forces = arena_allocate(scratch, counts[SECTION_FORCE], sizeof(ModelForce));
    values->colliders = arena_allocate(scratch, counts[SECTION_COLLIDER], sizeof(ModelCollider));
    values->includes = arena_allocate(scratch, counts[SECTION_INCLUDE], sizeof(ModelScope));
    return !scratch->failed;
}

void resolve_values(ResolveJob *job) {
    SectionDefaults defaults;
    read_defaults(job, &defaults);
    job->values = arena_allocate(&job->scratch, job->documents->count, sizeof *job->values);
    for (size_t i = 0; job->values && i < job->documents->count; i++) {
        const Document *file = ((Document **)job->documents->items)[i];
        DocumentValues *values = &job->values[i];
        if (!make_room(&job->scratch, file, values)) return;
        read_values(job, file, values);
        if (job->memory->failed) return;
        fill_sections(file, values, &defaults);
        for (const Section *each = file->sections; each; each = each->next) {
            const SectionCheck check = {job->notes, each, values};
            check_conflicts(&check);
            if (!job->notes->only_count) check_idle_keys(&check);
        }
    }
}
