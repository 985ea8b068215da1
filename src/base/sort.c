#include "base/sort.h"

enum { DIGIT_BITS = 8, DIGITS = 32 / DIGIT_BITS, BUCKETS = 1 << DIGIT_BITS, FEW_ENTRIES = 48 };

SortEntry *sort_prepare(Array *buffer, const mote_allocator *allocator, size_t count) {
    return array_reserve(buffer, allocator, 2 * count + 1, sizeof(SortEntry)) ? buffer->items
                                                                              : NULL;
}

static void sort_by_insertion(SortEntry *entries, size_t count) {
    for (size_t next = 1; next < count; next++) {
        const SortEntry entry = entries[next];
        size_t place = next;
        for (; place > 0 && entries[place - 1].key > entry.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static uint32_t digit_of(uint32_t key, int digit) {
    return key >> (digit * DIGIT_BITS) & (BUCKETS - 1);
}

static void distribute(const SortEntry *from, SortEntry *to, size_t count, int digit,
                       uint32_t *places) {
    uint32_t total = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        const uint32_t size = places[bucket];
        places[bucket] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++) to[places[digit_of(from[i].key, digit)]++] = from[i];
}

const SortEntry *sort_entries(SortEntry *entries, size_t count) {
    if (count <= FEW_ENTRIES) {
        sort_by_insertion(entries, count);
        return entries;
    }
    uint32_t sizes[DIGITS][BUCKETS] = {{0}};
    for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (int digit = 0; digit < DIGITS; digit++)
            sizes[digit][digit_of(entries[i].key, digit)]++;
    }
    SortEntry *spare = entries + count;
    for (int digit = 0; digit < DIGITS; digit++) {
        if (sizes[digit][digit_of(entries[0].key, digit)] == count) continue; /* all alike */
        distribute(entries, spare, count, digit, sizes[digit]);
        SortEntry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}
