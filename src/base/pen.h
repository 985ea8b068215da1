/* Line drawings of simple figures, for mote_each_outline. */
#ifndef MOTE_BASE_PEN_H
#define MOTE_BASE_PEN_H

#include "base/geometry.h"

/* Each point is scaled by `scale`, moved to `centre` and transformed by `to_world`. */
typedef struct Pen {
    void (*visit)(void *user, mote_outline kind, mote_vector from, mote_vector to);
    void *user;
    mote_outline kind;
    Pose to_world;
    Vector centre, scale;
    double reach; /* how large to draw what has no size of its own */
    bool is_2d;
} Pen;

/* Three unit vectors that make a right-handed frame. */
typedef struct Axes {
    Vector first, second, axis;
} Axes;

/* The same frame about an axis as births use. Those on an image or a mesh use the tilted one. */
Axes pen_axes(Vector axis);
Axes pen_tilted_axes(Vector axis);

void pen_line(const Pen *pen, Vector from, Vector to);

/* A line through the origin, from -end to end. */
void pen_diameter(const Pen *pen, Vector end);

/* An arc that begins `start` degrees from `first` towards `second`, and goes on for `degrees`. */
void pen_arc(const Pen *pen, Vector centre, Vector first, Vector second, double radius,
             double start, double degrees);

/* A sphere if `degrees` is 360, and a dome about the frame's axis if it is 180. */
void pen_sphere(const Pen *pen, Axes axes, double radius, double degrees);

/* A centred box with these three full edges. */
void pen_box(const Pen *pen, const Vector *edges);

/* A small cross that marks the centre. */
void pen_cross(const Pen *pen);

/* A patch of a plane, with its normal. */
void pen_plane(const Pen *pen, Vector normal);

#endif
