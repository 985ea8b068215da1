#include "render/sprites/shading.h"

#include "render/program.h"

#include <stdlib.h>

extern const char sprite_vert_glsl[], sprite_frag_glsl[];

/* The bits of a shader variant, in the order of its options. */
enum {
    VARIANT_ORIENTED = 1 << 0,
    VARIANT_RIBBON = 1 << 1,
    VARIANT_DOT = 1 << 2,
    VARIANT_IMAGE = 1 << 3,
    VARIANT_TWO_FRAMES = 1 << 4,
    VARIANT_WHOLE_SHEET = 1 << 5,
    VARIANT_MULTIPLY = 1 << 6,
    VARIANT_GLOW = 1 << 7,
    VARIANT_NEIGHBOURS = 1 << 8
};

typedef enum Filter { FILTER_NEAREST, FILTER_BILINEAR, FILTER_MIPMAPS, FILTER_COUNT } Filter;

/* Mipmaps start to be used at 1.4 texels a pixel rather than 1, which keeps sprites sharp. */
static const float mipmap_bias = -0.5F;

/* A second triangle costs about as much to set up as this many pixels cost to fill. */
static const float triangle_pixels_dot = 300, triangle_pixels_image = 24;

/* The uniforms that change from run to run. */
typedef struct RunUniforms {
    bool pass_is_set;
    GLint single, thinnest, gain, ceiling, visible, texels, grid;
} RunUniforms;

struct Shading {
    ProgramFamily shaders;
    RunUniforms uniforms[PROGRAM_MOST_VARIANTS];
    GLuint samplers[FILTER_COUNT];
    float largest_point; /* in pixels */
};

static void create_samplers(Shading *shader) {
    static const GLint shrinking[FILTER_COUNT] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    glGenSamplers(FILTER_COUNT, shader->samplers);
    for (Filter kind = 0; kind < FILTER_COUNT; kind++) {
        GLuint sampler = shader->samplers[kind];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[kind]);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                            kind == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glSamplerParameterf(shader->samplers[FILTER_MIPMAPS], GL_TEXTURE_LOD_BIAS, mipmap_bias);
}

Shading *shading_create(void) {
    Shading *shader = calloc(1, sizeof *shader);
    if (!shader) return NULL;
    shader->shaders =
        (ProgramFamily){.vertex = sprite_vert_glsl,
                        .fragment = sprite_frag_glsl,
                        .options = {"ORIENTED", "RIBBON", "DOT", "IMAGE", "TWO_FRAMES",
                                    "WHOLE_SHEET", "MULTIPLY", "GLOW", "NEIGHBOURS"}};
    float point_sizes[2] = {0};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes);
    shader->largest_point = point_sizes[1];
    create_samplers(shader);
    return shader;
}

void shading_free(Shading *shader) {
    if (!shader) return;
    program_family_free(&shader->shaders);
    glDeleteSamplers(FILTER_COUNT, shader->samplers);
    free(shader);
}

void shading_begin(Shading *shader) {
    for (size_t i = 0; i < PROGRAM_MOST_VARIANTS; i++) shader->uniforms[i].pass_is_set = false;
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glEnable(GL_BLEND);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void shading_end(void) {
    glDisable(GL_BLEND);
    glBindSampler(UNIT_IMAGE, 0);
}

static bool only_adds_light(mote_blend blend) {
    return blend == MOTE_BLEND_ADDITIVE || blend == MOTE_BLEND_SCREEN;
}

/* The alpha of a sprite that only adds light hides nothing: it is the shape of a glow, and was
 * painted by eye. Taken as linear, it would turn a soft spot into a disc with a stepped rim. */
TextureTone shading_tone(mote_blend blend, bool linear) {
    if (!linear) return TONE_SRGB;
    return only_adds_light(blend) ? TONE_GLOW : TONE_LINEAR;
}

/* Where no sprite is small enough to reach a mipmap that differs from the image, the cheaper filter
 * gives the same picture. */
static Filter filter_of(const Run *next) {
    if (next->shared.nearest) return FILTER_NEAREST;
    const Texture *used = next->shared.image;
    float most_texels_a_pixel = exp2f(-mipmap_bias) * used->smoothness;
    bool magnified = next->measures.shortest[0] * most_texels_a_pixel >= used->texels[0] &&
                     next->measures.shortest[1] * most_texels_a_pixel >= used->texels[1];
    return magnified || used->whole ? FILTER_BILINEAR : FILTER_MIPMAPS;
}

static bool uses_neighbours(const Run *next) {
    const Style *shared = &next->shared;
    return shared->image && shared->image->neighbours && filter_of(next) == FILTER_BILINEAR &&
           (shared->image->is_white || only_adds_light(shared->blend));
}

static unsigned variant_of(const Run *next, const SpritePass *pass) {
    const Style *shared = &next->shared;
    unsigned variant = 0;
    if (shared->layout == PACK_ORIENTED) variant |= VARIANT_ORIENTED;
    if (shared->layout == PACK_RIBBON) variant |= VARIANT_RIBBON;
    if (pass->count) return variant;
    if (shared->is_dot) variant |= VARIANT_DOT;
    if (shared->is_dot && shared->tone == TONE_GLOW) variant |= VARIANT_GLOW;
    if (shared->image) variant |= VARIANT_IMAGE;
    if (uses_neighbours(next)) variant |= VARIANT_NEIGHBOURS;
    if (shared->image && next->measures.between_frames) variant |= VARIANT_TWO_FRAMES;
    if (shared->image && shared->image->whole) variant |= VARIANT_WHOLE_SHEET;
    if (shared->blend == MOTE_BLEND_MULTIPLY) variant |= VARIANT_MULTIPLY;
    return variant;
}

/* Whether to draw each sprite as one point or triangle. Hard-edged sprites are left to the
 * rasterizer's exact rule for edges. */
static bool prefers_single(const Shading *shader, const Run *next, const SpritePass *pass) {
    const Style *shared = &next->shared;
    if (shared->layout == PACK_RIBBON || shared->nearest || pass->count) return false;
    if (!shared->is_dot && !shared->image) return false;
    if (shared->layout == PACK_SQUARE) return next->measures.largest <= shader->largest_point;
    float break_even = shared->is_dot ? triangle_pixels_dot : triangle_pixels_image;
    return next->measures.area < break_even * (float)next->measures.count;
}

static void set_pass_uniforms(GLuint program, const SpritePass *pass, RunUniforms *uniforms) {
    glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "records"), UNIT_RECORDS);
    glUniformMatrix4fv(glGetUniformLocation(program, "world_to_clip"), 1, GL_FALSE,
                       pass->screen.world_to_clip[0]);
    glUniform2fv(glGetUniformLocation(program, "screen_pixels"), 1, pass->screen.pixels);
    glUniform1i(glGetUniformLocation(program, "linear"), pass->linear);
    glUniform1i(glGetUniformLocation(program, "counting"), pass->count);
    glUniform1f(glGetUniformLocation(program, "faintest"), pass->faintest);
    *uniforms = (RunUniforms){.pass_is_set = true,
                              .single = glGetUniformLocation(program, "single"),
                              .thinnest = glGetUniformLocation(program, "thinnest"),
                              .gain = glGetUniformLocation(program, "gain"),
                              .ceiling = glGetUniformLocation(program, "ceiling"),
                              .visible = glGetUniformLocation(program, "visible"),
                              .texels = glGetUniformLocation(program, "texels"),
                              .grid = glGetUniformLocation(program, "grid")};
}

