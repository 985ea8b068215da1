#include "sim/table_outline.h"

static void draw_line(const Pen *pen, const ShapeStretch *frame, mote_vector from, mote_vector to) {
    pen_line(pen, shape_stretch_apply(frame, vector_of_public(from)),
             shape_stretch_apply(frame, vector_of_public(to)));
}

static void draw_rectangle(const Pen *pen, const ShapeStretch *frame, const ShapeTable *table) {
    const float top = table->height / 2;
    const mote_vector corners[] = {
        {-0.5F, top, 0}, {0.5F, top, 0}, {0.5F, -top, 0}, {-0.5F, -top, 0}};
    for (int i = 0; i < 4; i++) draw_line(pen, frame, corners[i], corners[(i + 1) % 4]);
}

void table_outline(const Pen *pen, const ShapeTable *table, Axes axes, double length) {
    const double size = table->vertices ? 1 : length;
    const ShapeStretch frame = {{vector_scale(axes.first, size), vector_scale(axes.axis, size),
                                 vector_scale(axes.second, pen->is_2d ? 0 : -size)}};
    if (!table->vertices) draw_rectangle(pen, &frame, table);
    for (uint32_t i = 0; i < table->contour_count; i++)
        draw_line(pen, &frame, table->contour[i].from, table->contour[i].to);
}
