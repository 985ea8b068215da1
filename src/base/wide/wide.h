/* The SIMD wrapper: WIDE_LANES floats at a time, with the same bits at every width.
 *
 * Wide and WideBits take C's arithmetic operators; everything else is a function here. Only
 * operations that IEEE 754 defines exactly are offered, so there is no fused multiply-add and no
 * estimate. A file that does not set WIDE_LANES gets one lane, where Wide is just float: the same
 * inline code then serves a single particle. */
#ifndef MOTE_BASE_WIDE_WIDE_H
#define MOTE_BASE_WIDE_WIDE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef WIDE_LANES
#define WIDE_LANES 1
#endif

/* An array that is read or written by whole vectors needs this many spare floats at its end. */
enum { WIDE_PADDING = 16 };

/* Kernels are composed of small functions that pass vectors by value; a call would spill them. What
 * is large and used in many places is WIDE_CALLED instead, or compiling would take minutes. */
#define WIDE_CALLED static __attribute__((noinline, unused))
#if defined(__OPTIMIZE__) && WIDE_LANES > 1
#define WIDE_INLINE static inline __attribute__((always_inline))
#else
#define WIDE_INLINE static inline
#endif

/* These keep a loop's cheapest path straight, where a jump would cost the most. */
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define RARELY(condition) __builtin_expect(!!(condition), 0)

#if WIDE_LANES == 1
typedef float Wide;
typedef uint32_t WideBits;
#else
typedef float Wide __attribute__((vector_size(4 * WIDE_LANES)));
typedef uint32_t WideBits __attribute__((vector_size(4 * WIDE_LANES)));
typedef int32_t WideSigned __attribute__((vector_size(4 * WIDE_LANES)));
#endif

/* Unlike memcpy, a store through this type cannot change an integer or a pointer, so the compiler
 * may keep those in registers. */
typedef Wide WideUnaligned __attribute__((aligned(4)));

WIDE_INLINE Wide wide_load(const float *from) {
    return *(const WideUnaligned *)from;
}

WIDE_INLINE void wide_store(float *to, Wide value) {
    *(WideUnaligned *)to = value;
}

WIDE_INLINE WideBits wide_to_bits(Wide value) {
    WideBits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WIDE_INLINE Wide wide_from_bits(WideBits bits) {
    Wide value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

WIDE_INLINE WideBits bits_splat(uint32_t value) {
    return (WideBits){0} + value;
}

WIDE_INLINE Wide wide_splat(float value) {
    return value - (Wide){0}; /* subtracting keeps the sign of a zero */
}

/* Each instruction set supplies WIDE_SUFFIX, the types WideMask, WideTable and WidePacking, and:
 *   wide_less(a, b), wide_at_most(a, b)   comparisons, which are false for NaN
 *   mask_not(mask), mask_lanes(mask)      lane i is bit i; masks also take & and |
 *   mask_first(count)                     the first `count` lanes, or all of them
 *   wide_select(mask, yes, no)
 *   bits_count(bits, mask)                adds 1 in the mask's lanes
 *   bits_less(a, b)                       compares them as signed
 *   wide_min(a, b), wide_max(a, b)        these give b if either is NaN
 *   wide_sqrt(a)
 *   wide_from_int(bits), wide_to_int(a)   signed; the second truncates, and a must fit
 *   wide_lookup(floats, count, index)     a gather; WIDE_PADDING floats must be readable
 *   wide_table_load(floats, count)        holds up to eight floats in a register, and
 *   wide_table_pick(table, count, index)  gathers from that
 *   wide_packing_of(lanes)                prepares to compact the lanes whose bits are set, and
 *   wide_pack(to, value, packing)         stores them side by side; it may write a whole vector
 * Those with several lanes also supply these, where a group is four neighbouring lanes:
 *   wide_zip_low(a, b), wide_zip_high     a0 b0 a1 b1, and a2 b2 a3 b3, in each group
 *   wide_load_groups(floats, places)      group g comes from floats + places[4 * g]
 *   wide_store_groups(to, spacing, a)     group g goes to to + g * spacing */
#if WIDE_LANES == 1
#include "base/wide/plain.h"
#elif WIDE_LANES == 4
#include "base/wide/baseline.h"
#elif WIDE_LANES == 8
#include "base/wide/avx2.h"
#else
#include "base/wide/avx512.h"
#endif

#define WIDE_PASTE(name, suffix) name##_##suffix
#define WIDE_JOIN(name, suffix) WIDE_PASTE(name, suffix)

/* `name` with this instruction set's suffix, for what each compilation of a kernel exports. */
#define WIDE_NAME(name) WIDE_JOIN(name, WIDE_SUFFIX)

WIDE_INLINE bool mask_any(WideMask mask) {
    return mask_lanes(mask) != 0;
}

WIDE_INLINE bool mask_all(WideMask mask) {
    return mask_lanes(mask) == (1U << WIDE_LANES) - 1;
}

WIDE_INLINE WideMask mask_none(void) {
    return mask_first(0);
}

/* Four values below 2^31, each rounded and clamped to a byte, with the first in the lowest. */
WIDE_INLINE WideBits wide_to_bytes(Wide first, Wide second, Wide third, Wide fourth) {
#ifdef WIDE_PACKS_BYTES
    return wide_pack_bytes(first, second, third, fourth);
#else
    const Wide parts[] = {first, second, third, fourth};
    WideBits bytes = bits_splat(0);
#pragma GCC unroll 4
    for (int i = 3; i >= 0; i--) {
        /* Adding 2^23 leaves the nearest whole number in the low byte. */
        const Wide part = wide_min(wide_max(parts[i], wide_splat(0)), wide_splat(255));
        bytes = bytes << 8 | (wide_to_bits(part + 0x1p23F) & 255U);
    }
    return bytes;
#endif
}

WIDE_INLINE uint32_t mask_count_bits(uint32_t lanes) {
#if WIDE_LANES > 4
    return (uint32_t)__builtin_popcount(lanes);
#else
    return (uint32_t)(0x4332322132212110U >> (4 * lanes)) & 7; /* without popcnt that is a call */
#endif
}

#endif
