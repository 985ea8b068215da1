#include "generate/shapes/grid_table.h"

#include "generate/shapes/contour.h"

/* Only the brighter side of an edge counts, so that births keep to the picture and its colours. */
static double steepness(const Grid *grid, int column, int row) {
    const double value = grid_value(grid, column, row);
    const double beside =
        smaller(grid_value(grid, column - 1, row), grid_value(grid, column + 1, row));
    const double beyond =
        smaller(grid_value(grid, column, row - 1), grid_value(grid, column, row + 1));
    return vector_length((Vector){larger(value - beside, 0), larger(value - beyond, 0), 0});
}

static uint32_t list_cells(ShapeEntry *entries, const Grid *grid, bool on_edge) {
    const int longest = grid->columns > grid->rows ? grid->columns : grid->rows;
    const GridCell *cell = grid->cells;
    uint32_t count = 0;
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++, cell++) {
            const double weight = on_edge ? steepness(grid, column, row) : (double)cell->value;
            if (weight <= 0) continue;
            entries[count++] = (ShapeEntry){weight,
                                            {(float)column, (float)row, (float)cell->color},
                                            {(uint16_t)(column * SHAPE_PLACES / longest),
                                             (uint16_t)(row * SHAPE_PLACES / longest), 0}};
        }
    }
    return count;
}

ShapeTable grid_table(const Grid *grid, bool on_edge, bool is_even, Arena *memory) {
    ShapeTable table = {.is_even = is_even,
                        .height = (float)grid->height,
                        .cell_width = (float)(1.0 / grid->columns),
                        .cell_height = (float)(grid->height / grid->rows)};
    ShapeEntry *entries =
        arena_borrow(memory, (size_t)grid->columns * (size_t)grid->rows, sizeof *entries);
    if (!entries) return table;
    shape_table_fill(&table, entries, list_cells(entries, grid, on_edge), memory);
    memory_release(&memory->allocator, entries);
    grid_trace_contour(grid, &table, memory);
    return table;
}
