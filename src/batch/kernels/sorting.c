#include "batch/kernels/sorting.h"

#include "base/sort.h"
#include "base/wide/maths.h"
#include "base/wide/transpose.h"

/* ---- Keys ---- */

typedef struct DepthRange {
    Wide nearest, farthest;
} DepthRange;

/* Writes sort_key_falling of the first `count` lanes, or of all. NaN counts as nearest. */
WIDE_INLINE void write_keys(DepthRange *range, Wide depth, size_t count, uint32_t *keys) {
    depth = wide_max(depth + 0.0F, wide_splat(-INFINITY));
    const WideBits bits = wide_to_bits(depth), key = bits ^ ((bits >> 31) - 1U) >> 1;
    if (USUALLY(count >= WIDE_LANES)) {
        memcpy(keys, &key, sizeof key);
    } else {
        float depths[WIDE_LANES];
        wide_store(depths, depth);
        for (size_t i = 0; i < count; i++) keys[i] = sort_key_falling(depths[i]);
        depth = wide_select(mask_first((uint32_t)count), depth, wide_splat(depths[0]));
    }
    *range = (DepthRange){wide_min(depth, range->nearest), wide_max(depth, range->farthest)};
}

WIDE_INLINE KeyRange range_of_keys(DepthRange range) {
    float nearest[WIDE_LANES], farthest[WIDE_LANES];
    wide_store(nearest, range.nearest);
    wide_store(farthest, range.farthest);
    float least = INFINITY, most = -INFINITY;
    for (int i = 0; i < WIDE_LANES; i++) {
        least = nearest[i] < least ? nearest[i] : least;
        most = farthest[i] > most ? farthest[i] : most;
    }
    return (KeyRange){sort_key_falling(most), sort_key_falling(least)};
}

static KeyRange key_points(const mote_view *camera, const float *points, size_t stride,
                           size_t count, uint32_t *keys) {
    const Wide3 eye = wide3_of_public(camera->position), forward = wide3_of_public(camera->forward);
    DepthRange range = {wide_splat(INFINITY), wide_splat(-INFINITY)};
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const Wide depth = wide3_dot(wide3_subtract(wide3_load(points + i, stride), eye), forward);
        write_keys(&range, depth, count - i, keys + i);
    }
    return range_of_keys(range);
}

static KeyRange key_depths(const float *depths, size_t count, uint32_t *keys) {
    DepthRange range = {wide_splat(INFINITY), wide_splat(-INFINITY)};
    const size_t whole = count - count % WIDE_LANES;
    for (size_t i = 0; i < whole; i += WIDE_LANES)
        write_keys(&range, wide_load(depths + i), WIDE_LANES, keys + i);
    if (whole < count) {
        float rest[WIDE_LANES] = {0};
        memcpy(rest, depths + whole, (count - whole) * sizeof(float));
        write_keys(&range, wide_load(rest), count - whole, keys + whole);
    }
    return range_of_keys(range);
}

/* ---- Records ---- */

/* How many sprites ahead of the gathering their records are fetched. */
enum { RECORDS_AHEAD = 32 };

/* Rows go four at a time, and the last four may overlap those before. */
WIDE_INLINE size_t group_start(size_t row, size_t rows) {
    return row + 4 < rows ? row : rows - 4;
}

static void record(const SpriteRows *sprites, float *records) {
    const size_t rows = sprites->rows, stride = sprites->stride, count = sprites->count;
    const float *first = sprites->first;
    size_t i = 0;
    for (; i + WIDE_LANES <= count; i += WIDE_LANES) {
        for (size_t row = 0; row < rows; row += 4) {
            const size_t start = group_start(row, rows);
            wide_rows_to_records(first + start * stride + i, stride, records + i * rows + start,
                                 rows);
        }
    }
    for (; i < count; i++) {
        for (size_t row = 0; row < rows; row++) records[i * rows + row] = first[row * stride + i];
    }
}

static void gather(const SpriteRows *sprites, const float *records, const uint32_t *order) {
    const size_t rows = sprites->rows, stride = sprites->stride, count = sprites->count;
    float *first = sprites->first;
    size_t i = 0;
    for (; i + WIDE_LANES <= count; i += WIDE_LANES) {
        const uint32_t *ahead = order + (i + RECORDS_AHEAD + WIDE_LANES <= count ? i + RECORDS_AHEAD : i);
        size_t places[WIDE_LANES];
#pragma GCC unroll 16
        for (size_t lane = 0; lane < WIDE_LANES; lane++) {
            places[lane] = order[i + lane] * rows;
            __builtin_prefetch(records + ahead[lane] * rows);
            __builtin_prefetch(records + ahead[lane] * rows + rows - 1);
        }
        for (size_t row = 0; row < rows; row += 4) {
            const size_t start = group_start(row, rows);
            wide_records_to_rows(records + start, places, first + start * stride + i, stride);
        }
    }
    for (; i < count; i++) {
        for (size_t row = 0; row < rows; row++)
            first[row * stride + i] = records[order[i] * rows + row];
    }
}

const SortingKernels WIDE_NAME(sorting_kernels) = {key_points, key_depths, record, gather};
