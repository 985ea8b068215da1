#include "render/textures/atlas.h"

extern const char screen_vert_glsl[], atlas_glsl[], atlas_frag_glsl[];

/* At its largest it takes 128 MiB. */
enum { SMALLEST_SIDE = 512, LARGEST_SIDE = 4096 };

/* A full atlas starts afresh only once in this many pictures. */
enum { ATLAS_PATIENCE = 256 };

/* Spare rows in a slot, one for each mipmap, as in atlas.glsl. */
enum { SLOT_SPARE_ROWS = 16 };

Atlas atlas_create(void) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {atlas_glsl, atlas_frag_glsl, NULL};
    return (Atlas){.copier = {.vertex = vertex, .fragment = fragment}};
}

void atlas_free(Atlas *atlas) {
    target_free(&atlas->target);
    program_free_variants(&atlas->copier);
}

static int width_of(const Texture *texture) {
    const int cell = (int)texture->texels[0];
    return (int)texture->columns * (cell + (cell + 1) / 2);
}

static int height_of(const Texture *texture) {
    return (int)texture->rows * ((int)texture->texels[1] + SLOT_SPARE_ROWS);
}

/* Finds a texture a place on the last shelf, or on a new one. */
static bool place(Atlas *atlas, Texture *texture, int side) {
    const int width = width_of(texture), height = height_of(texture);
    const bool needs_shelf = atlas->left + width > side;
    const int top = atlas->top + (needs_shelf ? atlas->shelf_height : 0);
    if (width > side || top + height > side) return false;
    if (needs_shelf) atlas->left = atlas->shelf_height = 0;
    texture->atlas_corner[0] = atlas->left;
    texture->atlas_corner[1] = atlas->top = top;
    texture->atlas_generation = atlas->generation;
    texture->is_in_atlas_yet = false;
    atlas->left += width;
    if (height > atlas->shelf_height) atlas->shelf_height = height;
    return true;
}

/* A texture that would take over half of the largest atlas is not worth making room for. */
static bool place_all(Atlas *atlas, Texture *const *textures, size_t count, int side, int largest) {
    bool all_fit = true;
    for (size_t i = 0; i < count; i++) {
        Texture *texture = textures[i];
        if (texture->whole_sheet || width_of(texture) > largest || height_of(texture) > largest / 2)
            continue;
        if (!atlas_holds(atlas, texture) && !place(atlas, texture, side)) all_fit = false;
    }
    return all_fit;
}

/* Returns the side that the atlas then needs. */
static int make_room(Atlas *atlas, Texture *const *textures, size_t count) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (largest > LARGEST_SIDE) largest = LARGEST_SIDE;
    int side = atlas->target.width;
    if (side > 0 && place_all(atlas, textures, count, side, largest)) return side;
    if (side == largest && ++atlas->misses % ATLAS_PATIENCE != 1) return side;
    for (side = side > 0 ? side : SMALLEST_SIDE;; side *= 2) {
        atlas->generation++;
        atlas->left = atlas->top = atlas->shelf_height = 0;
        if (place_all(atlas, textures, count, side, largest) || 2 * side > largest) return side;
    }
}

static void copy_in(Texture *texture, GLuint program) {
    const int *corner = texture->atlas_corner;
    glViewport(corner[0], corner[1], width_of(texture), height_of(texture));
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
    glUniform2iv(glGetUniformLocation(program, "corner"), 1, corner);
    glUniform1i(glGetUniformLocation(program, "columns"), (GLint)texture->columns);
    glUniform1i(glGetUniformLocation(program, "is_paired"), texture->is_paired);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    texture->is_in_atlas_yet = true;
}

const char *atlas_take(Atlas *atlas, Texture *const *textures, size_t count, size_t *draw_calls) {
    const int side = make_room(atlas, textures, count);
    const GLenum format = atlas->target.texture ? atlas->target.format : texture_deepest_format();
    if (!target_resize(&atlas->target, side, side, format)) return gl_too_large;
    for (size_t i = 0; i < count; i++) {
        if (!atlas_holds(atlas, textures[i]) || textures[i]->is_in_atlas_yet) continue;
        const GLuint program = program_use(&atlas->copier, 0);
        if (!program) return program_failure(&atlas->copier);
        glBindFramebuffer(GL_FRAMEBUFFER, atlas->target.framebuffer);
        copy_in(textures[i], program);
        ++*draw_calls;
    }
    return NULL;
}
