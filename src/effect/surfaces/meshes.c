/* Turns the names of `mesh` into meshes. Those with the same content are built once, and shared. */
#include "effect/surfaces/builder.h"

/* A mesh that waits until the whole effect is known to be within the limits. */
struct PendingMesh {
    MeshRecipe recipe;
    StockItem *item;
    PendingMesh *next;
};

static MeshRecipe recipe_of_source(const Reference *source) {
    MeshRecipe recipe = {.shape = source ? source->shape : MESH_PROFILE, .arc = 360, .seed = 1};
    if (source && source->model) {
        recipe.model = source->model->geometry;
        recipe.model_id = source->model->id;
    }
    return recipe;
}

static MeshRecipe recipe_of_section(const Section *section, const MeshFields *fields) {
    MeshRecipe recipe = recipe_of_source(section_reference(section, KEY_MESH_FILE));
    recipe.profile = fields->profile;
    recipe.profile_end = fields->profile_end;
    recipe.arc = fields->arc;
    recipe.arc_start = fields->arc_start;
    recipe.twist = fields->twist;
    recipe.rise = fields->rise;
    recipe.roughness = fields->roughness;
    recipe.sides = (uint32_t)fields->sides;
    recipe.seed = fields->seed;
    return recipe;
}

static bool count_triangles(SurfaceBuilder *builder, const MeshRecipe *recipe, Span where) {
    static const char hint[] = "use fewer sides or points, or less twist";
    const size_t count = mesh_triangle_count(recipe);
    if (count > LIMIT_MESH_TRIANGLES) {
        log_error(builder->log, where, hint, "this mesh has more triangles than the limit of %d",
                  LIMIT_MESH_TRIANGLES);
        return false;
    }
    builder->triangles += count;
    if (builder->triangles <= LIMIT_EFFECT_TRIANGLES) return true;
    log_error(builder->log, where, hint,
              "with this mesh, the effect has more triangles than the limit of %d",
              LIMIT_EFFECT_TRIANGLES);
    return false;
}

static void add_pending(SurfaceBuilder *builder, const MeshRecipe *recipe, StockItem *item) {
    PendingMesh *pending = arena_allocate(builder->scratch, 1, sizeof *pending);
    if (!pending) return;
    *pending = (PendingMesh){*recipe, item, builder->pending};
    builder->pending = pending;
}

void surfaces_generate_meshes(SurfaceBuilder *builder) {
    while (builder->pending && !builder->stock->memory.failed) {
        StockItem *item = builder->pending->item;
        mesh_build(&builder->pending->recipe, &item->memory, item->content);
        stock_finish(builder->stock, item);
        builder->pending = builder->pending->next;
    }
}

/* NULL after any mistake, since one past a limit is enough. */
static const mote_mesh *share_mesh(SurfaceBuilder *builder, const MeshRecipe *recipe, Span where) {
    if (builder->log->errors.total > 0) return NULL;
    const uint64_t id = mesh_id(recipe);
    StockItem *item = stock_find(builder->stock, id);
    if (item) return item->content;
    if (!count_triangles(builder, recipe, where)) return NULL;
    item = stock_add(builder->stock, id, sizeof(mote_mesh));
    if (item && !item->is_built) add_pending(builder, recipe, item);
    return item ? item->content : NULL;
}

static MeshOption build_option(SurfaceBuilder *builder, const Reference *named, double until) {
    const Section *section = named->section;
    if (!section) {
        const MeshRecipe recipe = recipe_of_source(named);
        return (MeshOption){until, share_mesh(builder, &recipe, named->text), NULL};
    }
    const MeshFields *fields = &builder->values->meshes[section->index];
    const mote_mesh **mesh = &builder->section_meshes[section->index];
    if (!*mesh) {
        const MeshRecipe recipe = recipe_of_section(section, fields);
        *mesh = share_mesh(builder, &recipe, section->header);
    }
    return (MeshOption){until, *mesh, fields->profile_ease};
}

static bool is_model(const Reference *named) {
    if (named->section) named = section_reference(named->section, KEY_MESH_FILE);
    return named && named->model;
}

BuiltChoice surfaces_mesh_choice(SurfaceBuilder *builder, const KeyEntry *entry) {
    BuiltChoice *built = &builder->entry_choices[entry->index];
    if (built->choice.options) return *built;
    const RandomNumber *drawn = &builder->values->entries[entry->index].first.number;
    MeshOption *options = arena_allocate(builder->memory, drawn->count, sizeof *options);
    if (!options) return *built;
    for (uint32_t i = 0; i < drawn->count; i++) {
        const Reference *named = &entry->references[(size_t)drawn->options[i].low];
        options[i] = build_option(builder, named, drawn->options[i].until);
        built->has_model |= is_model(named);
    }
    built->choice = (MeshChoice){drawn->count, options};
    return *built;
}
