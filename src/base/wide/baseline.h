/* Four lanes in the compiler's own vectors: SSE2 on x86-64 and NEON on Arm, with no flags needed.
 * Included by base/wide.h, which documents it. */
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define WIDE_SUFFIX baseline

typedef wide_signed wide_mask;

WIDE_INLINE wide_mask wide_less(wide a, wide b) {
    return a < b;
}
WIDE_INLINE wide_mask wide_at_most(wide a, wide b) {
    return a <= b;
}
WIDE_INLINE wide_mask mask_not(wide_mask mask) {
    return ~mask;
}
WIDE_INLINE wide_mask mask_first(uint32_t count) {
    return (wide_signed){0, 1, 2, 3} < (int32_t)count;
}

WIDE_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
    return (wide)((mask & (wide_signed)yes) | (~mask & (wide_signed)no));
}

#ifdef __SSE2__
WIDE_INLINE uint32_t mask_lanes(wide_mask mask) {
    return (uint32_t)_mm_movemask_ps((wide)mask);
}
WIDE_INLINE wide wide_min(wide a, wide b) {
    return _mm_min_ps(a, b);
}
WIDE_INLINE wide wide_max(wide a, wide b) {
    return _mm_max_ps(a, b);
}
WIDE_INLINE wide wide_sqrt(wide a) {
    return _mm_sqrt_ps(a);
}
#else
WIDE_INLINE uint32_t mask_lanes(wide_mask mask) {
    const wide_signed bits = mask & (wide_signed){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

/* Arm's own minimum and maximum treat NaN and the two zeros differently. */
WIDE_INLINE wide wide_min(wide a, wide b) {
    return wide_select(a < b, a, b);
}
WIDE_INLINE wide wide_max(wide a, wide b) {
    return wide_select(a > b, a, b);
}
WIDE_INLINE wide wide_sqrt(wide a) {
    return (wide){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
#endif

WIDE_INLINE wide wide_from_int(wide_bits bits) {
    return __builtin_convertvector((wide_signed)bits, wide);
}
WIDE_INLINE wide_bits wide_to_int(wide a) {
    return (wide_bits) __builtin_convertvector(a, wide_signed);
}

WIDE_INLINE wide wide_lookup(const float *table, uint32_t count, wide_bits index) {
    if (count <= 2) return wide_select(index == 0, wide_splat(table[0]), wide_splat(table[1]));
    return (wide){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

typedef uint32_t wide_packing;

WIDE_INLINE wide_packing packing_of(uint32_t lanes) {
    return lanes;
}

WIDE_INLINE void wide_pack(float *to, wide value, wide_packing lanes) {
    if (lanes == 15) {
        wide_store(to, value);
        return;
    }
    for (int lane = 0; lane < 4; lane++) {
        *to = value[lane];
        to += (lanes >> lane) & 1;
    }
}

WIDE_INLINE wide_bits bits_count(wide_bits bits, wide_mask mask) {
    return bits - (wide_bits)mask;
}

typedef const float *wide_table;

WIDE_INLINE wide_table table_load(const float *floats, int count) {
    (void)count;
    return floats;
}

WIDE_INLINE wide table_pick(wide_table table, int count, wide_bits index) {
    if (count > 4) return wide_lookup(table, (uint32_t)count, index);
    /* Each entry that the index reaches flips the bits in which it differs from the one before. */
    wide_bits picked = bits_of(wide_splat(table[0]));
#pragma GCC unroll 3
    for (int i = 1; i < count; i++) {
        picked ^= (wide_bits)((wide_signed)index > i - 1) &
                  (bits_of(wide_splat(table[i])) ^ bits_of(wide_splat(table[i - 1])));
    }
    return wide_of(picked);
}

#ifdef __SSE2__
#define WIDE_PACKS_BYTES

/* Saturating packs give the first, third, second and fourth values; two interleavings sort them. */
WIDE_INLINE wide_bits pack_bytes(wide first, wide second, wide third, wide fourth) {
    const __m128i even = _mm_packs_epi32(_mm_cvtps_epi32(first), _mm_cvtps_epi32(third));
    const __m128i odd = _mm_packs_epi32(_mm_cvtps_epi32(second), _mm_cvtps_epi32(fourth));
    const __m128i bytes = _mm_packus_epi16(even, odd);
    const __m128i pairs = _mm_unpacklo_epi8(bytes, _mm_srli_si128(bytes, 8));
    return (wide_bits)_mm_unpacklo_epi16(pairs, _mm_srli_si128(pairs, 8));
}
#endif
