/* An image's outline, for the player to draw. */
#ifndef MOTE_GENERATE_SHAPES_CONTOUR_H
#define MOTE_GENERATE_SHAPES_CONTOUR_H

#include "generate/shapes/grid.h"

/* Gives a table the line along which its grid has half its greatest value. */
void grid_trace_contour(const Grid *grid, ShapeTable *table, Arena *memory);

#endif
