/* Turning a square of floats over, so that what each lane held lies side by side. */
#ifndef MOTE_BASE_WIDE_SQUARE_H
#define MOTE_BASE_WIDE_SQUARE_H

#include "base/wide/wide.h"

/* Writes the lanes of `a` and `b` by turns, into two vectors. */
WIDE_INLINE void wide_interleave(Wide a, Wide b, Wide *pair) {
#if WIDE_LANES == 16
    const WideBits low = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    pair[0] = _mm512_permutex2var_ps(a, (__m512i)low, b);
    pair[1] = _mm512_permutex2var_ps(a, (__m512i)(low + 8), b);
#elif WIDE_LANES == 8
    const Wide low = _mm256_unpacklo_ps(a, b), high = _mm256_unpackhi_ps(a, b);
    pair[0] = _mm256_permute2f128_ps(low, high, 0x20);
    pair[1] = _mm256_permute2f128_ps(low, high, 0x31);
#elif WIDE_LANES == 4
    pair[0] = (Wide){a[0], b[0], a[1], b[1]};
    pair[1] = (Wide){a[2], b[2], a[3], b[3]};
#else
    pair[0] = a;
    pair[1] = b;
#endif
}

/* Writes lane i of WIDE_LANES vectors to the floats from `to + i * stride` on, which may be where
 * the vectors are. */
WIDE_INLINE void wide_transpose(const Wide *vectors, float *to, size_t stride) {
    Wide rows[WIDE_LANES], mixed[WIDE_LANES + 1];
#pragma GCC unroll 16
    for (size_t i = 0; i < WIDE_LANES; i++) rows[i] = vectors[i];
#pragma GCC unroll 4
    for (int done = 1; done < WIDE_LANES; done *= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < WIDE_LANES; i += 2)
            wide_interleave(rows[i / 2], rows[(i + WIDE_LANES) / 2], &mixed[i]);
#pragma GCC unroll 16
        for (size_t i = 0; i < WIDE_LANES; i++) rows[i] = mixed[i];
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < WIDE_LANES; i++) wide_store(to + i * stride, rows[i]);
}

/* One lane of a vector in memory, for the rare work that differs from lane to lane. */
WIDE_INLINE float wide_lane(const Wide *vector, uint32_t lane) {
    return ((const float *)vector)[lane];
}

WIDE_INLINE void wide_set_lane(Wide *vector, uint32_t lane, float value) {
    ((float *)vector)[lane] = value;
}

/* The number of the first lane among some that mask_lanes gave. */
WIDE_INLINE uint32_t mask_lowest_lane(uint32_t lanes) {
    return (uint32_t)__builtin_ctz(lanes);
}

#endif
