/* The loops of sorting: from depths to keys, and from an order to sorted streams.
 *
 * To gather each stream by itself would miss the cache once for each number. So the sprites are
 * first copied to records, each with its numbers side by side, and come back from those in order.
 */
#ifndef MOTE_BATCH_KERNELS_SORTING_H
#define MOTE_BATCH_KERNELS_SORTING_H

#include "base/wide/simd.h"
#include "base/wide/wide.h"
#include "batch/ranking.h"

/* Both of these write `count` keys that put the farthest first, and no more, and return their
 * range. `count` is above 0. Points are three arrays, `stride` apart and padded for vectors. */
typedef KeyRange PointKeyKernel(const mote_view *camera, const float *points, size_t stride,
                                size_t count, uint32_t *keys);
typedef KeyRange DepthKeyKernel(const float *depths, size_t count, uint32_t *keys);

/* Does the work of ranking_sort if the keys are so few that comparing each with all the others is
 * faster, and says whether they were. No key may be UINT32_MAX. */
typedef bool FewSortKernel(uint32_t *keys, size_t count);

/* Some neighbouring sprites in all of a buffer's arrays. */
typedef struct SpriteRows {
    float *first;
    size_t stride; /* from one array to the next */
    size_t rows;   /* how many arrays there are; at least four */
    size_t count;
} SpriteRows;

/* Room for all the rows of `count` sprites. */
typedef struct SortRecords {
    float *floats;
    size_t count;
} SortRecords;

/* The first copies sprites to the records from number `first` on. The second fills the sprites from
 * the records that `order` names. Neither writes past the sprites' count. */
typedef void RecordKernel(const SpriteRows *sprites, SortRecords records, size_t first);
typedef void GatherKernel(const SpriteRows *sprites, SortRecords records, const uint32_t *order);

typedef struct SortingKernels {
    PointKeyKernel *key_points;
    DepthKeyKernel *key_depths;
    FewSortKernel *sort_few;
    RecordKernel *record;
    GatherKernel *gather;
} SortingKernels;

SIMD_TABLE_LOOKUP(SortingKernels, sorting_kernels)

#endif
