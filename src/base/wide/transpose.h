/* Between four arrays, the rows, and records that each hold one float of every row, side by side.
 * A call moves WIDE_LANES records, and keeps every bit: the floats may be packed colours. */
#ifndef MOTE_BASE_WIDE_TRANSPOSE_H
#define MOTE_BASE_WIDE_TRANSPOSE_H

#include "base/wide/wide.h"

#include <stddef.h>

#if WIDE_LANES == 1

WIDE_INLINE void wide_rows_to_records(const float *rows, size_t stride, float *records,
                                      size_t spacing) {
    (void)spacing;
    for (size_t i = 0; i < 4; i++) memcpy(records + i, rows + i * stride, sizeof(float));
}

WIDE_INLINE void wide_records_to_rows(const float *records, const size_t *places, float *rows,
                                      size_t stride) {
    for (size_t i = 0; i < 4; i++) memcpy(rows + i * stride, records + *places + i, sizeof(float));
}

#else

/* Transposes each group of four lanes across four vectors. */
WIDE_INLINE void wide_transpose_groups(Wide *four) {
    const Wide even_low = wide_zip_low(four[0], four[2]),
               even_high = wide_zip_high(four[0], four[2]),
               odd_low = wide_zip_low(four[1], four[3]), odd_high = wide_zip_high(four[1], four[3]);
    four[0] = wide_zip_low(even_low, odd_low);
    four[1] = wide_zip_high(even_low, odd_low);
    four[2] = wide_zip_low(even_high, odd_high);
    four[3] = wide_zip_high(even_high, odd_high);
}

/* The rows lie `stride` apart, and the records `spacing` apart. */
WIDE_INLINE void wide_rows_to_records(const float *rows, size_t stride, float *records,
                                      size_t spacing) {
    Wide four[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) four[i] = wide_load(rows + i * stride);
    wide_transpose_groups(four);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) wide_store_groups(records + i * spacing, 4 * spacing, four[i]);
}

/* Each lane's record starts at its own place among the floats of `records`. */
WIDE_INLINE void wide_records_to_rows(const float *records, const size_t *places, float *rows,
                                      size_t stride) {
    Wide four[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) four[i] = wide_load_groups(records, places + i);
    wide_transpose_groups(four);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) wide_store(rows + i * stride, four[i]);
}

#endif

#endif
