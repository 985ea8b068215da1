/* The most even places for a given number of births on an image or a mesh.
 *
 * Each birth stands in the middle of a compact patch, and all patches have the same share of the
 * shape. So a few births line up along the middles of a word's strokes. */
#ifndef MOTE_GENERATE_SHAPES_STIPPLE_H
#define MOTE_GENERATE_SHAPES_STIPPLE_H

#include "generate/shapes/table.h"

/* The work goes with the square of this. More births than this look even enough without. */
enum { MOST_STIPPLE_BIRTHS = 2048 };

typedef struct Stipple {
    uint32_t count;
    const float *first, *second; /* the shares that pick each birth's point in the table */
} Stipple;

/* The table is even, and has entries. `count` is from 1 to the limit above. */
Stipple stipple_build(const ShapeTable *table, const ShapeStretch *stretch, uint32_t count,
                      Arena *memory);

#endif
