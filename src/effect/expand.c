/* Lays the documents' sections out as one model, with a copy of each for each include. */
#include "effect/resolve.h"

#include "effect/text/file_path.h"

typedef struct Expansion {
    ResolveJob *job;
    Model *result; /* its counts are how much has been laid out so far */
    ModelEmitter *emitters;
    ModelForce *forces;
    ModelCollider *colliders;
    ModelScope *scopes;
    uint32_t *layer_firsts; /* one more than each layer's first emitter, or 0 */
} Expansion;

/* Where one copy of a document goes. */
typedef struct ScopeStart {
    const char *prefix; /* the names of the includes that lead to it; null for the main file */
    uint32_t scope, emitter, force, collider;
    double scale;       /* of all those includes and their files together */
    IndexList *shifted; /* by entry: its forces or colliders, once an emitter has used them */
} ScopeStart;

static const char *full_name(Arena *memory, const char *prefix, const char *name) {
    if (!prefix) return name;
    const size_t before = strlen(prefix), after = strlen(name);
    char *joined = arena_allocate(memory, before + after + 2, 1);
    if (!joined) return name;
    memcpy(joined, prefix, before + 1);
    joined[before] = '.';
    memcpy(joined + before + 1, name, after + 1);
    return joined;
}

/* The emitters that inherit a list share one shifted copy of it. */
static IndexList shift_list(Arena *memory, const ScopeStart *start, const KeyEntry *entry,
                            uint32_t shift) {
    if (!entry) return (IndexList){0};
    const IndexList list = entry->list;
    if (shift == 0) return list;
    IndexList *shifted = &start->shifted[entry->index];
    if (shifted->items) return *shifted;
    uint32_t *items = arena_allocate(memory, list.count, sizeof *items);
    for (uint32_t i = 0; items && i < list.count; i++) items[i] = list.items[i] + shift;
    return *shifted = (IndexList){list.count, items};
}

static void add_emitter(Expansion *out, const ScopeStart *start, const Section *from,
                        const DocumentValues *values) {
    Arena *memory = out->job->memory;
    ModelEmitter *emitter = &out->emitters[out->result->emitter_count++];
    *emitter = values->emitters[from->position];
    emitter->name = full_name(memory, start->prefix, from->name);
    emitter->scope = start->scope;
    if (emitter->parent != MODEL_NONE) emitter->parent += start->emitter;
    if (emitter->respawn != MODEL_NONE) emitter->respawn += start->emitter;
    emitter->forces = shift_list(memory, start, section_entry(from, KEY_FORCES), start->force);
    emitter->colliders =
        shift_list(memory, start, section_entry(from, KEY_COLLIDERS), start->collider);
    if (emitter->layer == MODEL_NONE) return;
    uint32_t *first = &out->layer_firsts[emitter->layer];
    if (*first == 0) *first = out->result->emitter_count;
    emitter->layer = *first - 1;
}

static void add_force_or_collider(Expansion *out, const ScopeStart *start, const Section *from,
                                  const DocumentValues *values) {
    if (from->kind == SECTION_FORCE) {
        ModelForce *force = &out->forces[start->force + from->position];
        *force = values->forces[from->position];
        force->name = from->name;
        force->scope = start->scope;
    } else if (from->kind == SECTION_COLLIDER) {
        ModelCollider *collider = &out->colliders[start->collider + from->position];
        *collider = values->colliders[from->position];
        collider->scope = start->scope;
    }
}

static void add_scope(Expansion *out, const Document *file, ModelScope placing, const char *prefix,
                      double scale);

static void add_include(Expansion *out, const ScopeStart *start, const Section *from,
                        const DocumentValues *values) {
    ModelScope placing = values->includes[from->position];
    const double scale =
        start->scale * placing.scale * out->job->values[from->included->index].effect.scale;
    if (scale < LIMIT_TINY || scale > LIMIT_NUMBER) {
        notes_error(out->job->notes, from->header, "",
                    "scale: with those around and within it, it comes to %s; the limits are 1e-9 "
                    "and 1e9",
                    phrase_number(scale).text);
        return;
    }
    placing.parent = start->scope;
    add_scope(out, from->included, placing, full_name(out->job->memory, start->prefix, from->name),
              scale);
}

