/* Keeps OpenGL objects under the ids of what they were made from, across effects and reloads. */
#ifndef MOTE_RENDER_SURFACES_UPLOADS_CACHE_H
#define MOTE_RENDER_SURFACES_UPLOADS_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of whatever is kept. */
typedef struct Cached {
    uint64_t id;
    size_t bytes; /* roughly what it holds of the driver's memory */
    struct Cached *next;
    bool is_in_use;
} Cached;

/* Start one as `(Cache){.release = ...}`. */
typedef struct Cache {
    void (*release)(Cached *item); /* deletes its objects; the cache then frees it */
    Cached *first;                 /* the most recently used */
    size_t made;                   /* how many items it has ever been given */
} Cache;

/* The item with this id, or NULL. It lasts at least until the second cache_trim from now. */
void *cache_find(Cache *cache, uint64_t id);

/* Takes an item that came from malloc. */
void cache_add(Cache *cache, Cached *item, uint64_t id, size_t bytes);

/* Call it before each picture. Of the items that the last did not use, only the most recent are
 * kept, up to 64 MiB. */
void cache_trim(Cache *cache);

void cache_free(Cache *cache);

#endif
