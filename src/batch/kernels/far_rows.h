/* Arrays that are unlikely to be in the cache, and will soon be needed. A pass with much to compute
 * fetches them as it goes, since the pass that reads or writes them would otherwise only wait. */
#ifndef MOTE_BATCH_KERNELS_FAR_ROWS_H
#define MOTE_BATCH_KERNELS_FAR_ROWS_H

#include "base/memory.h"
#include "base/wide/wide.h"

enum { CACHE_LINE_FLOATS = CACHE_LINE_BYTES / sizeof(float) };

typedef struct FarRows {
    const float *first; /* null if they are in the cache after all */
    size_t spacing;
} FarRows;

/* Fetches a line of each row from number `from` up to `to`, if the place `at` begins one. */
WIDE_INLINE void far_rows_fetch(FarRows rows, size_t from, size_t to, size_t at) {
    if (!rows.first || at % CACHE_LINE_FLOATS != 0) return;
#pragma GCC unroll 8
    for (size_t i = from; i < to; i++) __builtin_prefetch(rows.first + i * rows.spacing + at);
}

#endif
