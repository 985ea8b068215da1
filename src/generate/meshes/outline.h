/* The line that a turned mesh sweeps about y: a profile, or the cross-section of a built-in. */
#ifndef MOTE_GENERATE_MESHES_OUTLINE_H
#define MOTE_GENERATE_MESHES_OUTLINE_H

#include "base/geometry.h"
#include "generate/meshes/mesh.h"

/* Part of a circle, whose angles run from +radius towards +y. */
typedef struct OutlineCircle {
    double center_radius, radius, start_degrees, sweep_degrees;
} OutlineCircle;

/* It is made of spans. Each is smooth, and two may meet at a corner. */
typedef struct Outline {
    Profile profile; /* of no points if it is a circle */
    OutlineCircle circle;
    uint32_t span_count;
    bool has_chords;  /* each span of the circle is straight */
    bool v_is_height; /* rather than length, so that caps take none of v */
    bool is_reversed; /* its front is on its left */
} Outline;

/* In both vectors x is the radius, and z is 0. */
typedef struct OutlinePoint {
    Vector place;
    Vector slope; /* the rate of change of the place with the share of its span */
} OutlinePoint;

Outline outline_of_profile(Profile profile);

/* The recipe's shape must be a turned one. */
Outline outline_of_recipe(const MeshRecipe *recipe);

/* A span ends on exactly the place where the next begins. */
OutlinePoint outline_at(const Outline *outline, uint32_t span, double share);

#endif
