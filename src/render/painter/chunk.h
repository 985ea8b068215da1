/* Fills a chunk: the entries that are uploaded together, and the runs that they form. It holds
 * either the records of any number of spans, or the streams of part of one large batch. Needs no
 * OpenGL. */
#ifndef MOTE_RENDER_PAINTER_CHUNK_H
#define MOTE_RENDER_PAINTER_CHUNK_H

#include "render/schedule/spans.h"
#include "render/sprites/mixed.h"

/* No record is under two texels. */
enum { CHUNK_ENTRIES = RECORDS_MOST_BYTES / (2 * TEXEL_BYTES), CHUNK_RUNS = 2048 };

typedef struct Chunk {
    mote_simd simd; /* to measure entries with */
    size_t number;  /* it differs each time that the chunk is emptied */
    size_t used_bytes, entry_count, mixed_count, run_count;
    bool is_streamed; /* its one run has the streams, and no more fits */
    Run runs[CHUNK_RUNS];
    float coverage[CHUNK_ENTRIES + MEASURE_PADDING]; /* of each entry in turn */
    MixedEntry directory[CHUNK_ENTRIES];
    _Alignas(TEXEL_BYTES) unsigned char bytes[RECORDS_MOST_BYTES];
} Chunk;

void chunk_empty(Chunk *chunk);

/* Some of a span's entries that are to be added. */
typedef struct Addition {
    const mote_batch *batch;
    Style *style;
    size_t first, count;
    bool is_mixed, may_stream;
} Addition;

/* Adds as many of the first entries as fit, but for those that are off screen. Returns how many it
 * has dealt with, which is 0 only if the chunk must be drawn and emptied first. */
size_t chunk_add(Chunk *chunk, const Addition *addition, const DrawPass *pass);

/* Puts the directory after the records, and returns how many bytes there then are to upload. */
size_t chunk_close(Chunk *chunk);

static inline size_t chunk_directory_texel(const Chunk *chunk) {
    return chunk->used_bytes / TEXEL_BYTES;
}

#endif
