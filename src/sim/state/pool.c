#include "sim/state/pool.h"

#include "base/sort.h"

#include <math.h>

enum { ALIGNMENT = 64 };

/* A block's data is aligned inside a larger allocation, whose address lies just before it. */
static float *allocate_data(const mote_allocator *allocator, const Layout *shape) {
    char *memory = memory_allocate_zeroed(
        allocator,
        (size_t)shape->columns * shape->stride * sizeof(float) + ALIGNMENT + sizeof(void *), 1);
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

static void keep_spare(Pool *particles, float *data) {
    memcpy(data, &particles->spare, sizeof(float *));
    particles->spare = data;
}

static float *take_spare(Pool *particles) {
    float *data = particles->spare;
    if (data) memcpy(&particles->spare, data, sizeof(float *));
    return data;
}

static void release_spares(Pool *particles, const mote_allocator *allocator) {
    for (; particles->spare; particles->allocated--) release_data(allocator, take_spare(particles));
}

static bool add_spare(Pool *particles, const mote_allocator *allocator, const Layout *shape) {
    float *data = allocate_data(allocator, shape);
    if (!data) return false;
    keep_spare(particles, data);
    particles->allocated++;
    return true;
}

bool pool_keep_headroom(Pool *particles, const mote_allocator *allocator) {
    const size_t used = particles->blocks.count;
    const size_t wanted = used + used / 128 + (size_t)sqrt((double)used / 2);
    while (particles->allocated < wanted) {
        if (!add_spare(particles, allocator, particles->layout)) return false;
    }
    return array_reserve(&particles->blocks, allocator, wanted, sizeof(Block));
}

Block *pool_block_with_room(Pool *particles, const mote_allocator *allocator, uint32_t sweep_due) {
    const Seat end = pool_end(particles);
    if (particles->blocks.count > 0 && end.lane < particles->layout->capacity)
        return pool_block(particles, end.block);
    if (!array_reserve(&particles->blocks, allocator, particles->blocks.count + 1, sizeof(Block)))
        return NULL;
    if (!particles->spare && !add_spare(particles, allocator, particles->layout)) return NULL;
    Block *added = pool_block(particles, particles->blocks.count++);
    *added = (Block){.data = take_spare(particles), .sweep_due = sweep_due};
    return added;
}

static void append_block(const Layout *shape, Block *to, const Block *from) {
    for (size_t index = 0; index < shape->columns && from->count > 0; index++) {
        memcpy(to->data + index * shape->stride + to->count, from->data + index * shape->stride,
               from->count * sizeof(float));
    }
    to->count += from->count;
}

void pool_tidy(Pool *particles) {
    size_t kept = 0;
    particles->stored = particles->ready = 0;
    for (size_t index = 0; index < particles->blocks.count; index++) {
        const Block next = *pool_block(particles, index);
        Block *last = kept > 0 ? pool_block(particles, kept - 1) : NULL;
        particles->stored += next.count;
        if (next.count > 0 && (!last || last->count + next.count > particles->layout->capacity)) {
            *pool_block(particles, kept++) = next;
            continue;
        }
        if (last) append_block(particles->layout, last, &next);
        keep_spare(particles, next.data);
    }
    particles->blocks.count = kept;
}

/* Every block of the newborn but the last is full, so a number finds its place by division. */
static float *newborn_value(const Pool *particles, Seat first, size_t offset, uint32_t number) {
    const uint32_t capacity = particles->layout->capacity, place = first.lane + number;
    return pool_block(particles, first.block + (place >> __builtin_ctz(capacity)))->data + offset +
           (place & (capacity - 1));
}

bool pool_sort_newborn(Pool *particles, const mote_allocator *allocator, Seat first,
                       Array *scratch) {
    const Layout *shape = particles->layout;
    const Seat end = pool_end(particles);
    const uint32_t count = (end.block - first.block) * shape->capacity + end.lane - first.lane;
    SortEntry *entries = sort_prepare(scratch, allocator, count);
    if (!entries) return false;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (SortEntry){sort_key_falling(*newborn_value(
                                     particles, first, (size_t)shape->offset[COLUMN_LEAD], i)),
                                 i};
    }
    const SortEntry *sorted = sort_entries(entries, count);
    SortEntry *spare = sorted == entries ? entries + count : entries;
    for (size_t offset = 0; offset < (size_t)shape->columns * shape->stride;
         offset += shape->stride) {
        for (uint32_t i = 0; i < count; i++)
            memcpy(&spare[i].item, newborn_value(particles, first, offset, sorted[i].item),
                   sizeof(float));
        for (uint32_t i = 0; i < count; i++)
            memcpy(newborn_value(particles, first, offset, i), &spare[i].item, sizeof(float));
    }
    return true;
}

