/* Reads the TIFF files that Particle Designer embeds: uncompressed grey or RGB, with or without
 * alpha, at 8 or 16 bits, in strips, in either byte order. Only the importers take them. */
#ifndef MOTE_ASSETS_TIFF_H
#define MOTE_ASSETS_TIFF_H

#include "assets/image.h"

bool tiff_recognizes(const void *bytes, size_t size);

/* Decodes a file that tiff_recognizes, to straight alpha. A failure makes no image, and is
 * MOTE_ERROR_MEMORY, or else MOTE_ERROR_INPUT with a `cause`. */
mote_status tiff_decode(Image *image, const void *bytes, size_t size, const char **cause);

#endif
