/* A chunk is a few hundred particles that go through the passes of sprites.c together. Their
 * sprites are put together in a staging area that fits the first cache, and then packed into the
 * buffer. */
#ifndef MOTE_BATCH_KERNELS_CHUNK_H
#define MOTE_BATCH_KERNELS_CHUNK_H

#include "batch/kernels/far_rows.h"
#include "batch/kernels/kernels.h"
#include "sim/kernels/medium.h"

enum {
    CHUNK_VECTORS = MEDIUM_MOST_VECTORS,
    CHUNK_PARTICLES = CHUNK_VECTORS * WIDE_LANES,
    LARGEST_STRIDE = MOST_BLOCK_PARTICLES + WIDE_PADDING
};

/* A pass that works ahead goes up to two vectors past the last. The spare room also keeps the
 * arrays from lying a power of two apart, where the processor mistakes one's loads for another's
 * stores. */
enum {
    STAGING_VECTORS = CHUNK_VECTORS + 3 * CACHE_LINE_FLOATS / WIDE_LANES,
    STAGING_STRIDE = STAGING_VECTORS * WIDE_LANES
};

typedef struct SpriteChunk {
    const EmitterView *view;
    Lanes first;
    size_t vectors;    /* at least one */
    uint32_t in_last;  /* how many lanes of the last vector are particles */
    const float *next; /* the first lane of the chunk after it; null if that is in the cache */
    const SpriteBuffer *buffer;
    size_t at; /* where in the buffer its sprites go */
} SpriteChunk;

/* A chunk's sprites, before the dead and the invisible are left out. Until the edges are worked
 * out, STREAM_RIGHT holds the velocity. */
typedef struct Staging {
    Wide age[STAGING_VECTORS], share[STAGING_VECTORS];
    Wide once[STAGING_VECTORS], twice[STAGING_VECTORS]; /* DragTerms, from each one's birth */
    Wide height[STAGING_VECTORS];
    WideTurn turn[STAGING_VECTORS];
    Wide streams[STREAM_MATERIAL][STAGING_VECTORS];
    WideMask shown[STAGING_VECTORS];
} Staging;

WIDE_INLINE Lanes chunk_lanes(const SpriteChunk *chunk, size_t vector) {
    return lanes_after(chunk->first, vector);
}

/* A chunk's part of a column, or null if that is uniform. */
WIDE_INLINE const float *chunk_column(const SpriteChunk *chunk, Column column) {
    return layout_stores(chunk->first.layout, column) ? lanes_column(chunk->first, column) : NULL;
}

/* A table of up to this many pieces is cheaper to read than a longer one. */
enum { FEW_PIECES = 4 };

/* Which of some pieces holds each place. Their starts are padded with infinity. */
WIDE_INLINE WideBits chunk_find_pieces(const float *starts, int pieces, Wide at) {
    WideBits piece = bits_splat(0);
#pragma GCC unroll 8
    for (int i = 1; i < pieces; i++)
        piece = bits_count(piece, wide_at_most(wide_splat(starts[i]), at));
    return piece;
}

WIDE_INLINE Wide3 staging_load3(const Staging *staging, Stream first, size_t vector) {
    return (Wide3){staging->streams[first][vector], staging->streams[first + 1][vector],
                   staging->streams[first + 2][vector]};
}

WIDE_INLINE void staging_store3(Staging *staging, Stream first, size_t vector, Wide3 value) {
    staging->streams[first][vector] = value.x;
    staging->streams[first + 1][vector] = value.y;
    staging->streams[first + 2][vector] = value.z;
}

WIDE_INLINE WideMotion staging_load_motion(const Staging *staging, size_t vector) {
    return (WideMotion){staging_load3(staging, STREAM_X, vector),
                        staging_load3(staging, STREAM_RIGHT, vector)};
}

WIDE_INLINE void staging_store_motion(Staging *staging, size_t vector, WideMotion now) {
    staging_store3(staging, STREAM_X, vector, now.position);
    staging_store3(staging, STREAM_RIGHT, vector, now.velocity);
}

