/* The table from which births are drawn on an image or a mesh.
 *
 * Its entries are the image's cells or the mesh's triangles, and each has a stretch of 0 to 1 that
 * is as long as its share of the births. Whole numbers are kept as floats, for the kernels. */
#ifndef MOTE_GENERATE_SHAPES_TABLE_H
#define MOTE_GENERATE_SHAPES_TABLE_H

#include "base/geometry.h"
#include "base/memory.h"

/* An image's entry has these fields, and a mesh's has the indices of its three vertices. */
enum { CELL_COLUMN, CELL_ROW, CELL_COLOR /* red | green << 8 | blue << 16 */, ENTRY_FIELDS };

enum { MOST_CONTOUR_SEGMENTS = 4096 };

typedef struct ContourSegment {
    mote_vector from, to;
} ContourSegment;

typedef struct ShapeTable {
    uint32_t count;      /* 0: the shape has nowhere for a birth */
    const float *starts; /* of each entry's stretch, and then 1 */
    const float *fields[ENTRY_FIELDS];
    bool is_even; /* entries lie along a Hilbert curve, so that even shares are evenly spread */

    /* The entry at the start of each of so many equal steps from 0 to 1, and then the last. */
    float guide_steps;
    const float *guide;

    /* A mesh has vertices. An image is 1 wide, and centred in the xy plane. */
    const mote_mesh_vertex *vertices;
    float height, cell_width, cell_height;

    /* The lines that show it. */
    uint32_t contour_count;
    const ContourSegment *contour;
} ShapeTable;

typedef struct ShapeEntry {
    double weight;
    float fields[ENTRY_FIELDS];
    uint16_t place[3]; /* on a grid of SHAPE_PLACES along the shape's longest side */
} ShapeEntry;

enum { SHAPE_PLACES = 1024 };

/* Where a shape's own x, y and z end up, but for a common factor. Births are even once it is
 * stretched so. */
typedef struct ShapeStretch {
    Vector axes[3];
} ShapeStretch;

#define SHAPE_UNSTRETCHED ((ShapeStretch){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline Vector shape_stretch_apply(const ShapeStretch *stretch, Vector a) {
    const Vector *axes = stretch->axes;
    return vector_add_scaled(vector_add_scaled(vector_scale(axes[0], a.x), axes[1], a.y), axes[2],
                             a.z);
}

/* Gives a table that has its `is_even` and `vertices` these entries, whose weights are above 0.
 * Here and in this folder's other builders, a lack of memory shows in the arena's `failed`. */
void shape_table_fill(ShapeTable *table, const ShapeEntry *entries, uint32_t count, Arena *memory);

#endif
