/* Keyed random numbers. There is no generator state: a draw is a hash of what it is for, so it does
 * not depend on which other draws were made, or in what order. */
#ifndef MOTE_BASE_RANDOM_H
#define MOTE_BASE_RANDOM_H

#include "base/wide/wide.h"

#include <string.h>

/* One step of an xorshift-multiply hash, for one word or a vector of them. The multipliers are
 * those of Chris Wellons's lowbias32. */
#define RANDOM_SCRAMBLE(word)                                                                      \
    do {                                                                                           \
        (word) = ((word) ^ (word) >> 16) * 0x7FEB352DU;                                            \
        (word) = ((word) ^ (word) >> 15) * 0x846CA68BU;                                            \
        (word) ^= (word) >> 16;                                                                    \
    } while (0)

#define RANDOM_SLOT_STEP 0x9E3779B9U /* 2^32 over the golden ratio */

/* A new 64-bit hash from an old one and a word. The multipliers are SplitMix64's. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
    hash += (word + 1) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBU;
    return hash ^ hash >> 31;
}

static inline uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    if (number != 0) memcpy(&bits, &number, sizeof bits); /* -0 is 0 */
    return hash_combine(hash, bits);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = hash_combine(hash, (unsigned char)*text);
    return hash;
}

/* Uniform from 0 up to 1. A key stands for one thing, and each slot for one of its draws. */
static inline float random_share(uint32_t key, uint32_t slot) {
    uint32_t word = key + slot * RANDOM_SLOT_STEP;
    RANDOM_SCRAMBLE(word);
    return (float)(word >> 8) * 0x1p-24F;
}

WIDE_INLINE Wide wide_random_share(WideBits key, uint32_t slot) {
    WideBits word = key + slot * RANDOM_SLOT_STEP;
    RANDOM_SCRAMBLE(word);
    return wide_from_int(word >> 8) * 0x1p-24F;
}

/* The key of the thing with a 64-bit id, within the family that `family` stands for. */
WIDE_INLINE WideBits wide_random_key(uint32_t family, WideBits id_low, WideBits id_high) {
    WideBits word = id_high + family;
    RANDOM_SCRAMBLE(word);
    word ^= id_low;
    RANDOM_SCRAMBLE(word);
    return word;
}

#endif
