/* Packs batches into a chunk of records, and uploads and draws the chunk whenever it is full.
 * Neighbouring records with the same state form a run.
 *
 * A draw call cannot be taken back, so a slice of work may end within a run. Where chunks and runs
 * end never depends on the slices, and so neither does any pixel. */
#include "render/painter/drawer.h"

#include "render/surfaces/cost.h"
#include "render/surfaces/surface.h"

#include <stdlib.h>
#include <string.h>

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
static const double surface_call_work = 20000, distorted_pixel_work = 8, samples_work = 2;

typedef struct Chunk {
    size_t used_bytes, record_count, run_count;
    size_t entries; /* that were packed into it, or culled */
    bool is_uploaded;
    size_t next_run, next_in_run, next_record; /* where drawing goes on */
    Run runs[CHUNK_RUNS];
    float coverage[CHUNK_QUADS]; /* of each record in turn */
    unsigned char bytes[CHUNK_BYTES];
} Chunk;

struct Drawer {
    RunDrawer runs;
    SurfaceDrawer surfaces;
    GLuint vertex_array, index_buffer;
    Records records;
    const char *failure;
    DrawPass pass;
    size_t most_in_batch;
    BatchQueue queue; /* where packing goes on */
    size_t next_entry;
    size_t entries_done; /* in earlier chunks */
    DrawProgress progress;
    Chunk chunk;
};

