/* Fades the batches of a stopped instance, after they have been built as usual. */
#ifndef MOTE_BATCH_FADING_H
#define MOTE_BATCH_FADING_H

#include "sim/time/simulation.h"

/* Lowers the alpha of each batch of a list by its emitter's fade. An opaque one would vanish all at
 * once that way, so it shrinks instead. No two batches may share an entry of an array. */
void fading_apply(const Simulation *simulation, const mote_batch *first);

#endif
