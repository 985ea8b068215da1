/* Reading sizes and colours from the plan's look table, for sprites and for the points of ribbons.
 * The results differ from those of sim/kernels/look.h only by rounding. */
#ifndef MOTE_BATCH_KERNELS_LOOK_READER_H
#define MOTE_BATCH_KERNELS_LOOK_READER_H

#include "batch/kernels/tracks.h"

WIDE_INLINE bool looks_are_tabled(const Emitter *emitter) {
    return look_table_serves(&emitter->plan->look_table, emitter->pool.layout);
}

/* Where a chunk's channels wait, if the table leaves them apart, until it is read. Each array has
 * room for a vector past the last, for a pass that works ahead. */
typedef struct LookArrays {
    Wide *channels[LOOK_CHANNELS], *spare;
} LookArrays;

WIDE_CALLED void looks_stage_apart(const SpriteChunk *chunk, const Wide *shares,
                                   const LookArrays *arrays) {
    const uint32_t apart = chunk->first.emitter->plan->look_table.apart;
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        if (!(apart >> i & 1)) continue;
        if (i == LOOK_SIZE) {
            tracks_stage(chunk, ATTRIBUTE_SIZE, shares, arrays->channels[i]);
        } else {
            tracks_stage_color(chunk, i - LOOK_RED, shares, arrays->channels[i]);
        }
        arrays->channels[i][chunk->vectors] = WIDE_ZERO;
    }
    if (!(apart >> LOOK_ALPHA & 1)) return;
    tracks_stage(chunk, ATTRIBUTE_ALPHA, shares, arrays->spare);
    for (size_t i = 0; i < chunk->vectors; i++) arrays->channels[LOOK_ALPHA][i] *= arrays->spare[i];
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

WIDE_INLINE const float *looks_find_factor(const SpriteChunk *chunk, const LookArrays *apart,
                                           int factor) {
    const LookTable *table = &chunk->first.emitter->plan->look_table;
    if (table->apart >> look_factors[factor].channel & 1)
        return factor < LOOK_CHANNELS ? (const float *)apart->channels[factor] : NULL;
    return table->left_out >> factor & 1 ? lanes_column(chunk->first, look_factors[factor].column)
                                         : NULL;
}

WIDE_INLINE void looks_open(LookReader *reader, const SpriteChunk *chunk, const LookArrays *apart,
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
    for (int i = 0; i < LOOK_FACTORS; i++) reader->factors[i] = looks_find_factor(chunk, apart, i);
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

/* The channels of one vector, in the table's units and not yet clamped. */
WIDE_INLINE void looks_read_channels(const LookReader *reader, Wide share, size_t vector,
                                     Wide *channels) {
    if (reader->pieces == BY_HINGE) {
        looks_read_by_hinge(reader, share, channels);
    } else {
        looks_read_by_piece(reader, share, channels);
    }
    looks_apply_factor(reader, LOOK_SIZE, vector, channels);
    if (RARELY(reader->has_color_factors)) {
#pragma GCC unroll 5
        for (int i = LOOK_RED; i < LOOK_FACTORS; i++)
            looks_apply_factor(reader, i, vector, channels);
    }
}

#endif