static void add_scope(Expansion *out, const Document *file, ModelScope placing, const char *prefix,
                      double scale) {
    const DocumentValues *values = &out->job->values[file->index];
    Model *result = out->result;
    const ScopeStart start = {
        prefix,
        result->scope_count++,
        result->emitter_count,
        result->force_count,
        result->collider_count,
        scale,
        arena_allocate(&out->job->scratch, file->entry_count, sizeof(IndexList))};
    if (!start.shifted) return;
    placing.name = prefix;
    placing.seed = values->effect.seed;
    placing.effect_scale = values->effect.scale;
    placing.prewarm = values->effect.prewarm;
    placing.flat = values->effect.dimensions == 2;
    out->scopes[start.scope] = placing;
    result->force_count += file->counts[SECTION_FORCE];
    result->collider_count += file->counts[SECTION_COLLIDER];
    for (const Section *each = file->sections; each; each = each->next) {
        if (each->kind == SECTION_EMITTER) add_emitter(out, &start, each, values);
        if (each->kind == SECTION_INCLUDE) add_include(out, &start, each, values);
        add_force_or_collider(out, &start, each, values);
    }
}

static mote_vector vector_of(const double *parts) {
    return (mote_vector){(float)parts[0], (float)parts[1], (float)parts[2]};
}

static mote_settings settings_of(Arena *memory, const Document *file,
                                 const DocumentValues *values) {
    const EffectFields *effect = &values->effect;
    const CameraFields *camera = &values->camera;
    const KeyEntry *name = section_entry(file->singles[SECTION_EFFECT], KEY_EFFECT_NAME);
    const Span title = name ? name->text : file_path_name(span_of_text(file->source.path));
    const mote_vector background = vector_of(effect->background);
    return (mote_settings){
        .name = span_copy_harmless(title, memory),
        .seed = effect->seed,
        .duration = effect->duration,
        .dimensions = (int)effect->dimensions,
        .background = {background.x, background.y, background.z, (float)effect->background[3]},
        .hdr = effect->hdr,
        .bloom = (float)effect->bloom,
        .exposure = (float)effect->exposure,
        .camera = {.given = file->singles[SECTION_CAMERA] != NULL,
                   .has_position =
                       section_entry(file->singles[SECTION_CAMERA], KEY_CAMERA_POSITION) != NULL,
                   .position = vector_of(camera->position),
                   .target = vector_of(camera->target),
                   .up = vector_of(camera->up),
                   .fov = (float)camera->fov,
                   .height = (float)camera->height}};
}

const Model *resolve_expand(ResolveJob *job) {
    Arena *memory = job->memory;
    const Document *file = *(Document **)job->documents->items;
    Expansion out = {.job = job};
    out.result = arena_allocate(memory, 1, sizeof(Model));
    out.emitters = arena_allocate(memory, file->totals.emitters, sizeof(ModelEmitter));
    out.forces = arena_allocate(memory, file->totals.forces, sizeof(ModelForce));
    out.colliders = arena_allocate(memory, file->totals.colliders, sizeof(ModelCollider));
    out.scopes = arena_allocate(memory, file->totals.includes + 1, sizeof(ModelScope));
    out.layer_firsts = arena_allocate(&job->scratch, job->layer_count, sizeof(uint32_t));
    if (memory->failed || job->scratch.failed) return NULL;
    *out.result = (Model){.settings = settings_of(memory, file, job->values),
                          .emitters = out.emitters,
                          .forces = out.forces,
                          .colliders = out.colliders,
                          .scopes = out.scopes};
    add_scope(&out, file, (ModelScope){.parent = MODEL_NONE, .scale = 1}, NULL,
              job->values->effect.scale);
    return memory->failed || job->scratch.failed ? NULL : out.result;
}
