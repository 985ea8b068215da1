/* Eight lanes of AVX2. Included by base/wide.h, which documents it. */
#include <immintrin.h>

#define WIDE_SUFFIX avx2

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
WIDE_INLINE uint32_t mask_lanes(wide_mask mask) {
    return (uint32_t)_mm256_movemask_ps((wide)mask);
}
WIDE_INLINE wide_mask mask_first(uint32_t count) {
    return (wide_signed){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)count;
}
WIDE_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
    return _mm256_blendv_ps(no, yes, (wide)mask);
}
WIDE_INLINE wide wide_min(wide a, wide b) {
    return _mm256_min_ps(a, b);
}
WIDE_INLINE wide wide_max(wide a, wide b) {
    return _mm256_max_ps(a, b);
}
WIDE_INLINE wide wide_sqrt(wide a) {
    return _mm256_sqrt_ps(a);
}
#define WIDE_ROUNDS_NATIVELY
WIDE_INLINE wide round_natively(wide a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
WIDE_INLINE wide wide_from_int(wide_bits bits) {
    return _mm256_cvtepi32_ps((__m256i)bits);
}
WIDE_INLINE wide_bits wide_to_int(wide a) {
    return (wide_bits)_mm256_cvttps_epi32(a);
}

WIDE_INLINE wide wide_lookup(const float *table, uint32_t count, wide_bits index) {
    if (count <= 8) return _mm256_permutevar8x32_ps(wide_load(table), (__m256i)index);
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
}

typedef wide_bits wide_packing;

/* The shuffles that pack each set of the lanes up to n, ahead of `rest`: a byte for each place. */
#define PACKINGS_0(rest) (rest), (rest) << 8
#define PACKINGS_1(rest) PACKINGS_0(rest), PACKINGS_0((rest) << 8 | 1)
#define PACKINGS_2(rest) PACKINGS_1(rest), PACKINGS_1((rest) << 8 | 2)
#define PACKINGS_3(rest) PACKINGS_2(rest), PACKINGS_2((rest) << 8 | 3)
#define PACKINGS_4(rest) PACKINGS_3(rest), PACKINGS_3((rest) << 8 | 4)
#define PACKINGS_5(rest) PACKINGS_4(rest), PACKINGS_4((rest) << 8 | 5)
#define PACKINGS_6(rest) PACKINGS_5(rest), PACKINGS_5((rest) << 8 | 6)
#define PACKINGS_7(rest) PACKINGS_6(rest), PACKINGS_6((rest) << 8 | 7)

WIDE_INLINE wide_packing packing_of(uint32_t lanes) {
    static const uint64_t packings[256] = {PACKINGS_7(UINT64_C(0))};
    return (wide_packing)_mm256_cvtepu8_epi32(_mm_loadu_si64(&packings[lanes]));
}

WIDE_INLINE void wide_pack(float *to, wide value, wide_packing order) {
    wide_store(to, _mm256_permutevar8x32_ps(value, (__m256i)order));
}

WIDE_INLINE wide_bits bits_count(wide_bits bits, wide_mask mask) {
    return bits - (wide_bits)mask;
}

typedef wide wide_table;

/* With a copy in each group of four lanes, the cheap shuffle, within groups, can do the picking. */
WIDE_INLINE wide_table table_load(const float *floats, int count) {
    if (count > 4) return wide_load(floats);
    return _mm256_set_m128(_mm_loadu_ps(floats), _mm_loadu_ps(floats));
}

WIDE_INLINE wide table_pick(wide_table table, int count, wide_bits index) {
    return count > 4 ? _mm256_permutevar8x32_ps(table, (__m256i)index)
                     : _mm256_permutevar_ps(table, (__m256i)index);
}

#define WIDE_PACKS_BYTES

/* Saturating packs leave each group of four lanes sorted by value, and a shuffle by lane. */
WIDE_INLINE wide_bits pack_bytes(wide first, wide second, wide third, wide fourth) {
    const __m256i low = _mm256_packs_epi32(_mm256_cvtps_epi32(first), _mm256_cvtps_epi32(second));
    const __m256i high = _mm256_packs_epi32(_mm256_cvtps_epi32(third), _mm256_cvtps_epi32(fourth));
    const wide_bits by_lane = 0x0C080400U + 0x01010101U * (wide_bits){0, 1, 2, 3, 0, 1, 2, 3};
    return (wide_bits)_mm256_shuffle_epi8(_mm256_packus_epi16(low, high), (__m256i)by_lane);
}
