/* The curve through the points that a trail has stored, which are its knots.
 *
 * Between two knots it is the cubic in time through them and their neighbours, so a fast circle is
 * round and a thrown particle's parabola exact. Where only one knot bends, as at a bounce, the
 * segments beside it stay straight. */
#ifndef MOTE_BATCH_RIBBONS_KNOTS_H
#define MOTE_BATCH_RIBBONS_KNOTS_H

#include "base/wide/maths.h"

typedef struct Knot {
    Wide3 position;
    float ticks_ago; /* it rises from each knot to the next */

    /* knots_find_bends sets these: half of the second derivative in time, and its square. */
    Wide3 bend;
    float bend_squared;
} Knot;

/* One segment of the curve, and how many straight pieces follow it closely enough. */
typedef struct Arc {
    uint32_t pieces;
    const Knot *from;        /* the other end is the next */
    Wide3 bend, bend_change; /* at the first end, and from there to the other */
} Arc;

void knots_find_bends(Knot *knots, size_t count);

/* The arc from knot `at` to the next, in at most `most_pieces` that stray from it by no more than
 * `tolerance`. A straight path takes one, however its speed changes. */
Arc knots_arc(const Knot *knots, size_t count, size_t at, float tolerance, uint32_t most_pieces);

/* The position and time at the end of one of an arc's pieces, counted from 1. */
Knot arc_point(const Arc *arc, uint32_t piece);

#endif