/* Columns are too short and too many for the processor to see them coming from memory. So the pass
 * that reads ages fetches the next chunk's, and the one that reads motion does the same. */
WIDE_INLINE const float *chunk_next_columns(const SpriteChunk *chunk, Column first) {
    return chunk->next ? chunk->next + chunk->first.layout->offset[first] : NULL;
}

WIDE_INLINE const float *chunk_next_motion(const SpriteChunk *chunk) {
    const bool is_stepped = layout_is_stepped(chunk->first.layout);
    return chunk_next_columns(chunk, is_stepped ? COLUMN_END_POSITION : COLUMN_VELOCITY);
}

/* Fetches a line of three of those columns, and says so, if the vector begins one. They may
 * be null. */
WIDE_INLINE bool chunk_prefetch(const float *columns, size_t vector) {
    if (USUALLY(!columns) || vector * WIDE_LANES % CACHE_LINE_FLOATS != 0) return false;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        __builtin_prefetch(columns + vector * WIDE_LANES + i * LARGEST_STRIDE);
    return true;
}

/* A column, stored or not, with all that a loop would otherwise look up for each vector. */
typedef struct ColumnReader {
    const float *stored, *ahead; /* this chunk's part and the next one's; either may be null */
    Wide uniform;
} ColumnReader;

WIDE_INLINE ColumnReader chunk_open_column(const SpriteChunk *chunk, Column column) {
    const float *stored = chunk_column(chunk, column);
    return (ColumnReader){stored, stored ? chunk_next_columns(chunk, column) : NULL,
                          wide_splat(chunk->first.layout->uniform[column])};
}

WIDE_INLINE Wide column_read(ColumnReader reader, size_t vector) {
    if (reader.ahead) __builtin_prefetch(reader.ahead + vector * WIDE_LANES);
    return reader.stored ? wide_load(reader.stored + vector * WIDE_LANES) : reader.uniform;
}

/* Where a chunk's sprites will go. */
WIDE_INLINE FarRows chunk_sprite_rows(const SpriteChunk *chunk) {
    return (FarRows){chunk->next ? chunk->buffer->streams[STREAM_X] + chunk->at : NULL,
                     chunk->buffer->capacity};
}

WIDE_INLINE float chunk_faintest_alpha(const SpriteChunk *chunk) {
    return chunk->first.emitter->plan->look.precision.faintest_alpha;
}

WIDE_INLINE WideMask sprite_is_visible(Wide size, Wide alpha, float faintest) {
    return wide_less(WIDE_ZERO, size) & wide_at_most(wide_splat(faintest), alpha);
}

WIDE_INLINE WideMask sprite_is_finite(Wide3 centre, Wide breadth) {
    return wide_less(wide3_extent(centre) + breadth, wide_splat(LARGEST_SPRITE));
}

/* How far ahead of the writing a sprite buffer is fetched. */
enum { SPRITES_AHEAD = 256 };

/* Writes the shown lanes of the streams that have a bit in `streams`, and returns how many. */
WIDE_CALLED size_t chunk_pack(const SpriteChunk *restrict chunk, const Staging *restrict staging,
                              uint32_t streams) {
    WidePacking packings[CHUNK_VECTORS];
    uint32_t destinations[CHUNK_VECTORS], count = 0;
    for (size_t i = 0; i < chunk->vectors; i++) {
        const uint32_t shown = mask_lanes(staging->shown[i]);
        packings[i] = wide_packing_of(shown);
        destinations[i] = count;
        count += mask_count_bits(shown);
    }
    for (streams &= STREAMS_STAGED; streams != 0; streams &= streams - 1) {
        const Stream stream = (Stream)__builtin_ctz(streams);
        float *first = chunk->buffer->streams[stream] + chunk->at;
#pragma GCC unroll 4
        for (size_t i = 0; i < chunk->vectors; i++) {
            __builtin_prefetch(first + destinations[i] + SPRITES_AHEAD);
            wide_pack(first + destinations[i], staging->streams[stream][i], packings[i]);
        }
    }
    return count;
}

#endif
