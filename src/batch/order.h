/* Drawing order. The sort is stable and its input is in file and birth order, so two particles at
 * one depth never change places. */
#ifndef MOTE_BATCH_ORDER_H
#define MOTE_BATCH_ORDER_H

#include "batch/parts.h"

/* Appends batches for all of `parts` together: far to near, or else last to first. */
bool order_add_batches(const Drawing *drawing, const Part *parts, size_t count, bool by_depth);

#endif
