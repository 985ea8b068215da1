/* A faster pass for sizes and colours, which reads the plan's look table. Its results differ from
 * those of sim/kernels/look.h only by rounding. */
#ifndef MOTE_BATCH_KERNELS_FAST_LOOKS_H
#define MOTE_BATCH_KERNELS_FAST_LOOKS_H

#include "batch/kernels/tracks.h"

WIDE_INLINE bool looks_are_tabled(const Emitter *emitter) {
    return look_table_serves(&emitter->plan->look_table, emitter->pool.layout);
}

/* Where a channel that the table leaves apart is staged, until the table is read. */
static const Stream look_streams[LOOK_CHANNELS] = {STREAM_SIZE, STREAM_RGB, STREAM_RGB + 1,
                                                   STREAM_RGB + 2, STREAM_ALPHA};

/* These channels go one vector past the last, for a pass that works ahead. */
WIDE_CALLED void looks_stage_apart(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const uint32_t apart = chunk->first.emitter->plan->look_table.apart;
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        if (!(apart >> i & 1)) continue;
        Wide *values = staging->streams[look_streams[i]];
        if (i == LOOK_SIZE) {
            tracks_stage(chunk, ATTRIBUTE_SIZE, staging->share, values);
        } else {
            tracks_stage_color(chunk, i - LOOK_RED, staging->share, values);
        }
        values[chunk->vectors] = WIDE_ZERO;
    }
    if (!(apart >> LOOK_ALPHA & 1)) return;
    Wide *alphas = staging->streams[STREAM_COLOR]; /* which is free until the table is read */
    tracks_stage(chunk, ATTRIBUTE_ALPHA, staging->share, alphas);
    for (size_t i = 0; i < chunk->vectors; i++) staging->streams[STREAM_ALPHA][i] *= alphas[i];
}

/* How a look table is read: the number of pieces to search, or none. */
enum { BY_HINGE = 0 };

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
    const float *starts;
    WideTable bases[LOOK_CHANNELS], slopes[LOOK_CHANNELS];
    Wide hinge, first_bases[LOOK_CHANNELS], first_slopes[LOOK_CHANNELS], bends[LOOK_CHANNELS];
    const float *factors[LOOK_FACTORS]; /* what the table left out or apart, and else null */
    float faintest;
    bool has_color_factors, has_fine_alpha, has_fine_color;
} LookReader;

WIDE_INLINE const float *looks_find_factor(const SpriteChunk *chunk, const Staging *staging,
                                           int factor) {
    const LookTable *table = &chunk->first.emitter->plan->look_table;
    if (table->apart >> look_factors[factor].channel & 1)
        return factor < LOOK_CHANNELS ? (const float *)staging->streams[look_streams[factor]]
                                      : NULL;
    return table->left_out >> factor & 1 ? lanes_column(chunk->first, look_factors[factor].column)
                                         : NULL;
}

WIDE_INLINE void looks_open(LookReader *reader, const SpriteChunk *chunk, const Staging *staging,
                            int pieces) {
    const EmitterPlan *plan = chunk->first.emitter->plan;
    const LookTable *table = &plan->look_table;
    reader->pieces = pieces;
    reader->starts = table->starts;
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
        reader->factors[i] = looks_find_factor(chunk, staging, i);
    reader->has_color_factors = (table->left_out | table->apart) > 1U << LOOK_SIZE;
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
    const WideBits piece = chunk_find_pieces(reader->starts, reader->pieces, share);
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        channels[i] = wide_table_pick(reader->bases[i], reader->pieces, piece) +
                      share * wide_table_pick(reader->slopes[i], reader->pieces, piece);
    }
}

WIDE_INLINE void looks_apply_factor(const LookReader *reader, int factor, size_t vector,
                                    Wide *channels) {
    const LookChannel channel = look_factors[factor].channel;
    if (!reader->factors[factor]) return;
    channels[channel] =
        wide_min(channels[channel] * wide_load(reader->factors[factor] + vector * WIDE_LANES),
                 wide_splat(channel == LOOK_SIZE ? FARTHEST : 1e6F));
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
    looks_apply_factor(reader, LOOK_SIZE, vector, channels);
    if (RARELY(reader->has_color_factors)) {
#pragma GCC unroll 5
        for (int i = LOOK_RED; i < LOOK_FACTORS; i++)
            looks_apply_factor(reader, i, vector, channels);
    }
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
    looks_open(&reader, chunk, staging, pieces);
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
