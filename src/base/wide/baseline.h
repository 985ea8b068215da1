/* Four lanes in the compiler's own vectors: SSE2 on x86-64 and NEON on Arm, with no flags needed.
 * Included by base/wide/wide.h, which documents it. */
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define WIDE_SUFFIX baseline

typedef WideSigned WideMask;

WIDE_INLINE WideMask wide_less(Wide a, Wide b) {
    return a < b;
}
WIDE_INLINE WideMask wide_at_most(Wide a, Wide b) {
    return a <= b;
}
WIDE_INLINE WideMask mask_not(WideMask mask) {
    return ~mask;
}
WIDE_INLINE WideMask mask_first(uint32_t count) {
    return (WideSigned){0, 1, 2, 3} < (int32_t)count;
}

WIDE_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return (Wide)((mask & (WideSigned)yes) | (~mask & (WideSigned)no));
}

#ifdef __SSE2__
WIDE_INLINE uint32_t mask_lanes(WideMask mask) {
    return (uint32_t)_mm_movemask_ps((Wide)mask);
}
WIDE_INLINE Wide wide_min(Wide a, Wide b) {
    return _mm_min_ps(a, b);
}
WIDE_INLINE Wide wide_max(Wide a, Wide b) {
    return _mm_max_ps(a, b);
}
WIDE_INLINE Wide wide_sqrt(Wide a) {
    return _mm_sqrt_ps(a);
}
#else
WIDE_INLINE uint32_t mask_lanes(WideMask mask) {
    const WideSigned bits = mask & (WideSigned){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

/* Arm's own minimum and maximum treat NaN and the two zeros differently. */
WIDE_INLINE Wide wide_min(Wide a, Wide b) {
    return wide_select(a < b, a, b);
}
WIDE_INLINE Wide wide_max(Wide a, Wide b) {
    return wide_select(a > b, a, b);
}
WIDE_INLINE Wide wide_sqrt(Wide a) {
    return (Wide){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
#endif

WIDE_INLINE Wide wide_from_int(WideBits bits) {
    return __builtin_convertvector((WideSigned)bits, Wide);
}
WIDE_INLINE WideBits wide_to_int(Wide a) {
    return (WideBits) __builtin_convertvector(a, WideSigned);
}

WIDE_INLINE Wide wide_lookup(const float *table, uint32_t count, WideBits index) {
    if (count <= 2) return wide_select(index == 0, wide_splat(table[0]), wide_splat(table[1]));
    return (Wide){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

typedef uint32_t WidePacking;

WIDE_INLINE WidePacking wide_packing_of(uint32_t lanes) {
    return lanes;
}

WIDE_INLINE void wide_pack(float *to, Wide value, WidePacking lanes) {
    if (lanes == 15) {
        wide_store(to, value);
        return;
    }
    for (int lane = 0; lane < 4; lane++) {
        *to = value[lane];
        to += (lanes >> lane) & 1;
    }
}

WIDE_INLINE WideMask bits_less(WideBits a, WideBits b) {
    return (WideSigned)a < (WideSigned)b;
}

WIDE_INLINE WideBits bits_count(WideBits bits, WideMask mask) {
    return bits - (WideBits)mask;
}

typedef const float *WideTable;

WIDE_INLINE WideTable wide_table_load(const float *floats, int count) {
    (void)count;
    return floats;
}

WIDE_INLINE Wide wide_table_pick(WideTable table, int count, WideBits index) {
    if (count > 4) return wide_lookup(table, (uint32_t)count, index);
    /* Each entry that the index reaches flips the bits in which it differs from the one before. */
    WideBits picked = wide_to_bits(wide_splat(table[0]));
#pragma GCC unroll 3
    for (int i = 1; i < count; i++) {
        picked ^= (WideBits)((WideSigned)index > i - 1) &
                  (wide_to_bits(wide_splat(table[i])) ^ wide_to_bits(wide_splat(table[i - 1])));
    }
    return wide_from_bits(picked);
}

WIDE_INLINE Wide wide_zip_low(Wide a, Wide b) {
    return (Wide){a[0], b[0], a[1], b[1]};
}
WIDE_INLINE Wide wide_zip_high(Wide a, Wide b) {
    return (Wide){a[2], b[2], a[3], b[3]};
}
WIDE_INLINE Wide wide_load_groups(const float *floats, const size_t *places) {
    return wide_load(floats + places[0]);
}
WIDE_INLINE void wide_store_groups(float *to, size_t spacing, Wide a) {
    (void)spacing;
    wide_store(to, a);
}

#ifdef __SSE2__
#define WIDE_PACKS_BYTES

/* Saturating packs give the first, third, second and fourth values; two interleavings sort them. */
WIDE_INLINE WideBits wide_pack_bytes(Wide first, Wide second, Wide third, Wide fourth) {
    const __m128i even = _mm_packs_epi32(_mm_cvtps_epi32(first), _mm_cvtps_epi32(third));
    const __m128i odd = _mm_packs_epi32(_mm_cvtps_epi32(second), _mm_cvtps_epi32(fourth));
    const __m128i bytes = _mm_packus_epi16(even, odd);
    const __m128i pairs = _mm_unpacklo_epi8(bytes, _mm_srli_si128(bytes, 8));
    return (WideBits)_mm_unpacklo_epi16(pairs, _mm_srli_si128(pairs, 8));
}
#endif
