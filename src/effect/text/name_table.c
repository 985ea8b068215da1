/* A hash table with linear probing, which doubles when it is half full. */
#include "effect/text/name_table.h"

enum { FIRST_CAPACITY = 16 };

typedef struct NameSlot {
    const char *name;
    size_t length;
    void *item;
} NameSlot;

/* FNV-1a, with the high half folded in because only the low bits pick a slot. */
static size_t hash_name(const char *name, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)name[i]) * 0x100000001B3U;
    return (size_t)(hash ^ hash >> 32);
}

/* The slot that holds the name, or the empty one where it belongs. */
static NameSlot *find_slot(const NameTable *table, const char *name, size_t length) {
    for (size_t index = hash_name(name, length);; index++) {
        NameSlot *slot = &table->slots[index & (table->capacity - 1)];
        if (!slot->name || (slot->length == length && memcmp(slot->name, name, length) == 0)) {
            return slot;
        }
    }
}

void *name_table_find(const NameTable *table, Span name) {
    return table->capacity > 0 ? find_slot(table, name.start, span_length(name))->item : NULL;
}

static bool grow_table(NameTable *table, Arena *memory) {
    NameTable grown = {NULL, table->count, table->capacity ? table->capacity * 2 : FIRST_CAPACITY};
    grown.slots = arena_allocate(memory, grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const NameSlot *slot = &table->slots[i];
        if (slot->name) *find_slot(&grown, slot->name, slot->length) = *slot;
    }
    *table = grown;
    return true;
}

bool name_table_add(NameTable *table, Arena *memory, const char *name, void *item) {
    if (table->count >= table->capacity / 2 && !grow_table(table, memory)) return false;
    const size_t length = strlen(name);
    *find_slot(table, name, length) = (NameSlot){name, length, item};
    table->count++;
    return true;
}
