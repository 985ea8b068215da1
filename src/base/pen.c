#include "base/pen.h"

#include "base/wide/maths.h"

enum { CIRCLE_SEGMENTS = 48, GRID_CELLS = 4 };

static Axes find_axes(Vector axis, bool is_tilted) {
    axis = vector_unit(axis, VECTOR_Y);
    const Wide3 narrow = wide3_make((float)axis.x, (float)axis.y, (float)axis.z);
    const WideFrame frame = is_tilted ? wide_frame_tilted(narrow) : wide_frame_about(narrow);
    return (Axes){vector_of_lane(frame.first), vector_of_lane(frame.second), axis};
}

Axes pen_axes(Vector axis) {
    return find_axes(axis, false);
}

Axes pen_tilted_axes(Vector axis) {
    return find_axes(axis, true);
}

static mote_vector in_world(const Pen *pen, Vector point) {
    const Vector scaled = {point.x * pen->scale.x, point.y * pen->scale.y, point.z * pen->scale.z};
    return vector_public(pose_transform(&pen->to_world, vector_add(pen->centre, scaled)));
}

void pen_line(const Pen *pen, Vector from, Vector to) {
    pen->visit(pen->user, pen->kind, in_world(pen, from), in_world(pen, to));
}

void pen_diameter(const Pen *pen, Vector end) {
    pen_line(pen, vector_scale(end, -1), end);
}

void pen_arc(const Pen *pen, Vector centre, Vector first, Vector second, double radius,
             double start, double degrees) {
    for (int i = 0; i < CIRCLE_SEGMENTS && radius > 0; i++) {
        const Vector from = vector_spoke(first, second, start + degrees * i / CIRCLE_SEGMENTS),
                     to = vector_spoke(first, second, start + degrees * (i + 1) / CIRCLE_SEGMENTS);
        pen_line(pen, vector_add_scaled(centre, from, radius),
                 vector_add_scaled(centre, to, radius));
    }
}

void pen_sphere(const Pen *pen, Axes axes, double radius, double degrees) {
    if (pen->is_2d) {
        pen_arc(pen, VECTOR_ZERO, vector_clockwise(axes.axis), axes.axis, radius, 0, degrees);
        return;
    }
    pen_arc(pen, VECTOR_ZERO, axes.first, axes.second, radius, 0, 360);
    pen_arc(pen, VECTOR_ZERO, axes.first, axes.axis, radius, 0, degrees);
    pen_arc(pen, VECTOR_ZERO, axes.second, axes.axis, radius, 0, degrees);
}

void pen_box(const Pen *pen, const Vector *edges) {
    for (int along = 0; along < 3; along++) {
        for (int corner = 0; corner < 4; corner++) {
            const Vector partway = vector_scale(edges[(along + 1) % 3], (corner & 1) - 0.5);
            const Vector middle =
                vector_add_scaled(partway, edges[(along + 2) % 3], (corner >> 1) - 0.5);
            pen_line(pen, vector_add_scaled(middle, edges[along], -0.5),
                     vector_add_scaled(middle, edges[along], 0.5));
        }
    }
}

void pen_cross(const Pen *pen) {
    const Vector directions[] = {VECTOR_X, VECTOR_Y, VECTOR_Z};
    for (int i = 0; i < (pen->is_2d ? 2 : 3); i++)
        pen_diameter(pen, vector_scale(directions[i], pen->reach / 10));
}

void pen_plane(const Pen *pen, Vector normal) {
    const Axes axes = pen_axes(normal);
    const double half = 2 * pen->reach;
    pen_line(pen, VECTOR_ZERO, vector_scale(axes.axis, pen->reach / 4));
    pen_diameter(pen, vector_scale(pen->is_2d ? vector_clockwise(axes.axis) : axes.first, half));
    for (int i = 0; i <= GRID_CELLS && !pen->is_2d; i++) {
        const double offset = half * (2.0 * i / GRID_CELLS - 1);
        const Vector a = vector_scale(axes.first, offset), b = vector_scale(axes.second, offset);
        pen_line(pen, vector_add_scaled(a, axes.second, -half),
                 vector_add_scaled(a, axes.second, half));
        pen_line(pen, vector_add_scaled(b, axes.first, -half),
                 vector_add_scaled(b, axes.first, half));
    }
}
