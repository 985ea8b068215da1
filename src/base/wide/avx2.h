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

/* The shuffle that packs a set of lanes, four bits for each place. Each half comes from a table of
 * sixteen, and the upper half's lanes are moved down to follow the lower's. */
WIDE_INLINE wide_packing packing_of(uint32_t lanes) {
    static const uint16_t halves[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                        0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    const uint32_t upper = halves[lanes >> 4] + 0x4444U;
    const uint32_t places = halves[lanes & 15] | upper << (4 * __builtin_popcount(lanes & 15));
    return bits_splat(places) >> (wide_bits){0, 4, 8, 12, 16, 20, 24, 28};
}

WIDE_INLINE void wide_pack(float *to, wide value, wide_packing order) {
    wide_store(to, _mm256_permutevar8x32_ps(value, (__m256i)order));
}

WIDE_INLINE wide_bits bits_count(wide_bits bits, wide_mask mask) {
    return bits - (wide_bits)mask;
}

typedef wide wide_table;

/* A copy in each group of four lanes lets the cheap shuffle, within groups, do the picking. */
WIDE_INLINE wide_table table_load(const float *floats) {
    return _mm256_set_m128(_mm_loadu_ps(floats), _mm_loadu_ps(floats));
}

WIDE_INLINE wide table_pick(wide_table table, int count, wide_bits index) {
    (void)count;
    return _mm256_permutevar_ps(table, (__m256i)index);
}

WIDE_INLINE void wide_stream(float *to, wide value) {
    _mm256_stream_ps(to, value);
}

WIDE_INLINE void wide_end_streams(void) {
    _mm_sfence();
}
