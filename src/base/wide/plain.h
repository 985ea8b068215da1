/* One lane, in plain C. Included by base/wide.h, which documents it. */
#define WIDE_SUFFIX plain

typedef uint32_t wide_mask;

WIDE_INLINE wide_mask wide_less(wide a, wide b) {
    return a < b;
}
WIDE_INLINE wide_mask wide_at_most(wide a, wide b) {
    return a <= b;
}
WIDE_INLINE wide_mask mask_not(wide_mask mask) {
    return !mask;
}
WIDE_INLINE uint32_t mask_lanes(wide_mask mask) {
    return mask;
}
WIDE_INLINE wide_mask mask_first(uint32_t count) {
    return count > 0;
}
WIDE_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
    return mask ? yes : no;
}
WIDE_INLINE wide wide_min(wide a, wide b) {
    return a < b ? a : b;
}
WIDE_INLINE wide wide_max(wide a, wide b) {
    return a > b ? a : b;
}
WIDE_INLINE wide wide_sqrt(wide a) {
    return sqrtf(a);
}
WIDE_INLINE wide wide_from_int(wide_bits bits) {
    return (float)(int32_t)bits;
}
WIDE_INLINE wide_bits wide_to_int(wide a) {
    return (uint32_t)(int32_t)a;
}

WIDE_INLINE wide wide_lookup(const float *table, uint32_t count, wide_bits index) {
    (void)count;
    return table[index];
}

typedef uint32_t wide_packing;

WIDE_INLINE wide_packing packing_of(uint32_t lanes) {
    return lanes;
}

WIDE_INLINE void wide_pack(float *to, wide value, wide_packing lanes) {
    (void)lanes;
    wide_store(to, value);
}

WIDE_INLINE wide_bits bits_count(wide_bits bits, wide_mask mask) {
    return bits + mask;
}

typedef const float *wide_table;

WIDE_INLINE wide_table table_load(const float *floats, int count) {
    (void)count;
    return floats;
}

WIDE_INLINE wide table_pick(wide_table table, int count, wide_bits index) {
    return wide_lookup(table, (uint32_t)count, index);
}
