/* Packs batches into a chunk of records, and uploads and draws the chunk whenever it is full.
 * Neighbouring records with the same state form a run. Each run takes one draw call, with the
 * cheapest shader, filter and primitive that give its picture.
 *
 * The vertex shader fetches the records itself. That is faster than instancing, which leaves most
 * of each wave of vertices empty, and it lets small sprites be one point or triangle each. */
#include "render/sprites/draw.h"

#include "render/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char sprite_vert_glsl[], sprite_frag_glsl[];

/* A chunk stays in the cache, fits the smallest buffer texture that OpenGL allows, and needs only
 * 16-bit indices, since no record is under two texels. */
enum { CHUNK_BYTES = 512 * 1024, CHUNK_QUADS = CHUNK_BYTES / (2 * TEXEL_BYTES), CHUNK_RUNS = 2048 };

enum { UNIT_IMAGE, UNIT_RECORDS }; /* texture units */
enum { QUAD_INDICES = 6 };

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
    VARIANT_GATHERED = 1 << 8
};

typedef enum Filter { FILTER_NEAREST, FILTER_BILINEAR, FILTER_MIPMAPS, FILTER_COUNT } Filter;

/* Mipmaps start to be used at 1.4 texels a pixel rather than 1, which keeps sprites sharp. */
static const float mipmap_bias = -0.5F;

/* A second triangle costs about as much to set up as this many pixels cost to fill. */
static const float triangle_pixels_dot = 300, triangle_pixels_image = 24;

typedef struct DrawState {
    RecordKind kind;
    mote_blend blend;
    TextureEncoding encoding;
    bool is_dot, nearest;
    const Texture *texture; /* null for plain white, and for the dot, which the shader computes */
} DrawState;

typedef struct Run {
    DrawState state;
    size_t first_record; /* as if the whole buffer held records of this kind */
    PackMeasures measures;
} Run;

/* Where a variant has the uniforms that change from run to run. */
typedef struct RunUniforms {
    bool pass_is_set; /* the variant has been used in this pass */
    GLint single, thinnest, gain, ceiling, visible, texels, grid;
} RunUniforms;

struct SpriteDrawer {
    ProgramVariants programs;
    char prelude[128 * (VALUE_STREAM_COUNT + 1)];
    RunUniforms uniforms[PROGRAM_MOST_VARIANTS];
    GLuint samplers[FILTER_COUNT];
    float largest_point; /* in pixels */
    GLuint vertex_array, index_buffer, record_buffer, record_texture;
    const mote_builtin *dot;
    size_t used_bytes, run_count;
    Run runs[CHUNK_RUNS];
    unsigned char chunk[CHUNK_BYTES];
};

/* The chunk, which is still empty, holds the indices until they are uploaded. */
static void create_indices(SpriteDrawer *drawer) {
    static const uint16_t quad[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    enum { COUNT = CHUNK_QUADS * QUAD_INDICES };
    uint16_t *indices = (void *)drawer->chunk;
    for (size_t i = 0; i < COUNT; i++)
        indices[i] = (uint16_t)(i / QUAD_INDICES * 4 + quad[i % QUAD_INDICES]);
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, COUNT * sizeof *indices, indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
}

static void create_samplers(SpriteDrawer *drawer) {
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
    glSamplerParameterf(drawer->samplers[FILTER_MIPMAPS], GL_TEXTURE_LOD_BIAS, mipmap_bias);
}

/* Tells the shaders a sprite record's size and its value streams. A fallback is written as its
 * bits, which no locale can alter. */
static void write_prelude(char *text, size_t size) {
    snprintf(text, size, "#define SPRITE_TEXELS %d\n#define VALUE_STREAMS", SPRITE_TEXELS);
    for (int i = 0; i < VALUE_STREAM_COUNT; i++) {
        unsigned fallback;
        memcpy(&fallback, &value_streams[i].fallback, sizeof fallback);
        size_t length = strlen(text);
        snprintf(text + length, size - length, " VALUE(%s, %d, %uu)", value_streams[i].name,
                 FIRST_VALUE_WORD + i, fallback);
    }
}

SpriteDrawer *sprites_create(void) {
    SpriteDrawer *drawer = calloc(1, sizeof *drawer);
    if (!drawer) return NULL;
    drawer->programs =
        (ProgramVariants){.vertex = sprite_vert_glsl,
                          .fragment = sprite_frag_glsl,
                          .prelude = drawer->prelude,
                          .defines = {"ORIENTED", "RIBBON", "DOT", "IMAGE", "TWO_FRAMES",
                                      "WHOLE_SHEET", "MULTIPLY", "EMISSIVE", "GATHERED"}};
    write_prelude(drawer->prelude, sizeof drawer->prelude);
    float point_sizes[2] = {0};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes);
    drawer->largest_point = point_sizes[1];
    create_indices(drawer);
    create_samplers(drawer);
    drawer->dot = mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot");
    glGenBuffers(1, &drawer->record_buffer);
    glGenTextures(1, &drawer->record_texture);
    return drawer;
}

