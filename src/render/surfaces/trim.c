#include "render/surfaces/trim.h"

#include "render/surfaces/maps.h"

static bool has_warp(const mote_material *material) {
    return material->maps[MOTE_MAP_WARP].source != MOTE_SOURCE_NONE;
}

/* Filtering or a warp may reach past the image's edge, and must not come round to its other side.
 */
static bool lies_as_painted(const mote_material *material) {
    const mote_map *map = &material->maps[MOTE_MAP_TEXTURE];
    for (int axis = 0; axis < 2; axis++) {
        if (map->tile[axis] != 1 || map->wrap[axis] == MOTE_WRAP_REPEAT ||
            material->value_index[MOTE_VALUE_SHIFT + 2 * MOTE_MAP_TEXTURE + axis] >= 0)
            return false;
    }
    return true;
}

/* The other steps only multiply the paint. */
static bool keeps_emptiness(const mote_material *material) {
    const mote_curve *color_map = material->curves[MOTE_CURVE_COLOR_MAP];
    return !material->shader && !material->maps[MOTE_MAP_TEXTURE].levels &&
           (!color_map || mote_curve_at(color_map, 0).alpha <= 0);
}

/* A distortion follows slopes, which reach further than values do. */
bool trim_is_possible(const Run *run) {
    const mote_batch *batch = run->state->batch;
    const mote_material *material = batch->material;
    return run->state->kind == RECORD_ORIENTED && batch->blend != MOTE_BLEND_DISTORT &&
           !batch->nearest && material->maps[MOTE_MAP_TEXTURE].source == MOTE_SOURCE_IMAGE &&
           !maps_is_dot(batch, MOTE_MAP_TEXTURE) && lies_as_painted(material) &&
           keeps_emptiness(material);
}

void trim_bind(TextureStore *textures, const Run *run, GLuint program) {
    const mote_batch *batch = run->state->batch;
    const Texture *texture = maps_image(textures, batch, MOTE_MAP_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + UNIT_OUTLINES);
    glBindTexture(GL_TEXTURE_2D, texture->outlines.table);
    glUniform1i(glGetUniformLocation(program, "outlines"), UNIT_OUTLINES);
    glUniform2fv(glGetUniformLocation(program, "cell_texels"), 1, texture->texels);
    glUniform2fv(glGetUniformLocation(program, "shortest"), 1, run->measures.shortest);
    glUniform1f(glGetUniformLocation(program, "warp_reach"),
                has_warp(batch->material) ? fabsf(batch->material->warp_strength) / 2 : 0);
}
