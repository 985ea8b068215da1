/* The table of births on a mesh. */
#ifndef MOTE_GENERATE_SHAPES_TRIANGLES_H
#define MOTE_GENERATE_SHAPES_TRIANGLES_H

#include "generate/shapes/table.h"

/* Each triangle weighs its area once stretched, or its own if the stretch leaves the mesh none. The
 * table borrows the mesh's vertices. */
ShapeTable triangles_table(const mote_mesh *mesh, const ShapeStretch *stretch, bool is_even,
                           Arena *memory);

/* ---- wires.c ---- */

/* Gives a table the mesh's edges as its contour, or cross-sections if those are many. */
void triangles_trace_wires(const mote_mesh *mesh, ShapeTable *table, Arena *memory);

#endif
