/* A stable radix sort, in time proportional to the count. */
#ifndef MOTE_BASE_SORT_H
#define MOTE_BASE_SORT_H

#include "base/memory.h"

#include <string.h>

typedef struct SortEntry {
    uint32_t key, item;
} SortEntry;

/* Makes `buffer` hold `count` entries for the caller to fill, and the sort's spare room after them.
 * NULL if out of memory. */
SortEntry *sort_prepare(Array *buffer, const mote_allocator *allocator, size_t count);

/* Sorts prepared entries by rising key. Returns where the result lies, inside the same buffer. */
const SortEntry *sort_entries(SortEntry *entries, size_t count);

/* A key that puts the largest float first. The two zeros are equal. */
static inline uint32_t sort_key_falling(float value) {
    uint32_t bits;
    value += 0.0F;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? bits : bits ^ 0x7FFFFFFFU;
}

#endif
