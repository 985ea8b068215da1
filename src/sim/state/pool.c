#include "sim/state/pool.h"

#include "base/sort.h"

enum { ALIGNMENT = 64 };

static size_t floats_in_block(const ColumnLayout *layout) {
    return (size_t)layout->columns * layout->stride;
}

/* A block's data is aligned inside a larger allocation, whose address lies just before it. */
static float *allocate_data(const mote_allocator *allocator, size_t floats) {
    char *memory =
        memory_allocate_zeroed(allocator, floats * sizeof(float) + ALIGNMENT + sizeof(void *), 1);
    if (!memory) return NULL;
    char *data = memory + sizeof(void *);
    data += -(uintptr_t)data % ALIGNMENT;
    memcpy(data - sizeof(void *), &memory, sizeof(void *));
    return (float *)(void *)data;
}

static void release_data(const mote_allocator *allocator, const float *data) {
    void *memory;
    memcpy(&memory, (const char *)data - sizeof(void *), sizeof(void *));
    memory_release(allocator, memory);
}

static void keep_spare(Pool *pool, float *data) {
    memcpy(data, &pool->spare, sizeof(float *));
    pool->spare = data;
}

static float *take_spare(Pool *pool) {
    float *data = pool->spare;
    if (data) memcpy(&pool->spare, data, sizeof(float *));
    return data;
}

static void release_spares(Pool *pool, const mote_allocator *allocator) {
    for (; pool->spare; pool->allocated--) release_data(allocator, take_spare(pool));
    pool->stale = 0;
}

static bool add_spare(Pool *pool, const mote_allocator *allocator) {
    float *data = allocate_data(allocator, pool->block_floats);
    if (!data) return false;
    keep_spare(pool, data);
    pool->allocated++;
    return true;
}

bool pool_keep_headroom(Pool *pool, const mote_allocator *allocator) {
    const size_t used = pool->blocks.count;
    const size_t wanted = used + used / 128 + (size_t)sqrt((double)used / 2);
    while (pool->allocated < wanted) {
        if (!add_spare(pool, allocator)) return false;
    }
    return array_reserve(&pool->blocks, allocator, wanted, sizeof(Block));
}

Block *pool_block_with_room(Pool *pool, const mote_allocator *allocator, uint32_t sweep_due) {
    const ParticleIndex end = pool_end(pool);
    if (pool->blocks.count > 0 && end.lane < pool->layout->capacity)
        return pool_block(pool, end.block);
    if (!array_reserve(&pool->blocks, allocator, pool->blocks.count + 1, sizeof(Block)))
        return NULL;
    if (!pool->spare && !add_spare(pool, allocator)) return NULL;
    const bool is_stale = pool->allocated - pool->blocks.count == pool->stale;
    Block *added = pool_block(pool, pool->blocks.count++);
    *added = (Block){.data = take_spare(pool), .sweep_due = sweep_due};
    /* Kernels read the lanes past the last particle too, where another column's values could be
     * taken for indices. */
    if (is_stale) memset(added->data, 0, floats_in_block(pool->layout) * sizeof(float));
    pool->stale -= is_stale;
    return added;
}

static void append_block(const ColumnLayout *layout, Block *to, const Block *from) {
    for (size_t index = 0; index < layout->columns && from->count > 0; index++) {
        memcpy(to->data + index * layout->stride + to->count, from->data + index * layout->stride,
               from->count * sizeof(float));
    }
    to->count += from->count;
}

void pool_tidy(Pool *pool) {
    size_t kept = 0;
    pool->stored = pool->ready = 0;
    for (size_t index = 0; index < pool->blocks.count; index++) {
        const Block next = *pool_block(pool, index);
        Block *last = kept > 0 ? pool_block(pool, kept - 1) : NULL;
        pool->stored += next.count;
        if (next.count > 0 && (!last || last->count + next.count > pool->layout->capacity)) {
            *pool_block(pool, kept++) = next;
            continue;
        }
        if (last) append_block(pool->layout, last, &next);
        keep_spare(pool, next.data);
    }
    pool->blocks.count = kept;
}

/* Every block of the newborn but the last is full, so a number finds its place by division. */
static float *newborn_value(const Pool *pool, ParticleIndex first, size_t offset, uint32_t number) {
    const uint32_t capacity = pool->layout->capacity, place = first.lane + number;
    return pool_block(pool, first.block + (place >> __builtin_ctz(capacity)))->data + offset +
           (place & (capacity - 1));
}

bool pool_sort_newborn(Pool *pool, const mote_allocator *allocator, ParticleIndex first,
                       Array *scratch) {
    const ColumnLayout *layout = pool->layout;
    const ParticleIndex end = pool_end(pool);
    const uint32_t count = (end.block - first.block) * layout->capacity + end.lane - first.lane;
    SortEntry *entries = sort_prepare(scratch, allocator, count);
    if (!entries) return false;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (SortEntry){
            sort_key_falling(*newborn_value(pool, first, (size_t)layout->offset[COLUMN_LEAD], i)),
            i};
    }
    const SortEntry *sorted = sort_entries(entries, count);
    SortEntry *spare = sorted == entries ? entries + count : entries;
    for (size_t offset = 0; offset < (size_t)layout->columns * layout->stride;
         offset += layout->stride) {
        for (uint32_t i = 0; i < count; i++)
            memcpy(&spare[i].item, newborn_value(pool, first, offset, sorted[i].item),
                   sizeof(float));
        for (uint32_t i = 0; i < count; i++)
            memcpy(newborn_value(pool, first, offset, i), &spare[i].item, sizeof(float));
    }
    return true;
}

