/* What an effect asks of a picture as pixel art, and where its pixels then lie. Needs no OpenGL. */
#ifndef MOTE_RENDER_PICTURE_PIXEL_ART_H
#define MOTE_RENDER_PICTURE_PIXEL_ART_H

#include "mote_gl.h"

mote_gl_pixel_art pixel_art_from_settings(const mote_settings *settings);

static inline bool pixel_art_has_grid(const mote_gl_pixel_art *art) {
    return art->width > 0;
}

/* Whether it has a grid or a palette, either of which any later smoothing would spoil. */
static inline bool pixel_art_is_used(const mote_gl_pixel_art *art) {
    return pixel_art_has_grid(art) || art->has_palette;
}

/* Whether the picture must know what is covered, and so is drawn apart from its backdrop. */
static inline bool pixel_art_needs_coverage(const mote_gl_pixel_art *art) {
    return art->has_palette || art->has_outline;
}

bool pixel_art_equals(const mote_gl_pixel_art *one, const mote_gl_pixel_art *other);

/* A part of a target, in its pixels from the top left. */
typedef struct PixelArea {
    int left, top, width, height;
    int factor; /* its pixels to one of the grid's, each way; 0 if the grid had to shrink */
} PixelArea;

/* Where the picture lies in a target: enlarged by the greatest whole factor that fits, and centred.
 * In a target that is too small it shrinks to fit, and without a grid it is the whole target. */
PixelArea pixel_art_area(const mote_gl_pixel_art *art, int width, int height);

#endif