void sprites_free(SpriteDrawer *drawer) {
    program_free_variants(&drawer->programs);
    glDeleteSamplers(FILTER_COUNT, drawer->samplers);
    glDeleteTextures(1, &drawer->record_texture);
    glDeleteBuffers(1, &drawer->record_buffer);
    glDeleteBuffers(1, &drawer->index_buffer);
    glDeleteVertexArrays(1, &drawer->vertex_array);
    free(drawer);
}

/* ---- Drawing a run --------------------------------------------------------------------------- */

static bool only_adds_light(mote_blend blend) {
    return blend == MOTE_BLEND_ADDITIVE || blend == MOTE_BLEND_SCREEN;
}

/* The alpha of a sprite that only adds light hides nothing: it is the shape of a glow, and was
 * painted by eye. Taken as linear, it would turn a soft spot into a disc with a stepped rim. */
static TextureEncoding encoding_for(mote_blend blend, bool linear) {
    if (!linear) return TEXTURE_SRGB;
    return only_adds_light(blend) ? TEXTURE_EMISSIVE : TEXTURE_LINEAR;
}

/* Where no sprite is small enough to reach a mipmap that differs from the image, the cheaper filter
 * gives the same picture. */
static Filter filter_of(const Run *run) {
    if (run->state.nearest) return FILTER_NEAREST;
    const Texture *texture = run->state.texture;
    float most_texels_a_pixel = exp2f(-mipmap_bias) * texture->smoothness;
    bool magnified = run->measures.shortest[0] * most_texels_a_pixel >= texture->texels[0] &&
                     run->measures.shortest[1] * most_texels_a_pixel >= texture->texels[1];
    return magnified || texture->whole_sheet ? FILTER_BILINEAR : FILTER_MIPMAPS;
}

static bool uses_gathered(const Run *run) {
    const DrawState *state = &run->state;
    return state->texture && state->texture->gathered && filter_of(run) == FILTER_BILINEAR &&
           (state->texture->is_white || only_adds_light(state->blend));
}

static unsigned variant_of(const Run *run, const SpritePass *pass) {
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
    return variant;
}

/* Whether to draw each sprite as one point or triangle. Hard-edged sprites are left to the
 * rasterizer's exact rule for edges. */
static bool prefers_single(const SpriteDrawer *drawer, const Run *run, const SpritePass *pass) {
    const DrawState *state = &run->state;
    if (state->kind == RECORD_RIBBON || state->nearest || pass->overdraw) return false;
    if (!state->is_dot && !state->texture) return false;
    if (state->kind == RECORD_SQUARE) return run->measures.largest <= drawer->largest_point;
    float break_even = state->is_dot ? triangle_pixels_dot : triangle_pixels_image;
    return run->measures.area < break_even * (float)run->measures.count;
}

static void set_pass_uniforms(GLuint program, const SpritePass *pass, RunUniforms *uniforms) {
    glUniform1i(glGetUniformLocation(program, "image"), UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "records"), UNIT_RECORDS);
    glUniformMatrix4fv(glGetUniformLocation(program, "world_to_clip"), 1, GL_FALSE,
                       pass->world_to_clip[0]);
    glUniform2fv(glGetUniformLocation(program, "screen_pixels"), 1, pass->pixels);
    glUniform1i(glGetUniformLocation(program, "linear"), pass->linear);
    glUniform1i(glGetUniformLocation(program, "overdraw"), pass->overdraw);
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

static void set_run_uniforms(const RunUniforms *uniforms, const DrawState *state,
                             const SpritePass *pass, bool single) {
    bool soft = state->is_dot || (state->texture && !state->nearest);
    /* Screening more than white would subtract. Other blends only have to stay in half floats. */
    float ceiling = state->blend == MOTE_BLEND_SCREEN && pass->linear ? 1 : 4096;
    /* A soft sprite has to span more pixels than a hard one to give the same light anywhere. */
    float thinnest = !soft ? 1 : state->encoding == TEXTURE_EMISSIVE ? 3 : 2;
    glUniform1i(uniforms->single, single);
    glUniform1f(uniforms->thinnest, thinnest);
    glUniform1f(uniforms->gain, state->blend == MOTE_BLEND_MULTIPLY ? 1 : pass->exposure);
    glUniform1f(uniforms->ceiling, ceiling);
    if (!state->texture) return;
    glUniform4fv(uniforms->visible, 1, state->texture->visible);
    glUniform2fv(uniforms->texels, 1, state->texture->texels);
    glUniform2f(uniforms->grid, (float)state->texture->columns, (float)state->texture->rows);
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

static void draw_primitives(const Run *run, bool single) {
    size_t first = run->first_record;
    GLsizei count = (GLsizei)run->measures.count;
    if (single && run->state.kind == RECORD_SQUARE) {
        glDrawArrays(GL_POINTS, (GLint)first, count);
    } else if (single) {
        glDrawArrays(GL_TRIANGLES, (GLint)first * 3, count * 3);
    } else {
        glDrawElements(GL_TRIANGLES, count * QUAD_INDICES, GL_UNSIGNED_SHORT,
                       (const void *)(first * QUAD_INDICES * sizeof(uint16_t)));
    }
}

static bool draw_run(SpriteDrawer *drawer, const Run *run, const SpritePass *pass) {
    const DrawState *state = &run->state;
    unsigned variant = variant_of(run, pass);
    GLuint program = program_use(&drawer->programs, variant);
    if (!program) return false;
    RunUniforms *uniforms = &drawer->uniforms[variant];
    if (!uniforms->pass_is_set) set_pass_uniforms(program, pass, uniforms);
    bool single = prefers_single(drawer, run, pass);
    set_run_uniforms(uniforms, state, pass, single);
    set_blend(pass->overdraw ? MOTE_BLEND_ADDITIVE : state->blend);
    if (state->texture) {
        glBindTexture(GL_TEXTURE_2D_ARRAY,
                      variant & VARIANT_GATHERED ? state->texture->gathered : state->texture->name);
        glBindSampler(UNIT_IMAGE, drawer->samplers[filter_of(run)]);
    }
    draw_primitives(run, single);
    return true;
}

/* ---- Filling the chunk ----------------------------------------------------------------------- */

static bool flush(SpriteDrawer *drawer, const SpritePass *pass) {
    if (drawer->used_bytes > 0) {
        /* The buffer gets new storage, so the driver need not wait for draws that read the old. */
        glBindBuffer(GL_TEXTURE_BUFFER, drawer->record_buffer);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)drawer->used_bytes, drawer->chunk,
                     GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + UNIT_RECORDS);
        glBindTexture(GL_TEXTURE_BUFFER, drawer->record_texture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, drawer->record_buffer);
        glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    }
    bool drawn = true;
    for (size_t i = 0; drawn && i < drawer->run_count; i++)
        drawn = drawer->runs[i].measures.count == 0 || draw_run(drawer, &drawer->runs[i], pass);
    drawer->used_bytes = drawer->run_count = 0;
    return drawn;
}

