/* Finds things by name in constant time, so that loading grows in proportion to the file. */
#ifndef MOTE_EFFECT_TEXT_NAME_TABLE_H
#define MOTE_EFFECT_TEXT_NAME_TABLE_H

#include "effect/text/source.h"

/* It starts zeroed, and lives in the arena that it is added to with. */
typedef struct NameTable {
    struct NameBucket *buckets;
    size_t count, capacity;
} NameTable;

/* The item with exactly this name, or NULL. */
void *name_table_find(const NameTable *table, Span name);

/* The name must be new, and outlive the table. False if out of memory. */
bool name_table_add(NameTable *table, Arena *memory, const char *name, void *item);

/* The same for a table whose names are all numbers. */
void *name_table_find_id(const NameTable *table, uint64_t id);
bool name_table_add_id(NameTable *table, Arena *memory, uint64_t id, void *item);

#endif
