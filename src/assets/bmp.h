/* Decodes BMP files, for image_decode. stb_image refuses common kinds, such as ImageMagick's
 * run-length encoding, and which kinds depends on its version. */
#ifndef MOTE_ASSETS_BMP_H
#define MOTE_ASSETS_BMP_H

#include "assets/bytes.h"
#include "assets/image.h"

/* Reads the width and height as declared. A negative height means that the top row comes first. */
void bmp_read_size(Bytes *file, int64_t size[2]);

/* The size must be one that image_size_allowed accepts, signs aside. On MOTE_ERROR_INPUT the file's
 * `overrun` says whether it is cut off. The caller frees the image whatever the status. */
mote_status bmp_decode(Image *image, Bytes *file);

#endif
