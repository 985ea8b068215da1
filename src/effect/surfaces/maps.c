/* Turns the name of a texture into a map of a material: an image, a pattern or a ramp. */
#include "effect/surfaces/builder.h"

#include "generate/patterns/pattern.h"

static Pattern recipe_of(const Section *section, const TextureFields *fields) {
    static const PatternType types[] = {[TEXTURE_NOISE] = PATTERN_NOISE,
                                        [TEXTURE_CELLS] = PATTERN_CELLS,
                                        [TEXTURE_HEXAGONS] = PATTERN_HEXAGONS,
                                        [TEXTURE_TEXT] = PATTERN_TEXT};
    Pattern recipe = {.type = section->lettering.values ? PATTERN_BITMAP : types[fields->type],
                      .frequency = {(uint32_t)fields->frequency[0], (uint32_t)fields->frequency[1]},
                      .detail = (uint32_t)fields->detail,
                      .seed = fields->seed,
                      .has_plates = section_entry(section, KEY_TEXTURE_GAP) != NULL,
                      .gap = fields->gap,
                      .variation = fields->variation,
                      .text = section->words,
                      .bitmap = section->lettering,
                      .thicken = fields->thicken};
    pattern_describe(&recipe);
    return recipe;
}

static const mote_pattern *share_pattern(SurfaceBuilder *builder, const Section *section,
                                         const TextureFields *fields) {
    const Pattern recipe = recipe_of(section, fields);
    Pattern *pattern = name_table_find_id(&builder->patterns, recipe.described.id);
    if (pattern) return &pattern->described;
    builder->pixels += (size_t)recipe.described.width * recipe.described.height;
    if (builder->pixels > LIMIT_PATTERN_PIXELS && builder->log->errors.total == 0) {
        log_error(builder->log, section->header, "lower frequency or detail, and use tile instead",
                  "with this one, the effect's generated textures have more pixels than the limit "
                  "of %d",
                  LIMIT_PATTERN_PIXELS);
    }
    pattern = arena_allocate(builder->memory, 1, sizeof *pattern);
    if (!pattern) return NULL;
    *pattern = recipe;
    name_table_add_id(&builder->patterns, builder->scratch, recipe.described.id, pattern);
    return &pattern->described;
}

static void read_source(SurfaceBuilder *builder, const Section *section,
                        const TextureFields *fields, mote_map *map) {
    const Reference *file = section_reference(section, KEY_TEXTURE_FILE);
    const KeyEntry *region = section_entry(section, KEY_TEXTURE_REGION);
    if (file) {
        map->source = MOTE_SOURCE_IMAGE;
        map->image = file->image;
    } else if (fields->type == TEXTURE_RAMP) {
        map->source = fields->is_along_v ? MOTE_SOURCE_RAMP_V : MOTE_SOURCE_RAMP_U;
    } else {
        map->source = MOTE_SOURCE_PATTERN;
        map->pattern = share_pattern(builder, section, fields);
    }
    if (!region) return;
    for (size_t i = 0; i < COUNT_OF(map->region); i++) map->region[i] = (unsigned)fields->region[i];
    map->region_place = span_place(region->text, builder->memory);
}

static bool repeats_by_default(const Section *section, const TextureFields *fields) {
    if (section_entry(section, KEY_TEXTURE_TYPE) && (SEAMLESS_TEXTURES & 1 << fields->type))
        return true;
    return section_has_any(section, KEYS(KEY_TEXTURE_TILE, KEY_TEXTURE_OFFSET, KEY_TEXTURE_SCROLL));
}

/* The fields last only as long as the model does. */
static const RandomTuple *keep_tuple(Arena *memory, const RandomTuple *tuple) {
    RandomTuple *kept = tuple->count > 0 ? arena_allocate(memory, 1, sizeof *kept) : NULL;
    if (kept) *kept = *tuple;
    return kept;
}

static BuiltTexture build_section(SurfaceBuilder *builder, const Section *section) {
    const TextureFields *fields = &builder->values->textures[section->index];
    BuiltTexture built = {.map = {.levels = fields->levels,
                                  .tile = {(float)fields->tile[0], (float)fields->tile[1]},
                                  .wrap = {fields->wrap[0], fields->wrap[1]}},
                          .motion = {.offset = keep_tuple(builder->memory, &fields->offset),
                                     .scroll = keep_tuple(builder->memory, &fields->scroll),
                                     .name = section->name,
                                     .section = section}};
    if (built.motion.offset) built.motion.offset_over_life = fields->offset_over_life;
    read_source(builder, section, fields, &built.map);
    if (!section_entry(section, KEY_TEXTURE_WRAP) && repeats_by_default(section, fields))
        built.map.wrap[0] = built.map.wrap[1] = MOTE_WRAP_REPEAT;
    return built;
}

BuiltTexture surfaces_texture(SurfaceBuilder *builder, const Reference *reference,
                              const bool repeats[2]) {
    const Section *section = reference->section;
    BuiltTexture built = {.map = {.source = reference->image ? MOTE_SOURCE_IMAGE : MOTE_SOURCE_NONE,
                                  .image = reference->image,
                                  .tile = {1, 1}}};
    if (section) {
        BuiltTexture *kept = &builder->textures[section->index];
        if (kept->map.source == MOTE_SOURCE_NONE) *kept = build_section(builder, section);
        built = *kept;
    }
    for (int axis = 0; axis < 2 && !section_entry(section, KEY_TEXTURE_WRAP); axis++) {
        if (repeats[axis]) built.map.wrap[axis] = MOTE_WRAP_REPEAT;
    }
    return built;
}

bool surfaces_is_plain(const Reference *reference) {
    const Section *section = reference->section;
    return !section || (section->entry_count == 1 && section_entry(section, KEY_TEXTURE_FILE));
}
