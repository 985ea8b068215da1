/* Packs batches into a chunk of records, and uploads and draws the chunk whenever it is full.
 * Neighbouring records with the same state form a run.
 *
 * A draw call cannot be taken back, so a slice of work may end within a run. Where chunks and runs
 * end never depends on the slices, and so neither does any pixel. */
#include "render/sprites/draw.h"

#include "render/sprites/run.h"

#include <stdlib.h>

/* A chunk needs only 16-bit indices, since no record is under two texels. */
enum {
    CHUNK_BYTES = RECORDS_MOST_BYTES,
    CHUNK_QUADS = CHUNK_BYTES / (2 * TEXEL_BYTES),
    CHUNK_RUNS = 2048
};

/* Thinning keeps this many ribbon segments in a row, since single ones would be dust. */
enum { THINNED_SEGMENTS = 16 };

/* What things cost in software, against one pixel of a plain sprite. */
static const double entry_work = 4, record_work = 200, call_work = 4000, image_pixel_work = 3;

typedef struct Chunk {
    size_t used_bytes, record_count, run_count;
    size_t entries; /* that were packed into it, or culled */
    bool is_uploaded;
    size_t next_run, next_in_run, next_record; /* where drawing goes on */
    Run runs[CHUNK_RUNS];
    float coverage[CHUNK_QUADS]; /* of each record in turn */
    unsigned char bytes[CHUNK_BYTES];
} Chunk;

struct SpriteDrawer {
    RunDrawer runs;
    GLuint vertex_array, index_buffer;
    Records records;
    const char *failure;
    SpritePass pass;
    size_t most_in_batch;
    BatchQueue queue; /* where packing goes on */
    size_t next_entry;
    size_t entries_done; /* in earlier chunks */
    DrawProgress progress;
    Chunk chunk;
};

