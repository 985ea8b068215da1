/* Drawing order. The sort is stable and its input is in file and birth order, so two particles at
 * one depth never change places. */
#include "base/sort.h"
#include "batch/batch.h"

enum { QUAD_BYTES = 4 * sizeof(mote_vertex) };

/* What is sorted for a layer: each item's number counts on through all of the parts. */
typedef struct ItemOwner {
    uint32_t part;
    uint32_t index; /* in the emitter's unsorted buffer */
} ItemOwner;

static float depth_of(const mote_view *view, float x, float y, float z) {
    return (x - view->position.x) * view->forward.x + (y - view->position.y) * view->forward.y +
           (z - view->position.z) * view->forward.z;
}

static void key_by_depth(const mote_view *view, const Part *stretch, SortEntry *entries) {
    float *const *sprites = stretch->source->sprites.arrays;
    for (size_t i = 0, at = stretch->first; i < stretch->count; i++, at++) {
        if (stretch->is_ribbon) {
            const mote_vertex *corners =
                (const mote_vertex *)stretch->source->ribbons.items + 4 * at;
            const mote_vector a = corners[0].position, b = corners[3].position;
            entries[i].key =
                sort_key_falling(depth_of(view, (a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2));
        } else {
            entries[i].key = sort_key_falling(depth_of(
                view, sprites[SPRITE_X][at], sprites[SPRITE_Y][at], sprites[SPRITE_Z][at]));
        }
    }
}

static bool reserve_sorted(mote_instance *self, const Part *stretch) {
    Emitter *source = stretch->source;
    if (stretch->is_ribbon) {
        source->sorted_ribbons.count = 0;
        return array_reserve(&source->sorted_ribbons, &self->allocator, source->ribbons.count,
                             QUAD_BYTES);
    }
    source->sorted_sprites.count = 0;
    return sprite_buffer_reserve(&source->sorted_sprites, self, source->plan,
                                 source->particles.stored);
}

/* Copies a run of sorted items, all of one emitter and kind, to its sorted buffer. */
static Part gather(const Part *like, const SortEntry *entries, size_t count,
                   const ItemOwner *owners) {
    Emitter *source = like->source;
    size_t *filled =
        like->is_ribbon ? &source->sorted_ribbons.count : &source->sorted_sprites.count;
    const Part result = {source, like->is_ribbon, *filled, count};
    *filled += count;
    for (size_t i = 0; like->is_ribbon && i < count; i++) {
        memcpy((char *)source->sorted_ribbons.items + (result.first + i) * QUAD_BYTES,
               (const char *)source->ribbons.items +
                   (size_t)owners[entries[i].item].index * QUAD_BYTES,
               QUAD_BYTES);
    }
    for (uint32_t left = like->is_ribbon ? 0 : source->sprites.present; left != 0;
         left &= left - 1) {
        const int which = __builtin_ctz(left);
        const float *from = source->sprites.arrays[which];
        float *to = source->sorted_sprites.arrays[which];
        for (size_t i = 0; i < count; i++)
            memcpy(&to[result.first + i], &from[owners[entries[i].item].index], sizeof(float));
    }
    return result;
}

static bool is_alike(const Part *a, const Part *b) {
    return a->source == b->source && a->is_ribbon == b->is_ribbon;
}

bool batch_add_in_order(mote_instance *self, const mote_view *view, const Part *parts, size_t count,
                        bool by_depth) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += parts[i].count;
        if (!reserve_sorted(self, &parts[i])) return false;
    }
    SortEntry *entries = sort_prepare(&self->sort_space, &self->allocator, total);
    if (!entries || !array_reserve(&self->owners, &self->allocator, total + 1, sizeof(ItemOwner)))
        return false;
    ItemOwner *owners = self->owners.items;
    for (uint32_t i = 0, item = 0; i < count; i++) {
        SortEntry *own = entries + item;
        for (size_t at = parts[i].first; at < parts[i].first + parts[i].count; at++, item++) {
            owners[item] = (ItemOwner){i, (uint32_t)at};
            entries[item] = (SortEntry){(uint32_t)total - item, item};
        }
        if (by_depth) key_by_depth(view, &parts[i], own);
    }
    const SortEntry *sorted = sort_entries(entries, total);
    for (size_t first = 0, end = 0; first < total; first = end) {
        const Part *like = &parts[owners[sorted[first].item].part];
        if (is_alike(&parts[0], &parts[count - 1])) end = total;
        while (end < total && is_alike(like, &parts[owners[sorted[end].item].part])) end++;
        const Part gathered = gather(like, sorted + first, end - first, owners);
        if (!batch_add(self, view, &gathered, true)) return false;
    }
    return true;
}
