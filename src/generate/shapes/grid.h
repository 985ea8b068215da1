/* The table of births on an image, from a grid of its values. */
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

/* Each cell weighs its value, or with `on_edge` how steeply that falls to its neighbours'. */
ShapeTable grid_table(const Grid *grid, bool on_edge, bool is_even, Arena *memory);

/* ---- contour.c ---- */

/* Gives a table the line along which its grid has half its greatest value. */
void grid_trace_contour(const Grid *grid, ShapeTable *table, Arena *memory);

#endif
