/* The vertex shader fetches the entries itself. That is faster than instancing, which leaves most
 * of each wave of vertices empty, and it lets small sprites be one point or triangle each. */
#include "render/sprites/run.h"

#include "render/driver/blend.h"

extern const char color_glsl[], records_glsl[], ribbon_glsl[], outline_glsl[], sprite_glsl[],
    sprite_vert_glsl[], sprite_frag_glsl[];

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
    VARIANT_CLAMPED = 1 << 9,
    VARIANT_STREAMED = 1 << 10,
    VARIANT_HAS_ALPHA = 1 << 11,
    VARIANT_HAS_RGB = 1 << 12,
    VARIANT_HAS_INTENSITY = 1 << 13,
    VARIANT_HAS_FRAME = 1 << 14,
    VARIANT_PAIRED = 1 << 15,
    VARIANT_SINGLE = 1 << 16,
    VARIANT_CELL_BOXES = 1 << 17,
    VARIANT_OCTAGONS = 1 << 18
};

enum { OCTAGON_VERTICES = 18 }; /* as in shaders/outline.glsl */

/* Where a variant has the uniforms that change from run to run. */
typedef struct RunUniforms {
    uint64_t pass_number; /* of the pass whose uniforms it has */
    GLint thinnest, gain, ceiling, visible, texels, grid, shortest, is_exact, square_scale,
        stream_places;
} RunUniforms;

/* A second triangle costs about as much to set up as this many pixels cost to fill. */
static const float triangle_pixels_dot = 300, triangle_pixels_image = 24;

/* Looking up a cell's own box costs about as much as this many pixels. An octagon costs more, and
 * more again for each pixel of its width, since its inner edges are shaded twice. */
static const float cell_box_pixels = 50, octagon_pixels = 600, octagon_pixels_across = 8;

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
    static const char *const vertex[] = {color_glsl,  records_glsl,     ribbon_glsl, outline_glsl,
                                         sprite_glsl, sprite_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, sprite_frag_glsl, NULL};
    static const char *const defines[] = {"ORIENTED",   "RIBBON",        "DOT",       "IMAGE",
                                          "TWO_FRAMES", "WHOLE_SHEET",   "MULTIPLY",  "EMISSIVE",
                                          "GATHERED",   "CLAMPED",       "STREAMED",  "HAS_ALPHA",
                                          "HAS_RGB",    "HAS_INTENSITY", "HAS_FRAME", "PAIRED",
                                          "SINGLE",     "CELL_BOXES",    "OCTAGONS"};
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

static Filter filter_of(const Run *run) {
    if (run->state->batch->nearest) return FILTER_NEAREST;
    return state_needs_mipmaps(run->state, run->measures.shortest) ? FILTER_MIPMAPS
                                                                   : FILTER_BILINEAR;
}

static bool uses_gathered(const Run *run) {
    const DrawState *state = run->state;
    return state->texture && state->texture->gathered && filter_of(run) == FILTER_BILINEAR &&
           (state->texture->is_white || blend_only_adds_light(state->batch->blend));
}

static unsigned variant_of_streams(const mote_batch *batch) {
    return VARIANT_STREAMED | (batch->alpha ? VARIANT_HAS_ALPHA : 0) |
           (batch->rgb[0] ? VARIANT_HAS_RGB : 0) | (batch->intensity ? VARIANT_HAS_INTENSITY : 0) |
           (batch->frame ? VARIANT_HAS_FRAME : 0);
}

