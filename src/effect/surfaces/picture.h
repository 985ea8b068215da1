/* Reads a texture as a material would, into the grid that births are drawn from. */
#ifndef MOTE_EFFECT_SURFACES_PICTURE_H
#define MOTE_EFFECT_SURFACES_PICTURE_H

#include "generate/shapes/grid_table.h"

typedef struct Picture {
    mote_map map;            /* its `image` is not used */
    const mote_image *image; /* null for a pattern or a ramp; it holds the map's region */
    bool is_square;          /* it has no proportions of its own, as noise has none */
} Picture;

/* How many pixels reading it takes. */
size_t picture_pixels(const Picture *picture);

/* As grid_table. */
ShapeTable picture_table(const Picture *picture, bool on_edge, bool is_even, Arena *memory);

#endif
