#include "render/picture/tiles.h"

extern const char screen_vert_glsl[], color_glsl[], tiles_frag_glsl[];

Tiles tiles_create(void) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, tiles_frag_glsl, NULL};
    float point_sizes[2] = {0};
    glGetFloatv(gl_is_es() ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE, point_sizes);
    return (Tiles){.programs = {.vertex = vertex, .fragment = fragment},
                   .can_be_points = point_sizes[1] >= TILE_PIXELS};
}

void tiles_free(Tiles *tiles) {
    program_free_variants(&tiles->programs);
    target_free(&tiles->map);
}

bool tiles_fit(const Tiles *tiles, const RenderTarget *picture) {
    return tiles->can_be_points && picture->width >= TILE_PIXELS && picture->height >= TILE_PIXELS;
}

static void bind_level(GLuint program, const char *name, const char *texels_name, GLuint unit,
                       BloomLevel level) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, level.target->texture);
    glUniform1i(glGetUniformLocation(program, name), (GLint)unit);
    glUniform1f(glGetUniformLocation(program, texels_name),
                (float)TILE_PIXELS / level.texel_pixels);
}

const char *tiles_find(Tiles *tiles, const RenderTarget *picture, const BloomGlow *glow,
                       float most_glow) {
    if (!target_resize(&tiles->map, (picture->width + TILE_PIXELS - 1) / TILE_PIXELS,
                       (picture->height + TILE_PIXELS - 1) / TILE_PIXELS, GL_RGBA8))
        return gl_too_large;
    const GLuint program = program_use(&tiles->programs, 0);
    if (!program) return program_failure(&tiles->programs);
    target_bind(&tiles->map);
    bind_level(program, "changes", "change_texels", 1, glow->changes);
    bind_level(program, "glow", "glow_texels", 0, glow->light);
    glUniform1f(glGetUniformLocation(program, "most_glow"), most_glow);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return NULL;
}
