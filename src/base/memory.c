#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_PAGE_BYTES = 4096, LARGEST_PAGE_BYTES = 1 << 20, LARGEST_SHARED_BYTES = 64 << 10 };

typedef struct ArenaPage {
    struct ArenaPage *previous;
    size_t used, size;
    max_align_t bytes[];
} ArenaPage;

/* Half the address space, so that adding a header or rounding up cannot wrap. */
static bool is_too_large(size_t count, size_t item_size) {
    return item_size != 0 && count > SIZE_MAX / 2 / item_size;
}

void *memory_allocate(const mote_allocator *allocator, size_t count, size_t item_size) {
    if (is_too_large(count, item_size)) return NULL;
    const size_t size = count * item_size > 0 ? count * item_size : 1;
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void *memory_allocate_zeroed(const mote_allocator *allocator, size_t count, size_t item_size) {
    void *memory = memory_allocate(allocator, count, item_size);
    if (memory) memset(memory, 0, count * item_size);
    return memory;
}

void memory_release(const mote_allocator *allocator, void *memory) {
    if (!memory) return;
    if (!allocator->allocate) {
        free(memory);
    } else if (allocator->release) {
        allocator->release(allocator->user, memory);
    }
}

bool array_grow(Array *list, const mote_allocator *allocator, size_t capacity, size_t item_size) {
    const size_t grown = list->capacity + list->capacity / 2 + 4;
    if (capacity < grown) capacity = grown;
    void *items = memory_allocate(allocator, capacity, item_size);
    if (!items) return false;
    if (list->count > 0) memcpy(items, list->items, list->count * item_size);
    memory_release(allocator, list->items);
    list->items = items;
    list->capacity = capacity;
    return true;
}

void *array_push(Array *list, const mote_allocator *allocator, size_t item_size) {
    if (!array_reserve(list, allocator, list->count + 1, item_size)) return NULL;
    return memset((char *)list->items + list->count++ * item_size, 0, item_size);
}

void array_release(Array *list, const mote_allocator *allocator) {
    memory_release(allocator, list->items);
    *list = (Array){0};
}

static ArenaPage *take_page(Arena *memory, size_t size, size_t needed) {
    ArenaPage *page = memory->spare;
    if (page) memory->spare = page->previous;
    if (page && page->size >= needed) return page;
    memory_release(&memory->allocator, page);
    page = memory_allocate(&memory->allocator, sizeof(ArenaPage) + size, 1);
    if (page) page->size = size;
    return page;
}

/* A large request gets a page of its own, behind the current one, whose rest is then not lost. */
static ArenaPage *add_page(Arena *memory, size_t needed) {
    const bool is_own = memory->page && needed > LARGEST_SHARED_BYTES;
    size_t size = memory->page ? memory->page->size * 2 : FIRST_PAGE_BYTES;
    if (size > LARGEST_PAGE_BYTES) size = LARGEST_PAGE_BYTES;
    if (size < needed || is_own) size = needed;
    ArenaPage *page = take_page(memory, size, needed);
    if (!page) return NULL;
    ArenaPage **link = is_own ? &memory->page->previous : &memory->page;
    *page = (ArenaPage){.previous = *link, .size = page->size};
    return *link = page;
}

static ArenaPage *page_with_room(Arena *memory, size_t size) {
    ArenaPage *page = memory->page;
    return page && size <= page->size - page->used ? page : add_page(memory, size);
}

void *arena_take(Arena *memory, size_t count, size_t item_size) {
    const size_t alignment = _Alignof(max_align_t);
    const size_t size = (count * item_size + alignment - 1) / alignment * alignment;
    ArenaPage *page = is_too_large(count, item_size) ? NULL : page_with_room(memory, size);
    if (!page) {
        memory->failed = true;
        return NULL;
    }
    void *start = (char *)page->bytes + page->used;
    page->used += size;
    return start;
}

void *arena_allocate(Arena *memory, size_t count, size_t item_size) {
    void *room = arena_take(memory, count, item_size);
    return room ? memset(room, 0, count * item_size) : NULL;
}

void *arena_copy(Arena *memory, const void *items, size_t count, size_t item_size) {
    void *room = arena_take(memory, count, item_size);
    return room && count > 0 ? memcpy(room, items, count * item_size) : room;
}

void *arena_borrow(Arena *memory, size_t count, size_t item_size) {
    void *room = memory_allocate(&memory->allocator, count, item_size);
    memory->failed |= !room;
    return room;
}

bool arena_append(Arena *memory, Array *pointers, const void *item) {
    const void **last = (const void **)array_push(pointers, &memory->allocator, sizeof item);
    if (last) *last = item;
    memory->failed |= !last;
    return last != NULL;
}

char *arena_copy_text(Arena *memory, const char *text, size_t length) {
    char *copy = arena_allocate(memory, length + 1, 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}

void arena_clear(Arena *memory) {
    while (memory->page) {
        ArenaPage *page = memory->page;
        memory->page = page->previous;
        page->previous = memory->spare;
        memory->spare = page;
    }
}

void arena_release(Arena *memory) {
    arena_clear(memory);
    while (memory->spare) {
        ArenaPage *previous = memory->spare->previous;
        memory_release(&memory->allocator, memory->spare);
        memory->spare = previous;
    }
}
