/* One lane, in plain C. Included by base/wide/wide.h, which documents it. */
#define WIDE_SUFFIX plain

typedef uint32_t WideMask;

WIDE_INLINE WideMask wide_less(Wide a, Wide b) {
    return a < b;
}
WIDE_INLINE WideMask wide_at_most(Wide a, Wide b) {
    return a <= b;
}
WIDE_INLINE WideMask mask_not(WideMask mask) {
    return !mask;
}
WIDE_INLINE uint32_t mask_lanes(WideMask mask) {
    return mask;
}
WIDE_INLINE WideMask mask_first(uint32_t count) {
    return count > 0;
}
WIDE_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return mask ? yes : no;
}
WIDE_INLINE Wide wide_min(Wide a, Wide b) {
    return a < b ? a : b;
}
WIDE_INLINE Wide wide_max(Wide a, Wide b) {
    return a > b ? a : b;
}
WIDE_INLINE Wide wide_sqrt(Wide a) {
    return sqrtf(a);
}
WIDE_INLINE Wide wide_from_int(WideBits bits) {
    return (float)(int32_t)bits;
}
WIDE_INLINE WideBits wide_to_int(Wide a) {
    return (uint32_t)(int32_t)a;
}

WIDE_INLINE Wide wide_lookup(const float *table, uint32_t count, WideBits index) {
    (void)count;
    return table[index];
}

typedef uint32_t WidePacking;

WIDE_INLINE WidePacking wide_packing_of(uint32_t lanes) {
    return lanes;
}

WIDE_INLINE void wide_pack(float *to, Wide value, WidePacking lanes) {
    (void)lanes;
    wide_store(to, value);
}

WIDE_INLINE WideMask bits_less(WideBits a, WideBits b) {
    return (int32_t)a < (int32_t)b;
}

WIDE_INLINE WideBits bits_count(WideBits bits, WideMask mask) {
    return bits + mask;
}

typedef const float *WideTable;

WIDE_INLINE WideTable wide_table_load(const float *floats, int count) {
    (void)count;
    return floats;
}

WIDE_INLINE Wide wide_table_pick(WideTable table, int count, WideBits index) {
    return wide_lookup(table, (uint32_t)count, index);
}
