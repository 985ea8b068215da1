/* An image as a grid of values and colours. */
#ifndef MOTE_GENERATE_SHAPES_GRID_H
#define MOTE_GENERATE_SHAPES_GRID_H

#include "generate/shapes/table.h"

typedef struct GridCell {
    float value;
    uint32_t color; /* as for CELL_COLOR */
} GridCell;

typedef struct Grid {
    int columns, rows;
    double height;   /* over its width */
    GridCell *cells; /* row by row from the top */
} Grid;

/* It is 0 outside the grid. */
static inline double grid_value(const Grid *grid, int column, int row) {
    if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) return 0;
    return grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column].value;
}

#endif
