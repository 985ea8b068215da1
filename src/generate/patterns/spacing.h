/* Spaces and kerns the built-in font from the shapes of its glyphs, in their units. */
#ifndef MOTE_GENERATE_PATTERNS_SPACING_H
#define MOTE_GENERATE_PATTERNS_SPACING_H

#include "generate/patterns/glyphs.h"

#include <stdbool.h>

enum { BAND_HEIGHT = 5, BAND_COUNT = (GLYPH_HIGHEST - GLYPH_LOWEST) / BAND_HEIGHT };

/* A glyph's box, and its sides as its neighbours see them. */
typedef struct Silhouette {
    double left, right, bottom, top;
    bool is_kerned; /* it may tuck under a neighbour, as no digit or sign does */
    /* In each level band, how far inside the box the ink starts, from the left and the right. */
    float left_depths[BAND_COUNT], right_depths[BAND_COUNT];
} Silhouette;

Silhouette spacing_silhouette(char character);

/* From one box to the next, so that the white between any two glyphs looks the same. It is below 0
 * where one tucks under the other. */
double spacing_between(const Silhouette *first, const Silhouette *second);

#endif
