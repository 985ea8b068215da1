/* The vertex shader fetches the records itself. That is faster than instancing, which leaves most
 * of each wave of vertices empty, and it lets small sprites be one point or triangle each. */
#include "render/sprites/run.h"

#include "render/driver/blend.h"

#include <string.h>

extern const char color_glsl[], records_glsl[], ribbon_glsl[], sprite_vert_glsl[],
    sprite_frag_glsl[];

/* The bits of a shader variant, in the order of its defines. */
enum {
    VARIANT_ORIENTED = 1 << 0,
    VARIANT_RIBBON = 1 << 1,
    VARIANT_DOT = 1 << 2,
    VARIANT_IMAGE = 1 << 3,
    VARIANT_TWO_FRAMES = 1 << 4,
    VARIANT_WHOLE_SHEET = 1 << 5,
    VARIANT_MULTIPLY = 1 << 6,
    VARIANT_EMISSIVE = 1 << 7,
    VARIANT_GATHERED = 1 << 8,
    VARIANT_CLAMPED = 1 << 9
};

/* Where a variant has the uniforms that change from run to run. */
typedef struct RunUniforms {
    uint64_t pass_number; /* of the pass whose uniforms it has */
    GLint single, thinnest, gain, ceiling, visible, texels, grid, square_scale;
} RunUniforms;

/* A second triangle costs about as much to set up as this many pixels cost to fill. */
static const float triangle_pixels_dot = 300, triangle_pixels_image = 24;

static void create_samplers(RunDrawer *drawer) {
    static const GLint min_filters[FILTER_COUNT] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    glGenSamplers(FILTER_COUNT, drawer->samplers);
    for (Filter filter = 0; filter < FILTER_COUNT; filter++) {
        GLuint sampler = drawer->samplers[filter];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, min_filters[filter]);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                            filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    if (!gl_is_es())
        glSamplerParameterf(drawer->samplers[FILTER_MIPMAPS], GL_TEXTURE_LOD_BIAS, MIPMAP_BIAS);
}

void run_drawer_create(RunDrawer *drawer) {
    static const char *const vertex[] = {color_glsl, records_glsl, ribbon_glsl, sprite_vert_glsl,
                                         NULL};
    static const char *const fragment[] = {color_glsl, sprite_frag_glsl, NULL};
    static const char *const defines[] = {"ORIENTED",   "RIBBON",      "DOT",      "IMAGE",
                                          "TWO_FRAMES", "WHOLE_SHEET", "MULTIPLY", "EMISSIVE",
                                          "GATHERED",   "CLAMPED"};
    *drawer = (RunDrawer){.programs = {.vertex = vertex,
                                       .fragment = fragment,
                                       .defines = defines,
                                       .note_bytes = sizeof(RunUniforms)}};
    float point_sizes[2] = {0};
    glGetFloatv(gl_is_es() ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE, point_sizes);
    drawer->largest_point = point_sizes[1];
    create_samplers(drawer);
}

void run_drawer_free(RunDrawer *drawer) {
    program_free_variants(&drawer->programs);
    glDeleteSamplers(FILTER_COUNT, drawer->samplers);
}

void run_begin_pass(RunDrawer *drawer) {
    drawer->pass_number++;
}

/* The alpha of a sprite that only adds light hides nothing: it is the shape of a glow, and was
 * painted by eye. Taken as linear, it would turn a soft spot into a disc with a stepped rim. */
static TextureEncoding encoding_for(mote_blend blend, bool linear) {
    if (!linear) return TEXTURE_SRGB;
    return blend_only_adds_light(blend) ? TEXTURE_EMISSIVE : TEXTURE_LINEAR;
}

bool run_is_dot(const mote_batch *batch, const mote_texture *image) {
    return image->builtin && strcmp(image->builtin->name, "dot") == 0 && !batch->nearest &&
           batch->columns * batch->rows == 1;
}

TextureRequest run_texture_request(const mote_batch *batch, const mote_texture *image) {
    /* Every built-in has straight alpha, whatever the blend says. */
    return (TextureRequest){.image = image,
                            .columns = batch->columns,
                            .rows = batch->rows,
                            .is_premultiplied =
                                batch->blend == MOTE_BLEND_PREMULTIPLIED && !image->builtin};
}

