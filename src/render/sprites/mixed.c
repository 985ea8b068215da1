#include "render/sprites/mixed.h"

#include "render/driver/blend.h"

#include <string.h>

extern const char color_glsl[], records_glsl[], ribbon_glsl[], outline_glsl[], sprite_glsl[],
    atlas_glsl[], mixed_glsl[], mixed_vert_glsl[], mixed_frag_glsl[];

/* A style's flags, as in shaders/mixed.glsl. */
enum { IS_DOT = 1, IS_IMAGE = 2, IS_RIBBON = 4, IS_NEAREST = 8, IS_EMISSIVE = 16, ONLY_ADDS = 32 };

/* The bits of a shader variant, in the order of its defines. */
enum { VARIANT_IMAGE = 1 << 0, VARIANT_MIPMAPS = 1 << 1, VARIANT_TWO_FRAMES = 1 << 2 };

MixedDrawer mixed_drawer_create(void) {
    static const char *const vertex[] = {color_glsl,   records_glsl,    ribbon_glsl,
                                         outline_glsl, sprite_glsl,     atlas_glsl,
                                         mixed_glsl,   mixed_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, atlas_glsl, mixed_glsl, mixed_frag_glsl,
                                           NULL};
    static const char *const defines[] = {"IMAGE", "MIPMAPS", "TWO_FRAMES"};
    return (MixedDrawer){{.vertex = vertex, .fragment = fragment, .defines = defines},
                         atlas_create()};
}

void mixed_drawer_free(MixedDrawer *drawer) {
    program_free_variants(&drawer->programs);
    atlas_free(&drawer->atlas);
}

/* Where light must be cut back before anything covers it, the two cannot share a call. */
bool mixed_takes(const DrawState *state, const DrawPass *pass) {
    const mote_blend blend = state->batch->blend;
    return !state->batch->material && !pass->must_clamp && !pass->overdraw &&
           (blend == MOTE_BLEND_ADDITIVE || blend == MOTE_BLEND_ALPHA ||
            blend == MOTE_BLEND_PREMULTIPLIED);
}

MixedStyle mixed_style(const DrawState *state, const DrawPass *pass) {
    const Texture *texture = state->texture;
    MixedStyle style = {.texels = {1, 1},
                        .grid = {1, 1},
                        .thinnest = state_thinnest(state, pass),
                        .gain = state->effect->exposure};
    if (state->is_dot) style.flags |= IS_DOT;
    if (state->is_dot && state_encoding(state, pass) == TEXTURE_EMISSIVE)
        style.flags |= IS_EMISSIVE;
    if (state->kind == RECORD_RIBBON) style.flags |= IS_RIBBON;
    if (state->batch->blend == MOTE_BLEND_ADDITIVE) style.flags |= ONLY_ADDS;
    if (!texture) return style;
    style.flags |= IS_IMAGE | (state->batch->nearest ? IS_NEAREST : 0);
    memcpy(style.visible, texture->outlines.box, sizeof style.visible);
    for (int axis = 0; axis < 2; axis++) {
        style.corner[axis] = (float)texture->atlas_corner[axis];
        style.texels[axis] = texture->texels[axis];
    }
    style.grid[0] = (float)texture->columns;
    style.grid[1] = (float)texture->rows;
    return style;
}

const char *mixed_draw(MixedDrawer *drawer, const RunPart *part, size_t directory) {
    const Run *run = part->run;
    const unsigned variant = (run->mixes_images ? VARIANT_IMAGE : 0) |
                             (run->mixes_mipmaps ? VARIANT_MIPMAPS : 0) |
                             (run->measures.between_frames ? VARIANT_TWO_FRAMES : 0);
    const GLuint program = program_use(&drawer->programs, variant);
    if (!program) return program_failure(&drawer->programs);
    const RenderTarget *atlas = &drawer->atlas.target;
    run_set_pass_uniforms(program, part->pass);
    glUniform1i(glGetUniformLocation(program, "directory"), (GLint)directory);
    glUniform1f(glGetUniformLocation(program, "ceiling"),
                blend_ceiling(MOTE_BLEND_ALPHA, part->pass->linear));
    if (run->mixes_images) {
        glUniform2f(glGetUniformLocation(program, "atlas_texel"), 1 / (float)atlas->width,
                    1 / (float)atlas->height);
        glBindTexture(GL_TEXTURE_2D, atlas->texture);
        glBindSampler(UNIT_IMAGE, 0);
    }
    blend_set(MOTE_BLEND_PREMULTIPLIED);
    run_draw_quads(part, run->first_record + part->first);
    return NULL;
}
