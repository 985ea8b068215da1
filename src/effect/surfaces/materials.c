/* Gathers an emitter's steps into its materials: one for its particles, and one for its ribbons.
 *
 * Which steps a material has follows from the keys that are given, and never from their numbers. So
 * neither a parameter nor an edit to a number makes a renderer compile another shader. */
#include "effect/surfaces/builder.h"

#include "base/random.h"
#include "generate/patterns/pattern.h"

/* One of the things that an emitter draws. */
typedef struct Surface {
    const Section *section;
    const ModelEmitter *emitter;
    bool is_trail; /* its keys have trail_ in front */
    bool is_mesh;
    bool repeats[2];   /* its u, and its v, may run past 1 */
    Reference texture; /* with the default filled in */
} Surface;

static const KeyEntry *step_entry(const Surface *surface, KeyId step) {
    return section_entry(surface->section, surface->is_trail ? keys_of_trail(step) : step);
}

static const StepFields *steps_of(const Surface *surface) {
    return surface->is_trail ? &surface->emitter->trail_steps : &surface->emitter->steps;
}

/* ---- Steps ---- */

static void set_map(SurfaceBuilder *builder, const Surface *surface, const Reference *named,
                    size_t role, ModelMaterial *material) {
    const BuiltTexture built = surfaces_texture(builder, named, surface->repeats);
    material->described.maps[role] = built.map;
    material->motions[role] = built.motion;
}

/* The key's textures take this role, and those after it. */
static void add_maps(SurfaceBuilder *builder, const Surface *surface, KeyId step, size_t role,
                     ModelMaterial *material) {
    const KeyEntry *entry = step_entry(surface, step);
    for (uint32_t i = 0; entry && i < entry->reference_count; i++) {
        const Reference *named = &entry->references[i];
        if (named->section || named->image) set_map(builder, surface, named, role++, material);
    }
}

static void add_curves(const Surface *surface, const Curve *curves[MOTE_CURVE_COUNT]) {
    const StepFields *steps = steps_of(surface);
    curves[MOTE_CURVE_ALPHA_OVER_U] = steps->alpha_over_u;
    curves[MOTE_CURVE_ALPHA_OVER_V] = steps->alpha_over_v;
    curves[MOTE_CURVE_COLOR_OVER_U] = steps->color_over_u;
    curves[MOTE_CURVE_COLOR_OVER_V] = steps->color_over_v;
    curves[MOTE_CURVE_COLOR_MAP] = steps->color_map;
    curves[MOTE_CURVE_DISSOLVE_OVER_U] = steps->dissolve_over_u;
    curves[MOTE_CURVE_DISSOLVE_OVER_V] = steps->dissolve_over_v;
    curves[MOTE_CURVE_ALPHA_OVER_RIM] = steps->alpha_over_rim;
    curves[MOTE_CURVE_COLOR_OVER_RIM] = steps->color_over_rim;
}

static mote_uniform uniform_of(const SurfaceBuilder *builder, const ShaderParameter *used) {
    const ParameterLine *line = name_table_find(&builder->document->parameter_names, used->name);
    const Quantity *parameter = &builder->values->parameters[line->index].quantity;
    mote_uniform uniform = {.name = used->uniform, .is_color = parameter->count > 1};
    for (size_t i = 0; i < (uniform.is_color ? COUNT_OF(uniform.value) : 1); i++)
        uniform.value[i] = (float)parameter->value[i];
    return uniform;
}

static const mote_shader *build_shader(SurfaceBuilder *builder, const Reference *named) {
    const ShaderFile *file = named->shader;
    mote_shader *shader = arena_allocate(builder->memory, 1, sizeof *shader);
    mote_uniform *uniforms =
        arena_allocate(builder->memory, file->parameter_count, sizeof *uniforms);
    if (!shader || !uniforms) return NULL;
    *shader = (mote_shader){.id = file->id,
                            .source = file->glsl,
                            .path = file->source.path,
                            .written = file->source.text,
                            .place = *named->place,
                            .displaces = file->displace.start != NULL,
                            .uniform_count = file->parameter_count,
                            .uniforms = uniforms};
    for (size_t i = 0; i < file->parameter_count; i++) {
        uniforms[i] = uniform_of(builder, &file->parameters[i]);
        shader->id = hash_combine(shader->id, uniforms[i].is_color);
    }
    return shader;
}

