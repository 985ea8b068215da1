/* Works out each document's values, stores them in the model's structs over the keys' defaults,
 * and has each section checked. */
#include "effect/resolve.h"

#include "effect/checks/check.h"

#include <math.h>

#define SHEET_SUFFIX "_sheet"
enum { BUILTIN_SHEET_SIDE = 8 };

static void store_value(const KeyRow *key, const KeyValue *value, void *fields) {
    memcpy((char *)fields + key->first.offset, &value->first, key->first.size);
    memcpy((char *)fields + key->second.offset, &value->second, key->second.size);
}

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
    const ValueContext context = {job->log, job->memory, &(Array){0}, &(NameTable){0}, NULL};
    *defaults = (SectionDefaults){.emitter = {.sheet_columns = 1,
                                              .sheet_rows = 1,
                                              .respawn = MODEL_NONE,
                                              .parent = MODEL_NONE,
                                              .layer = MODEL_NONE}};
    for (size_t i = 0; keys_row_at(i); i++) {
        const KeyRow *key = keys_row_at(i);
        if (key->is_unlimited)
            store_value(key, &(KeyValue){.first.fixed = {INFINITY}}, fields[key->section]);
        if (!key->has_default) continue;
        const KeyValue value = value_read(&context, key, span_of_text(key->about.fallback));
        if (value.is_valid) store_value(key, &value, fields[key->section]);
    }
}

/* ---- Values ---- */

static void override_parameter(ResolveJob *job, const ParameterLine *line, ParameterValue *value) {
    for (size_t i = 0; i < job->override_count; i++) {
        if (job->overrides[i].parameter != line->index) continue;
        memcpy(value->value, job->overrides[i].value, sizeof value->value);
    }
}

static void read_values(ResolveJob *job, const Document *document, DocumentValues *values) {
    const ValueContext context = {job->log, job->memory, &document->parameters,
                                  &document->parameter_names, values->parameters};
    for (size_t i = 0; i < document->parameters.count; i++) {
        const ParameterLine *line = document->parameter_order[i];
        if (line->is_broken) continue;
        values->parameters[line->index] = value_read_parameter(&context, line);
        if (document->index == 0) override_parameter(job, line, &values->parameters[line->index]);
    }
    for (const Section *section = document->sections; section; section = section->next) {
        for (const KeyEntry *entry = section->own; entry; entry = entry->next) {
            if (entry->is_broken || span_length(entry->text) == 0) continue;
            values->entries[entry->index] = entry->key->kind < KIND_TEXT
                                                ? value_read(&context, entry->key, entry->text)
                                                : (KeyValue){.is_valid = true};
        }
    }
}

/* ---- Sections ---- */

static void store_entries(const Section *section, const DocumentValues *values, void *fields) {
    for (size_t i = 0; section && i < section->entry_count; i++) {
        const KeyEntry *entry = section->entries[i];
        const KeyValue *value = &values->entries[entry->index];
        if (value->is_valid) store_value(entry->key, value, fields);
    }
}

static bool is_builtin_sheet(const mote_texture *texture) {
    if (!texture || !texture->builtin) return false;
    const char *suffix = strrchr(texture->builtin->name, '_');
    return suffix && strcmp(suffix, SHEET_SUFFIX) == 0;
}

static void store_links(const Section *section, ModelEmitter *emitter) {
    const KeyEntry *respawn = section_entry(section, KEY_RESPAWN);
    const KeyEntry *layer = section_entry(section, KEY_LAYER);
    const KeyEntry *forces = section_entry(section, KEY_FORCES);
    const KeyEntry *colliders = section_entry(section, KEY_COLLIDERS);
    if (section->parent) emitter->parent = section->parent->first_emitter;
    if (respawn && respawn->target) emitter->respawn = respawn->target->first_emitter;
    if (layer) emitter->layer = layer->layer;
    if (forces) emitter->forces = forces->list;
    if (colliders) emitter->colliders = colliders->list;
    emitter->texture = section->texture;
    emitter->trail_texture = section->trail_texture;
}

/* Fills in the defaults that depend on other keys. */
static void complete_emitter(const Section *section, ModelEmitter *emitter) {
    if (emitter->angle.start.count > 0) emitter->aim = DIRECTION_ANGLE;
    if (!section_entry(section, KEY_SORT) && emitter->blend == MOTE_BLEND_ALPHA) {
        emitter->sort = SORT_DEPTH;
    }
    if (section_entry(section, KEY_SHEET)) return;
    if (is_builtin_sheet(emitter->texture) && !emitter->connect) {
        emitter->sheet_columns = emitter->sheet_rows = BUILTIN_SHEET_SIDE;
    } else {
        emitter->frame = emitter->frame_rate = (RandomNumber){0};
    }
}

/* The section's fields, set to their defaults; NULL if it has none in the model. */
static void *start_fields(const Section *section, DocumentValues *values,
                          const SectionDefaults *defaults) {
    const uint32_t index = section->index;
    switch (section->kind) {
    case SECTION_EFFECT: return &values->effect;
    case SECTION_CAMERA: return &values->camera;
    case SECTION_EMITTER:
        values->emitters[index] = defaults->emitter;
        return &values->emitters[index];
    case SECTION_FORCE: values->forces[index] = defaults->force; return &values->forces[index];
    case SECTION_COLLIDER:
        values->colliders[index] = defaults->collider;
        return &values->colliders[index];
    case SECTION_INCLUDE:
        values->includes[index] = defaults->include;
        return &values->includes[index];
    case SECTION_PARAMS:
    case SECTION_TEMPLATE:
    case SECTION_KINDS: break;
    }
    return NULL;
}

static void fill_sections(const Document *document, DocumentValues *values,
                          const SectionDefaults *defaults) {
    values->effect = defaults->effect;
    values->camera = defaults->camera;
    for (const Section *section = document->sections; section; section = section->next) {
        void *fields = start_fields(section, values, defaults);
        if (!fields) continue;
        store_entries(section, values, fields);
        if (section->kind != SECTION_EMITTER) continue;
        store_links(section, fields);
        complete_emitter(section, fields);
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
    return !scratch->failed;
}

void resolve_values(ResolveJob *job) {
    SectionDefaults defaults;
    read_defaults(job, &defaults);
    job->values = arena_allocate(&job->scratch, job->documents->count, sizeof *job->values);
    for (size_t i = 0; job->values && i < job->documents->count; i++) {
        const Document *document = ((Document **)job->documents->items)[i];
        DocumentValues *values = &job->values[i];
        if (!make_room(&job->scratch, document, values)) return;
        read_values(job, document, values);
        if (job->memory->failed) return;
        fill_sections(document, values, &defaults);
        for (const Section *section = document->sections; section; section = section->next) {
            const SectionCheck check = {job->log, section, values};
            check_conflicts(&check);
            if (!job->log->only_count) check_idle_keys(&check);
        }
    }
}
