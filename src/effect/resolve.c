/* Works out each document's values, stores them in the model's structs over the keys' defaults,
 * and has each section checked. */
#include "effect/resolve.h"

#include "effect/checks/check.h"

#include <math.h>

#define SHEET_SUFFIX "_sheet"
enum { BUILTIN_SHEET_SIDE = 8 };

static void store_value(const KeyRow *key, const KeyValue *value, void *fields) {
    if (!value->is_valid) return;
    memcpy((char *)fields + key->first.offset, &value->first, key->first.size);
    memcpy((char *)fields + key->second.offset, &value->second, key->second.size);
}

/* The fields of any kind of section. */
typedef union SectionFields {
    ModelEmitter emitter;
    EffectFields effect;
    CameraFields camera;
    ModelForce force;
    ModelCollider collider;
    ModelScope include;
} SectionFields;

static void read_defaults(ResolveJob *job, SectionFields defaults[SECTION_KINDS]) {
    const ValueContext context = {job->log, job->memory, &(Array){0}, &(NameTable){0}, NULL};
    memset(defaults, 0, SECTION_KINDS * sizeof *defaults);
    for (size_t i = 0; keys_row_at(i); i++) {
        const KeyRow *key = keys_row_at(i);
        KeyValue value = {.is_valid = key->is_unlimited, .first.fixed = {INFINITY}};
        if (key->has_default) value = value_read(&context, key, span_of_text(key->about.fallback));
        store_value(key, &value, &defaults[key->section]);
    }
}

/* ---- Values ---- */

static void read_values(ResolveJob *job, const Document *document, DocumentValues *values) {
    const ValueContext context = {job->log, job->memory, &document->parameters,
                                  &document->parameter_names, values->parameters};
    for (size_t i = 0; i < document->parameters.count; i++) {
        const ParameterLine *line = document->parameter_order[i];
        if (line->is_broken) continue;
        ParameterValue *value = &values->parameters[line->index];
        *value = value_read_parameter(&context, line);
        for (size_t j = 0; document->index == 0 && j < job->override_count; j++) {
            if (job->overrides[j].parameter != line->index) continue;
            memcpy(value->value, job->overrides[j].value, sizeof value->value);
        }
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

static bool is_builtin_sheet(const mote_texture *texture) {
    if (!texture || !texture->builtin) return false;
    const char *suffix = strrchr(texture->builtin->name, '_');
    return suffix && strcmp(suffix, SHEET_SUFFIX) == 0;
}

/* Fills in the defaults that depend on other keys. */
static void complete_emitter(const Section *section, ModelEmitter *emitter) {
    if (emitter->angle.start.count > 0) emitter->aim = DIRECTION_ANGLE;
    if (!section_entry(section, KEY_SORT) && emitter->blend == MOTE_BLEND_ALPHA) {
        emitter->sort = SORT_DEPTH;
    }
    if (emitter->sheet_columns == 0) emitter->sheet_columns = emitter->sheet_rows = 1;
    if (section_entry(section, KEY_SHEET)) return;
    if (is_builtin_sheet(section->texture) && !emitter->connect) {
        emitter->sheet_columns = emitter->sheet_rows = BUILTIN_SHEET_SIDE;
    } else {
        emitter->frame = emitter->frame_rate = (RandomNumber){0};
    }
}

/* The section's fields, set to their defaults; NULL if it has none in the model. */
static void *start_fields(const Section *section, DocumentValues *values,
                          const SectionFields *defaults) {
    const uint32_t index = section->index;
    switch (section->kind) {
    case SECTION_EFFECT: return &values->effect;
    case SECTION_CAMERA: return &values->camera;
    case SECTION_EMITTER: return memcpy(&values->emitters[index], defaults, sizeof(ModelEmitter));
    case SECTION_FORCE: return memcpy(&values->forces[index], defaults, sizeof(ModelForce));
    case SECTION_COLLIDER:
        return memcpy(&values->colliders[index], defaults, sizeof(ModelCollider));
    case SECTION_INCLUDE: return memcpy(&values->includes[index], defaults, sizeof(ModelScope));
    case SECTION_PARAMS:
    case SECTION_TEMPLATE:
    case SECTION_KINDS: break;
    }
    return NULL;
}

static void fill_sections(const Document *document, DocumentValues *values,
                          const SectionFields defaults[SECTION_KINDS]) {
    values->effect = defaults[SECTION_EFFECT].effect;
    values->camera = defaults[SECTION_CAMERA].camera;
    for (const Section *section = document->sections; section; section = section->next) {
        void *fields = start_fields(section, values, &defaults[section->kind]);
        for (size_t i = 0; fields && i < section->entry_count; i++) {
            const KeyEntry *entry = section->entries[i];
            store_value(entry->key, &values->entries[entry->index], fields);
        }
        if (section->kind == SECTION_EMITTER) complete_emitter(section, fields);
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
    SectionFields defaults[SECTION_KINDS];
    read_defaults(job, defaults);
    job->values = arena_allocate(job->scratch, job->documents->count, sizeof *job->values);
    for (size_t i = 0; job->values && i < job->documents->count; i++) {
        const Document *document = ((Document **)job->documents->items)[i];
        DocumentValues *values = &job->values[i];
        if (!make_room(job->scratch, document, values)) return;
        read_values(job, document, values);
        if (job->memory->failed) return;
        fill_sections(document, values, defaults);
        for (const Section *section = document->sections; section; section = section->next) {
            const SectionCheck check = {job->log, section, values};
            check_conflicts(&check);
            if (!job->log->only_count) check_idle_keys(&check);
        }
    }
}
