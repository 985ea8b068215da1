/* Cells and hexagons that tile. Each is the part of the plane that lies nearest to one site.
 *
 * Distances are in cells: the sites of a row are 1 apart, on average. Rows of cells are too, and
 * rows of hexagons are as far apart as makes them regular, with corners at the top and bottom. */
#ifndef MOTE_GENERATE_PATTERNS_CELLS_H
#define MOTE_GENERATE_PATTERNS_CELLS_H

#include "generate/patterns/pattern.h"

void cells_paint(const Pattern *pattern, float *values);

#endif
