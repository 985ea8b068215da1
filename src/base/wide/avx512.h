/* Sixteen lanes of AVX-512. Included by base/wide/wide.h, which documents it. */
#include <immintrin.h>

#define WIDE_SUFFIX avx512

typedef __mmask16 WideMask;

WIDE_INLINE WideMask wide_less(Wide a, Wide b) {
    return _mm512_cmplt_ps_mask(a, b);
}
WIDE_INLINE WideMask wide_at_most(Wide a, Wide b) {
    return _mm512_cmple_ps_mask(a, b);
}
WIDE_INLINE WideMask mask_not(WideMask mask) {
    return (WideMask)~mask;
}
/* GCC may widen a comparison's mask by storing 16 bits and loading 32, with stale ones on top. The
 * empty statement keeps the comparison and the widening apart. */
WIDE_INLINE uint32_t mask_lanes(WideMask mask) {
    __asm__("" : "+k"(mask));
    return mask;
}
WIDE_INLINE WideMask mask_first(uint32_t count) {
    return (WideMask)(count < 16 ? (1U << count) - 1 : 0xFFFF);
}
WIDE_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return _mm512_mask_blend_ps(mask, no, yes);
}
WIDE_INLINE Wide wide_min(Wide a, Wide b) {
    return _mm512_min_ps(a, b);
}
WIDE_INLINE Wide wide_max(Wide a, Wide b) {
    return _mm512_max_ps(a, b);
}
WIDE_INLINE Wide wide_sqrt(Wide a) {
    return _mm512_sqrt_ps(a);
}
WIDE_INLINE Wide wide_from_int(WideBits bits) {
    return _mm512_cvtepi32_ps((__m512i)bits);
}
WIDE_INLINE WideBits wide_to_int(Wide a) {
    return (WideBits)_mm512_cvttps_epi32(a);
}

WIDE_INLINE Wide wide_lookup(const float *table, uint32_t count, WideBits index) {
    if (count <= 16) return _mm512_permutexvar_ps((__m512i)index, wide_load(table));
    const __m256 low = _mm256_i32gather_ps(table, _mm512_castsi512_si256((__m512i)index), 4);
    const __m256 high = _mm256_i32gather_ps(table, _mm512_extracti32x8_epi32((__m512i)index, 1), 4);
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
}

typedef WideMask WidePacking;

WIDE_INLINE WidePacking wide_packing_of(uint32_t lanes) {
    return (WideMask)lanes;
}

/* Compressing straight to memory is microcoded, and far slower, on some processors. */
WIDE_INLINE void wide_pack(float *to, Wide value, WidePacking lanes) {
    wide_store(to, _mm512_mask_compress_ps(value, lanes, value));
}

WIDE_INLINE WideMask bits_less(WideBits a, WideBits b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

WIDE_INLINE WideBits bits_count(WideBits bits, WideMask mask) {
    return (WideBits)_mm512_mask_add_epi32((__m512i)bits, mask, (__m512i)bits,
                                           _mm512_set1_epi32(1));
}

typedef Wide WideTable;

WIDE_INLINE WideTable wide_table_load(const float *floats, int count) {
    (void)count;
    return wide_load(floats);
}

WIDE_INLINE Wide wide_table_pick(WideTable table, int count, WideBits index) {
    (void)count;
    return _mm512_permutexvar_ps((__m512i)index, table);
}

WIDE_INLINE Wide wide_zip_low(Wide a, Wide b) {
    return _mm512_unpacklo_ps(a, b);
}
WIDE_INLINE Wide wide_zip_high(Wide a, Wide b) {
    return _mm512_unpackhi_ps(a, b);
}
WIDE_INLINE Wide wide_load_groups(const float *floats, const size_t *places) {
    Wide groups = _mm512_castps128_ps512(_mm_loadu_ps(floats + places[0]));
    groups = _mm512_insertf32x4(groups, _mm_loadu_ps(floats + places[4]), 1);
    groups = _mm512_insertf32x4(groups, _mm_loadu_ps(floats + places[8]), 2);
    return _mm512_insertf32x4(groups, _mm_loadu_ps(floats + places[12]), 3);
}
WIDE_INLINE void wide_store_groups(float *to, size_t spacing, Wide a) {
    _mm_storeu_ps(to, _mm512_castps512_ps128(a));
    _mm_storeu_ps(to + spacing, _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps(to + 2 * spacing, _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps(to + 3 * spacing, _mm512_extractf32x4_ps(a, 3));
}

#define WIDE_PACKS_BYTES

/* Saturating packs leave each group of four lanes sorted by value, and a shuffle by lane. */
WIDE_INLINE WideBits wide_pack_bytes(Wide first, Wide second, Wide third, Wide fourth) {
    const __m512i low = _mm512_packs_epi32(_mm512_cvtps_epi32(first), _mm512_cvtps_epi32(second));
    const __m512i high = _mm512_packs_epi32(_mm512_cvtps_epi32(third), _mm512_cvtps_epi32(fourth));
    const __m512i by_lane = _mm512_set4_epi32(0x0F0B0703, 0x0E0A0602, 0x0D090501, 0x0C080400);
    return (WideBits)_mm512_shuffle_epi8(_mm512_packus_epi16(low, high), by_lane);
}
