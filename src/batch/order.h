/* Drawing order. The sort is stable and its input is in file and birth order, so two particles at
 * one depth never change places. */
#ifndef MOTE_BATCH_ORDER_H
#define MOTE_BATCH_ORDER_H

#include "batch/parts.h"

typedef enum Order {
    ORDER_AS_BUILT,
    ORDER_REVERSED,
    ORDER_FAR_TO_NEAR,
    ORDER_BY_MESH /* for the fewest batches, where the order does not show */
} Order;

/* Appends batches for all of `parts` together. A batch ends where the emitter, the kind or the mesh
 * changes. Parts of one emitter and kind must be neighbours, and their sprites may be moved. */
bool order_add_batches(const Drawing *drawing, const Part *parts, size_t count, Order order);

#endif
