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

WIDE_INLINE wide_table table_load(const float *floats) {
    return floats;
}

WIDE_INLINE wide table_pick(wide_table table, int count, wide_bits index) {
    return wide_lookup(table, (uint32_t)count, index);
}

#ifdef __SSE2__
WIDE_INLINE void wide_stream(float *to, wide value) {
    _mm_stream_ps(to, value);
}

WIDE_INLINE void wide_end_streams(void) {
    _mm_sfence();
}
#else
WIDE_INLINE void wide_stream(float *to, wide value) {
    wide_store(to, value);
}

WIDE_INLINE void wide_end_streams(void) {
}
#endif
