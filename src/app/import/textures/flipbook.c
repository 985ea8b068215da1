#include "app/import/textures/flipbook.h"

#include "base/limits.h"

#include <math.h>
#include <stb_image_resize.h>
#include <string.h>

enum { LARGEST_CELL = 2048 };

static bool fit_picture(const Image *picture, const Image *sheet, int left, int top, int width,
                        int height) {
    if (width == picture->width && height == picture->height) {
        for (int y = 0; y < height; y++) {
            memcpy(image_pixel(sheet, left, top + y), image_pixel(picture, 0, y),
                   (size_t)width * IMAGE_CHANNELS);
        }
        return true;
    }
    return stbir_resize_uint8_generic(
        picture->pixels, picture->width, picture->height, 0, image_pixel(sheet, left, top), width,
        height, sheet->width * IMAGE_CHANNELS, IMAGE_CHANNELS, IMAGE_CHANNELS - 1, 0,
        STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE, STBIR_COLORSPACE_LINEAR, NULL);
}

static int share_of(int pixels, double share) {
    return (int)fmax(1, round(pixels * share));
}

bool sheet_compose(const Image *pictures, const SheetExtent *extents, size_t count, Image *sheet,
                   SheetExtent *whole) {
    SheetExtent detail = {0, 0}; /* the most pixels to a unit */
    *whole = (SheetExtent){0, 0};
    for (size_t i = 0; i < count; i++) {
        whole->width = fmax(whole->width, extents[i].width);
        whole->height = fmax(whole->height, extents[i].height);
        detail.width = fmax(detail.width, pictures[i].width / extents[i].width);
        detail.height = fmax(detail.height, pictures[i].height / extents[i].height);
    }
    const double widest = fmin(LARGEST_CELL, floor(LIMIT_IMAGE_SIDE / (double)count));
    const int cell_width = (int)fmin(round(whole->width * detail.width), widest);
    const int cell_height = (int)fmin(round(whole->height * detail.height), LARGEST_CELL);
    if (!image_create(sheet, cell_width * (int)count, cell_height)) return false;

    for (size_t i = 0; i < count; i++) {
        const int width = share_of(cell_width, extents[i].width / whole->width);
        const int height = share_of(cell_height, extents[i].height / whole->height);
        const int left = (int)i * cell_width + (cell_width - width) / 2;
        if (!fit_picture(&pictures[i], sheet, left, (cell_height - height) / 2, width, height)) {
            image_free(sheet);
            return false;
        }
    }
    return true;
}
