#include "render/surfaces/maps.h"

#include "render/sprites/state.h"
#include "render/surfaces/programs/variant.h"
#include "render/surfaces/units.h"
#include "render/surfaces/uploads/patterns.h"

#include <string.h>

MapBinder maps_create(void) {
    return (MapBinder){.patterns = patterns_create()};
}

void maps_free(MapBinder *binder) {
    cache_free(&binder->patterns);
    curve_table_free(&binder->curves);
    for (int nearest = 0; nearest < 2; nearest++)
        for (int u = 0; u < WRAP_COUNT; u++)
            glDeleteSamplers(WRAP_COUNT, binder->samplers[nearest][u]);
}

static GLuint sampler_for(MapBinder *binder, const mote_map *map, bool nearest) {
    static const GLint modes[WRAP_COUNT] = {[MOTE_WRAP_NONE] = GL_CLAMP_TO_EDGE,
                                            [MOTE_WRAP_REPEAT] = GL_REPEAT,
                                            [MOTE_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                            [MOTE_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &binder->samplers[nearest][map->wrap[0]][map->wrap[1]];
    if (*sampler) return *sampler;
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                        nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, modes[map->wrap[0]]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, modes[map->wrap[1]]);
    return *sampler;
}

/* The steps work on sRGB values, so every image stays as it is. */
const Texture *maps_image(TextureStore *textures, const mote_batch *batch, int role) {
    const mote_map *map = &batch->material->maps[role];
    TextureRequest request = role == MOTE_MAP_TEXTURE
                                 ? batch_texture_request(batch, map->image)
                                 : (TextureRequest){.image = map->image, .columns = 1, .rows = 1};
    memcpy(request.region, map->region, sizeof request.region);
    return textures_find(textures, &request);
}

static bool shows_once(mote_wrap wrap) {
    return wrap == MOTE_WRAP_NONE || wrap == MOTE_WRAP_CLAMP;
}

/* A dot that repeats is read as an image, since it may be small enough to need its mipmaps. */
bool maps_is_dot(const mote_batch *batch, int role) {
    const mote_map *map = &batch->material->maps[role];
    return map->source == MOTE_SOURCE_IMAGE && batch_reads_as_dot(batch, map->image) &&
           map->region[2] == 0 && shows_once(map->wrap[0]) && shows_once(map->wrap[1]);
}

const Texture *maps_flipbook(TextureStore *textures, const mote_batch *batch) {
    const bool is_image = batch->material->maps[MOTE_MAP_TEXTURE].source == MOTE_SOURCE_IMAGE;
    if (!is_image || batch->columns * batch->rows <= 1) return NULL;
    return maps_image(textures, batch, MOTE_MAP_TEXTURE);
}

static const char *bind_map(MapBinder *binder, TextureStore *textures, const mote_batch *batch,
                            int role) {
    const mote_map *map = &batch->material->maps[role];
    if (map->source != MOTE_SOURCE_IMAGE && map->source != MOTE_SOURCE_PATTERN) return NULL;
    if (maps_is_dot(batch, role)) return NULL;
    const GLuint unit = (GLuint)(UNIT_MAPS + role);
    glActiveTexture(GL_TEXTURE0 + unit);
    GLuint name = 0;
    if (map->source == MOTE_SOURCE_PATTERN) {
        name = patterns_find(&binder->patterns, map->pattern);
    } else {
        const Texture *texture = maps_image(textures, batch, role);
        if (!texture) return textures->failure;
        name = texture->name;
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, name);
    glBindSampler(unit, sampler_for(binder, map, batch->nearest));
    return name ? NULL : gl_no_memory;
}

static bool is_gradient(int curve) {
    return curve == MOTE_CURVE_COLOR_OVER_U || curve == MOTE_CURVE_COLOR_OVER_V ||
           curve == MOTE_CURVE_COLOR_MAP || curve == MOTE_CURVE_COLOR_OVER_RIM;
}

static void bind_curves(CurveTable *table, const mote_material *material, GLuint program) {
    float layers[SURFACE_CURVE_COUNT] = {0};
    bool is_bound = false;
    for (int i = 0; i < SURFACE_CURVE_COUNT; i++) {
        const mote_curve *curve = variant_curve(material, i);
        if (!curve) continue;
        if (!is_bound) {
            glActiveTexture(GL_TEXTURE0 + UNIT_CURVES);
            glBindSampler(UNIT_CURVES, 0);
            curve_table_bind(table);
        }
        is_bound = true;
        layers[i] = (float)curve_table_find(table, curve, is_gradient(i));
    }
    glUniform1i(glGetUniformLocation(program, "curve_table"), UNIT_CURVES);
    glUniform1fv(glGetUniformLocation(program, "curve_layers"), SURFACE_CURVE_COUNT, layers);
}

const char *maps_bind(MapBinder *binder, TextureStore *textures, const mote_batch *batch,
                      GLuint program) {
    GLint units[MOTE_MAP_COUNT];
    float tiles[MOTE_MAP_COUNT][2];
    for (int role = 0; role < MOTE_MAP_COUNT; role++) {
        const char *cause = bind_map(binder, textures, batch, role);
        if (cause) return cause;
        units[role] = UNIT_MAPS + role;
        memcpy(tiles[role], batch->material->maps[role].tile, sizeof *tiles);
    }
    glUniform1iv(glGetUniformLocation(program, "map_images"), MOTE_MAP_COUNT, units);
    glUniform2fv(glGetUniformLocation(program, "map_tiles"), MOTE_MAP_COUNT, tiles[0]);
    glUniform2f(glGetUniformLocation(program, "flipbook_grid"), (float)batch->columns,
                (float)batch->rows);
    bind_curves(&binder->curves, batch->material, program);
    return NULL;
}
