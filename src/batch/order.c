#include "batch/order.h"

enum { QUAD_BYTES = 4 * sizeof(mote_vertex) };

/* A sprite or a quad that is being sorted. Items are numbered on through all of the parts. */
typedef struct SortItem {
    uint32_t part;
    uint32_t index; /* in the emitter's unsorted buffer */
} SortItem;

static void key_by_depth(const mote_view *camera, const Part *part, SortEntry *entries) {
    float *const *streams = part->buffers->sprites.streams;
    const float *quad_depths = part->buffers->quad_depths.items;
    for (size_t i = 0, at = part->first; i < part->count; i++, at++) {
        entries[i].key = sort_key_falling(
            part->is_ribbon ? quad_depths[at]
                            : parts_depth(camera, streams[STREAM_X][at], streams[STREAM_Y][at],
                                          streams[STREAM_Z][at]));
    }
}

static uint32_t mesh_of(const Part *part, size_t index) {
    return part->is_ribbon ? 0 : parts_mesh_option(&part->buffers->sprites, index);
}

/* The sort leaves items with equal keys as they were built. */
static void key_stably(const Part *part, bool by_mesh, SortEntry *entries) {
    for (size_t i = 0; i < part->count; i++)
        entries[i].key = by_mesh ? mesh_of(part, part->first + i) : 0;
}

static bool reserve_sorted(const Drawing *drawing, const Part *part) {
    EmitterBuffers *buffers = part->buffers;
    if (part->is_ribbon) {
        buffers->sorted_quads.corners.count = 0;
        return parts_reserve_quads(drawing, &buffers->sorted_quads, part->emitter,
                                   buffers->quads.corners.capacity);
    }
    buffers->sorted_sprites.count = 0;
    return parts_reserve_sprites(drawing, &buffers->sorted_sprites, part->emitter,
                                 part->emitter->pool.stored);
}

/* Some neighbours among the sorted items. */
typedef struct SortedRun {
    const SortItem *items;
    const SortEntry *entries;
    size_t count;
} SortedRun;

/* Copies a run's elements, of `size` bytes, from one array to another from place `first` on. */
static inline void gather_array(const SortedRun *run, const void *from, void *to, size_t first,
                                size_t size) {
    const SortItem *items = run->items;
    const SortEntry *entries = run->entries;
    char *start = (char *)to + first * size;
    for (size_t i = 0, count = run->count; i < count; i++)
        memcpy(start + i * size, (const char *)from + items[entries[i].item].index * size, size);
}

static void gather_quads(const SortedRun *run, const Part *part) {
    const QuadBuffer *from = &part->buffers->quads, *to = &part->buffers->sorted_quads;
    const size_t values = material_value_count(part->emitter->plan->look.trail_material);
    gather_array(run, from->corners.items, to->corners.items, part->first, QUAD_BYTES);
    if (values > 0)
        gather_array(run, from->values.items, to->values.items, part->first,
                     4 * values * sizeof(float));
}

static void gather_sprites(const SortedRun *run, const Part *part) {
    const SpriteBuffer *from = &part->buffers->sprites, *to = &part->buffers->sorted_sprites;
    for (uint32_t left = from->present & STREAMS_STAGED; left; left &= left - 1) {
        const int stream = __builtin_ctz(left);
        gather_array(run, from->streams[stream], to->streams[stream], part->first, sizeof(float));
    }
    for (size_t row = 0; row < from->value_count; row++) {
        gather_array(run, from->streams[STREAM_MATERIAL] + row * from->capacity,
                     to->streams[STREAM_MATERIAL] + row * to->capacity, part->first, sizeof(float));
    }
}

/* Copies a run, all of the same emitter and kind as `like`, to its sorted buffer. */
static Part gather(const Part *like, const SortedRun *run) {
    EmitterBuffers *buffers = like->buffers;
    size_t *filled =
        like->is_ribbon ? &buffers->sorted_quads.corners.count : &buffers->sorted_sprites.count;
    const Part part = {like->emitter, buffers, like->is_ribbon, *filled, run->count};
    *filled += run->count;
    (like->is_ribbon ? gather_quads : gather_sprites)(run, &part);
    return part;
}

static bool is_alike(const Part *a, const Part *b) {
    return a->emitter == b->emitter && a->is_ribbon == b->is_ribbon;
}

/* How many of a run's first items can share a batch. */
static size_t count_alike(const Part *parts, size_t part_count, const SortedRun *run) {
    const SortItem first = run->items[run->entries->item];
    const Part *like = &parts[first.part];
    const bool meshes_differ = like->emitter->plan->look.meshes.count > 1;
    if (!meshes_differ && is_alike(&parts[0], &parts[part_count - 1])) return run->count;
    size_t count = 1;
    for (; count < run->count; count++) {
        const SortItem next = run->items[run->entries[count].item];
        if (!is_alike(like, &parts[next.part]) ||
            (meshes_differ && mesh_of(like, next.index) != mesh_of(like, first.index)))
            break;
    }
    return count;
}

bool order_add_batches(const Drawing *drawing, const Part *parts, size_t count, Order order) {
    DrawBuffers *buffers = drawing->buffers;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += parts[i].count;
        if (!reserve_sorted(drawing, &parts[i])) return false;
    }
    SortEntry *entries = sort_prepare(&buffers->sort_space, drawing->allocator, total);
    if (!entries ||
        !array_reserve(&buffers->items, drawing->allocator, total + 1, sizeof(SortItem)))
        return false;
    SortItem *items = buffers->items.items;
    for (uint32_t i = 0, item = 0; i < count; i++) {
        SortEntry *first = entries + item;
        for (size_t at = parts[i].first; at < parts[i].first + parts[i].count; at++, item++) {
            items[item] = (SortItem){i, (uint32_t)at};
            entries[item] = (SortEntry){(uint32_t)total - item, item};
        }
        if (order == ORDER_FAR_TO_NEAR) key_by_depth(drawing->camera, &parts[i], first);
        if (order == ORDER_BY_MESH || order == ORDER_AS_BUILT)
            key_stably(&parts[i], order == ORDER_BY_MESH, first);
    }
    const SortEntry *sorted = sort_entries(entries, total);
    for (size_t first = 0; first < total;) {
        SortedRun run = {items, sorted + first, total - first};
        run.count = count_alike(parts, count, &run);
        const Part gathered = gather(&parts[items[sorted[first].item].part], &run);
        if (!parts_add_batch(drawing, &gathered, true)) return false;
        first += run.count;
    }
    return true;
}
