/* Allocation through the host's allocator. Every function here can fail, and says so. */
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include "mote.h"

#define COUNT_OF(Array) (sizeof(Array) / sizeof((Array)[0]))

/* `count` items, uninitialised or zeroed; NULL on failure or overflow. Zero items succeed. */
void *memory_allocate(const mote_allocator *allocator, size_t count, size_t item_size);
void *memory_allocate_zeroed(const mote_allocator *allocator, size_t count, size_t item_size);

/* Null is allowed. */
void memory_release(const mote_allocator *allocator, void *memory);

enum { CACHE_LINE_BYTES = 64 };

/* Asks the processor to fetch some bytes into its cache, all at once, without waiting for them. */
static inline void memory_fetch(const void *start, size_t size) {
#pragma GCC unroll 8
    for (size_t line = 0; line < size; line += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + line);
}

/* A growable array. It starts zeroed, and its owner knows the item type. */
typedef struct Array {
    void *items;
    size_t count, capacity;
} Array;

/* For array_reserve, when there is not the room. */
bool array_grow(Array *list, const mote_allocator *allocator, size_t capacity, size_t item_size);

/* Makes room for `capacity` items, keeping those there. On failure the array is unchanged. */
static inline bool array_reserve(Array *list, const mote_allocator *allocator, size_t capacity,
                                 size_t item_size) {
    return capacity <= list->capacity || array_grow(list, allocator, capacity, item_size);
}

/* Appends one zeroed item and returns it, or NULL. Earlier items may move. */
void *array_push(Array *list, const mote_allocator *allocator, size_t item_size);

void array_release(Array *list, const mote_allocator *allocator);

/* Many allocations that are freed together. Start one as `(arena){.allocator = ...}`. */
typedef struct Arena {
    mote_allocator allocator;
    struct ArenaPage *page;
    struct ArenaPage *spare; /* what arena_clear has kept, in the order of its first use */
    bool failed;             /* some allocation has failed; lets a long job check once at its end */
} Arena;

/* `count` zeroed items, aligned for any type, or NULL. */
void *arena_allocate(Arena *memory, size_t count, size_t item_size);

/* The same, uninitialised. */
void *arena_take(Arena *memory, size_t count, size_t item_size);

/* Uninitialised room that the caller gives back with memory_release. A failure, which gives NULL,
 * counts as the arena's. */
void *arena_borrow(Arena *memory, size_t count, size_t item_size);

/* Appends to an array of pointers that uses the arena's allocator. A failure counts as the
 * arena's here too. */
bool arena_append(Arena *memory, Array *pointers, const void *item);

/* A copy of `length` bytes with a 0 after them, or NULL. */
char *arena_copy_text(Arena *memory, const char *text, size_t length);

/* A copy of `count` items, or NULL. */
void *arena_copy(Arena *memory, const void *items, size_t count, size_t item_size);

/* Frees every allocation but keeps the pages, so that the same work again allocates nothing. */
void arena_clear(Arena *memory);

void arena_release(Arena *memory);

#endif
