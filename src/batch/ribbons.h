/* Ribbons: the trails of particles, and the strands that `connect` joins them into.
 *
 * Their points are found, a tracer gathers those into spines, and a kernel gives the spines their
 * looks and joins and writes them as strips and quads. */
#ifndef MOTE_BATCH_RIBBONS_H
#define MOTE_BATCH_RIBBONS_H

#include "batch/kernels/kernels.h"
#include "batch/parts.h"

static inline bool emitter_has_ribbons(const Emitter *emitter) {
    return emitter->plan->look.connect || emitter->pool.layout->trail_points > 0;
}

/* Builds an emitter's ribbons in its buffers. Its strips become batches at once, and its quads are
 * added to the drawing's parts. */
bool ribbons_add_parts(const Drawing *drawing, Simulation *simulation, const EmitterView *view,
                       EmitterBuffers *buffers);

/* Grows a box around an emitter's ribbons, from any view. It may be a little loose. */
void ribbons_bound(const Simulation *simulation, const EmitterView *view, Bounds *box);

#endif
