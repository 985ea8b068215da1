/* Lays the images of one emitter side by side as a flipbook, whatever their sizes. */
#ifndef MOTE_APP_IMPORT_TEXTURES_FLIPBOOK_H
#define MOTE_APP_IMPORT_TEXTURES_FLIPBOOK_H

#include "assets/image.h"

/* A width and a height, in any unit. */
typedef struct SheetExtent {
    double width, height;
} SheetExtent;

/* Makes one row of equal cells. Each stands for `whole`, which is set to the least that holds every
 * extent, and shows its picture in the middle at that picture's extent. False if out of memory. */
bool sheet_compose(const Image *pictures, const SheetExtent *extents, size_t count, Image *sheet,
                   SheetExtent *whole);

#endif
