/* A recipe says how one built-in texture is painted and stored. */
#ifndef MOTE_TOOLS_TEXTURES_RECIPE_H
#define MOTE_TOOLS_TEXTURES_RECIPE_H

#include "tools/textures/paint.h"

#include <stddef.h>
#include <stdint.h>

/* How many channels are stored. */
typedef enum RecipeFormat {
    FORMAT_GREY_ALPHA = 2,
    FORMAT_RGB = 3, /* as the colours look over black */
    FORMAT_RGBA = 4
} RecipeFormat;

typedef struct Recipe {
    const char *file; /* its name in textures/ */
    Painter *paint;
    RecipeFormat format;
    int frame_width, frame_height; /* pixels */
    int columns, rows;             /* frames, row by row from the top left */
    int samples;                   /* a side of each pixel; above 1 for hard edges */
    int step; /* stored values are multiples of this; above 1 packs busy pictures smaller */
} Recipe;

extern const Recipe recipes[];
extern const size_t recipe_count;

/* Paints one pixel of the whole image into `format` bytes. A transparent pixel keeps its
 * painter's colour, so that filtering leaves no dark fringe. */
void recipe_paint_pixel(const Recipe *recipe, int column, int row, uint8_t *pixel);

#endif