/* Fills in all that a parameter can change, but for the maps. */
static void add_numbers(SurfaceBuilder *builder, const Surface *surface, mote_material *material) {
    const StepFields *steps = steps_of(surface);
    const KeyEntry *shader = step_entry(surface, KEY_SHADER);
    material->warp_strength = (float)steps->warp_strength;
    material->dissolve_softness = (float)steps->dissolve_softness;
    material->dissolve_edge = (float)steps->dissolve_edge;
    material->dissolve_intensity = (float)steps->dissolve_intensity;
    material->dissolve_color = fixed_color_public(steps->dissolve_color);
    material->soft = (float)steps->soft;
    material->distortion = (float)surface->emitter->distortion;
    add_curves(surface, material->curves);
    if (shader) material->shader = build_shader(builder, shader->references);
}

static mote_material describe_switches(const Surface *surface, bool is_2d) {
    const ModelEmitter *emitter = surface->emitter;
    return (mote_material){.dissolves = section_dissolves(surface->section, surface->is_trail),
                           .lit = steps_of(surface)->lit,
                           .faces = surface->is_mesh ? emitter->faces : MOTE_FACES_BOTH,
                           .writes_depth =
                               emitter->blend == MOTE_BLEND_OPAQUE && (surface->is_mesh || !is_2d)};
}

/* ---- Materials ---- */

/* Whether a batch without a material would be drawn the same. */
static bool is_plain(const Surface *surface, const mote_material *material) {
    for (size_t role = MOTE_MAP_TEXTURE + 1; role < MOTE_MAP_COUNT; role++) {
        if (material->maps[role].source != MOTE_SOURCE_NONE) return false;
    }
    for (size_t role = 0; role < MOTE_CURVE_COUNT; role++) {
        if (material->curves[role]) return false;
    }
    return !surface->is_mesh && !surface->repeats[1] && surfaces_is_plain(&surface->texture) &&
           surface->emitter->blend < MOTE_BLEND_OPAQUE && !material->shader &&
           !material->dissolves && !material->lit && !step_entry(surface, KEY_SOFT);
}

/* NULL if the surface needs none. */
static ModelMaterial *build_material(SurfaceBuilder *builder, const Surface *surface) {
    ModelMaterial material = {
        .described = describe_switches(surface, builder->values->effect.dimensions == 2)};
    mote_material *described = &material.described;
    set_map(builder, surface, &surface->texture, MOTE_MAP_TEXTURE, &material);
    add_maps(builder, surface, KEY_WARP, MOTE_MAP_WARP, &material);
    add_maps(builder, surface, KEY_MASK, MOTE_MAP_MASK, &material);
    if (described->dissolves)
        add_maps(builder, surface, KEY_DISSOLVE_TEXTURE, MOTE_MAP_DISSOLVE, &material);
    if (described->lit) add_maps(builder, surface, KEY_NORMAL_MAP, MOTE_MAP_NORMAL, &material);
    add_numbers(builder, surface, described);
    if (is_plain(surface, described)) return NULL;
    ModelMaterial *kept = arena_allocate(builder->memory, 1, sizeof *kept);
    if (kept) *kept = material;
    return kept;
}

static Reference texture_or(const KeyEntry *entry, const mote_texture *usual) {
    return entry ? *entry->references : (Reference){.image = usual};
}

static const Curve *curve_of(const SurfaceBuilder *builder, const Section *section, KeyId id) {
    const KeyEntry *entry = section_entry(section, id);
    return entry ? builder->values->entries[entry->index].first.curve : NULL;
}

/* The curves over a trail's length are its third step, so that the later steps see them. */
static void add_trail_curves(const SurfaceBuilder *builder, const Section *section,
                             const Curve *curves[MOTE_CURVE_COUNT]) {
    curves[MOTE_CURVE_ALPHA_OVER_V] = curve_of(builder, section, KEY_TRAIL_ALPHA_OVER_LENGTH);
    curves[MOTE_CURVE_COLOR_OVER_V] = curve_of(builder, section, KEY_TRAIL_COLOR_OVER_LENGTH);
}

static void build_trail(SurfaceBuilder *builder, const Section *section, ModelEmitter *emitter) {
    const Surface trail = {
        section, emitter, .is_trail = true, .repeats = {false, emitter->trail_repeat.count > 0},
        .texture = texture_or(section_entry(section, KEY_TRAIL_TEXTURE), section->trail_texture)};
    ModelMaterial *material = build_material(builder, &trail);
    if (!material) return;
    add_trail_curves(builder, section, material->described.curves);
    emitter->trail_alpha_over_length = emitter->trail_color_over_length = NULL;
    emitter->trail_material = material;
}

