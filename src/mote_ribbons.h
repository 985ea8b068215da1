/* Part of mote.h, which includes it. */
#ifndef MOTE_RIBBONS_H
#define MOTE_RIBBONS_H

/* Lets mote_draw give ribbons as strips, which take a quarter of the memory of `corners` and can be
 * uploaded as they are. It is off at first, and lasts through swaps. Strips come where the order of
 * drawing does not show: for additive, multiply and screen ribbons that have no material and are
 * not sorted. The few segments at their tight bends follow as `corners`.
 *
 * A strip's `count` is of points, which have the arrays of sprites but for `size`, `up` and
 * `frame`. Its `alpha` is never null. A point has two corners: u is 0 at the point minus half of
 * `right`, and 1 at the point plus half. Their v is the magnitude of `along`. A segment leads from
 * each point to the next unless its `along` is below 0, as the last one's always is. So
 * mote_batch_triangles may write fewer than six vertices for each point. */
MOTE_API mote_status mote_allow_strips(mote_instance *instance, bool allowed);

#endif
