/* A faster pass for sizes and colours, which reads the plan's look table. Its results differ from
 * those of sim/kernels/look.h only by rounding. */
#ifndef MOTE_BATCH_KERNELS_FAST_LOOKS_H
#define MOTE_BATCH_KERNELS_FAST_LOOKS_H

#include "batch/kernels/chunk.h"

WIDE_INLINE bool looks_are_tabled(const Emitter *emitter) {
    const LookTable *table = &emitter->plan->look_table;
    return table->count > 0 && table->left_out == look_factors_stored(emitter->pool.layout);
}

/* How a look table is read: the number of pieces to search, or none. */
enum { BY_HINGE = 0, FEW_PIECES = 4 };

/* The cheapest way to read a chunk's table. Each way needs a loop of its own, in which it is a
 * constant. */
WIDE_INLINE int looks_pieces_to_search(const SpriteChunk *chunk) {
    const LookTable *table = &chunk->first.emitter->plan->look_table;
    if (table->is_hinged) return BY_HINGE;
    return table->count <= FEW_PIECES ? FEW_PIECES : MOST_LOOK_PIECES;
}

/* A look table, in registers for the length of a loop. */
typedef struct LookReader {
    int pieces;
    const float *later_starts;
    WideTable bases[LOOK_CHANNELS], slopes[LOOK_CHANNELS];
    Wide hinge, first_bases[LOOK_CHANNELS], first_slopes[LOOK_CHANNELS], bends[LOOK_CHANNELS];
    const float *factors[LOOK_FACTORS]; /* the columns that the table left out, and else null */
    float faintest;
    bool has_factors, has_fine_alpha, has_fine_color;
} LookReader;

WIDE_INLINE void looks_open(LookReader *reader, const SpriteChunk *chunk, int pieces) {
    const EmitterPlan *plan = chunk->first.emitter->plan;
    const LookTable *table = &plan->look_table;
    reader->pieces = pieces;
    reader->later_starts = table->starts + 1;
    reader->hinge = wide_splat(table->hinge);
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        reader->bases[i] = wide_table_load(table->bases[i], pieces);
        reader->slopes[i] = wide_table_load(table->slopes[i], pieces);
        reader->first_bases[i] = wide_splat(table->bases[i][0]);
        reader->first_slopes[i] = wide_splat(table->slopes[i][0]);
        reader->bends[i] = wide_splat(table->bends[i]);
    }
#pragma GCC unroll 6
    for (int i = 0; i < LOOK_FACTORS; i++)
        reader->factors[i] = table->left_out ? chunk_column(chunk, look_factors[i].column) : NULL;
    reader->has_factors = table->left_out != 0;
    reader->has_fine_alpha = plan->look.precision.has_fine_alpha;
    reader->has_fine_color = plan->look.precision.has_fine_color;
    reader->faintest = chunk_faintest_alpha(chunk) * (reader->has_fine_alpha ? 1.0F : 255.0F);
}

WIDE_INLINE void looks_read_by_hinge(const LookReader *reader, Wide share, Wide *channels) {
    const Wide beyond = wide_max(share - reader->hinge, WIDE_ZERO);
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        channels[i] =
            reader->first_bases[i] + share * reader->first_slopes[i] + beyond * reader->bends[i];
    }
}

WIDE_INLINE void looks_read_by_piece(const LookReader *reader, Wide share, Wide *channels) {
    WideBits piece = bits_splat(0);
#pragma GCC unroll 8
    for (int i = 0; i < reader->pieces - 1; i++)
        piece = bits_count(piece, wide_at_most(wide_splat(reader->later_starts[i]), share));
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        channels[i] = wide_table_pick(reader->bases[i], reader->pieces, piece) +
                      share * wide_table_pick(reader->slopes[i], reader->pieces, piece);
    }
}

WIDE_INLINE void looks_apply_factors(const LookReader *reader, size_t vector, Wide *channels) {
#pragma GCC unroll 6
    for (int i = 0; i < LOOK_FACTORS; i++) {
        const LookChannel channel = look_factors[i].channel;
        if (!reader->factors[i]) continue;
        channels[channel] =
            wide_min(channels[channel] * wide_load(reader->factors[i] + vector * WIDE_LANES),
                     wide_splat(channel == LOOK_SIZE ? FARTHEST : 1e6F));
    }
}

typedef struct Look {
    Wide size, color; /* the second holds the bits of four bytes */
    WideMask shown;
} Look;

/* A fine alpha or colour goes straight into the staging area. */
WIDE_INLINE Look looks_read(const LookReader *reader, Staging *staging, size_t vector) {
    Wide channels[LOOK_CHANNELS];
    if (reader->pieces == BY_HINGE) {
        looks_read_by_hinge(reader, staging->share[vector], channels);
    } else {
        looks_read_by_piece(reader, staging->share[vector], channels);
    }
    if (RARELY(reader->has_factors)) looks_apply_factors(reader, vector, channels);
    const WideMask shown =
        staging->shown[vector] &
        sprite_is_visible(channels[LOOK_SIZE], channels[LOOK_ALPHA], reader->faintest);
    if (RARELY(reader->has_fine_alpha)) {
        staging->streams[STREAM_ALPHA][vector] = wide_min(channels[LOOK_ALPHA], WIDE_ONE);
        channels[LOOK_ALPHA] *= 255.0F;
    }
    for (int i = 0; RARELY(reader->has_fine_color) && i < 3; i++) {
        staging->streams[STREAM_RGB + i][vector] =
            wide_clamp(channels[LOOK_RED + i] * (1.0F / 255), 0, 1);
    }
    const WideBits color = wide_to_bytes(channels[LOOK_RED], channels[LOOK_GREEN],
                                         channels[LOOK_BLUE], channels[LOOK_ALPHA]);
    return (Look){channels[LOOK_SIZE], wide_from_bits(color), shown};
}

WIDE_INLINE void looks_stage_with(const SpriteChunk *restrict chunk, Staging *restrict staging,
                                  int pieces) {
    LookReader reader;
    looks_open(&reader, chunk, pieces);
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Look look = looks_read(&reader, staging, i);
        staging->streams[STREAM_SIZE][i] = look.size;
        staging->streams[STREAM_COLOR][i] = look.color;
        staging->shown[i] = look.shown;
    }
}

WIDE_CALLED void looks_stage(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    switch (looks_pieces_to_search(chunk)) {
    case BY_HINGE: looks_stage_with(chunk, staging, BY_HINGE); break;
    case FEW_PIECES: looks_stage_with(chunk, staging, FEW_PIECES); break;
    default: looks_stage_with(chunk, staging, MOST_LOOK_PIECES); break;
    }
}

#endif
