/* The curve of a trail between two knots.
 *
 * It is the cubic in time through them and their neighbours, so a fast circle is round and a thrown
 * particle's parabola exact. Where only one knot bends, as at a bounce, the segments beside it stay
 * straight. */
#ifndef MOTE_BATCH_RIBBONS_CUBIC_H
#define MOTE_BATCH_RIBBONS_CUBIC_H

#include "batch/kernels/knots.h"

typedef struct TrailPoint {
    Wide3 position;
    float ticks_ago;
} TrailPoint;

typedef struct Cubic {
    TrailPoint from, to;
    Wide3 bend, bend_change; /* at the first end, and from there to the other */
    uint32_t pieces;         /* how many straight ones follow it closely enough */
} Cubic;

/* The cubic of one segment of surveyed knots. A straight path takes one piece, however its speed
 * changes. */
Cubic cubic_fit(const Knots *knots, uint32_t segment, uint32_t most_pieces);

/* Where so many of a cubic's pieces end. */
TrailPoint cubic_point(const Cubic *cubic, uint32_t pieces);

#endif