/* A sprite of a text has the text's proportions, unless it is given others. */
static void fit_to_text(SurfaceBuilder *builder, const Section *section, ModelEmitter *emitter) {
    const mote_pattern *pattern =
        emitter->material ? emitter->material->described.maps[MOTE_MAP_TEXTURE].pattern : NULL;
    if (!pattern || !pattern_is_text((const Pattern *)pattern)) return;
    if (section_has_any(section, KEYS(KEY_ASPECT, KEY_HEIGHT, KEY_MESH))) return;
    NumberOption *option = arena_allocate(builder->memory, 1, sizeof *option);
    if (!option) return;
    const double aspect = (double)pattern->height / pattern->width;
    *option = (NumberOption){1, aspect, aspect};
    emitter->aspect.start = (RandomNumber){1, option, aspect, aspect};
}

static void build_emitter(SurfaceBuilder *builder, const Section *section, ModelEmitter *emitter) {
    const KeyEntry *mesh = section_entry(section, KEY_MESH);
    Surface surface = {section, emitter, .is_mesh = mesh != NULL,
                       .texture = texture_or(section_texture_entry(section), section->texture)};
    if (emitter->connect) {
        surface.repeats[1] = emitter->trail_repeat.count > 0;
        emitter->trail_material = build_material(builder, &surface);
        emitter->trail_dissolve = emitter->dissolve;
        return;
    }
    if (mesh) {
        const BuiltChoice built = surfaces_mesh_choice(builder, mesh);
        emitter->meshes = built.choice;
        surface.repeats[0] = surface.repeats[1] = built.has_model;
    }
    emitter->material = build_material(builder, &surface);
    fit_to_text(builder, section, emitter);
    if (section_entry(section, KEY_TRAIL)) build_trail(builder, section, emitter);
}

/* Leaves only what a host that knows no surfaces can meet. */
static void simplify_emitter(const Section *section, ModelEmitter *emitter) {
    emitter->is_undrawn = section->is_undrawn;
    emitter->trail_repeat = (RandomNumber){0};
    if (emitter->blend < MOTE_BLEND_OPAQUE) return;
    emitter->blend = MOTE_BLEND_ALPHA;
    if (!section_entry(section, KEY_SORT)) emitter->sort = SORT_DEPTH;
}

void surfaces_build(SurfaceBuilder *builder, const Document *document, DocumentValues *values) {
    Arena *scratch = builder->scratch;
    builder->document = document;
    builder->values = values;
    builder->section_meshes = (const mote_mesh **)arena_allocate(
        scratch, document->counts[SECTION_MESH], sizeof(mote_mesh *));
    builder->textures =
        arena_allocate(scratch, document->counts[SECTION_TEXTURE], sizeof(BuiltTexture));
    builder->entry_choices = arena_allocate(scratch, document->entry_count, sizeof(BuiltChoice));
    for (const Section *section = document->sections; section && !scratch->failed;
         section = section->next) {
        if (section->kind != SECTION_EMITTER) continue;
        surfaces_build_shape(builder, section, &values->emitters[section->index]);
        if (builder->has_surfaces) {
            build_emitter(builder, section, &values->emitters[section->index]);
        } else {
            simplify_emitter(section, &values->emitters[section->index]);
        }
    }
}

/* ---- Revising ---- */

static const ModelMaterial *revise_material(SurfaceBuilder *builder, const Surface *surface,
                                            const ModelMaterial *old) {
    ModelMaterial *material = old ? arena_copy(builder->memory, old, 1, sizeof *old) : NULL;
    if (!material) return NULL;
    add_numbers(builder, surface, &material->described);
    if (surface->is_trail) add_trail_curves(builder, surface->section, material->described.curves);
    for (size_t role = 0; role < MOTE_MAP_COUNT; role++) {
        const Section *texture = material->motions[role].section;
        if (!texture) continue;
        const double *tile = builder->values->textures[texture->index].tile;
        for (int i = 0; i < 2; i++) material->described.maps[role].tile[i] = (float)tile[i];
    }
    return material;
}

void surfaces_revise_materials(SurfaceBuilder *builder, ModelEmitter *emitter) {
    Surface surface = {.section = emitter->section, .emitter = emitter};
    emitter->material = revise_material(builder, &surface, emitter->material);
    surface.is_trail = !emitter->connect;
    emitter->trail_material = revise_material(builder, &surface, emitter->trail_material);
}
