/* Pictures in memory, and decoding them from PNG, BMP, JPEG and TGA. Needs no OpenGL. */
#ifndef MOTE_ASSETS_IMAGE_H
#define MOTE_ASSETS_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Red, green, blue and alpha bytes, row by row from the top. Alpha is straight unless the function
 * that filled it says otherwise. A zeroed image is empty. */
typedef struct Image {
    int width, height;
    uint8_t *pixels;
} Image;

enum { IMAGE_CHANNELS = 4, IMAGE_CAUSE_BYTES = 160 };

/* Whether a picture of this size is within LIMIT_IMAGE_SIDE and LIMIT_IMAGE_PIXELS. */
bool image_size_allowed(int64_t width, int64_t height);

/* Makes a transparent black image. False if the size is not allowed or memory runs out. */
bool image_create(Image *picture, int width, int height);
void image_free(Image *picture);

size_t image_bytes(const Image *picture);
uint8_t *image_pixel(const Image *picture, int x, int y);

/* Decodes a whole file. One without alpha is opaque. A cut-off file is refused, and an oversized
 * one is refused before it is decoded; `cause` then says why, as in "the file is cut off". */
bool image_decode(Image *picture, const void *bytes, size_t size, char cause[IMAGE_CAUSE_BYTES]);

#endif
