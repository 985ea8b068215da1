/* The table of births on an image. */
#ifndef MOTE_GENERATE_SHAPES_GRID_TABLE_H
#define MOTE_GENERATE_SHAPES_GRID_TABLE_H

#include "generate/shapes/grid.h"

/* Each cell weighs its value, or with `on_edge` how steeply that falls to its neighbours'. */
ShapeTable grid_table(const Grid *grid, bool on_edge, bool is_even, Arena *memory);

#endif
