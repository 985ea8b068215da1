/* Sets a text in a TrueType or OpenType font. */
#ifndef MOTE_ASSETS_FONT_H
#define MOTE_ASSETS_FONT_H

#include "assets/cause.h"

/* Draws UTF-8 text as the built-in font does: with each line centred and a small margin round the
 * whole, in an image as high as the ink and at least as high as capitals would be. No side is above
 * LIMIT_PATTERN_SIDE. A collection gives its first font.
 *
 * Gives MOTE_OK, and then the caller frees `*pixels`, which `bitmap` points to; MOTE_ERROR_MEMORY;
 * or MOTE_ERROR_INPUT and a cause, as for a character that the font lacks. */
mote_status font_draw(const mote_file *font, const char *text, mote_bitmap *bitmap,
                      unsigned char **pixels, char cause[CAUSE_BYTES]);

#endif
