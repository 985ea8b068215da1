#include "app/import/textures/flipbook.h"

#include "base/limits.h"

#include <math.h>

enum { LARGEST_CELL = 2048 };

static int scaled(int pixels, double fraction) {
    return (int)fmax(1, round(pixels * fraction));
}

bool flipbook_compose(const Image *images, const FlipbookExtent *extents, size_t count,
                      Image *flipbook, FlipbookExtent *cell) {
    FlipbookExtent density = {0, 0}; /* the most pixels to a unit */
    *cell = (FlipbookExtent){0, 0};
    for (size_t i = 0; i < count; i++) {
        cell->width = fmax(cell->width, extents[i].width);
        cell->height = fmax(cell->height, extents[i].height);
        density.width = fmax(density.width, images[i].width / extents[i].width);
        density.height = fmax(density.height, images[i].height / extents[i].height);
    }
    const double widest = fmin(LARGEST_CELL, floor(LIMIT_IMAGE_SIDE / (double)count));
    const int cell_width = (int)fmin(round(cell->width * density.width), widest);
    const int cell_height = (int)fmin(round(cell->height * density.height), LARGEST_CELL);
    if (!image_create(flipbook, cell_width * (int)count, cell_height)) return false;

    for (size_t i = 0; i < count; i++) {
        const int width = scaled(cell_width, extents[i].width / cell->width);
        const int height = scaled(cell_height, extents[i].height / cell->height);
        const int left = (int)i * cell_width + (cell_width - width) / 2;
        const int top = (cell_height - height) / 2;
        if (!image_paste_scaled(flipbook, &images[i], left, top, width, height)) {
            image_free(flipbook);
            return false;
        }
    }
    return true;
}