static unsigned variant_of(const Run *run, const DrawPass *pass) {
    const DrawState *state = run->state;
    unsigned variant = run->streamed.batch ? variant_of_streams(run->streamed.batch) : 0;
    if (state->kind == RECORD_ORIENTED) variant |= VARIANT_ORIENTED;
    if (state->kind == RECORD_RIBBON) variant |= VARIANT_RIBBON;
    if (pass->overdraw) return variant;
    if (state->is_dot) variant |= VARIANT_DOT;
    if (state->is_dot && state_encoding(state, pass) == TEXTURE_EMISSIVE)
        variant |= VARIANT_EMISSIVE;
    if (state->texture) variant |= VARIANT_IMAGE;
    if (uses_gathered(run)) variant |= VARIANT_GATHERED;
    if (state->texture && run->measures.between_frames) variant |= VARIANT_TWO_FRAMES;
    if (state->texture && state->texture->whole_sheet) variant |= VARIANT_WHOLE_SHEET;
    if (state->texture && state->texture->is_paired) variant |= VARIANT_PAIRED;
    if (state->batch->blend == MOTE_BLEND_MULTIPLY) variant |= VARIANT_MULTIPLY;
    if (pass->must_clamp) variant |= VARIANT_CLAMPED;
    return variant;
}

/* Whether to draw each sprite as one point or triangle. Hard-edged sprites are left to the
 * rasterizer's exact rule for edges, and so is any image where edges are multisampled. */
static bool prefers_single(const RunDrawer *drawer, const Run *run, const DrawPass *pass) {
    const DrawState *state = run->state;
    if (state->kind == RECORD_RIBBON || state->batch->nearest || pass->overdraw) return false;
    if (!state->is_dot && !state->texture) return false;
    if (state->texture && pass->samples > 1) return false;
    if (state->kind == RECORD_SQUARE) return run->measures.largest <= drawer->largest_point;
    float break_even = state->is_dot ? triangle_pixels_dot : triangle_pixels_image;
    return run->measures.area < break_even * (float)run->measures.count;
}

static float mean_area(const Run *run) {
    return run->measures.area / (float)run->measures.count;
}

/* The variant that fills the fewest pixels for what its vertices cost. */
static unsigned variant_of_shape(const RunDrawer *drawer, const Run *run, const DrawPass *pass) {
    const DrawState *state = run->state;
    const unsigned plain = prefers_single(drawer, run, pass) ? VARIANT_SINGLE : 0;
    if (!state->texture || state->kind == RECORD_RIBBON || state->batch->nearest || pass->overdraw)
        return plain;
    const Outlines *outlines = &state->texture->outlines;
    const float area = mean_area(run), boxed = area * outlines->box_share;
    if (boxed - area * outlines->octagon_share >
        octagon_pixels + octagon_pixels_across * sqrtf(boxed))
        return VARIANT_OCTAGONS;
    const float *box = outlines->box;
    const float saved = area * (box[2] - box[0]) * (box[3] - box[1]) - boxed;
    return plain | (saved > cell_box_pixels ? VARIANT_CELL_BOXES : 0);
}

void run_set_pass_uniforms(GLuint program, const DrawPass *pass) {
    glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "outlines"), UNIT_OUTLINES);
    records_set_uniforms(program, pass);
    glUniform1f(glGetUniformLocation(program, "mipmap_bias"), MIPMAP_BIAS);
    glUniform1i(glGetUniformLocation(program, "linear"), pass->linear);
    glUniform1i(glGetUniformLocation(program, "overdraw"), pass->overdraw);
    glUniform1f(glGetUniformLocation(program, "faintest"), pass->faintest);
}

static RunUniforms find_uniforms(GLuint program) {
    return (RunUniforms){.thinnest = glGetUniformLocation(program, "thinnest"),
                         .gain = glGetUniformLocation(program, "gain"),
                         .ceiling = glGetUniformLocation(program, "ceiling"),
                         .visible = glGetUniformLocation(program, "visible"),
                         .texels = glGetUniformLocation(program, "texels"),
                         .grid = glGetUniformLocation(program, "grid"),
                         .shortest = glGetUniformLocation(program, "shortest"),
                         .is_exact = glGetUniformLocation(program, "is_exact"),
                         .square_scale = glGetUniformLocation(program, "square_scale"),
                         .stream_places = glGetUniformLocation(program, "stream_places")};
}

