/* A stable radix sort for the many sprites of a picture. Unlike base/sort.h, it sorts only the bits
 * in which the keys differ, moves one word for each item, and shares its passes among threads. */
#ifndef MOTE_BATCH_RANKING_H
#define MOTE_BATCH_RANKING_H

#include "base/threads.h"

/* No key is below `low` or above `high`. */
typedef struct KeyRange {
    uint32_t low, high;
} KeyRange;

/* An item is a number below `count`, which is at least 2 and below 2^31. */
typedef struct Ranking {
    uint32_t *keys; /* one for each item; the sort overwrites them */
    size_t count;
    KeyRange range;
    uint32_t *room; /* of ranking_room words */
    Threads *threads;
    const mote_allocator *allocator; /* for the threads */
} Ranking;

/* How many words a sort needs beside its keys. It is at least twice `count`, and grows with it. */
size_t ranking_room(const Threads *threads, size_t count);

/* Whether no key is above the next, so that a sort would move nothing. */
bool ranking_is_in_order(const Ranking *ranking);

/* Replaces the keys with the items, by rising key. Those with equal keys stay in their order. */
void ranking_sort(const Ranking *ranking);

#endif
