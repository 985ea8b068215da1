/* Sizes and colours from a look_table. They differ from look.h's only by rounding. */
#ifndef MOTE_BATCH_KERNELS_FAST_LOOKS_H
#define MOTE_BATCH_KERNELS_FAST_LOOKS_H

#include "batch/kernels/chunk.h"

WIDE_INLINE bool looks_simply(const Emitter *source) {
    const LookTable *table = &source->plan->look;
    return table->count > 0 && table->left_out == look_factors_stored(source->particles.layout);
}

/* How a look_table is read: the number of pieces to search, or none. */
enum { BY_HINGE = 0, FEW_PIECES = 4 };

/* What a loop needs, in registers. */
typedef struct Painter {
    int pieces;
    const float *later_starts;
    WideTable bases[LOOK_CHANNELS], slopes[LOOK_CHANNELS];
    Wide hinge, first_bases[LOOK_CHANNELS], first_slopes[LOOK_CHANNELS], bends[LOOK_CHANNELS];
    const float *factors[LOOK_FACTORS]; /* the columns that the table left out, and else null */
    float faintest;
    bool has_factors, has_fine_alpha;
} Painter;

WIDE_INLINE void prepare_painter(Painter *own, const Portion *from, int pieces) {
    const Plan *design = from->first.source->plan;
    const LookTable *table = &design->look;
    own->pieces = pieces;
    own->later_starts = table->starts + 1;
    own->hinge = wide_splat(table->hinge);
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        own->bases[i] = table_load(table->bases[i], pieces);
        own->slopes[i] = table_load(table->slopes[i], pieces);
        own->first_bases[i] = wide_splat(table->bases[i][0]);
        own->first_slopes[i] = wide_splat(table->slopes[i][0]);
        own->bends[i] = wide_splat(table->bends[i]);
    }
#pragma GCC unroll 6
    for (int i = 0; i < LOOK_FACTORS; i++)
        own->factors[i] = table->left_out ? column_of(from, look_factors[i].source) : NULL;
    own->faintest = faintest_alpha(from) * (design->has_fine_alpha ? 1.0F : 255.0F);
    own->has_factors = table->left_out != 0;
    own->has_fine_alpha = design->has_fine_alpha;
}

WIDE_INLINE void read_by_hinge(const Painter *own, Wide share, Wide *channels) {
    const Wide beyond = wide_max(share - own->hinge, WIDE_ZERO);
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++)
        channels[i] = own->first_bases[i] + share * own->first_slopes[i] + beyond * own->bends[i];
}

WIDE_INLINE void read_by_piece(const Painter *own, Wide share, Wide *channels) {
    WideBits piece = bits_splat(0);
#pragma GCC unroll 8
    for (int i = 0; i < own->pieces - 1; i++)
        piece = bits_count(piece, wide_at_most(wide_splat(own->later_starts[i]), share));
#pragma GCC unroll 5
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        channels[i] = table_pick(own->bases[i], own->pieces, piece) +
                      share * table_pick(own->slopes[i], own->pieces, piece);
    }
}

WIDE_INLINE void apply_factors(const Painter *own, size_t index, Wide *channels) {
#pragma GCC unroll 6
    for (int i = 0; i < LOOK_FACTORS; i++) {
        const LookChannel which = look_factors[i].channel;
        if (!own->factors[i]) continue;
        channels[which] =
            wide_min(channels[which] * wide_load(own->factors[i] + index * WIDE_LANES),
                     wide_splat(which == LOOK_SIZE ? FARTHEST : 1e6F));
    }
}

typedef struct Paintwork {
    Wide size, color;
    WideMask shown;
} Paintwork;

/* A fine alpha goes straight onto the tray. */
WIDE_INLINE Paintwork paint(const Painter *own, Tray *on, size_t index) {
    Wide look[LOOK_CHANNELS];
    if (own->pieces == BY_HINGE) {
        read_by_hinge(own, on->share[index], look);
    } else {
        read_by_piece(own, on->share[index], look);
    }
    if (RARELY(own->has_factors)) apply_factors(own, index, look);
    const WideMask shown =
        on->shown[index] & is_visible(look[LOOK_SIZE], look[LOOK_ALPHA], own->faintest);
    if (RARELY(own->has_fine_alpha)) {
        on->arrays[SPRITE_ALPHA][index] = wide_min(look[LOOK_ALPHA], WIDE_ONE);
        look[LOOK_ALPHA] *= 255.0F;
    }
    const WideBits color =
        wide_to_bytes(look[LOOK_RED], look[LOOK_GREEN], look[LOOK_BLUE], look[LOOK_ALPHA]);
    return (Paintwork){look[LOOK_SIZE], wide_of(color), shown};
}

/* The cheapest way to read a portion's table. Each needs a loop of its own, in which it is
 * constant. */
WIDE_INLINE int pieces_to_search(const Portion *from) {
    const LookTable *table = &from->first.source->plan->look;
    if (table->is_hinged) return BY_HINGE;
    return table->count <= FEW_PIECES ? FEW_PIECES : MOST_LOOK_PIECES;
}

WIDE_INLINE void paint_all(const Portion *restrict from, Tray *restrict to, int pieces) {
    Painter own;
    prepare_painter(&own, from, pieces);
    for (size_t i = 0; i < from->vectors; i++) {
        const Paintwork look = paint(&own, to, i);
        to->arrays[SPRITE_SIZE][i] = look.size;
        to->arrays[SPRITE_COLOR][i] = look.color;
        to->shown[i] = look.shown;
    }
}

WIDE_CALLED void find_simple_looks(const Portion *restrict from, Tray *restrict to) {
    switch (pieces_to_search(from)) {
    case BY_HINGE: paint_all(from, to, BY_HINGE); break;
    case FEW_PIECES: paint_all(from, to, FEW_PIECES); break;
    default: paint_all(from, to, MOST_LOOK_PIECES); break;
    }
}

#endif
