/* A swirl, counter-clockwise about an axis. It fades with the distance from that axis. */
#include "sim/kernels/forces/force.h"

static void push(const Force *force, Wide3 *restrict offsets, size_t vectors,
                 Wide3 *restrict pushes) {
    const Wide3 axis = wide3_splat(force->plan->axis);
    for (size_t i = 0; i < vectors; i++) {
        offsets[i] = wide3_across(offsets[i], axis);
        pushes[i] = wide3_unit(wide3_cross(axis, offsets[i]), wide3_zero());
    }
}

static void outline(const Pen *pen, const ForcePlan *force) {
    const Axes axes = pen_axes(pen->is_2d ? VECTOR_Z : vector_of(force->keys.axis));
    const double radius = isinf(force->keys.radius) ? pen->reach / 2 : force->keys.radius;
    pen_arc(pen, VECTOR_ZERO, axes.first, axes.second, radius, 0, 360);
    if (!pen->is_2d) pen_diameter(pen, vector_scale(axes.axis, pen->reach));
}

const ForceKind FORCE_KIND(FORCE_VORTEX) = {.push = push, .outline = outline};
