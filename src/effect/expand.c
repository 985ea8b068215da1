/* Lays the documents' sections out as one model, with a copy of each for each include. */
#include "effect/resolve.h"

#include "base/geometry.h"
#include "effect/text/files.h"

typedef struct Expansion {
    ResolveJob *job;
    Model *model;           /* its counts are how much has been laid out so far */
    ModelEmitter *emitters; /* null if they are laid out already */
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

const char *resolve_full_name(Arena *memory, const char *prefix, const char *name) {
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

/* The first emitter of the layer that the next emitter, with this entry, is in. */
static uint32_t join_layer(Expansion *expansion, const KeyEntry *layer) {
    if (!layer) return MODEL_NONE;
    uint32_t *first = &expansion->layer_firsts[layer->layer];
    if (*first == 0) *first = expansion->model->emitter_count + 1;
    return *first - 1;
}

static void add_emitter(Expansion *expansion, const ScopeStart *start, const Section *section,
                        const DocumentValues *values) {
    Arena *memory = expansion->job->memory;
    const KeyEntry *respawn = section_entry(section, KEY_RESPAWN);
    ModelEmitter emitter = values->emitters[section->index];
    emitter.name = resolve_full_name(memory, start->prefix, section->name);
    emitter.section = section;
    emitter.scope = start->scope;
    emitter.parent = section->parent ? start->emitter + section->parent->first_emitter : MODEL_NONE;
    emitter.respawn = respawn ? start->emitter + respawn->target->first_emitter : MODEL_NONE;
    emitter.forces = shift_list(memory, start, section_entry(section, KEY_FORCES), start->force);
    emitter.colliders =
        shift_list(memory, start, section_entry(section, KEY_COLLIDERS), start->collider);
    emitter.texture = section->texture;
    emitter.trail_texture = section->trail_texture;
    emitter.layer = join_layer(expansion, section_entry(section, KEY_LAYER));
    expansion->model->settings.has_meshes |= emitter.meshes.count > 0;
    expansion->emitters[expansion->model->emitter_count++] = emitter;
}

static void add_force_or_collider(Expansion *expansion, const ScopeStart *start,
                                  const Section *section, const DocumentValues *values) {
    if (section->kind == SECTION_FORCE) {
        ModelForce *force = &expansion->forces[start->force + section->index];
        *force = values->forces[section->index];
        force->name = section->name;
        force->scope = start->scope;
    } else if (section->kind == SECTION_COLLIDER) {
        ModelCollider *collider = &expansion->colliders[start->collider + section->index];
        *collider = values->colliders[section->index];
        collider->scope = start->scope;
    }
}

static void add_scope(Expansion *expansion, const Document *document, ModelScope scope,
                      double scale);

static void add_include(Expansion *expansion, const ScopeStart *start, const Section *section,
                        const DocumentValues *values) {
    ModelScope scope = values->includes[section->index];
    const double scale =
        start->scale * scope.scale * expansion->job->values[section->included->index].effect.scale;
    if (scale < LIMIT_TINY || scale > LIMIT_NUMBER) {
        log_error(expansion->job->log, section->header, "",
                  "scale: with those around and within it, it comes to %s; the limits are 1e-9 "
                  "and 1e9",
                  phrase_number(scale).text);
        return;
    }
    scope.name = resolve_full_name(expansion->job->memory, start->prefix, section->name);
    scope.parent = start->scope;
    add_scope(expansion, section->included, scope, scale);
}

static void add_scope(Expansion *expansion, const Document *document, ModelScope scope,
                      double scale) {
    const DocumentValues *values = &expansion->job->values[document->index];
    Model *model = expansion->model;
    IndexList *shifted = arena_allocate(
        expansion->job->scratch, expansion->emitters ? document->entry_count : 0, sizeof *shifted);
    if (!shifted) return;
    const ScopeStart start = {scope.name,
                              model->scope_count++,
                              model->emitter_count,
                              model->force_count,
                              model->collider_count,
                              scale,
                              shifted};
    scope.document = document;
    scope.seed = values->effect.seed;
    scope.effect_scale = values->effect.scale;
    scope.prewarm = values->effect.prewarm;
    scope.flat = values->effect.dimensions == 2;
    expansion->scopes[start.scope] = scope;
    model->force_count += document->counts[SECTION_FORCE];
    model->collider_count += document->counts[SECTION_COLLIDER];
    for (const Section *section = document->sections; section; section = section->next) {
        if (section->kind == SECTION_EMITTER && expansion->emitters)
            add_emitter(expansion, &start, section, values);
        if (section->kind == SECTION_INCLUDE) add_include(expansion, &start, section, values);
        add_force_or_collider(expansion, &start, section, values);
    }
}

static mote_light light_of(const LightFields *light) {
    const Vector direction = vector_of(light->direction);
    return (mote_light){vector_public(vector_unit(direction, VECTOR_Z)),
                        fixed_color_public(light->color), fixed_color_public(light->ambient)};
}

static bool draws_outline(const Section *effect) {
    return section_entry(effect, KEY_EFFECT_OUTLINE) &&
           section_has_any(effect, KEYS(KEY_EFFECT_PIXELS, KEY_EFFECT_PALETTE));
}

static const char *name_of(Arena *memory, const Document *document) {
    const KeyEntry *name = section_entry(document->singles[SECTION_EFFECT], KEY_EFFECT_NAME);
    const Span title = name ? name->text : file_path_name(span_of_text(document->source.path));
    return span_copy_harmless(title, memory);
}

static mote_settings settings_of(const char *name, const Document *document,
                                 const DocumentValues *values) {
    const EffectFields *effect = &values->effect;
    const CameraFields *camera = &values->camera;
    const Section *camera_section = document->singles[SECTION_CAMERA];
    const Reference *palette =
        section_reference(document->singles[SECTION_EFFECT], KEY_EFFECT_PALETTE);
    return (mote_settings){
        .name = name,
        .seed = effect->seed,
        .duration = effect->duration,
        .dimensions = (int)effect->dimensions,
        .background = fixed_color_public(effect->background),
        .hdr = effect->hdr,
        .bloom = (float)effect->bloom,
        .exposure = (float)effect->exposure,
        .camera = {.given = camera_section != NULL,
                   .has_position = section_entry(camera_section, KEY_CAMERA_POSITION) != NULL,
                   .position = vector_public(vector_of(camera->position)),
                   .target = vector_public(vector_of(camera->target)),
                   .up = vector_public(vector_of(camera->up)),
                   .fov = (float)camera->fov,
                   .height = (float)camera->height},
        .light = light_of(&values->light),
        .pixels = {effect->pixel_width, effect->pixel_height},
        .palette = effect->palette.items,
        .palette_count = effect->palette.count,
        .palette_image = palette ? palette->image : NULL,
        .dither = effect->dither,
        .has_outline = draws_outline(document->singles[SECTION_EFFECT]),
        .outline = fixed_color_public(effect->outline)};
}

static Model *lay_out(Expansion *expansion, const char *name) {
    ResolveJob *job = expansion->job;
    Arena *scratch = job->scratch;
    const Document *document = *(Document **)job->documents->items;
    expansion->model = arena_allocate(scratch, 1, sizeof(Model));
    expansion->forces = arena_allocate(scratch, document->totals.forces, sizeof(ModelForce));
    expansion->colliders =
        arena_allocate(scratch, document->totals.colliders, sizeof(ModelCollider));
    expansion->scopes = arena_allocate(scratch, document->totals.includes + 1, sizeof(ModelScope));
    if (scratch->failed) return NULL;
    *expansion->model = (Model){.settings = settings_of(name, document, job->values),
                                .emitters = expansion->emitters,
                                .forces = expansion->forces,
                                .colliders = expansion->colliders,
                                .scopes = expansion->scopes,
                                .values = job->values};
    add_scope(expansion, document, (ModelScope){.parent = MODEL_NONE, .scale = 1},
              job->values->effect.scale);
    return expansion->model;
}

const Model *resolve_expand(ResolveJob *job) {
    const Document *document = *(Document **)job->documents->items;
    Expansion expansion = {.job = job};
    expansion.emitters =
        arena_allocate(job->scratch, document->totals.emitters, sizeof(ModelEmitter));
    expansion.layer_firsts = arena_allocate(job->scratch, job->layer_count, sizeof(uint32_t));
    return lay_out(&expansion, name_of(job->memory, document));
}

const Model *resolve_expand_around(ResolveJob *job, const Model *earlier) {
    Model *model = lay_out(&(Expansion){.job = job}, earlier->settings.name);
    if (!model) return NULL;
    model->settings.has_meshes = earlier->settings.has_meshes;
    model->emitter_count = earlier->emitter_count;
    model->emitters = earlier->emitters;
    return model;
}
