/* Eight lanes of AVX2. Included by base/wide/wide.h, which documents it. */
#include <immintrin.h>

#define WIDE_SUFFIX avx2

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
WIDE_INLINE uint32_t mask_lanes(WideMask mask) {
    return (uint32_t)_mm256_movemask_ps((Wide)mask);
}
WIDE_INLINE WideMask mask_first(uint32_t count) {
    return (WideSigned){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)count;
}
WIDE_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return _mm256_blendv_ps(no, yes, (Wide)mask);
}
WIDE_INLINE Wide wide_min(Wide a, Wide b) {
    return _mm256_min_ps(a, b);
}
WIDE_INLINE Wide wide_max(Wide a, Wide b) {
    return _mm256_max_ps(a, b);
}
WIDE_INLINE Wide wide_sqrt(Wide a) {
    return _mm256_sqrt_ps(a);
}
#define WIDE_ROUNDS_NATIVELY
WIDE_INLINE Wide wide_round_natively(Wide a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
WIDE_INLINE Wide wide_from_int(WideBits bits) {
    return _mm256_cvtepi32_ps((__m256i)bits);
}
WIDE_INLINE WideBits wide_to_int(Wide a) {
    return (WideBits)_mm256_cvttps_epi32(a);
}

WIDE_INLINE Wide wide_lookup(const float *table, uint32_t count, WideBits index) {
    if (count <= 8) return _mm256_permutevar8x32_ps(wide_load(table), (__m256i)index);
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
}

typedef WideBits WidePacking;

/* The shuffles that pack each set of the lanes up to n, ahead of `rest`: a byte for each place. */
#define PACKINGS_0(rest) (rest), (rest) << 8
#define PACKINGS_1(rest) PACKINGS_0(rest), PACKINGS_0((rest) << 8 | 1)
#define PACKINGS_2(rest) PACKINGS_1(rest), PACKINGS_1((rest) << 8 | 2)
#define PACKINGS_3(rest) PACKINGS_2(rest), PACKINGS_2((rest) << 8 | 3)
#define PACKINGS_4(rest) PACKINGS_3(rest), PACKINGS_3((rest) << 8 | 4)
#define PACKINGS_5(rest) PACKINGS_4(rest), PACKINGS_4((rest) << 8 | 5)
#define PACKINGS_6(rest) PACKINGS_5(rest), PACKINGS_5((rest) << 8 | 6)
#define PACKINGS_7(rest) PACKINGS_6(rest), PACKINGS_6((rest) << 8 | 7)

WIDE_INLINE WidePacking wide_packing_of(uint32_t lanes) {
    static const uint64_t packings[256] = {PACKINGS_7(UINT64_C(0))};
    return (WidePacking)_mm256_cvtepu8_epi32(_mm_loadu_si64(&packings[lanes]));
}

WIDE_INLINE void wide_pack(float *to, Wide value, WidePacking order) {
    wide_store(to, _mm256_permutevar8x32_ps(value, (__m256i)order));
}

WIDE_INLINE WideMask bits_less(WideBits a, WideBits b) {
    return (WideSigned)a < (WideSigned)b;
}

WIDE_INLINE WideBits bits_count(WideBits bits, WideMask mask) {
    return bits - (WideBits)mask;
}

typedef Wide WideTable;

/* With a copy in each group of four lanes, the cheap shuffle, within groups, can do the picking. */
WIDE_INLINE WideTable wide_table_load(const float *floats, int count) {
    if (count > 4) return wide_load(floats);
    return _mm256_set_m128(_mm_loadu_ps(floats), _mm_loadu_ps(floats));
}

WIDE_INLINE Wide wide_table_pick(WideTable table, int count, WideBits index) {
    return count > 4 ? _mm256_permutevar8x32_ps(table, (__m256i)index)
                     : _mm256_permutevar_ps(table, (__m256i)index);
}

#define WIDE_PACKS_BYTES

/* Saturating packs leave each group of four lanes sorted by value, and a shuffle by lane. */
WIDE_INLINE WideBits wide_pack_bytes(Wide first, Wide second, Wide third, Wide fourth) {
    const __m256i low = _mm256_packs_epi32(_mm256_cvtps_epi32(first), _mm256_cvtps_epi32(second));
    const __m256i high = _mm256_packs_epi32(_mm256_cvtps_epi32(third), _mm256_cvtps_epi32(fourth));
    const WideBits by_lane = 0x0C080400U + 0x01010101U * (WideBits){0, 1, 2, 3, 0, 1, 2, 3};
    return (WideBits)_mm256_shuffle_epi8(_mm256_packus_epi16(low, high), (__m256i)by_lane);
}

WIDE_INLINE Wide wide_zip_low(Wide a, Wide b) {
    return _mm256_unpacklo_ps(a, b);
}
WIDE_INLINE Wide wide_zip_high(Wide a, Wide b) {
    return _mm256_unpackhi_ps(a, b);
}
WIDE_INLINE Wide wide_load_groups(const float *floats, const size_t *places) {
    return _mm256_set_m128(_mm_loadu_ps(floats + places[4]), _mm_loadu_ps(floats + places[0]));
}
WIDE_INLINE void wide_store_groups(float *to, size_t spacing, Wide a) {
    _mm_storeu_ps(to, _mm256_castps256_ps128(a));
    _mm_storeu_ps(to + spacing, _mm256_extractf128_ps(a, 1));
}