static void set_run_uniforms(const RunUniforms *uniforms, const Style *shared,
                             const SpritePass *pass, bool single) {
    bool soft = shared->is_dot || (shared->image && !shared->nearest);
    /* Screening more than white would subtract; the rest stays well within half floats. */
    float ceiling = shared->blend == MOTE_BLEND_SCREEN && pass->linear ? 1 : 4096;
    glUniform1i(uniforms->single, single);
    glUniform1f(uniforms->thinnest, !soft ? 1 : shared->tone == TONE_GLOW ? 3 : 2);
    glUniform1f(uniforms->gain, shared->blend == MOTE_BLEND_MULTIPLY ? 1 : pass->exposure);
    glUniform1f(uniforms->ceiling, ceiling);
    if (!shared->image) return;
    glUniform4fv(uniforms->visible, 1, shared->image->visible);
    glUniform2fv(uniforms->texels, 1, shared->image->texels);
    glUniform2f(uniforms->grid, (float)shared->image->columns, (float)shared->image->rows);
}

/* The target's alpha is coverage: how much of what lies behind the picture is hidden. Light hides
 * nothing. */
static void set_blend(mote_blend blend) {
    switch (blend) {
    case MOTE_BLEND_ADDITIVE: glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE); break;
    case MOTE_BLEND_ALPHA:
    case MOTE_BLEND_PREMULTIPLIED: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case MOTE_BLEND_MULTIPLY:
        glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case MOTE_BLEND_SCREEN:
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
        break;
    }
}

static void draw_primitives(const Run *next, bool single) {
    size_t first = next->first_record / pack_records_each(next->shared.layout);
    GLsizei count = (GLsizei)next->measures.count;
    if (single && next->shared.layout == PACK_SQUARE) {
        glDrawArrays(GL_POINTS, (GLint)first, count);
    } else if (single) {
        glDrawArrays(GL_TRIANGLES, (GLint)first * 3, count * 3);
    } else {
        glDrawElements(GL_TRIANGLES, count * QUAD_INDICES, GL_UNSIGNED_SHORT,
                       (const void *)(first * QUAD_INDICES * sizeof(uint16_t)));
    }
}

bool shading_draw(Shading *shader, const Run *next, const SpritePass *pass) {
    const Style *shared = &next->shared;
    unsigned variant = variant_of(next, pass);
    GLuint program = program_use(&shader->shaders, variant);
    if (!program) return false;
    RunUniforms *uniforms = &shader->uniforms[variant];
    if (!uniforms->pass_is_set) set_pass_uniforms(program, pass, uniforms);
    bool single = prefers_single(shader, next, pass);
    set_run_uniforms(uniforms, shared, pass, single);
    set_blend(pass->count ? MOTE_BLEND_ADDITIVE : shared->blend);
    if (shared->image) {
        glBindTexture(GL_TEXTURE_2D_ARRAY, variant & VARIANT_NEIGHBOURS ? shared->image->neighbours
                                                                        : shared->image->name);
        glBindSampler(UNIT_IMAGE, shader->samplers[filter_of(next)]);
    }
    draw_primitives(next, single);
    return true;
}
