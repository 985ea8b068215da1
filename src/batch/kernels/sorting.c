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

/* ---- Sorting a few ---- */

enum { FEW_KEYS = 12 * WIDE_LANES };

/* How many of some keys are below each lane's limit. Four sums do not wait for each other. */
WIDE_INLINE WideBits count_below(const uint32_t *keys, size_t count, WideBits limit) {
    WideBits sums[4] = {bits_splat(0), bits_splat(0), bits_splat(0), bits_splat(0)};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++)
            sums[j] = bits_count(sums[j], bits_less(bits_splat(keys[i + j]), limit));
    }
    for (; i < count; i++) sums[0] = bits_count(sums[0], bits_less(bits_splat(keys[i]), limit));
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* An item's place is the number of lower keys, and of equal ones that come before it. */
WIDE_INLINE WideBits find_places(const uint32_t *keys, size_t count, size_t first, size_t end) {
    WideBits own;
    memcpy(&own, keys + first, sizeof own);
    WideBits places =
        count_below(keys, first, own + 1U) + count_below(keys + end, count - end, own);
    for (size_t i = first; i < end; i++) {
        const WideMask are_later = mask_not(mask_first((uint32_t)(i - first) + 1));
        places = bits_count(places, bits_less(bits_splat(keys[i]), bits_count(own, are_later)));
    }
    return places;
}

static bool sort_few(uint32_t *keys, size_t count) {
    if (count > FEW_KEYS) return false;
    uint32_t signed_keys[FEW_KEYS + WIDE_LANES];
    for (size_t i = 0; i < count; i++) signed_keys[i] = keys[i] ^ 0x80000000U;
    memset(signed_keys + count, 0, sizeof(WideBits));
    for (size_t first = 0; first < count; first += WIDE_LANES) {
        const size_t end = first + WIDE_LANES < count ? first + WIDE_LANES : count;
        const WideBits found = find_places(signed_keys, count, first, end);
        uint32_t places[WIDE_LANES];
        memcpy(places, &found, sizeof places);
        for (size_t i = first; i < end; i++) keys[places[i - first]] = (uint32_t)i;
    }
    return true;
}

/* ---- Records ---- */

/* Once there are MANY_RECORDS, each is fetched RECORDS_AHEAD sprites before it is gathered. */
enum { MANY_RECORDS = 4096, RECORDS_AHEAD = 64 };

/* The commonest records have a loop of their own, in which their length is a constant. */
enum { SQUARE_WIDTH = 4 };

/* Rows go four at a time, and the last four may overlap those before. A single row is not worth
 * that, so it is left out of the records, and lies after them as it is. */
WIDE_INLINE size_t record_width(size_t rows) {
    return rows % 4 == 1 ? rows - 1 : rows;
}

WIDE_INLINE size_t group_start(size_t row, size_t rows) {
    return row + 4 < rows ? row : rows - 4;
}

WIDE_INLINE void record_rows(const SpriteRows *sprites, size_t rows, float *records) {
    const size_t stride = sprites->stride, count = sprites->count;
    const float *first = sprites->first;
    size_t i = 0;
    for (; i + WIDE_LANES <= count; i += WIDE_LANES) {
#pragma GCC unroll 2
        for (size_t row = 0; row < rows; row += 4) {
            const size_t start = group_start(row, rows);
            wide_rows_to_records(first + start * stride + i, stride, records + i * rows + start,
                                 rows);
        }
    }
    for (; i < count; i++) {
        for (size_t row = 0; row < rows; row++)
            memcpy(records + i * rows + row, first + row * stride + i, sizeof(float));
    }
}

static void record(const SpriteRows *sprites, SortRecords records, size_t first) {
    const size_t width = record_width(sprites->rows);
    if (width == SQUARE_WIDTH) {
        record_rows(sprites, SQUARE_WIDTH, records.floats + first * width);
    } else {
        record_rows(sprites, width, records.floats + first * width);
    }
    if (width == sprites->rows) return;
    memcpy(records.floats + records.count * width + first, sprites->first + width * sprites->stride,
           sprites->count * sizeof(float));
}

/* Where gathering reads from. */
typedef struct Gathering {
    const float *records, *single_row;
    size_t width;
    bool has_single_row;
} Gathering;

WIDE_INLINE void fetch_records(Gathering from, const uint32_t *order) {
#pragma GCC unroll 16
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const float *record = from.records + order[lane] * from.width;
        __builtin_prefetch(record);
        if (from.width > SQUARE_WIDTH) __builtin_prefetch(record + from.width - 1);
        if (from.has_single_row) __builtin_prefetch(from.single_row + order[lane]);
    }
}

WIDE_INLINE void gather_vector(Gathering from, const uint32_t *order, float *first, size_t stride) {
    size_t places[WIDE_LANES];
#pragma GCC unroll 16
    for (size_t lane = 0; lane < WIDE_LANES; lane++) places[lane] = order[lane] * from.width;
#pragma GCC unroll 2
    for (size_t row = 0; row < from.width; row += 4) {
        const size_t start = group_start(row, from.width);
        wide_records_to_rows(from.records + start, places, first + start * stride, stride);
    }
    if (!from.has_single_row) return;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        memcpy(first + from.width * stride + lane, from.single_row + order[lane], sizeof(float));
}

WIDE_INLINE void gather_rows(SpriteRows sprites, SortRecords records, size_t rows,
                             const uint32_t *order) {
    const size_t width = record_width(rows);
    const Gathering from = {records.floats, records.floats + records.count * width, width,
                            width < rows};
    size_t i = 0;
    for (; i + WIDE_LANES <= sprites.count; i += WIDE_LANES) {
        if (sprites.count >= MANY_RECORDS && i + RECORDS_AHEAD + WIDE_LANES <= sprites.count)
            fetch_records(from, order + i + RECORDS_AHEAD);
        gather_vector(from, order + i, sprites.first + i, sprites.stride);
    }
    for (; i < sprites.count; i++) {
        for (size_t row = 0; row < rows; row++) {
            const float *value =
                row < width ? from.records + order[i] * width + row : from.single_row + order[i];
            memcpy(sprites.first + row * sprites.stride + i, value, sizeof(float));
        }
    }
}

static void gather(const SpriteRows *sprites, SortRecords records, const uint32_t *order) {
    if (sprites->rows == SQUARE_WIDTH + 1) {
        gather_rows(*sprites, records, SQUARE_WIDTH + 1, order);
    } else {
        gather_rows(*sprites, records, sprites->rows, order);
    }
}

const SortingKernels WIDE_NAME(sorting_kernels) = {key_points, key_depths, sort_few, record,
                                                   gather};
