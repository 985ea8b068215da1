#include "assets/image.h"

#include "base/limits.h"

#include <stdlib.h>

bool image_size_allowed(int64_t width, int64_t height) {
    return width >= 1 && height >= 1 && width <= LIMIT_IMAGE_SIDE && height <= LIMIT_IMAGE_SIDE &&
           width * height <= LIMIT_IMAGE_PIXELS;
}

bool image_create(Image *picture, int width, int height) {
    *picture = (Image){0};
    if (!image_size_allowed(width, height)) return false;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, IMAGE_CHANNELS);
    if (!pixels) return false;
    *picture = (Image){width, height, pixels};
    return true;
}

void image_free(Image *picture) {
    free(picture->pixels);
    *picture = (Image){0};
}

size_t image_bytes(const Image *picture) {
    return (size_t)picture->width * (size_t)picture->height * IMAGE_CHANNELS;
}

uint8_t *image_pixel(const Image *picture, int x, int y) {
    return picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * IMAGE_CHANNELS;
}
