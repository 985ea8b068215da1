#include "sim/state/pool.h"

#include "base/sort.h"

enum { ALIGNMENT = 64 };

/* A block's data is aligned inside a larger allocation, whose address lies just before it. */
static float *allocate_data(const mote_allocator *allocator, const ColumnLayout *layout) {
    char *memory = memory_allocate_zeroed(
        allocator,
        (size_t)layout->columns * layout->stride * sizeof(float) + ALIGNMENT + sizeof(void *), 1);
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
}

static bool add_spare(Pool *pool, const mote_allocator *allocator, const ColumnLayout *layout) {
    float *data = allocate_data(allocator, layout);
    if (!data) return false;
    keep_spare(pool, data);
    pool->allocated++;
    return true;
}

bool pool_keep_headroom(Pool *pool, const mote_allocator *allocator) {
    const size_t used = pool->blocks.count;
    const size_t wanted = used + used / 128 + (size_t)sqrt((double)used / 2);
    while (pool->allocated < wanted) {
        if (!add_spare(pool, allocator, pool->layout)) return false;
    }
    return array_reserve(&pool->blocks, allocator, wanted, sizeof(Block));
}

Block *pool_block_with_room(Pool *pool, const mote_allocator *allocator, uint32_t sweep_due) {
    const ParticleIndex end = pool_end(pool);
    if (pool->blocks.count > 0 && end.lane < pool->layout->capacity)
        return pool_block(pool, end.block);
    if (!array_reserve(&pool->blocks, allocator, pool->blocks.count + 1, sizeof(Block)))
        return NULL;
    if (!pool->spare && !add_spare(pool, allocator, pool->layout)) return NULL;
    Block *added = pool_block(pool, pool->blocks.count++);
    *added = (Block){.data = take_spare(pool), .sweep_due = sweep_due};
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

static void copy_column(const ColumnLayout *old_layout, const Block *from, Column column,
                        float *to) {
    column = ancestor_of(old_layout, column);
    if (layout_stores(old_layout, column)) {
        memcpy(to, from->data + old_layout->offset[column], from->count * sizeof(float));
    } else {
        for (uint32_t lane = 0; lane < from->count; lane++) to[lane] = old_layout->uniform[column];
    }
}

static void convert_block(const ColumnLayout *old_layout, const Block *from,
                          const ColumnLayout *layout, float *to) {
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (layout_stores(layout, column))
            copy_column(old_layout, from, column, to + layout->offset[column]);
    }
    const bool same_trail = old_layout->trail_points == layout->trail_points &&
                            old_layout->trail_ticks == layout->trail_ticks;
    const size_t end =
        same_trail ? (size_t)old_layout->columns * old_layout->stride : old_layout->trail_offset;
    memcpy(to + layout->follower_offset, from->data + old_layout->follower_offset,
           (end - old_layout->follower_offset) * sizeof(float));
    for (size_t i = 0; !same_trail && i < (size_t)layout->trail_points * 3; i++) {
        copy_column(old_layout, from, COLUMN_END_POSITION + (Column)(i % 3),
                    to + layout->trail_offset + i * layout->stride);
    }
}

static bool same_storage(const ColumnLayout *a, const ColumnLayout *b) {
    return a->stride == b->stride && a->columns == b->columns && a->trail_ticks == b->trail_ticks &&
           memcmp(a->offset, b->offset, sizeof a->offset) == 0;
}

static bool convert_blocks(Pool *pool, const mote_allocator *allocator,
                           const ColumnLayout *layout) {
    Pool fresh = {0};
    for (size_t index = 0; index < pool->blocks.count; index++) {
        if (!add_spare(&fresh, allocator, layout)) {
            release_spares(&fresh, allocator);
            return false;
        }
    }
    release_spares(pool, allocator);
    for (size_t index = 0; fresh.spare; index++) {
        Block *old = pool_block(pool, index);
        float *data = take_spare(&fresh);
        convert_block(pool->layout, old, layout, data);
        release_data(allocator, old->data);
        old->data = data;
    }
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

static void empty(Pool *pool) {
    while (pool->blocks.count > 0) keep_spare(pool, pool_block(pool, --pool->blocks.count)->data);
    pool->stored = pool->ready = 0;
}

void pool_reset(Pool *pool, const mote_allocator *allocator, const ColumnLayout *layout) {
    empty(pool);
    if (pool->layout && !same_storage(pool->layout, layout)) release_spares(pool, allocator);
    pool->layout = layout;
}

void pool_release(Pool *pool, const mote_allocator *allocator) {
    empty(pool);
    release_spares(pool, allocator);
    array_release(&pool->blocks, allocator);
    memory_release(allocator, pool->own_layout);
    *pool = (Pool){0};
}
