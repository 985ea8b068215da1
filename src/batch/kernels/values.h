/* The values that a material needs of each particle. */
#ifndef MOTE_BATCH_KERNELS_VALUES_H
#define MOTE_BATCH_KERNELS_VALUES_H

#include "sim/kernels/lanes.h"

/* Writes all of a material's values for one vector of particles, as they are at a moment. Of their
 * columns it reads only their attributes and those up to COLUMN_LIFE. MOTE_VALUE_REPEATS belongs to
 * a point of a ribbon and not to its particle, so that one is left at 0. */
void WIDE_NAME(kernel_find_values)(const MaterialPlan *material, Lanes lanes, Moment when,
                                   Wide *values);

#endif
