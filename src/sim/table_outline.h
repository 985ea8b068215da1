/* Line drawings of the shapes that have a table: an image's rectangle and contour, and a mesh's
 * edges or cross-sections. */
#ifndef MOTE_SIM_TABLE_OUTLINE_H
#define MOTE_SIM_TABLE_OUTLINE_H

#include "base/pen.h"
#include "generate/shapes/table.h"

/* The shape's y lies along the frame's axis. `length` is an image's width. */
void table_outline(const Pen *pen, const ShapeTable *table, Axes axes, double length);

#endif
