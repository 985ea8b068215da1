/* A box that grows in each lane apart, for the kernels that find bounds. */
#ifndef MOTE_BATCH_KERNELS_BOX_H
#define MOTE_BATCH_KERNELS_BOX_H

#include "batch/kernels/kernels.h"

typedef struct WideBox {
    Wide low[3], high[3];
} WideBox;

WIDE_INLINE WideBox box_empty(void) {
    const Wide far = wide_splat(INFINITY);
    return (WideBox){{far, far, far}, {-far, -far, -far}};
}

/* Takes in a cube that reaches so far from its centre, in some of the lanes. */
WIDE_INLINE void box_grow(WideBox *box, WideMask counts, Wide3 centre, Wide reach) {
    const Wide along[3] = {centre.x, centre.y, centre.z};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const Wide low = box->low[axis], high = box->high[axis];
        box->low[axis] = wide_select(counts, wide_min(along[axis] - reach, low), low);
        box->high[axis] = wide_select(counts, wide_max(along[axis] + reach, high), high);
    }
}

/* Grows `bounds` around the boxes of all the lanes. */
WIDE_INLINE void box_merge(const WideBox *box, Bounds *bounds) {
    for (int axis = 0; axis < 3; axis++) {
        float lows[WIDE_LANES], highs[WIDE_LANES];
        wide_store(lows, box->low[axis]);
        wide_store(highs, box->high[axis]);
        for (int lane = 0; lane < WIDE_LANES; lane++) {
            if (lows[lane] < bounds->low[axis]) bounds->low[axis] = lows[lane];
            if (highs[lane] > bounds->high[axis]) bounds->high[axis] = highs[lane];
        }
    }
}

#endif
