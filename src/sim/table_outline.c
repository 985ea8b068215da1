#include "sim/table_outline.h"

enum { MOST_TRIANGLES = 2560 }; /* a finer mesh shows an even choice of them */

static void draw_line(const Pen *pen, const ShapeStretch *frame, mote_vector from, mote_vector to) {
    pen_line(pen, shape_stretch_apply(frame, vector_of_public(from)),
             shape_stretch_apply(frame, vector_of_public(to)));
}

static void draw_image(const Pen *pen, const ShapeStretch *frame, const ShapeTable *table) {
    const float top = table->height / 2;
    const mote_vector corners[] = {
        {-0.5F, top, 0}, {0.5F, top, 0}, {0.5F, -top, 0}, {-0.5F, -top, 0}};
    for (int i = 0; i < 4; i++) draw_line(pen, frame, corners[i], corners[(i + 1) % 4]);
    for (uint32_t i = 0; i < table->contour_count; i++)
        draw_line(pen, frame, table->contour[i].from, table->contour[i].to);
}

static void draw_mesh(const Pen *pen, const ShapeStretch *frame, const ShapeTable *table) {
    const uint32_t step = (table->count + MOST_TRIANGLES - 1) / MOST_TRIANGLES;
    for (uint32_t i = 0; i < table->count; i += step) {
        for (int corner = 0; corner < 3; corner++) {
            draw_line(pen, frame, table->vertices[(size_t)table->fields[corner][i]].position,
                      table->vertices[(size_t)table->fields[(corner + 1) % 3][i]].position);
        }
    }
}

void table_outline(const Pen *pen, const ShapeTable *table, Axes axes, double length) {
    const double size = table->vertices ? 1 : length;
    const ShapeStretch frame = {{vector_scale(axes.first, size), vector_scale(axes.axis, size),
                                 vector_scale(axes.second, pen->is_2d ? 0 : -size)}};
    (table->vertices ? draw_mesh : draw_image)(pen, &frame, table);
}
