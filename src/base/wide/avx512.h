/* Sixteen lanes of AVX-512. Included by base/wide.h, which documents it. */
#include <immintrin.h>

#define WIDE_SUFFIX avx512

typedef __mmask16 wide_mask;

WIDE_INLINE wide_mask wide_less(wide a, wide b) {
    return _mm512_cmplt_ps_mask(a, b);
}
WIDE_INLINE wide_mask wide_at_most(wide a, wide b) {
    return _mm512_cmple_ps_mask(a, b);
}
WIDE_INLINE wide_mask mask_not(wide_mask mask) {
    return (wide_mask)~mask;
}
WIDE_INLINE uint32_t mask_lanes(wide_mask mask) {
    return mask;
}
WIDE_INLINE wide_mask mask_first(uint32_t count) {
    return (wide_mask)(count < 16 ? (1U << count) - 1 : 0xFFFF);
}
WIDE_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
    return _mm512_mask_blend_ps(mask, no, yes);
}
WIDE_INLINE wide wide_min(wide a, wide b) {
    return _mm512_min_ps(a, b);
}
WIDE_INLINE wide wide_max(wide a, wide b) {
    return _mm512_max_ps(a, b);
}
WIDE_INLINE wide wide_sqrt(wide a) {
    return _mm512_sqrt_ps(a);
}
WIDE_INLINE wide wide_from_int(wide_bits bits) {
    return _mm512_cvtepi32_ps((__m512i)bits);
}
WIDE_INLINE wide_bits wide_to_int(wide a) {
    return (wide_bits)_mm512_cvttps_epi32(a);
}

WIDE_INLINE wide wide_lookup(const float *table, uint32_t count, wide_bits index) {
    if (count <= 16) return _mm512_permutexvar_ps((__m512i)index, wide_load(table));
    const __m256 low = _mm256_i32gather_ps(table, _mm512_castsi512_si256((__m512i)index), 4);
    const __m256 high = _mm256_i32gather_ps(table, _mm512_extracti32x8_epi32((__m512i)index, 1), 4);
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
}

typedef wide_mask wide_packing;

WIDE_INLINE wide_packing packing_of(uint32_t lanes) {
    return (wide_mask)lanes;
}

/* Compressing straight to memory is microcoded, and far slower, on some processors. */
WIDE_INLINE void wide_pack(float *to, wide value, wide_packing lanes) {
    wide_store(to, _mm512_mask_compress_ps(value, lanes, value));
}

WIDE_INLINE wide_bits bits_count(wide_bits bits, wide_mask mask) {
    return (wide_bits)_mm512_mask_add_epi32((__m512i)bits, mask, (__m512i)bits,
                                            _mm512_set1_epi32(1));
}

typedef wide wide_table;

WIDE_INLINE wide_table table_load(const float *floats, int count) {
    (void)count;
    return wide_load(floats);
}

WIDE_INLINE wide table_pick(wide_table table, int count, wide_bits index) {
    (void)count;
    return _mm512_permutexvar_ps((__m512i)index, table);
}
