/* Packs batches into a chunk of records, and uploads and draws the chunk whenever it is full.
 * Neighbouring records with the same state form a run, which takes one draw call. */
#include "render/sprites/draw.h"

#include <stdlib.h>

/* A chunk stays in the cache, fits the smallest buffer texture that OpenGL allows, and needs only
 * 16-bit indices, since no record is under two texels. */
enum { CHUNK_BYTES = 512 * 1024, CHUNK_QUADS = CHUNK_BYTES / (2 * TEXEL_BYTES), CHUNK_RUNS = 2048 };

struct SpriteDrawer {
    Shading *shading;
    GLuint vertex_array, index_buffer, record_buffer, record_texture;
    const mote_builtin *dot;
    size_t used_bytes, run_count;
    Run runs[CHUNK_RUNS];
    unsigned char chunk[CHUNK_BYTES];
};

static bool create_indices(SpriteDrawer *drawer) {
    static const uint16_t quad[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    enum { COUNT = CHUNK_QUADS * QUAD_INDICES };
    uint16_t *indices = malloc(COUNT * sizeof *indices);
    if (!indices) return false;
    for (size_t i = 0; i < COUNT; i++)
        indices[i] = (uint16_t)(i / QUAD_INDICES * 4 + quad[i % QUAD_INDICES]);
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, COUNT * sizeof *indices, indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
    free(indices);
    return true;
}

SpriteDrawer *sprites_create(void) {
    SpriteDrawer *drawer = calloc(1, sizeof *drawer);
    if (!drawer) return NULL;
    drawer->shading = shading_create();
    if (!drawer->shading || !create_indices(drawer)) {
        sprites_free(drawer);
        return NULL;
    }
    drawer->dot = mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot");
    glGenBuffers(1, &drawer->record_buffer);
    glGenTextures(1, &drawer->record_texture);
    return drawer;
}

void sprites_free(SpriteDrawer *drawer) {
    if (!drawer) return;
    shading_free(drawer->shading);
    glDeleteTextures(1, &drawer->record_texture);
    glDeleteBuffers(1, &drawer->record_buffer);
    glDeleteBuffers(1, &drawer->index_buffer);
    glDeleteVertexArrays(1, &drawer->vertex_array);
    free(drawer);
}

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
        drawn = drawer->runs[i].measures.count == 0 ||
                shading_draw(drawer->shading, &drawer->runs[i], pass);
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
            record_bytes * pack_batch(batch, first, end, &pass->screen, records, &run->measures);
        first = end;
    }
    return true;
}

static bool find_state(const SpriteDrawer *drawer, TextureStore *textures, const mote_batch *batch,
                       bool linear, DrawState *state) {
    *state = (DrawState){.kind = pack_record_kind(batch),
                         .blend = batch->blend,
                         .encoding = shading_encoding(batch->blend, linear)};
    if (!batch->texture) return true;
    state->nearest = batch->nearest;
    state->is_dot = drawer->dot && batch->texture->builtin == drawer->dot && !batch->nearest &&
                    batch->columns * batch->rows == 1;
    if (!state->is_dot) state->texture = textures_find(textures, batch, state->encoding);
    return state->is_dot || state->texture;
}

bool sprites_draw(SpriteDrawer *drawer, TextureStore *textures, const SpritePass *pass,
                  const mote_batch *batches) {
    shading_begin(drawer->shading);
    glBindVertexArray(drawer->vertex_array);
    bool drawn = true;
    for (const mote_batch *batch = batches; drawn && batch; batch = batch->next) {
        DrawState state;
        drawn = find_state(drawer, textures, batch, pass->linear, &state) &&
                add_batch(drawer, batch, &state, pass);
    }
    drawn = flush(drawer, pass) && drawn;
    shading_end();
    glBindVertexArray(0);
    return drawn;
}
