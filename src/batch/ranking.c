/* The digits go from the lowest to the highest. Between two passes an item is one word, with its
 * number in the high bits and the digit that the next pass needs in the low ones. */
#include "batch/ranking.h"

#include "base/memory.h"

#include <string.h>

enum {
    MOST_DIGIT_BITS = 12,
    MOST_BUCKETS = 1 << MOST_DIGIT_BITS,
    LINE_WORDS = CACHE_LINE_BYTES / sizeof(uint32_t),

    /* Slices write side by side in each bucket, so small ones would fight over cache lines. */
    SLICE_COARSENESS = 8
};

typedef struct Pass {
    const Ranking *ranking;
    const uint32_t *from; /* the keys in the first pass, and words after that */
    uint32_t *to;
    unsigned digit_bits;
    unsigned next_shift; /* where the next pass's digit lies in a key */
    size_t slices;
    uint32_t *places; /* for each slice in turn, where its next item of each bucket goes */
} Pass;

static size_t count_slices(const Threads *threads, size_t count) {
    const size_t slices = threads_slice_count(threads, count / SLICE_COARSENESS);
    return slices < threads->count ? slices : threads->count;
}

size_t ranking_room(const Threads *threads, size_t count) {
    return 2 * count + count_slices(threads, count) * (count < MOST_BUCKETS ? count : MOST_BUCKETS);
}

bool ranking_is_in_order(const Ranking *ranking) {
    if (ranking->range.low == ranking->range.high) return true;
    for (size_t i = 1; i < ranking->count; i++) {
        if (ranking->keys[i - 1] > ranking->keys[i]) return false;
    }
    return true;
}

/* One slice of a pass, with what its loops read held apart from the words that they write. */
typedef struct Slice {
    size_t first, end;
    uint32_t *places;
    uint32_t low; /* what to take from a word to find its digit */
    uint32_t digit_mask;
} Slice;

static Slice slice_of(const Pass *pass, size_t index) {
    const size_t count = pass->ranking->count;
    return (Slice){.first = threads_slice_start(count, pass->slices, index),
                   .end = threads_slice_start(count, pass->slices, index + 1),
                   .places = pass->places + (index << pass->digit_bits),
                   .low = pass->from == pass->ranking->keys ? pass->ranking->range.low : 0,
                   .digit_mask = (1U << pass->digit_bits) - 1};
}

/* It also fetches what the pass will write, since scattered stores would wait for each line. */
static void count_slice(void *context, size_t index) {
    const Pass *pass = context;
    const Slice slice = slice_of(pass, index);
    const uint32_t *from = pass->from, *to = pass->to;
    memset(slice.places, 0, sizeof(uint32_t) << pass->digit_bits);
    size_t i = slice.first;
    for (; i + LINE_WORDS <= slice.end; i += LINE_WORDS) {
        __builtin_prefetch(to + i, 0, 2);
#pragma GCC unroll 16
        for (size_t j = 0; j < LINE_WORDS; j++)
            slice.places[(from[i + j] - slice.low) & slice.digit_mask]++;
    }
    for (; i < slice.end; i++) slice.places[(from[i] - slice.low) & slice.digit_mask]++;
}

/* Turns counts into places. Within a bucket the slices stand in order, which keeps the sort stable.
 */
static void find_places(const Pass *pass) {
    const size_t buckets = (size_t)1 << pass->digit_bits, end = pass->slices * buckets;
    uint32_t *places = pass->places, total = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        for (size_t at = bucket; at < end; at += buckets) {
            const uint32_t size = places[at];
            places[at] = total;
            total += size;
        }
    }
}

/* The first pass makes words of keys, and the last makes items of words. */
static void distribute_keys(void *context, size_t index) {
    const Pass *pass = context;
    const Slice slice = slice_of(pass, index);
    const uint32_t *keys = pass->from, bits = pass->digit_bits;
    uint32_t *to = pass->to, item = (uint32_t)slice.first << bits;
#pragma GCC unroll 4
    for (size_t i = slice.first; i < slice.end; i++, item += slice.digit_mask + 1) {
        const uint32_t key = keys[i] - slice.low;
        to[slice.places[key & slice.digit_mask]++] = item | (key >> bits & slice.digit_mask);
    }
}

static void distribute_words(void *context, size_t index) {
    const Pass *pass = context;
    const Slice slice = slice_of(pass, index);
    const uint32_t *words = pass->from, *keys = pass->ranking->keys, low = pass->ranking->range.low,
                   bits = pass->digit_bits, next_shift = pass->next_shift;
    uint32_t *to = pass->to;
#pragma GCC unroll 4
    for (size_t i = slice.first; i < slice.end; i++) {
        const uint32_t word = words[i], digit = word & slice.digit_mask,
                       next = (keys[word >> bits] - low) >> next_shift & slice.digit_mask;
        to[slice.places[digit]++] = word - digit + next;
    }
}

static void distribute_items(void *context, size_t index) {
    const Pass *pass = context;
    const Slice slice = slice_of(pass, index);
    const uint32_t *words = pass->from, bits = pass->digit_bits;
    uint32_t *to = pass->to;
#pragma GCC unroll 4
    for (size_t i = slice.first; i < slice.end; i++) {
        const uint32_t word = words[i];
        to[slice.places[word & slice.digit_mask]++] = word >> bits;
    }
}

static unsigned bits_in(uint32_t value) {
    return 32 - (unsigned)__builtin_clz(value | 1);
}

/* A digit must fit in a word beside an item, and should not have more buckets than items. */
static unsigned most_digit_bits(size_t count) {
    const unsigned item_bits = bits_in((uint32_t)count);
    const unsigned most = item_bits - 1 < 32 - item_bits ? item_bits - 1 : 32 - item_bits;
    return most < MOST_DIGIT_BITS ? most : MOST_DIGIT_BITS;
}

static void run_pass(Pass *pass, mote_task *distribute, uint32_t *to) {
    const Ranking *ranking = pass->ranking;
    pass->to = to;
    pass->next_shift += pass->digit_bits;
    threads_run(ranking->threads, ranking->allocator, count_slice, pass, pass->slices);
    find_places(pass);
    threads_run(ranking->threads, ranking->allocator, distribute, pass, pass->slices);
    pass->from = to;
}

void ranking_sort(const Ranking *ranking) {
    const size_t count = ranking->count;
    const unsigned key_bits = bits_in(ranking->range.high - ranking->range.low),
                   most = most_digit_bits(count), passes = (key_bits + most - 1) / most;
    Pass pass = {.ranking = ranking,
                 .from = ranking->keys,
                 .digit_bits = (key_bits + passes - 1) / passes,
                 .slices = count_slices(ranking->threads, count),
                 .places = ranking->room + 2 * count};
    run_pass(&pass, distribute_keys, ranking->room);
    for (unsigned i = 1; i + 1 < passes; i++)
        run_pass(&pass, distribute_words, ranking->room + i % 2 * count);
    if (passes > 1) {
        run_pass(&pass, distribute_items, ranking->keys);
    } else {
        for (size_t i = 0; i < count; i++) ranking->keys[i] = ranking->room[i] >> pass.digit_bits;
    }
}
