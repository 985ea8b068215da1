/* From spines to the quads of mote.h.
 *
 * A segment is one quad, which shares its corners with its neighbours, so that no pixel between
 * them is missed or covered twice. On the inside of a bend that is tighter than the ribbon is wide,
 * a segment stops where the cuts at its two ends cross. So the outside of a bend is covered once,
 * and the inside only by each of its two arms. */
#ifndef MOTE_BATCH_RIBBONS_QUADS_H
#define MOTE_BATCH_RIBBONS_QUADS_H

#include "batch/ribbons/tracer.h"

typedef struct QuadWriter {
    const RibbonView *ribbons;
    mote_vertex *corners; /* four to a quad */
    float *values;        /* the material's, for each corner in turn; null if it has none */
    float *depths;        /* of each quad's further end; null if they are not wanted */
    size_t room;
    size_t count;    /* it goes on past `room`, to tell how much is needed */
    bool is_flipped; /* the present ribbon has folded over, and shows its back */
} QuadWriter;

/* A SpineVisitor whose context is a QuadWriter. */
void quads_write(void *context, Spine *spine, uint32_t first, uint32_t end);

#endif
