#include "render/surfaces/programs/variant.h"

#include "base/memory.h"
#include "base/random.h"
#include "render/sprites/state.h"
#include "render/surfaces/uploads/curve_table.h"

/* The enumerators of mote.h that the shaders name, without their prefix. */
#define CONSTANT(name)                                                                             \
    { #name, MOTE_##name }
static const struct {
    const char *name;
    int value;
} constants[] = {CONSTANT(SOURCE_NONE),
                 CONSTANT(SOURCE_IMAGE),
                 CONSTANT(SOURCE_PATTERN),
                 CONSTANT(SOURCE_RAMP_U),
                 CONSTANT(SOURCE_RAMP_V),
                 CONSTANT(WRAP_NONE),
                 CONSTANT(WRAP_REPEAT),
                 CONSTANT(WRAP_MIRROR),
                 CONSTANT(MAP_TEXTURE),
                 CONSTANT(MAP_WARP),
                 CONSTANT(MAP_MASK),
                 CONSTANT(MAP_DISSOLVE),
                 CONSTANT(MAP_NORMAL),
                 CONSTANT(MAP_COUNT),
                 CONSTANT(CURVE_ALPHA_OVER_U),
                 CONSTANT(CURVE_ALPHA_OVER_V),
                 CONSTANT(CURVE_COLOR_OVER_U),
                 CONSTANT(CURVE_COLOR_OVER_V),
                 CONSTANT(CURVE_COLOR_MAP),
                 CONSTANT(CURVE_DISSOLVE_OVER_U),
                 CONSTANT(CURVE_DISSOLVE_OVER_V),
                 CONSTANT(CURVE_ALPHA_OVER_RIM),
                 CONSTANT(CURVE_COLOR_OVER_RIM),
                 CONSTANT(CURVE_COUNT),
                 CONSTANT(VALUE_DISSOLVE),
                 CONSTANT(VALUE_MORPH),
                 CONSTANT(VALUE_REPEATS),
                 CONSTANT(VALUE_AGE),
                 CONSTANT(VALUE_LIFE),
                 CONSTANT(VALUE_RANDOM),
                 CONSTANT(VALUE_SHIFT),
                 CONSTANT(BLEND_MULTIPLY),
                 CONSTANT(BLEND_OPAQUE),
                 CONSTANT(BLEND_DISTORT)};

const mote_curve *variant_curve(const mote_material *material, int index) {
    return index < MOTE_CURVE_COUNT ? material->curves[index]
                                    : material->maps[index - MOTE_CURVE_COUNT].levels;
}

/* The other blends differ only in the framebuffer's equation. */
static mote_blend blend_in_shader(mote_blend blend) {
    const bool matters =
        blend == MOTE_BLEND_MULTIPLY || blend == MOTE_BLEND_OPAQUE || blend == MOTE_BLEND_DISTORT;
    return matters ? blend : MOTE_BLEND_ALPHA;
}

uint64_t variant_id(const SurfaceVariant *variant) {
    const mote_material *material = variant->material;
    uint64_t flags = 0;
    for (int i = 0; i < SURFACE_FEATURE_COUNT; i++) flags = flags << 1 | variant->has[i];
    for (int i = 0; i < SURFACE_CURVE_COUNT; i++) flags = flags << 1 | !variant_curve(material, i);
    for (int i = 0; i < MOTE_MAP_COUNT; i++) flags = flags << 1 | variant->is_dot[i];
    uint64_t id = hash_combine(hash_combine(flags, variant->kind), blend_in_shader(variant->blend));
    for (const mote_map *map = material->maps; map < material->maps + MOTE_MAP_COUNT; map++)
        id = hash_combine(id, (uint64_t)map->source << 16 | map->wrap[0] << 8 | map->wrap[1]);
    for (int i = 0; i < MOTE_VALUE_COUNT; i++)
        id = hash_combine(id, (uint64_t)material->value_index[i]);
    return hash_combine(id, material->shader ? material->shader->id : 0);
}

static const char *separator(int index, int count) {
    return index + 1 < count ? ", " : ");\n";
}

static void write_tables(const SurfaceVariant *variant, FILE *glsl) {
    const mote_material *material = variant->material;
    fprintf(glsl, "const bool map_is_dot[%d] = bool[](", MOTE_MAP_COUNT);
    for (int i = 0; i < MOTE_MAP_COUNT; i++)
        fprintf(glsl, "%s%s", variant->is_dot[i] ? "true" : "false", separator(i, MOTE_MAP_COUNT));
    fprintf(glsl, "const int map_sources[%d] = int[](", MOTE_MAP_COUNT);
    for (int i = 0; i < MOTE_MAP_COUNT; i++)
        fprintf(glsl, "%d%s", (int)material->maps[i].source, separator(i, MOTE_MAP_COUNT));
    fprintf(glsl, "const ivec2 map_wraps[%d] = ivec2[](", MOTE_MAP_COUNT);
    for (int i = 0; i < MOTE_MAP_COUNT; i++) {
        const mote_wrap *wrap = material->maps[i].wrap;
        fprintf(glsl, "ivec2(%d, %d)%s", (int)wrap[0], (int)wrap[1], separator(i, MOTE_MAP_COUNT));
    }
    fprintf(glsl, "const bool has_curve[%d] = bool[](", SURFACE_CURVE_COUNT);
    for (int i = 0; i < SURFACE_CURVE_COUNT; i++) {
        fprintf(glsl, "%s%s", variant_curve(material, i) ? "true" : "false",
                separator(i, SURFACE_CURVE_COUNT));
    }
    fprintf(glsl, "const int value_index[%d] = int[](", MOTE_VALUE_COUNT);
    for (int i = 0; i < MOTE_VALUE_COUNT; i++)
        fprintf(glsl, "%d%s", material->value_index[i], separator(i, MOTE_VALUE_COUNT));
}

void variant_write(const SurfaceVariant *variant, FILE *glsl) {
#define AS_FEATURE_NAME(name) #name,
    static const char *const features[] = {EACH_SURFACE_FEATURE(AS_FEATURE_NAME)};
    const mote_material *material = variant->material;
    if (variant->kind == RECORD_RIBBON) fputs("#define RIBBON\n", glsl);
    if (variant->kind == RECORD_MESH) fputs("#define MESH\n", glsl);
    if (variant->has[SURFACE_IS_MULTISAMPLED]) fputs("#define MULTISAMPLED\n", glsl);
    if (material->shader) fputs("#define USER_SHADER\n", glsl);
    if (material->shader && material->shader->displaces) fputs("#define USER_DISPLACES\n", glsl);
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        fprintf(glsl, "const int %s = %d;\n", constants[i].name, constants[i].value);
    for (int i = 0; i < SURFACE_FEATURE_COUNT; i++)
        fprintf(glsl, "const bool %s = %s;\n", features[i], variant->has[i] ? "true" : "false");
    fprintf(glsl, "const int BLEND = %d;\n", (int)blend_in_shader(variant->blend));
    fprintf(glsl, "const int VALUE_TEXELS = %d;\n", (material->value_count + 3) / 4);
    fprintf(glsl, "const float CURVE_SAMPLES = %d.0;\n", CURVE_TABLE_SAMPLES);
    fprintf(glsl, "const float MIPMAP_BIAS = %d.0 / 8.0;\n", (int)(8 * MIPMAP_BIAS));
    write_tables(variant, glsl);
}
