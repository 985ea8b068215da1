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

/* Where a particle is in its pool. It holds until the next tick begins. */
typedef struct ParticleIndex {
    uint32_t block, lane;
} ParticleIndex;

typedef struct Pool {
    const ColumnLayout *layout; /* its plan's, or `own_layout` */
    Array blocks;               /* Block */
    size_t stored;              /* the dead included */
    size_t allocated;           /* blocks, in use or spare */
    float *spare;               /* empty blocks, each holding the address of the next */
    size_t stale; /* so many of those, the last in that list, were used under another layout */
    size_t block_floats; /* the room in each block, which never shrinks */
    ColumnLayout *own_layout;

    /* So many lanes after the last particle already hold the births with the ids from `ready_id`
     * on, all but their time. Whatever moves particles, or changes what a birth gives, sets it to
     * 0. */
    uint32_t ready;
    uint64_t ready_id;
} Pool;

static inline Block *pool_block(const Pool *pool, size_t index) {
    return (Block *)pool->blocks.items + index;
}

/* The index after the last particle, which may be the end of a full block. */
static inline ParticleIndex pool_end(const Pool *pool) {
    const uint32_t count = (uint32_t)pool->blocks.count;
    return count > 0 ? (ParticleIndex){count - 1, pool_block(pool, count - 1)->count}
                     : (ParticleIndex){0, 0};
}

static inline bool particle_index_is_before(ParticleIndex a, ParticleIndex b) {
    return a.block < b.block || (a.block == b.block && a.lane < b.lane);
}

/* The last block if it has room, or else a new one after it. NULL if out of memory. */
Block *pool_block_with_room(Pool *pool, const mote_allocator *allocator, uint32_t sweep_due);

/* Keeps a few empty blocks at hand, for a population that will waver. False if out of memory. */
bool pool_keep_headroom(Pool *pool, const mote_allocator *allocator);

/* Counts the particles again after a sweep, and joins neighbours that now fit in one block. */
void pool_tidy(Pool *pool);

/* Puts the particles from `first` on in order of falling COLUMN_LEAD, keeping ties as they are. */
bool pool_sort_newborn(Pool *pool, const mote_allocator *allocator, ParticleIndex first,
                       Array *scratch);

/* Moves the particles to a copy of another layout, which must have the stride and all the columns
 * of theirs. Columns that it adds take the old uniform value, and trails start again if their
 * sampling differs. On failure the pool is unchanged. */
bool pool_change_layout(Pool *pool, const mote_allocator *allocator, const ColumnLayout *layout);

/* Removes every particle, and keeps the memory. */
void pool_empty(Pool *pool);

/* The same, and goes back to a shared layout. It frees blocks that are too small for that. */
void pool_reset(Pool *pool, const mote_allocator *allocator, const ColumnLayout *layout);

void pool_release(Pool *pool, const mote_allocator *allocator);

#endif
