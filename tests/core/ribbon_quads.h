/* Measuring the quads of ribbons, as seen from the front. */
#ifndef MOTE_TESTS_RIBBON_QUADS_H
#define MOTE_TESTS_RIBBON_QUADS_H

#include "core/playback.h"

/* Halfway between the two corners of one end of a quad. */
static inline mote_vector middle(const mote_vertex *pair) {
    const mote_vector a = pair[0].position, b = pair[1].position;
    return (mote_vector){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
}

static inline mote_vector head_of(const mote_batch *batch) {
    return middle(batch->corners);
}

static inline mote_vector tail_of(const mote_batch *batch) {
    return middle(batch->corners + 4 * batch->count - 2);
}

#endif
