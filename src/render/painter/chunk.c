#include "render/painter/chunk.h"

#include "render/surfaces/surface.h"

#include <string.h>

/* Fewer entries than this are not worth an upload of their own. */
enum { FEWEST_STREAMED = 2048 };

_Static_assert((int)STREAM_MOST_VALUES <= (int)CHUNK_ENTRIES, "each entry needs its coverage");

static size_t smaller_size(size_t one, size_t other) {
    return one < other ? one : other;
}

void chunk_empty(Chunk *chunk) {
    chunk->number++;
    chunk->used_bytes = chunk->entry_count = chunk->mixed_count = chunk->run_count = 0;
    chunk->is_streamed = false;
}

/* An odd entry at the directory's end still takes a whole texel. */
static size_t free_bytes(const Chunk *chunk) {
    const size_t taken = chunk->used_bytes + (chunk->mixed_count + 2) * sizeof(MixedEntry);
    return taken < RECORDS_MOST_BYTES ? RECORDS_MOST_BYTES - taken : 0;
}

static Run *last_run(Chunk *chunk) {
    return chunk->run_count > 0 ? &chunk->runs[chunk->run_count - 1] : NULL;
}

static Run *add_run(Chunk *chunk, const DrawState *state, size_t first_record) {
    Run *run = &chunk->runs[chunk->run_count++];
    *run = (Run){.state = state, .first_record = first_record, .measures = measures_none()};
    return run;
}

/* Returns how many records it wrote. */
static size_t pack_into(Chunk *chunk, Run *run, const Entries *entries, const DrawPass *pass) {
    float *coverage = chunk->coverage + chunk->entry_count;
    measure_entries(entries, &pass->screen, chunk->simd, coverage, &run->measures);
    const size_t count = pack_entries(entries, coverage, chunk->bytes + chunk->used_bytes);
    chunk->used_bytes += count * pack_record_bytes(entries->batch, entries->kind);
    chunk->entry_count += count;
    run->count += count;
    return count;
}

/* ---- Records of one state -------------------------------------------------------------------- */

/* How many of the first entries are mirrored alike, where that matters. */
static size_t count_alike(const Entries *entries, const DrawPass *pass, bool *is_mirrored) {
    if (!surface_tells_sides(entries->batch)) return entries->count;
    *is_mirrored = entry_is_mirrored(entries->batch, entries->first, pass);
    size_t count = 1;
    while (count < entries->count &&
           entry_is_mirrored(entries->batch, entries->first + count, pass) == *is_mirrored)
        count++;
    return count;
}

/* A run starts at a multiple of its record's size, because the shader finds a record from the
 * vertex's number. One record's room is kept for that. */
static size_t add_records(Chunk *chunk, const Addition *addition, const DrawPass *pass) {
    const DrawState *state = &addition->style->state;
    const size_t bytes = pack_record_bytes(addition->batch, state->kind);
    const size_t room = free_bytes(chunk) / bytes;
    if (room < 2) return 0;
    Entries entries = {addition->batch, state->kind, addition->first,
                       smaller_size(addition->count, room - 1)};
    bool is_mirrored = false;
    entries.count = count_alike(&entries, pass, &is_mirrored);
    Run *run = last_run(chunk);
    if (!run || run->state != state || run->is_mirrored != is_mirrored) {
        run = add_run(chunk, state, (chunk->used_bytes + bytes - 1) / bytes);
        run->is_mirrored = is_mirrored;
        chunk->used_bytes = run->first_record * bytes;
    }
    pack_into(chunk, run, &entries, pass);
    return entries.count;
}

/* ---- Mixed records --------------------------------------------------------------------------- */

static void hold_style(Chunk *chunk, Style *style, const DrawPass *pass) {
    if (style->chunk == chunk->number) return;
    const MixedStyle packed = mixed_style(&style->state, pass);
    memcpy(chunk->bytes + chunk->used_bytes, &packed, sizeof packed);
    style->chunk = chunk->number;
    style->texel = chunk->used_bytes / TEXEL_BYTES;
    chunk->used_bytes += sizeof packed;
}

static size_t add_mixed(Chunk *chunk, const Addition *addition, const DrawPass *pass) {
    const DrawState *state = &addition->style->state;
    const size_t bytes = pack_record_bytes(addition->batch, mixed_kind(state));
    const size_t room = free_bytes(chunk) / (bytes + sizeof(MixedEntry));
    if (room < 2) return 0; /* the style takes the room of one at most */
    const Entries entries = {addition->batch, mixed_kind(state), addition->first,
                             smaller_size(addition->count, room - 1)};
    Run *run = last_run(chunk);
    if (!run || run->state) run = add_run(chunk, NULL, chunk->mixed_count);
    hold_style(chunk, addition->style, pass);
    run->measures.shortest[0] = run->measures.shortest[1] =
        INFINITY; /* only this texture's count */
    const size_t start = chunk->used_bytes, count = pack_into(chunk, run, &entries, pass);
    for (size_t i = 0; i < count; i++) {
        chunk->directory[chunk->mixed_count++] = (MixedEntry){
            (uint32_t)((start + i * bytes) / TEXEL_BYTES), (uint32_t)addition->style->texel};
    }
    run->mixes_images |= count > 0 && state->texture;
    run->mixes_mipmaps |= count > 0 && state_needs_mipmaps(state, run->measures.shortest);
    return entries.count;
}

size_t chunk_close(Chunk *chunk) {
    const size_t bytes = chunk->mixed_count * sizeof(MixedEntry);
    memcpy(chunk->bytes + chunk->used_bytes, chunk->directory, bytes);
    return chunk->used_bytes + (bytes + TEXEL_BYTES - 1) / TEXEL_BYTES * TEXEL_BYTES;
}

/* ---- Streams --------------------------------------------------------------------------------- */

/* The shader takes a batch's arrays as they are, so it must have all that its kind reads. */
static bool is_worth_streaming(const Addition *addition) {
    const mote_batch *batch = addition->batch;
    return addition->may_stream && addition->count >= FEWEST_STREAMED && !batch->material &&
           !batch->corners &&
           (addition->style->state.kind == RECORD_SQUARE) == (batch->size != NULL);
}

/* Where most are off screen, packing the rest costs less than having the shader drop those. */
static size_t add_streams(Chunk *chunk, const Addition *addition, const DrawPass *pass) {
    const DrawState *state = &addition->style->state;
    const size_t pieces = (addition->count + STREAM_MOST_VALUES - 2) / (STREAM_MOST_VALUES - 1);
    const Entries entries = {addition->batch, state->kind, addition->first,
                             addition->count / pieces};
    Measures measures = measures_none();
    measure_entries(&entries, &pass->screen, chunk->simd, chunk->coverage, &measures);
    if (measures.count < entries.count / 2) return add_records(chunk, addition, pass);
    *add_run(chunk, state, 0) =
        (Run){.state = state, .count = entries.count, .measures = measures, .streamed = entries};
    chunk->entry_count = entries.count;
    chunk->is_streamed = true;
    return entries.count;
}

size_t chunk_add(Chunk *chunk, const Addition *addition, const DrawPass *pass) {
    if (chunk->is_streamed || chunk->run_count == CHUNK_RUNS) return 0;
    if (addition->is_mixed) return add_mixed(chunk, addition, pass);
    if (!is_worth_streaming(addition)) return add_records(chunk, addition, pass);
    return chunk->run_count == 0 ? add_streams(chunk, addition, pass) : 0;
}
