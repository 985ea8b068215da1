#include "render/surfaces/uploads/cache.h"

#include <stdlib.h>

/* Even the smallest item counts for something, or dragging a slider would make the list endless. */
enum { MOST_IDLE_BYTES = 64 << 20, LEAST_ITEM_BYTES = 256 << 10 };

static void put_first(Cache *cache, Cached *item) {
    item->next = cache->first;
    item->is_in_use = true;
    cache->first = item;
}

void *cache_find(Cache *cache, uint64_t id) {
    for (Cached **link = &cache->first; *link; link = &(*link)->next) {
        Cached *item = *link;
        if (item->id != id) continue;
        *link = item->next;
        put_first(cache, item);
        return item;
    }
    return NULL;
}

void cache_add(Cache *cache, Cached *item, uint64_t id, size_t bytes) {
    *item = (Cached){.id = id, .bytes = bytes > LEAST_ITEM_BYTES ? bytes : LEAST_ITEM_BYTES};
    put_first(cache, item);
    cache->made++;
}

static void drop(const Cache *cache, Cached **link) {
    Cached *item = *link;
    *link = item->next;
    cache->release(item);
    free(item);
}

void cache_trim(Cache *cache) {
    size_t idle_bytes = 0;
    for (Cached **link = &cache->first; *link;) {
        Cached *item = *link;
        if (!item->is_in_use) idle_bytes += item->bytes;
        if (!item->is_in_use && idle_bytes > MOST_IDLE_BYTES) {
            drop(cache, link);
            continue;
        }
        item->is_in_use = false;
        link = &item->next;
    }
}

void cache_free(Cache *cache) {
    while (cache->first) drop(cache, &cache->first);
}
