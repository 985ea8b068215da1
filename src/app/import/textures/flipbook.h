/* Lays the images of one emitter side by side as a flipbook, whatever their sizes. */
#ifndef MOTE_APP_IMPORT_TEXTURES_FLIPBOOK_H
#define MOTE_APP_IMPORT_TEXTURES_FLIPBOOK_H

#include "assets/image.h"

/* A width and a height, in any unit. */
typedef struct FlipbookExtent {
    double width, height;
} FlipbookExtent;

/* Makes one row of equal cells. Sets `cell` to the least extent that holds each of `extents`, and
 * centres each image in its cell at its own extent. False if memory runs out. */
bool flipbook_compose(const Image *images, const FlipbookExtent *extents, size_t count,
                      Image *flipbook, FlipbookExtent *cell);

#endif
