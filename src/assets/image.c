#include "assets/image.h"

#include <stdlib.h>
#include <string.h>

bool image_size_allowed(int64_t width, int64_t height) {
    return width >= 1 && height >= 1 && width <= LIMIT_IMAGE_SIDE && height <= LIMIT_IMAGE_SIDE &&
           width * height <= LIMIT_IMAGE_PIXELS;
}

bool image_create(Image *image, int width, int height) {
    *image = (Image){0};
    if (!image_size_allowed(width, height)) return false;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, IMAGE_CHANNELS);
    if (!pixels) return false;
    *image = (Image){width, height, pixels};
    return true;
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

size_t image_bytes(const Image *image) {
    return (size_t)image->width * (size_t)image->height * IMAGE_CHANNELS;
}

uint8_t *image_pixel(const Image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * IMAGE_CHANNELS;
}

void image_make_opaque(const Image *image) {
    const size_t size = image_bytes(image);
    for (size_t i = IMAGE_CHANNELS - 1; i < size; i += IMAGE_CHANNELS) image->pixels[i] = UINT8_MAX;
}

void image_paste(const Image *to, const Image *from, int left, int top) {
    for (int y = 0; y < from->height; y++)
        memcpy(image_pixel(to, left, top + y), image_pixel(from, 0, y),
               (size_t)from->width * IMAGE_CHANNELS);
}
