/* An emitter's particles, oldest first, in blocks that each hold one array for each stored column.
 *
 * Births go on the end. The dead stay where they are, masked out by their age, until their block is
 * next swept. Where the blocks divide depends on history, so no result may depend on it. */
#ifndef MOTE_SIM_STATE_POOL_H
#define MOTE_SIM_STATE_POOL_H

#include "plan/attributes/columns.h"

typedef struct Block {
    float *data; /* aligned for any vector */
    uint32_t count;
    uint32_t sweep_due; /* the low half of a tick */
} Block;

/* A particle's place. It holds until the next tick begins. */
typedef struct Seat {
    uint32_t block, lane;
} Seat;

typedef struct Pool {
    const Layout *layout; /* its plan's, or `own_layout` */
    Array blocks;
    size_t stored;    /* the dead included */
    size_t allocated; /* blocks, in use or spare */
    float *spare;     /* empty blocks, each holding the address of the next */
    Layout *own_layout;

    /* The lanes after the last particle that already hold the births with the next ids, but for
     * their time. Whatever moves particles, or changes what a birth gives, sets the count to 0. */
    uint32_t ready;
    uint64_t ready_id;
} Pool;

static inline Block *pool_block(const Pool *particles, size_t index) {
    return (Block *)particles->blocks.items + index;
}

/* The seat after the last particle, which may be the end of a full block. */
static inline Seat pool_end(const Pool *particles) {
    const uint32_t count = (uint32_t)particles->blocks.count;
    return count > 0 ? (Seat){count - 1, pool_block(particles, count - 1)->count} : (Seat){0, 0};
}

/* The last block if it has room, or else a new one after it. NULL if out of memory. */
Block *pool_block_with_room(Pool *particles, const mote_allocator *allocator, uint32_t sweep_due);

/* Keeps a few empty blocks at hand, for a population that will waver. False if out of memory. */
bool pool_keep_headroom(Pool *particles, const mote_allocator *allocator);

/* After a sweep: counts again, and joins neighbours that now fit in one block. */
void pool_tidy(Pool *particles);

/* Puts the particles from `first` on in order of falling COLUMN_LEAD, keeping ties as they are. */
bool pool_sort_newborn(Pool *particles, const mote_allocator *allocator, Seat first,
                       Array *scratch);

/* Moves the particles to a copy of another layout. Columns that it adds take the old uniform value,
 * and trails start again if their sampling differs. On failure the pool is unchanged. */
bool pool_change_layout(Pool *particles, const mote_allocator *allocator, const Layout *shape);

/* Removes every particle and goes back to a shared layout, keeping the memory if it still suits. */
void pool_reset(Pool *particles, const mote_allocator *allocator, const Layout *shape);

void pool_release(Pool *particles, const mote_allocator *allocator);

#endif