bool run_find_state(TextureStore *textures, const mote_batch *batch, const DrawPass *pass,
                    DrawState *state) {
    const RecordKind kind = pack_record_kind(batch, pass);
    *state = (DrawState){.kind = kind,
                         .record_bytes = pack_record_bytes(batch, kind),
                         .blend = batch->blend,
                         .encoding = encoding_for(batch->blend, pass->linear),
                         .surface = batch->material ? batch : NULL};
    if (kind == RECORD_SQUARE) pack_square_scale(batch, pass, state->square_scale);
    if (batch->material || !batch->texture) return true;
    state->nearest = batch->nearest;
    state->is_dot = run_is_dot(batch, batch->texture);
    if (state->is_dot) return true;
    TextureRequest request = run_texture_request(batch, batch->texture);
    request.encoding = state->encoding;
    state->texture = textures_find(textures, &request);
    return state->texture != NULL;
}

/* Instances of one effect share their materials, but not their times. */
static bool is_same_surface(const mote_batch *one, const mote_batch *other) {
    if (!one || !other) return one == other;
    return one->material == other->material && one->mesh == other->mesh &&
           one->scale == other->scale && one->time == other->time;
}

bool run_has_state(const Run *run, const DrawState *state) {
    const DrawState *own = &run->state;
    return own->kind == state->kind && own->blend == state->blend && own->is_dot == state->is_dot &&
           own->nearest == state->nearest && own->texture == state->texture &&
           own->square_scale[0] == state->square_scale[0] &&
           own->square_scale[1] == state->square_scale[1] &&
           is_same_surface(own->surface, state->surface) && own->is_mirrored == state->is_mirrored;
}

/* Where no sprite is small enough to reach a mipmap that differs from the image, the cheaper filter
 * gives the same picture. */
static Filter filter_of(const Run *run) {
    if (run->state.nearest) return FILTER_NEAREST;
    const Texture *texture = run->state.texture;
    float most_texels_a_pixel = exp2f(-MIPMAP_BIAS) * texture->smoothness;
    bool magnified = run->measures.shortest[0] * most_texels_a_pixel >= texture->texels[0] &&
                     run->measures.shortest[1] * most_texels_a_pixel >= texture->texels[1];
    return magnified || texture->whole_sheet ? FILTER_BILINEAR : FILTER_MIPMAPS;
}

static bool uses_gathered(const Run *run) {
    const DrawState *state = &run->state;
    return state->texture && state->texture->gathered && filter_of(run) == FILTER_BILINEAR &&
           (state->texture->is_white || blend_only_adds_light(state->blend));
}

static unsigned variant_of(const Run *run, const DrawPass *pass) {
    const DrawState *state = &run->state;
    unsigned variant = 0;
    if (state->kind == RECORD_ORIENTED) variant |= VARIANT_ORIENTED;
    if (state->kind == RECORD_RIBBON) variant |= VARIANT_RIBBON;
    if (pass->overdraw) return variant;
    if (state->is_dot) variant |= VARIANT_DOT;
    if (state->is_dot && state->encoding == TEXTURE_EMISSIVE) variant |= VARIANT_EMISSIVE;
    if (state->texture) variant |= VARIANT_IMAGE;
    if (uses_gathered(run)) variant |= VARIANT_GATHERED;
    if (state->texture && run->measures.between_frames) variant |= VARIANT_TWO_FRAMES;
    if (state->texture && state->texture->whole_sheet) variant |= VARIANT_WHOLE_SHEET;
    if (state->blend == MOTE_BLEND_MULTIPLY) variant |= VARIANT_MULTIPLY;
    if (pass->must_clamp) variant |= VARIANT_CLAMPED;
    return variant;
}

/* Whether to draw each sprite as one point or triangle. Hard-edged sprites are left to the
 * rasterizer's exact rule for edges, and so is any image where edges are multisampled. */
static bool prefers_single(const RunDrawer *drawer, const Run *run, const DrawPass *pass) {
    const DrawState *state = &run->state;
    if (state->kind == RECORD_RIBBON || state->nearest || pass->overdraw) return false;
    if (!state->is_dot && !state->texture) return false;
    if (state->texture && pass->samples > 1) return false;
    if (state->kind == RECORD_SQUARE) return run->measures.largest <= drawer->largest_point;
    float break_even = state->is_dot ? triangle_pixels_dot : triangle_pixels_image;
    return run->measures.area < break_even * (float)run->measures.count;
}

