/* Reads the TIFF files that Particle Designer embeds: uncompressed grey or RGB, with or without
 * alpha, at 8 or 16 bits, in strips, in either byte order. */
#ifndef MOTE_ASSETS_TIFF_H
#define MOTE_ASSETS_TIFF_H

#include "assets/image.h"

bool tiff_recognizes(const void *bytes, size_t size);

/* Gives NULL and a picture with straight alpha, or else why there is none. */
const char *tiff_decode(Image *picture, const void *bytes, size_t size);

#endif