/* The column of the old layout that a new one starts from. */
static Column ancestor_of(const ColumnLayout *old_layout, Column column) {
    if (layout_stores(old_layout, column)) return column;
    if (column == COLUMN_DEATH) return COLUMN_LIFE;
    if (column >= COLUMN_END_POSITION && column < COLUMN_PUSH)
        return column - (COLUMN_END_POSITION - COLUMN_POSITION);
    if (column >= COLUMN_COURSE && column < COLUMN_IS_STILL)
        return column - (COLUMN_COURSE - COLUMN_VELOCITY);
    return column;
}

/* The lanes past the last particle are cleared. */
static void move_column(const ColumnLayout *old_layout, const Block *block, Column column,
                        float *to) {
    column = ancestor_of(old_layout, column);
    if (layout_stores(old_layout, column)) {
        memmove(to, block->data + old_layout->offset[column], block->count * sizeof(float));
    } else {
        for (uint32_t lane = 0; lane < block->count; lane++) to[lane] = old_layout->uniform[column];
    }
    memset(to + block->count, 0, (old_layout->stride - block->count) * sizeof(float));
}

/* Columns are only ever added, so none moves down, and the last can be moved first. */
static void convert_block(const ColumnLayout *old_layout, const Block *block,
                          const ColumnLayout *layout) {
    float *data = block->data;
    const bool same_trail = old_layout->trail_points == layout->trail_points &&
                            old_layout->trail_ticks == layout->trail_ticks;
    const size_t end = same_trail ? floats_in_block(old_layout) : old_layout->trail_offset;
    memmove(data + layout->follower_offset, data + old_layout->follower_offset,
            (end - old_layout->follower_offset) * sizeof(float));
    for (size_t i = 0; !same_trail && i < (size_t)layout->trail_points * 3; i++) {
        move_column(old_layout, block, COLUMN_END_POSITION + (Column)(i % 3),
                    data + layout->trail_offset + i * layout->stride);
    }
    for (Column column = COLUMN_COUNT; column-- > 0;) {
        if (layout_stores(layout, column))
            move_column(old_layout, block, column, data + layout->offset[column]);
    }
}

static bool same_storage(const ColumnLayout *a, const ColumnLayout *b) {
    return a->stride == b->stride && a->columns == b->columns && a->trail_ticks == b->trail_ticks &&
           memcmp(a->offset, b->offset, sizeof a->offset) == 0;
}

/* The spare blocks are replaced too, so that a replay finds as many as it needed before. */
static bool enlarge_blocks(Pool *pool, const mote_allocator *allocator, size_t floats) {
    Pool fresh = {.block_floats = floats};
    while (fresh.allocated < pool->allocated) {
        if (!add_spare(&fresh, allocator)) {
            release_spares(&fresh, allocator);
            return false;
        }
    }
    release_spares(pool, allocator);
    for (size_t index = 0; index < pool->blocks.count && fresh.spare; index++) {
        Block *block = pool_block(pool, index);
        float *data = memcpy(take_spare(&fresh), block->data, pool->block_floats * sizeof(float));
        release_data(allocator, block->data);
        block->data = data;
    }
    pool->spare = fresh.spare;
    pool->allocated = fresh.allocated;
    pool->block_floats = floats;
    return true;
}

static bool convert_blocks(Pool *pool, const mote_allocator *allocator,
                           const ColumnLayout *layout) {
    const size_t floats = floats_in_block(layout);
    if (floats > pool->block_floats && !enlarge_blocks(pool, allocator, floats)) return false;
    for (size_t index = 0; index < pool->blocks.count; index++)
        convert_block(pool->layout, pool_block(pool, index), layout);
    pool->stale = pool->allocated - pool->blocks.count;
    return true;
}

bool pool_change_layout(Pool *pool, const mote_allocator *allocator, const ColumnLayout *layout) {
    if (!pool->own_layout) pool->own_layout = memory_allocate(allocator, 1, sizeof(ColumnLayout));
    if (!pool->own_layout) return false;
    if (!same_storage(pool->layout, layout) && !convert_blocks(pool, allocator, layout))
        return false;
    *pool->own_layout = *layout;
    pool->layout = pool->own_layout;
    pool->ready = 0;
    return true;
}

void pool_empty(Pool *pool) {
    while (pool->blocks.count > 0) keep_spare(pool, pool_block(pool, --pool->blocks.count)->data);
    pool->stored = pool->ready = 0;
}

void pool_reset(Pool *pool, const mote_allocator *allocator, const ColumnLayout *layout) {
    pool_empty(pool);
    if (floats_in_block(layout) > pool->block_floats) {
        release_spares(pool, allocator);
        pool->block_floats = floats_in_block(layout);
    } else if (!same_storage(pool->layout, layout)) {
        pool->stale = pool->allocated;
    }
    pool->layout = layout;
}

void pool_release(Pool *pool, const mote_allocator *allocator) {
    pool_empty(pool);
    release_spares(pool, allocator);
    array_release(&pool->blocks, allocator);
    memory_release(allocator, pool->own_layout);
    *pool = (Pool){0};
}