static void set_pass_uniforms(GLuint program, const DrawPass *pass, RunUniforms *uniforms) {
    glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
    records_set_uniforms(program, pass);
    glUniform1f(glGetUniformLocation(program, "mipmap_bias"), MIPMAP_BIAS);
    glUniform1i(glGetUniformLocation(program, "linear"), pass->linear);
    glUniform1i(glGetUniformLocation(program, "overdraw"), pass->overdraw);
    glUniform1f(glGetUniformLocation(program, "faintest"), pass->faintest);
    *uniforms = (RunUniforms){.single = glGetUniformLocation(program, "single"),
                              .thinnest = glGetUniformLocation(program, "thinnest"),
                              .gain = glGetUniformLocation(program, "gain"),
                              .ceiling = glGetUniformLocation(program, "ceiling"),
                              .visible = glGetUniformLocation(program, "visible"),
                              .texels = glGetUniformLocation(program, "texels"),
                              .grid = glGetUniformLocation(program, "grid"),
                              .square_scale = glGetUniformLocation(program, "square_scale")};
}

static void set_run_uniforms(const RunUniforms *uniforms, const DrawState *state,
                             const DrawPass *pass, bool single) {
    bool soft = state->is_dot || (state->texture && !state->nearest);
    /* A soft sprite has to span more pixels than a hard one to give the same light anywhere. */
    float thinnest = !soft || pass->hard_edges ? 1 : state->encoding == TEXTURE_EMISSIVE ? 3 : 2;
    glUniform1i(uniforms->single, single);
    glUniform1f(uniforms->thinnest, thinnest);
    glUniform1f(uniforms->gain, blend_gain(state->blend, pass->exposure));
    glUniform1f(uniforms->ceiling, blend_ceiling(state->blend, pass->linear));
    glUniform2fv(uniforms->square_scale, 1, state->square_scale);
    if (!state->texture) return;
    glUniform4fv(uniforms->visible, 1, state->texture->visible);
    glUniform2fv(uniforms->texels, 1, state->texture->texels);
    glUniform2f(uniforms->grid, (float)state->texture->columns, (float)state->texture->rows);
}

static void draw_primitives(RecordKind kind, bool single, size_t first, GLsizei count) {
    if (single && kind == RECORD_SQUARE) {
        glDrawArrays(GL_POINTS, (GLint)first, count);
    } else if (single) {
        glDrawArrays(GL_TRIANGLES, (GLint)first * 3, count * 3);
    } else {
        glDrawElements(GL_TRIANGLES, count * QUAD_INDICES, GL_UNSIGNED_SHORT,
                       (const void *)(first * QUAD_INDICES * sizeof(uint16_t)));
    }
}

static bool draw_records(RunDrawer *drawer, const Run *run, const DrawPass *pass, size_t first,
                         size_t end) {
    const DrawState *state = &run->state;
    unsigned variant = variant_of(run, pass);
    GLuint program = program_use(&drawer->programs, variant);
    if (!program) return false;
    RunUniforms *uniforms = program_notes(&drawer->programs);
    if (uniforms->pass_number != drawer->pass_number) set_pass_uniforms(program, pass, uniforms);
    uniforms->pass_number = drawer->pass_number;
    bool single = prefers_single(drawer, run, pass);
    set_run_uniforms(uniforms, state, pass, single);
    blend_set(pass->overdraw ? MOTE_BLEND_ADDITIVE : state->blend);
    if (state->texture) {
        glBindTexture(GL_TEXTURE_2D_ARRAY,
                      variant & VARIANT_GATHERED ? state->texture->gathered : state->texture->name);
        glBindSampler(UNIT_IMAGE, drawer->samplers[filter_of(run)]);
    }
    draw_primitives(state->kind, single, run->first_record + first, (GLsizei)(end - first));
    return true;
}

bool run_draw(RunDrawer *drawer, const Run *run, const DrawPass *pass, size_t first, size_t end) {
    /* Light that has piled up past white must be cut back before anything covers it. */
    if (pass->must_clamp && !blend_only_adds_light(run->state.blend)) {
        DrawPass white = *pass;
        white.overdraw = true;
        glBlendEquation(GL_MIN);
        bool clamped = draw_records(drawer, run, &white, first, end);
        glBlendEquation(GL_FUNC_ADD);
        if (!clamped) return false;
    }
    return draw_records(drawer, run, pass, first, end);
}
