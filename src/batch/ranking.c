/* The digits go from the lowest to the highest. Between two passes an item is one word, with its
 * number in the low bits and the digit that the next pass needs in the high ones. */
#include "batch/ranking.h"

#include "base/memory.h"

#include <string.h>

enum {
    FEW_ITEMS = 32, /* up to this many, counting for each how many go before it beats any pass */
    MOST_DIGIT_BITS = 11,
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
    bool is_first, is_last;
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

/* This has no branch to guess wrong, which is what an insertion sort spends its time on. */
static void sort_few(uint32_t *keys, uint32_t count) {
    uint64_t pairs[FEW_ITEMS];
    for (uint32_t item = 0; item < count; item++) pairs[item] = (uint64_t)keys[item] << 32 | item;
    for (uint32_t item = 0; item < count; item++) {
        uint32_t place = 0;
        for (uint32_t other = 0; other < count; other++) place += pairs[other] < pairs[item];
        keys[place] = item;
    }
}

/* One slice of a pass, with what its loops read held apart from the words that they write. */
typedef struct Slice {
    size_t first, end;
    uint32_t *places;
    uint32_t low, digit_mask;
    unsigned item_bits;
} Slice;

static Slice slice_of(const Pass *pass, size_t index) {
    const size_t count = pass->ranking->count;
    return (Slice){.first = threads_slice_start(count, pass->slices, index),
                   .end = threads_slice_start(count, pass->slices, index + 1),
                   .places = pass->places + (index << pass->digit_bits),
                   .low = pass->ranking->range.low,
                   .digit_mask = (1U << pass->digit_bits) - 1,
                   .item_bits = 32 - pass->digit_bits};
}

static inline uint32_t digit_of(const Slice *slice, uint32_t word, bool is_key) {
    return is_key ? (word - slice->low) & slice->digit_mask : word >> slice->item_bits;
}

/* It also fetches what the pass will write, since scattered stores would wait for each line. */
static inline void count_digits(const Pass *pass, Slice slice, bool is_first) {
    const uint32_t *from = pass->from, *to = pass->to;
    size_t i = slice.first;
    for (; i + LINE_WORDS <= slice.end; i += LINE_WORDS) {
        __builtin_prefetch(to + i, 0, 2);
#pragma GCC unroll 16
        for (size_t j = 0; j < LINE_WORDS; j++)
            slice.places[digit_of(&slice, from[i + j], is_first)]++;
    }
    for (; i < slice.end; i++) slice.places[digit_of(&slice, from[i], is_first)]++;
}

static void count_slice(void *context, size_t index) {
    const Pass *pass = context;
    const Slice slice = slice_of(pass, index);
    memset(slice.places, 0, sizeof(uint32_t) << pass->digit_bits);
    if (pass->is_first) {
        count_digits(pass, slice, true);
    } else {
        count_digits(pass, slice, false);
    }
}

/* Turns counts into places. Within a bucket the slices stand in order, which keeps the sort stable. */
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

static inline void distribute(const Pass *pass, Slice slice, bool is_first, bool is_last) {
    const uint32_t *from = pass->from, *keys = pass->ranking->keys;
    const uint32_t item_mask = (1U << slice.item_bits) - 1, next_shift = pass->next_shift;
    uint32_t *to = pass->to;
#pragma GCC unroll 4
    for (size_t i = slice.first; i < slice.end; i++) {
        const uint32_t word = from[i], item = is_first ? (uint32_t)i : word & item_mask;
        const uint32_t next = is_last ? 0 : ((is_first ? word : keys[item]) - slice.low) >> next_shift;
        to[slice.places[digit_of(&slice, word, is_first)]++] = next << slice.item_bits | item;
    }
}

/* Each kind of pass gets a loop of its own. */
static void distribute_slice(void *context, size_t index) {
    const Pass *pass = context;
    const Slice slice = slice_of(pass, index);
    if (pass->is_first) {
        distribute(pass, slice, true, false);
    } else if (pass->is_last) {
        distribute(pass, slice, false, true);
    } else {
        distribute(pass, slice, false, false);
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

void ranking_sort(const Ranking *ranking) {
    const size_t count = ranking->count;
    if (count <= FEW_ITEMS) {
        sort_few(ranking->keys, (uint32_t)count);
        return;
    }
    const unsigned key_bits = bits_in(ranking->range.high - ranking->range.low),
                   most = most_digit_bits(count), passes = (key_bits + most - 1) / most;
    Pass pass = {.ranking = ranking,
                 .from = ranking->keys,
                 .digit_bits = (key_bits + passes - 1) / passes,
                 .slices = count_slices(ranking->threads, count),
                 .places = ranking->room + 2 * count};
    for (unsigned i = 0; i < passes; i++, pass.from = pass.to) {
        pass.is_first = i == 0;
        pass.is_last = i + 1 == passes;
        pass.next_shift += pass.digit_bits;
        pass.to = pass.is_last && !pass.is_first ? ranking->keys : ranking->room + i % 2 * count;
        threads_run(ranking->threads, ranking->allocator, count_slice, &pass, pass.slices);
        find_places(&pass);
        threads_run(ranking->threads, ranking->allocator, distribute_slice, &pass, pass.slices);
    }
    if (passes == 1) memcpy(ranking->keys, ranking->room, count * sizeof(uint32_t));
}
