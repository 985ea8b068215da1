/* Ribbons: the trails of particles, and the strands that `connect` joins them into.
 *
 * trails.c and strands.c find their points, a tracer gathers those into spines, the kernels give
 * the spines their looks and joins, and quads.c cuts them into quads. */
#ifndef MOTE_BATCH_RIBBONS_RIBBONS_H
#define MOTE_BATCH_RIBBONS_RIBBONS_H

#include "batch/kernels/kernels.h"
#include "batch/parts.h"

static inline bool emitter_has_ribbons(const Emitter *emitter) {
    return emitter->plan->look.connect || emitter->pool.layout->trail_points > 0;
}

/* Builds an emitter's quads in its buffers, and adds them to the drawing's parts. */
bool ribbons_add_parts(const Drawing *drawing, Simulation *simulation, const EmitterView *view,
                       EmitterBuffers *buffers);

/* Grows a box around an emitter's ribbons, from any view. False if out of memory. */
bool ribbons_bound(const Simulation *simulation, const EmitterView *view, Bounds *box);

#endif
