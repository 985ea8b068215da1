/* Sets a text in the built-in font, with each line centred and a small margin round the whole.
 *
 * The image is as high as the ink, and at least as high as capitals would be, so that all numbers
 * have one height. A last newline starts no line. A byte that has no glyph is drawn as `?`. */
#ifndef MOTE_GENERATE_PATTERNS_LETTERING_H
#define MOTE_GENERATE_PATTERNS_LETTERING_H

#include "mote.h"

/* The size of the text's image, with no id. */
mote_pattern lettering_measure(const char *text);

void lettering_paint(const char *text, float *values);

#endif