static bool same_state(const DrawState *a, const DrawState *b) {
    return a->kind == b->kind && a->blend == b->blend && a->is_dot == b->is_dot &&
           a->nearest == b->nearest && a->texture == b->texture;
}

/* The run to add a record with this state to, or NULL if the chunk is full. A run starts at a
 * multiple of its record's size, because the shader finds a record from the vertex's number. */
static Run *open_run(SpriteDrawer *drawer, const DrawState *state, size_t record_bytes) {
    size_t first = (drawer->used_bytes + record_bytes - 1) / record_bytes;
    if ((first + 1) * record_bytes > CHUNK_BYTES) return NULL;
    Run *last = drawer->run_count > 0 ? &drawer->runs[drawer->run_count - 1] : NULL;
    if (last && same_state(&last->state, state)) return last;
    if (drawer->run_count == CHUNK_RUNS) return NULL;
    drawer->used_bytes = first * record_bytes;
    drawer->runs[drawer->run_count] = (Run){*state, first, {.shortest = {INFINITY, INFINITY}}};
    return &drawer->runs[drawer->run_count++];
}

static bool add_batch(SpriteDrawer *drawer, const mote_batch *batch, const DrawState *state,
                      const SpritePass *pass) {
    size_t record_bytes = pack_record_bytes(state->kind);
    for (size_t first = 0; first < batch->count;) {
        Run *run = open_run(drawer, state, record_bytes);
        if (!run) {
            if (!flush(drawer, pass)) return false;
            continue;
        }
        size_t room = (CHUNK_BYTES - drawer->used_bytes) / record_bytes;
        size_t end = batch->count - first < room ? batch->count : first + room;
        void *records = drawer->chunk + drawer->used_bytes;
        drawer->used_bytes +=
            record_bytes * pack_batch(batch, first, end, pass, records, &run->measures);
        first = end;
    }
    return true;
}

static bool find_state(const SpriteDrawer *drawer, TextureStore *textures, const mote_batch *batch,
                       bool linear, DrawState *state) {
    *state = (DrawState){.kind = pack_record_kind(batch),
                         .blend = batch->blend,
                         .encoding = encoding_for(batch->blend, linear)};
    if (!batch->texture) return true;
    state->nearest = batch->nearest;
    state->is_dot = drawer->dot && batch->texture->builtin == drawer->dot && !batch->nearest &&
                    batch->columns * batch->rows == 1;
    if (!state->is_dot) state->texture = textures_find(textures, batch, state->encoding);
    return state->is_dot || state->texture;
}

bool sprites_draw(SpriteDrawer *drawer, TextureStore *textures, const SpritePass *pass,
                  const mote_batch *batches) {
    for (size_t i = 0; i < PROGRAM_MOST_VARIANTS; i++) drawer->uniforms[i].pass_is_set = false;
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glEnable(GL_BLEND);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(drawer->vertex_array);
    bool drawn = true;
    for (const mote_batch *batch = batches; drawn && batch; batch = batch->next) {
        DrawState state;
        drawn = find_state(drawer, textures, batch, pass->linear, &state) &&
                add_batch(drawer, batch, &state, pass);
    }
    drawn = flush(drawer, pass) && drawn;
    glDisable(GL_BLEND);
    glBindSampler(UNIT_IMAGE, 0);
    glBindVertexArray(0);
    return drawn;
}
