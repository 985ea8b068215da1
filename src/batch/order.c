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

static bool reserve_sorted(const Drawing *drawing, const Part *part) {
    EmitterBuffers *buffers = part->buffers;
    if (part->is_ribbon) {
        buffers->sorted_quads.count = 0;
        return array_reserve(&buffers->sorted_quads, drawing->allocator, buffers->quads.capacity,
                             QUAD_BYTES);
    }
    buffers->sorted_sprites.count = 0;
    return parts_reserve_sprites(drawing, &buffers->sorted_sprites, part->emitter,
                                 part->emitter->pool.stored);
}

/* Copies some sorted items, all of the same emitter and kind as `like`, to its sorted buffer. */
static Part gather(const Part *like, const SortEntry *entries, size_t count,
                   const SortItem *items) {
    EmitterBuffers *buffers = like->buffers;
    size_t *filled =
        like->is_ribbon ? &buffers->sorted_quads.count : &buffers->sorted_sprites.count;
    const Part part = {like->emitter, buffers, like->is_ribbon, *filled, count};
    *filled += count;
    for (size_t i = 0; like->is_ribbon && i < count; i++) {
        memcpy((char *)buffers->sorted_quads.items + (part.first + i) * QUAD_BYTES,
               (const char *)buffers->quads.items +
                   (size_t)items[entries[i].item].index * QUAD_BYTES,
               QUAD_BYTES);
    }
    for (uint32_t left = like->is_ribbon ? 0 : buffers->sprites.present; left; left &= left - 1) {
        const int stream = __builtin_ctz(left);
        const float *from = buffers->sprites.streams[stream];
        float *to = buffers->sorted_sprites.streams[stream] + part.first;
        for (size_t i = 0; i < count; i++)
            memcpy(&to[i], &from[items[entries[i].item].index], sizeof(float));
    }
    return part;
}

static bool is_alike(const Part *a, const Part *b) {
    return a->emitter == b->emitter && a->is_ribbon == b->is_ribbon;
}

bool order_add_batches(const Drawing *drawing, const Part *parts, size_t count, bool by_depth) {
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
        if (by_depth) key_by_depth(drawing->camera, &parts[i], first);
    }
    const SortEntry *sorted = sort_entries(entries, total);
    for (size_t first = 0, end = 0; first < total; first = end) {
        const Part *like = &parts[items[sorted[first].item].part];
        if (is_alike(&parts[0], &parts[count - 1])) end = total;
        while (end < total && is_alike(like, &parts[items[sorted[end].item].part])) end++;
        const Part gathered = gather(like, sorted + first, end - first, items);
        if (!parts_add_batch(drawing, &gathered, true)) return false;
    }
    return true;
}
