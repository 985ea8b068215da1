#include "render/sprites/draw.h"

#include <stdlib.h>

/* A chunk is 512 KiB: it stays in the cache, fits the smallest buffer texture that OpenGL allows,
 * and needs only 16-bit indices. */
enum { CHUNK_RECORDS = 16384, CHUNK_RUNS = 2048 };

struct SpriteDrawer {
    Shading *shader;
    GLuint vertex_array, index_buffer, record_buffer, record_texture;
    const mote_builtin *dot;
    size_t record_count, run_count;
    Run runs[CHUNK_RUNS];
    Record records[CHUNK_RECORDS];
};

static bool create_indices(SpriteDrawer *drawer) {
    static const uint16_t quad[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    size_t count = (size_t)CHUNK_RECORDS * QUAD_INDICES;
    uint16_t *indices = malloc(count * sizeof *indices);
    if (!indices) return false;
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint16_t)(i / QUAD_INDICES * 4 + quad[i % QUAD_INDICES]);
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    glBindVertexArray(0);
    free(indices);
    return true;
}

SpriteDrawer *sprites_create(void) {
    SpriteDrawer *drawer = calloc(1, sizeof *drawer);
    if (!drawer) return NULL;
    drawer->shader = shading_create();
    if (!drawer->shader || !create_indices(drawer)) {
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
    shading_free(drawer->shader);
    glDeleteTextures(1, &drawer->record_texture);
    glDeleteBuffers(1, &drawer->record_buffer);
    glDeleteBuffers(1, &drawer->index_buffer);
    glDeleteVertexArrays(1, &drawer->vertex_array);
    free(drawer);
}

static bool flush(SpriteDrawer *drawer, const SpritePass *pass) {
    if (drawer->record_count > 0) {
        /* New storage each time, so the driver need not wait for draws that read the old. */
        glBindBuffer(GL_TEXTURE_BUFFER, drawer->record_buffer);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(drawer->record_count * sizeof(Record)),
                     drawer->records, GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + UNIT_RECORDS);
        glBindTexture(GL_TEXTURE_BUFFER, drawer->record_texture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, drawer->record_buffer);
        glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    }
    bool drawn = true;
    for (size_t i = 0; drawn && i < drawer->run_count; i++)
        drawn = drawer->runs[i].measures.count == 0 ||
                shading_draw(drawer->shader, &drawer->runs[i], pass);
    drawer->record_count = drawer->run_count = 0;
    return drawn;
}

static bool same_style(const Style *a, const Style *b) {
    return a->layout == b->layout && a->blend == b->blend && a->is_dot == b->is_dot &&
           a->nearest == b->nearest && a->image == b->image;
}

/* The run to add an item of this style to, or NULL if the chunk is full. */
static Run *open_run(SpriteDrawer *drawer, const Style *shared) {
    size_t each = pack_records_each(shared->layout);
    size_t start = (drawer->record_count + each - 1) / each * each;
    if (start + each > CHUNK_RECORDS) return NULL;
    Run *last = drawer->run_count > 0 ? &drawer->runs[drawer->run_count - 1] : NULL;
    if (last && same_style(&last->shared, shared)) return last;
    if (drawer->run_count == CHUNK_RUNS) return NULL;
    drawer->record_count = start;
    drawer->runs[drawer->run_count] = (Run){*shared, start, {.shortest = {INFINITY, INFINITY}}};
    return &drawer->runs[drawer->run_count++];
}

static bool add_batch(SpriteDrawer *drawer, const mote_batch *batch, const Style *shared,
                      const SpritePass *pass) {
    for (size_t first = 0; first < batch->count;) {
        Run *open = open_run(drawer, shared);
        if (!open) {
            if (!flush(drawer, pass)) return false;
            continue;
        }
        size_t room = (CHUNK_RECORDS - drawer->record_count) / pack_records_each(shared->layout);
        size_t end = batch->count - first < room ? batch->count : first + room;
        drawer->record_count += pack_items(batch, first, end, &pass->screen,
                                           drawer->records + drawer->record_count, &open->measures);
        first = end;
    }
    return true;
}

static bool find_style(const SpriteDrawer *drawer, TextureStore *textures, const mote_batch *batch,
                       bool linear, Style *shared) {
    *shared = (Style){.layout = pack_layout_of(batch),
                      .blend = batch->blend,
                      .tone = shading_tone(batch->blend, linear)};
    if (!batch->texture) return true;
    shared->nearest = batch->nearest;
    shared->is_dot = drawer->dot && batch->texture->builtin == drawer->dot && !batch->nearest &&
                     batch->columns * batch->rows == 1;
    if (!shared->is_dot) shared->image = textures_find(textures, batch, shared->tone);
    return shared->is_dot || shared->image;
}

bool sprites_draw(SpriteDrawer *drawer, TextureStore *textures, const SpritePass *pass,
                  const mote_batch *batches) {
    shading_begin(drawer->shader);
    glBindVertexArray(drawer->vertex_array);
    bool drawn = true;
    for (const mote_batch *batch = batches; drawn && batch; batch = batch->next) {
        Style shared;
        drawn = find_style(drawer, textures, batch, pass->linear, &shared) &&
                add_batch(drawer, batch, &shared, pass);
    }
    drawn = flush(drawer, pass) && drawn;
    shading_end();
    glBindVertexArray(0);
    return drawn;
}
