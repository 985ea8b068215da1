/* Images in memory, and decoding them from PNG, BMP, JPEG and TGA files. */
#ifndef MOTE_ASSETS_IMAGE_H
#define MOTE_ASSETS_IMAGE_H

#include "assets/cause.h"
#include "base/limits.h"

/* Red, green, blue and alpha bytes, row by row from the top. Alpha is straight unless the function
 * that filled it says otherwise. A zeroed image is empty. */
typedef struct Image {
    int width, height;
    uint8_t *pixels;
} Image;

enum { IMAGE_CHANNELS = 4 };

/* The largest image allowed, stored raw with 16 bits a channel, and room for its headers. */
#define IMAGE_LARGEST_FILE ((size_t)LIMIT_IMAGE_PIXELS * 8 + (1 << 20))

/* Whether an image of this size is within LIMIT_IMAGE_SIDE and LIMIT_IMAGE_PIXELS. */
bool image_size_allowed(int64_t width, int64_t height);

/* Makes a transparent black image. False if the size is not allowed or memory runs out. */
bool image_create(Image *image, int width, int height);
void image_free(Image *image);

size_t image_bytes(const Image *image);
uint8_t *image_pixel(const Image *image, int x, int y);
void image_make_opaque(const Image *image);

/* Copies all of `from` into `to`, which must have room for it at this corner. */
void image_paste(const Image *to, const Image *from, int left, int top);

/* The same, with `from` scaled to a size. False if memory runs out. */
bool image_paste_scaled(const Image *to, const Image *from, int left, int top, int width,
                        int height);

/* Decodes a whole file; one without alpha is opaque. A failure leaves the image empty, and is
 * MOTE_ERROR_MEMORY, or else MOTE_ERROR_INPUT with a `cause` such as "the file is cut off". An
 * oversized image is refused before it is decoded. */
mote_status image_decode(Image *image, const void *bytes, size_t size, char cause[CAUSE_BYTES]);

#endif