/* The column of the old layout that a new one starts from. */
static Column ancestor_of(const Layout *old, Column which) {
    if (layout_stores(old, which)) return which;
    if (which == COLUMN_DEATH) return COLUMN_LIFE;
    if (which >= COLUMN_END_POSITION && which < COLUMN_PUSH)
        return which - (COLUMN_END_POSITION - COLUMN_POSITION);
    return which;
}

static void copy_column(const Layout *old, const Block *from, Column which, float *to) {
    which = ancestor_of(old, which);
    if (layout_stores(old, which)) {
        memcpy(to, from->data + old->offset[which], from->count * sizeof(float));
    } else {
        for (uint32_t lane = 0; lane < from->count; lane++) to[lane] = old->uniform[which];
    }
}

static void convert_block(const Layout *old, const Block *from, const Layout *shape, float *to) {
    for (Column which = 0; which < COLUMN_COUNT; which++) {
        if (layout_stores(shape, which)) copy_column(old, from, which, to + shape->offset[which]);
    }
    const bool same_trail =
        old->trail_points == shape->trail_points && old->trail_ticks == shape->trail_ticks;
    const size_t end = same_trail ? (size_t)old->columns * old->stride : old->trail_offset;
    memcpy(to + shape->follower_offset, from->data + old->follower_offset,
           (end - old->follower_offset) * sizeof(float));
    for (size_t i = 0; !same_trail && i < (size_t)shape->trail_points * 3; i++) {
        copy_column(old, from, COLUMN_END_POSITION + (Column)(i % 3),
                    to + shape->trail_offset + i * shape->stride);
    }
}

static bool same_storage(const Layout *a, const Layout *b) {
    return a->stride == b->stride && a->columns == b->columns && a->trail_ticks == b->trail_ticks &&
           memcmp(a->offset, b->offset, sizeof a->offset) == 0;
}

static bool convert_blocks(Pool *particles, const mote_allocator *allocator, const Layout *shape) {
    Pool fresh = {0};
    for (size_t index = 0; index < particles->blocks.count; index++) {
        if (!add_spare(&fresh, allocator, shape)) {
            release_spares(&fresh, allocator);
            return false;
        }
    }
    release_spares(particles, allocator);
    for (size_t index = 0; fresh.spare; index++) {
        Block *old = pool_block(particles, index);
        float *data = take_spare(&fresh);
        convert_block(particles->layout, old, shape, data);
        release_data(allocator, old->data);
        old->data = data;
    }
    return true;
}

bool pool_change_layout(Pool *particles, const mote_allocator *allocator, const Layout *shape) {
    if (!particles->own_layout)
        particles->own_layout = memory_allocate(allocator, 1, sizeof(Layout));
    if (!particles->own_layout) return false;
    if (!same_storage(particles->layout, shape) && !convert_blocks(particles, allocator, shape))
        return false;
    *particles->own_layout = *shape;
    particles->layout = particles->own_layout;
    particles->ready = 0;
    return true;
}

static void empty(Pool *particles) {
    while (particles->blocks.count > 0)
        keep_spare(particles, pool_block(particles, --particles->blocks.count)->data);
    particles->stored = particles->ready = 0;
}

void pool_reset(Pool *particles, const mote_allocator *allocator, const Layout *shape) {
    empty(particles);
    if (particles->layout && !same_storage(particles->layout, shape))
        release_spares(particles, allocator);
    particles->layout = shape;
}

void pool_release(Pool *particles, const mote_allocator *allocator) {
    empty(particles);
    release_spares(particles, allocator);
    array_release(&particles->blocks, allocator);
    memory_release(allocator, particles->own_layout);
    *particles = (Pool){0};
}