/* The chunk, which is still empty, holds the indices until they are uploaded. */
static void create_indices(SpriteDrawer *drawer) {
    static const uint16_t quad[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    enum { COUNT = CHUNK_QUADS * QUAD_INDICES };
    uint16_t *indices = (void *)drawer->chunk.bytes;
    for (size_t i = 0; i < COUNT; i++)
        indices[i] = (uint16_t)(i / QUAD_INDICES * 4 + quad[i % QUAD_INDICES]);
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, COUNT * sizeof *indices, indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
}

SpriteDrawer *sprites_create(void) {
    SpriteDrawer *drawer = calloc(1, sizeof *drawer);
    if (!drawer) return NULL;
    run_drawer_create(&drawer->runs);
    create_indices(drawer);
    records_create(&drawer->records);
    return drawer;
}

void sprites_free(SpriteDrawer *drawer) {
    run_drawer_free(&drawer->runs);
    records_free(&drawer->records);
    glDeleteBuffers(1, &drawer->index_buffer);
    glDeleteVertexArrays(1, &drawer->vertex_array);
    free(drawer);
}

static size_t smaller_size(size_t one, size_t other) {
    return one < other ? one : other;
}

/* ---- Thinning -------------------------------------------------------------------------------- */

/* The first `kept` entries of each `period` are drawn. */
typedef struct Thinning {
    size_t kept, period;
} Thinning;

static Thinning thinning_of(const mote_batch *batch, size_t most) {
    if (most == 0 || batch->count <= most) return (Thinning){SIZE_MAX, SIZE_MAX};
    size_t kept = smaller_size(batch->corners ? THINNED_SEGMENTS : 1, most);
    return (Thinning){kept, kept * ((batch->count + most - 1) / most)};
}

static size_t count_kept(const mote_batch *batch, size_t most) {
    Thinning thinning = thinning_of(batch, most);
    return batch->count / thinning.period * thinning.kept +
           smaller_size(batch->count % thinning.period, thinning.kept);
}

/* ---- Filling the chunk ----------------------------------------------------------------------- */

static void empty_chunk(Chunk *chunk) {
    chunk->used_bytes = chunk->record_count = chunk->run_count = chunk->entries = 0;
    chunk->next_run = chunk->next_in_run = chunk->next_record = 0;
    chunk->is_uploaded = false;
}

/* The run to add a record with this state to, or NULL if the chunk is full. A run starts at a
 * multiple of its record's size, because the shader finds a record from the vertex's number. */
static Run *open_run(Chunk *chunk, const DrawState *state) {
    size_t record_bytes = pack_record_bytes(state->kind);
    size_t first = (chunk->used_bytes + record_bytes - 1) / record_bytes;
    if ((first + 1) * record_bytes > CHUNK_BYTES) return NULL;
    Run *last = chunk->run_count > 0 ? &chunk->runs[chunk->run_count - 1] : NULL;
    if (last && run_has_state(last, state)) return last;
    if (chunk->run_count == CHUNK_RUNS) return NULL;
    chunk->used_bytes = first * record_bytes;
    chunk->runs[chunk->run_count] = (Run){*state, first, {.shortest = {INFINITY, INFINITY}}};
    return &chunk->runs[chunk->run_count++];
}

/* Packs the next entries that lie in a row, or as many of them as are sure to fit. */
static void pack_next(SpriteDrawer *drawer, Run *run) {
    Chunk *chunk = &drawer->chunk;
    const mote_batch *batch = drawer->queue.batch;
    Thinning thinning = thinning_of(batch, drawer->most_in_batch);
    size_t record_bytes = pack_record_bytes(run->state.kind);
    size_t first = drawer->next_entry, in_row = thinning.kept - first % thinning.period;
    size_t room = (CHUNK_BYTES - chunk->used_bytes) / record_bytes;
    size_t entries = smaller_size(smaller_size(batch->count - first, in_row), room);
    PackOutput output = {chunk->bytes + chunk->used_bytes, chunk->coverage + chunk->record_count};
    size_t records =
        pack_batch(batch, first, first + entries, &drawer->pass, output, &run->measures);
    chunk->used_bytes += records * record_bytes;
    chunk->record_count += records;
    chunk->entries += entries;
    drawer->progress.work += entry_work * (double)entries;
    drawer->next_entry += entries + (entries == in_row ? thinning.period - thinning.kept : 0);
    if (drawer->next_entry < batch->count) return;
    queue_advance(&drawer->queue);
    drawer->next_entry = 0;
}

static bool fail(SpriteDrawer *drawer, const char *cause) {
    drawer->failure = cause;
    return false;
}

/* Gives the pass the settings of the effect at hand. False if the chunk still needs others. */
static bool take_settings(SpriteDrawer *drawer) {
    const EffectBatches *effect = drawer->queue.effect;
    SpritePass *pass = &drawer->pass;
    if (drawer->chunk.run_count > 0 && pass->exposure != effect->exposure) return false;
    pass->exposure = effect->exposure;
    pass->light = effect->light;
    return true;
}

/* Packs some more, or uploads the chunk if it is full or nothing is left to pack. */
static bool fill_chunk(SpriteDrawer *drawer, TextureStore *textures) {
    Run *run = NULL;
    if (drawer->queue.batch && take_settings(drawer)) {
        DrawState state;
        if (!run_find_state(&drawer->runs, textures, drawer->queue.batch, &drawer->pass, &state))
            return fail(drawer, "a texture cannot be made");
        run = open_run(&drawer->chunk, &state);
    }
    if (run) {
        pack_next(drawer, run);
    } else {
        records_upload(&drawer->records, drawer->chunk.bytes, drawer->chunk.used_bytes);
        drawer->chunk.is_uploaded = true;
    }
    return true;
}

/* ---- Drawing the chunk ----------------------------------------------------------------------- */

/* Counts the work of the run's next records until it reaches `limit`, and returns how many. */
static size_t take_records(SpriteDrawer *drawer, const Run *run, double limit) {
    const Chunk *chunk = &drawer->chunk;
    DrawProgress *progress = &drawer->progress;
    double pixel_work = run->state.texture && !drawer->pass.overdraw ? image_pixel_work : 1;
    size_t left = run->measures.count - chunk->next_in_run, count = left;
    double room = limit - progress->work, fill = pixel_work * run->measures.coverage;
    if (chunk->next_in_run > 0 || fill + record_work * (double)count > room) {
        fill = 0;
        for (count = 0; count < left && fill + record_work * (double)count < room; count++)
            fill += pixel_work * chunk->coverage[chunk->next_record + count];
    }
    progress->fill += fill;
    progress->work += fill + record_work * (double)count + call_work;
    return count;
}

/* Draws some more, and empties the chunk after its last run. */
static bool draw_chunk(SpriteDrawer *drawer, double limit) {
    Chunk *chunk = &drawer->chunk;
    const Run *run = &chunk->runs[chunk->next_run];
    size_t first = chunk->next_in_run, count = take_records(drawer, run, limit);
    if (count > 0 && !run_draw(&drawer->runs, run, &drawer->pass, first, first + count))
        return fail(drawer, drawer->runs.programs.log);
    chunk->next_record += count;
    chunk->next_in_run += count;
    if (chunk->next_in_run < run->measures.count) return true;
    chunk->next_in_run = 0;
    if (++chunk->next_run < chunk->run_count) return true;
    drawer->entries_done += chunk->entries;
    empty_chunk(chunk);
    return true;
}

/* ---- The picture ----------------------------------------------------------------------------- */

void sprites_begin(SpriteDrawer *drawer, const SpritePass *pass, const EffectBatches *effects,
                   size_t count, size_t most_in_batch) {
    DrawProgress *progress = &drawer->progress;
    *progress = (DrawProgress){0};
    drawer->queue = queue_start(effects, count);
    for (BatchQueue queue = drawer->queue; queue.batch; queue_advance(&queue)) {
        const mote_batch *batch = queue.batch;
        progress->entries += batch->count;
        progress->kept += count_kept(batch, most_in_batch);
        if (batch->count > progress->largest_batch) progress->largest_batch = batch->count;
    }
    drawer->pass = *pass;
    drawer->most_in_batch = most_in_batch;
    drawer->next_entry = drawer->entries_done = 0;
    empty_chunk(&drawer->chunk);
    run_begin_pass(&drawer->runs);
}

static bool is_done(const SpriteDrawer *drawer) {
    return drawer->entries_done == drawer->progress.kept;
}

bool sprites_continue(SpriteDrawer *drawer, TextureStore *textures, double work) {
    double limit = drawer->progress.work + work;
    glEnable(GL_BLEND);
    if (drawer->pass.has_depth) glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glBindVertexArray(drawer->vertex_array);
    if (drawer->chunk.is_uploaded) records_bind(&drawer->records);
    bool drawn = true;
    while (drawn && !is_done(drawer) && drawer->progress.work < limit) {
        drawn =
            drawer->chunk.is_uploaded ? draw_chunk(drawer, limit) : fill_chunk(drawer, textures);
    }
    return drawn;
}

const char *sprites_failure(const SpriteDrawer *drawer) {
    return drawer->failure;
}

DrawProgress sprites_progress(const SpriteDrawer *drawer) {
    const Chunk *chunk = &drawer->chunk;
    DrawProgress progress = drawer->progress;
    double done = (double)drawer->entries_done;
    if (chunk->next_record > 0) {
        /* The extra record keeps the share below 1 while runs without records remain. */
        done +=
            (double)chunk->entries * (double)chunk->next_record / (double)(chunk->record_count + 1);
    }
    progress.share = is_done(drawer) ? 1 : done / (double)progress.kept;
    return progress;
}
