/* Finds points of an image or a mesh in its table, a vector at a time. */
#ifndef MOTE_GENERATE_SHAPES_POINTS_H
#define MOTE_GENERATE_SHAPES_POINTS_H

#include "base/wide/maths.h"
#include "generate/shapes/table.h"

/* In the shape's own axes. The normal is a mesh's alone, and may be shorter than 1. */
typedef struct TablePoint {
    Wide3 position, normal;
} TablePoint;

/* These arrays have no padding, so even a short one is read as a long one is. */
WIDE_INLINE Wide table_read(const float *array, WideBits index) {
    return wide_lookup(array, UINT32_MAX, index);
}

/* The entry whose stretch holds a share. The guide usually leaves one or two to choose from. */
WIDE_INLINE WideBits table_find_entry(const ShapeTable *table, Wide share) {
    share = wide_clamp(share, 0, 1 - 0x1p-24F);
    const WideBits step = wide_to_int(share * table->guide_steps);
    Wide low = table_read(table->guide, step), high = table_read(table->guide, step + 1U);
    while (mask_any(wide_less(low, high))) {
        const WideBits middle = wide_to_int((low + high) * 0.5F);
        const WideMask is_within = wide_less(share, table_read(table->starts, middle + 1U));
        high = wide_select(is_within, wide_from_int(middle), high);
        low = wide_select(is_within, low, wide_from_int(middle + 1U));
    }
    return wide_to_int(low);
}

WIDE_INLINE Wide3 table_point_in_cell(const ShapeTable *table, WideBits entry, Wide across,
                                      Wide down) {
    const Wide column = table_read(table->fields[CELL_COLUMN], entry) + across,
               row = table_read(table->fields[CELL_ROW], entry) + down;
    return (Wide3){column * table->cell_width - 0.5F,
                   0.5F * table->height - row * table->cell_height, WIDE_ZERO};
}

WIDE_INLINE Wide3 table_read_vector(const mote_vector *first, WideBits offset) {
    return (Wide3){table_read(&first->x, offset), table_read(&first->y, offset),
                   table_read(&first->z, offset)};
}

WIDE_INLINE TablePoint table_point_in_triangle(const ShapeTable *table, WideBits entry, Wide across,
                                               Wide down) {
    enum { VERTEX_FLOATS = sizeof(mote_mesh_vertex) / sizeof(float) };
    const Wide depth = wide_sqrt(down);
    const Wide weights[] = {1.0F - depth, depth * (1.0F - across), depth * across};
    TablePoint point = {wide3_zero(), wide3_zero()};
    for (int corner = 0; corner < 3; corner++) {
        const WideBits offset =
            wide_to_int(table_read(table->fields[corner], entry)) * (uint32_t)VERTEX_FLOATS;
        point.position = wide3_add_scaled(
            point.position, table_read_vector(&table->vertices->position, offset), weights[corner]);
        point.normal = wide3_add_scaled(
            point.normal, table_read_vector(&table->vertices->normal, offset), weights[corner]);
    }
    return point;
}

/* The point that three shares from 0 to 1 pick. The first finds the entry. In an even table, how
 * far into that it falls stands in for the third, so that a large entry is evenly covered too. */
WIDE_CALLED TablePoint table_point(const ShapeTable *table, Wide first, Wide second, Wide third) {
    const WideBits entry = table_find_entry(table, first);
    if (table->is_even) {
        const Wide start = table_read(table->starts, entry);
        third = wide_clamp((first - start) / (table_read(table->starts, entry + 1U) - start), 0, 1);
    }
    if (table->vertices) return table_point_in_triangle(table, entry, third, second);
    return (TablePoint){table_point_in_cell(table, entry, third, second), wide3_zero()};
}

/* The red, green and blue of the image's cell that a first share finds. */
WIDE_INLINE Wide3 table_color(const ShapeTable *table, Wide first) {
    const WideBits bytes =
        wide_to_int(table_read(table->fields[CELL_COLOR], table_find_entry(table, first)));
    return (Wide3){wide_from_int(bytes & 255U) / 255.0F, wide_from_int(bytes >> 8 & 255U) / 255.0F,
                   wide_from_int(bytes >> 16) / 255.0F};
}

#endif
