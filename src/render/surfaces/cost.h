/* What a material costs to draw in software, against one pixel of a plain sprite. These only size
 * the slices of a picture, so they need be no better than within a factor of a few. */
#ifndef MOTE_RENDER_SURFACES_COST_H
#define MOTE_RENDER_SURFACES_COST_H

#include "mote.h"

/* Of each pixel within the bounds of one of the batch's sprites, meshes or segments. */
double cost_of_pixel(const mote_batch *batch);

/* Of the triangles of one of its meshes. */
double cost_of_triangles(const mote_batch *batch);

#endif