/* The chunk, which is still empty, holds the indices until they are uploaded. */
static void create_indices(Drawer *drawer) {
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

Drawer *drawer_create(void) {
    Drawer *drawer = calloc(1, sizeof *drawer);
    if (!drawer) return NULL;
    run_drawer_create(&drawer->runs);
    surface_drawer_create(&drawer->surfaces);
    create_indices(drawer);
    records_create(&drawer->records);
    return drawer;
}

void drawer_free(Drawer *drawer) {
    run_drawer_free(&drawer->runs);
    surface_drawer_free(&drawer->surfaces);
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
    size_t record_bytes = state->record_bytes;
    size_t first = (chunk->used_bytes + record_bytes - 1) / record_bytes;
    if ((first + 1) * record_bytes > CHUNK_BYTES) return NULL;
    Run *last = chunk->run_count > 0 ? &chunk->runs[chunk->run_count - 1] : NULL;
    if (last && run_has_state(last, state)) return last;
    if (chunk->run_count == CHUNK_RUNS) return NULL;
    chunk->used_bytes = first * record_bytes;
    chunk->runs[chunk->run_count] = (Run){*state, first, {.shortest = {INFINITY, INFINITY}}};
    return &chunk->runs[chunk->run_count++];
}

/* How many of the next `most` entries are mirrored as the run's are, where that matters. */
static size_t count_alike(const Drawer *drawer, const Run *run, size_t most) {
    const mote_batch *batch = drawer->queue.batch;
    if (!surface_tells_sides(batch)) return most;
    size_t count = 0;
    while (count < most && pack_is_mirrored(batch, drawer->next_entry + count, &drawer->pass) ==
                               run->state.is_mirrored)
        count++;
    return count;
}

/* Packs the next entries that lie in a row, or as many of them as are sure to fit. */
static void pack_next(Drawer *drawer, Run *run) {
    Chunk *chunk = &drawer->chunk;
    const mote_batch *batch = drawer->queue.batch;
    Thinning thinning = thinning_of(batch, drawer->most_in_batch);
    size_t record_bytes = run->state.record_bytes;
    size_t first = drawer->next_entry, in_row = thinning.kept - first % thinning.period;
    size_t room = (CHUNK_BYTES - chunk->used_bytes) / record_bytes;
    size_t entries =
        count_alike(drawer, run, smaller_size(smaller_size(batch->count - first, in_row), room));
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

static bool fail(Drawer *drawer, const char *cause) {
    drawer->failure = cause;
    return false;
}

static bool is_same_light(const mote_light *one, const mote_light *other) {
    enum { FLOATS = sizeof *one / sizeof(float) };
    float values[2][FLOATS];
    memcpy(values[0], one, sizeof *one);
    memcpy(values[1], other, sizeof *other);
    for (int i = 0; i < FLOATS; i++)
        if (values[0][i] != values[1][i]) return false;
    return true;
}

/* Gives the pass the settings of the effect at hand. False if the chunk still needs others. */
static bool take_settings(Drawer *drawer) {
    const EffectBatches *effect = drawer->queue.effect;
    DrawPass *pass = &drawer->pass;
    const bool is_same =
        pass->exposure == effect->exposure && is_same_light(&pass->light, &effect->light);
    if (drawer->chunk.run_count > 0 && !is_same) return false;
    pass->exposure = effect->exposure;
    pass->light = effect->light;
    return true;
}

/* Packs some more, or uploads the chunk if it is full or nothing is left to pack. */
static bool fill_chunk(Drawer *drawer, TextureStore *textures) {
    const mote_batch *batch = drawer->queue.batch;
    Run *run = NULL;
    if (batch && take_settings(drawer)) {
        DrawState state;
        if (!run_find_state(textures, batch, &drawer->pass, &state))
            return fail(drawer, "a texture cannot be made");
        state.is_mirrored = surface_tells_sides(batch) &&
                            pack_is_mirrored(batch, drawer->next_entry, &drawer->pass);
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

static double work_of_pixel(const DrawState *state, const DrawPass *pass) {
    if (pass->overdraw) return 1;
    return state->surface ? cost_of_pixel(state->surface) : state->texture ? image_pixel_work : 1;
}

/* Counts the work of the run's next records until it reaches `limit`, and returns how many. */
static size_t take_records(Drawer *drawer, const Run *run, double limit) {
    const Chunk *chunk = &drawer->chunk;
    DrawProgress *progress = &drawer->progress;
    const mote_batch *surface = run->state.surface;
    const double pixel_work =
        work_of_pixel(&run->state, &drawer->pass) + (drawer->pass.samples > 1 ? samples_work : 0);
    const double each = record_work + (surface ? cost_of_triangles(surface) : 0);
    size_t left = run->measures.count - chunk->next_in_run, count = left;
    double room = limit - progress->work, fill = pixel_work * run->measures.coverage;
    if (chunk->next_in_run > 0 || fill + each * (double)count > room) {
        fill = 0;
        for (count = 0; count < left && fill + each * (double)count < room; count++)
            fill += pixel_work * chunk->coverage[chunk->next_record + count];
    }
    progress->fill += fill;
    progress->work += fill + each * (double)count + (surface ? surface_call_work : call_work);
    return count;
}

/* The state that each run starts from. */
static void reset_state(const Drawer *drawer) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    if (drawer->pass.has_depth) glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindVertexArray(drawer->vertex_array);
}

static bool apply_distortion(Drawer *drawer) {
    Distortion *distortion = &drawer->surfaces.distortion;
    if (!distortion->is_pending) return true;
    const bool is_applied = distortion_apply(distortion, &drawer->pass);
    reset_state(drawer);
    const double work = distorted_pixel_work * drawer->pass.pixels[0] * drawer->pass.pixels[1];
    drawer->progress.work += work;
    drawer->progress.fill += work;
    return is_applied || fail(drawer, distortion->program.log);
}

static bool draw_records(Drawer *drawer, TextureStore *textures, const Run *run, size_t first,
                         size_t end) {
    if (run->state.blend != MOTE_BLEND_DISTORT && !apply_distortion(drawer)) return false;
    if (!run->state.surface)
        return run_draw(&drawer->runs, run, &drawer->pass, first, end) ||
               fail(drawer, drawer->runs.programs.log);
    const char *cause = surface_draw(&drawer->surfaces, textures, run, &drawer->pass, first, end);
    reset_state(drawer);
    return !cause || fail(drawer, cause);
}

/* Draws some more, and empties the chunk after its last run. */
static bool draw_chunk(Drawer *drawer, TextureStore *textures, double limit) {
    Chunk *chunk = &drawer->chunk;
    const Run *run = &chunk->runs[chunk->next_run];
    size_t first = chunk->next_in_run, count = take_records(drawer, run, limit);
    if (count > 0 && !draw_records(drawer, textures, run, first, first + count)) return false;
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

void drawer_begin(Drawer *drawer, const DrawPass *pass, const EffectBatches *effects, size_t count,
                  size_t most_in_batch) {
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
    surface_begin_pass(&drawer->surfaces);
}

static bool is_done(const Drawer *drawer) {
    return drawer->entries_done == drawer->progress.kept;
}

bool drawer_continue(Drawer *drawer, TextureStore *textures, double work) {
    double limit = drawer->progress.work + work;
    reset_state(drawer);
    if (drawer->chunk.is_uploaded) records_bind(&drawer->records);
    bool drawn = true;
    while (drawn && !is_done(drawer) && drawer->progress.work < limit) {
        drawn = drawer->chunk.is_uploaded ? draw_chunk(drawer, textures, limit)
                                          : fill_chunk(drawer, textures);
    }
    return drawn && (!is_done(drawer) || apply_distortion(drawer));
}

const char *drawer_failure(const Drawer *drawer) {
    return drawer->failure;
}

DrawProgress drawer_progress(const Drawer *drawer) {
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
