/* Traces an image's contour by marching squares, as finely as the bound on segments allows. */
#include "generate/shapes/contour.h"

typedef struct Tracing {
    const Grid *grid;
    double level;
    int step;                 /* cells along a square's side */
    ContourSegment *segments; /* null: only count them */
    uint32_t count;
} Tracing;

/* A cell's centre, with its value above the level as z. One outside the grid lies on its border. */
static Vector corner_at(const Tracing *tracing, int column, int row) {
    const Grid *grid = tracing->grid;
    return (Vector){clamp((column + 0.5) / grid->columns, 0, 1) - 0.5,
                    (0.5 - clamp((row + 0.5) / grid->rows, 0, 1)) * grid->height,
                    grid_value(grid, column, row) - tracing->level};
}

static void trace_square(Tracing *tracing, int left, int top) {
    const int right = left + tracing->step, bottom = top + tracing->step;
    const Vector corners[] = {corner_at(tracing, left, top), corner_at(tracing, right, top),
                              corner_at(tracing, right, bottom), corner_at(tracing, left, bottom)};
    mote_vector crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const Vector from = corners[i], to = corners[(i + 1) % 4];
        if ((from.z > 0) == (to.z > 0)) continue;
        const Vector at = vector_mix(from, to, from.z / (from.z - to.z));
        crossings[count++] = (mote_vector){(float)at.x, (float)at.y, 0};
    }
    for (int i = 0; i + 1 < count; i += 2, tracing->count++) {
        if (tracing->segments)
            tracing->segments[tracing->count] = (ContourSegment){crossings[i], crossings[i + 1]};
    }
}

static void trace_grid(Tracing *tracing) {
    const int step = tracing->step;
    tracing->count = 0;
    for (int top = -step; top < tracing->grid->rows; top += step) {
        for (int left = -step; left < tracing->grid->columns; left += step)
            trace_square(tracing, left, top);
    }
}

void grid_trace_contour(const Grid *grid, ShapeTable *table, Arena *memory) {
    Tracing tracing = {.grid = grid, .step = 1};
    for (size_t i = 0; i < (size_t)grid->columns * (size_t)grid->rows; i++)
        tracing.level = larger(tracing.level, grid->cells[i].value / 2);
    do {
        tracing.step *= 2;
        trace_grid(&tracing);
    } while (tracing.count > MOST_CONTOUR_SEGMENTS);
    tracing.segments = arena_allocate(memory, tracing.count, sizeof *tracing.segments);
    if (!tracing.segments) return;
    trace_grid(&tracing);
    table->contour = tracing.segments;
    table->contour_count = tracing.count;
}