static void set_run_uniforms(const RunUniforms *uniforms, const Run *run, const DrawPass *pass) {
    const DrawState *state = run->state;
    const mote_blend blend = state->batch->blend;
    glUniform1f(uniforms->thinnest, state_thinnest(state, pass));
    glUniform1f(uniforms->gain, blend_gain(blend, state->effect->exposure));
    glUniform1f(uniforms->ceiling, blend_ceiling(blend, pass->linear));
    glUniform2fv(uniforms->square_scale, 1, state->square_scale);
    glUniform2i(uniforms->stream_places, run->places.first, run->places.stride);
    if (!state->texture) return;
    glUniform4fv(uniforms->visible, 1, state->texture->outlines.box);
    glUniform2fv(uniforms->shortest, 1, run->measures.shortest);
    glUniform1i(uniforms->is_exact, filter_of(run) == FILTER_BILINEAR && pass->samples <= 1);
    glUniform2fv(uniforms->texels, 1, state->texture->texels);
    glUniform2f(uniforms->grid, (float)state->texture->columns, (float)state->texture->rows);
}

void run_draw_quads(const RunPart *part, size_t first) {
    glDrawElements(GL_TRIANGLES, (GLsizei)part->count * QUAD_INDICES, GL_UNSIGNED_INT,
                   (const void *)(first * QUAD_INDICES * sizeof(GLuint)));
    ++*part->draw_calls;
}

static void draw_shapes(const RunPart *part, unsigned variant) {
    const size_t first = part->run->first_record + part->first;
    if (!(variant & (VARIANT_SINGLE | VARIANT_OCTAGONS))) {
        run_draw_quads(part, first);
        return;
    }
    const size_t vertices = variant & VARIANT_OCTAGONS   ? OCTAGON_VERTICES
                            : variant & VARIANT_ORIENTED ? 3
                                                         : 1;
    glDrawArrays(vertices == 1 ? GL_POINTS : GL_TRIANGLES, (GLint)(first * vertices),
                 (GLsizei)(part->count * vertices));
    ++*part->draw_calls;
}

static void bind_texture(const RunDrawer *drawer, const Run *run, unsigned variant) {
    const Texture *texture = run->state->texture;
    if (variant & (VARIANT_CELL_BOXES | VARIANT_OCTAGONS)) {
        glActiveTexture(GL_TEXTURE0 + UNIT_OUTLINES);
        glBindTexture(GL_TEXTURE_2D, texture->outlines.table);
        glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY,
                  variant & VARIANT_GATHERED ? texture->gathered : texture->name);
    glBindSampler(UNIT_IMAGE, drawer->samplers[filter_of(run)]);
}

static const char *draw_part(RunDrawer *drawer, const RunPart *part) {
    const Run *run = part->run;
    const DrawPass *pass = part->pass;
    const unsigned variant = variant_of(run, pass) | variant_of_shape(drawer, run, pass);
    const GLuint program = program_use(&drawer->programs, variant);
    if (!program) return program_failure(&drawer->programs);
    RunUniforms *uniforms = program_notes(&drawer->programs);
    if (uniforms->pass_number == 0) *uniforms = find_uniforms(program);
    if (uniforms->pass_number != drawer->pass_number) run_set_pass_uniforms(program, pass);
    uniforms->pass_number = drawer->pass_number;
    set_run_uniforms(uniforms, run, pass);
    blend_set(pass->overdraw ? MOTE_BLEND_ADDITIVE : run->state->batch->blend);
    if (run->state->texture) bind_texture(drawer, run, variant);
    draw_shapes(part, variant);
    return NULL;
}

const char *run_draw(RunDrawer *drawer, const RunPart *part) {
    /* Light that has piled up past white must be cut back before anything covers it. */
    if (part->pass->must_clamp && !blend_only_adds_light(part->run->state->batch->blend)) {
        DrawPass white = *part->pass;
        RunPart clamping = *part;
        white.overdraw = true;
        clamping.pass = &white;
        glBlendEquation(GL_MIN);
        const char *cause = draw_part(drawer, &clamping);
        glBlendEquation(GL_FUNC_ADD);
        if (cause) return cause;
    }
    return draw_part(drawer, part);
}
