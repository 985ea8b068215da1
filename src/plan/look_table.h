/* An emitter's size, colour and alpha over life, as one small table that the kernels hold in
 * registers. The curves are cut at each other's keys, so one search serves all of them, and what
 * they multiply is folded in if it is the same for every particle. An `_end` that all
 * share counts as a curve. A channel that is not one straight curve times a value from birth is
 * left *apart*, for the kernels to work out first. */
#ifndef MOTE_PLAN_LOOK_TABLE_H
#define MOTE_PLAN_LOOK_TABLE_H

#include "base/wide/wide.h"
#include "plan/attributes/columns.h"

/* Red, green and blue go up to 255. So does alpha, unless it is wanted finer than a byte: then
 * to 1. */
typedef enum LookChannel {
    LOOK_SIZE,
    LOOK_RED,
    LOOK_GREEN,
    LOOK_BLUE,
    LOOK_ALPHA,
    LOOK_CHANNELS
} LookChannel;

enum { MOST_LOOK_PIECES = 8, LOOK_FACTORS = 6 };

/* A column that multiplies one of the channels. The first five are in the channels' order. */
typedef struct LookFactor {
    Column column, end; /* the second is for its `_end` */
    LookChannel channel;
} LookFactor;

static const LookFactor look_factors[LOOK_FACTORS] = {
    {COLUMN_SIZE, COLUMN_SIZE + 1, LOOK_SIZE},
    {COLUMN_COLOR, COLUMN_COLOR + 4, LOOK_RED},
    {COLUMN_COLOR + 1, COLUMN_COLOR + 5, LOOK_GREEN},
    {COLUMN_COLOR + 2, COLUMN_COLOR + 6, LOOK_BLUE},
    {COLUMN_COLOR + 3, COLUMN_COLOR + 7, LOOK_ALPHA},
    {COLUMN_ALPHA, COLUMN_ALPHA + 1, LOOK_ALPHA}};

typedef struct LookTable {
    uint32_t count;                 /* of straight pieces; 0 if the look does not fit a table */
    uint32_t left_out;              /* a bit for each factor that each particle has of its own */
    uint32_t apart;                 /* a bit for each channel of which it holds only the unit */
    uint32_t held_ends;             /* a bit for each factor whose end it takes to be uniform */
    float starts[MOST_LOOK_PIECES]; /* padded with infinity */

    /* Within a piece, a channel is base + slope * share. */
    float bases[LOOK_CHANNELS][MOST_LOOK_PIECES], slopes[LOOK_CHANNELS][MOST_LOOK_PIECES];
    float padding[WIDE_PADDING - MOST_LOOK_PIECES];

    /* If it has at most one bend and no jump, a channel is also the first piece plus `bends` times
     * how far the share is past `hinge`. That needs no search. */
    bool is_hinged;
    uint32_t unhinged; /* a bit for each channel that keeps it from being so */
    float hinge, bends[LOOK_CHANNELS];
} LookTable;

/* Leaves the table's count at 0 if the look does not fit one. */
void look_table_build(LookTable *table, const Attributes *attributes, const ColumnLayout *layout,
                      bool has_fine_alpha);

/* Takes new numbers for the size, under the same curves. If it fails, build the table again. */
bool look_table_resize(LookTable *table, const Attributes *attributes, const ColumnLayout *layout);

static inline uint32_t look_factors_stored(const ColumnLayout *layout) {
    uint32_t stored = 0;
#pragma GCC unroll 6
    for (int i = 0; i < LOOK_FACTORS; i++)
        stored |= (uint32_t)layout_stores(layout, look_factors[i].column) << i;
    return stored;
}

/* A pool may store more than its plan does, and a table cannot stand for what is stored. */
static inline bool look_table_serves(const LookTable *table, const ColumnLayout *layout) {
    for (uint32_t left = table->held_ends; left != 0; left &= left - 1) {
        if (layout_stores(layout, look_factors[__builtin_ctz(left)].end)) return false;
    }
    return table->count > 0 && table->left_out == look_factors_stored(layout);
}

#endif
