/* The colours that a picture is held to. */
#ifndef MOTE_ASSETS_PALETTE_H
#define MOTE_ASSETS_PALETTE_H

#include "assets/image.h"
#include "base/limits.h"

/* Plain data. A zeroed one is empty. */
typedef struct Palette {
    size_t count;
    uint8_t colors[LIMIT_PALETTE_COLORS][3]; /* red, green and blue, in sRGB */
} Palette;

/* An image's distinct, fully opaque colours, in reading order. False if it has too many. */
bool palette_from_image(Palette *palette, const Image *image);

/* Rounds each of at most LIMIT_PALETTE_COLORS colours to bytes. */
void palette_from_list(Palette *palette, const mote_color *colors, size_t count);

#endif
