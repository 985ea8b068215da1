/* Measures of a mesh, to hold against geometry. */
#ifndef MOTE_TESTS_MESH_MEASURES_H
#define MOTE_TESTS_MESH_MEASURES_H

#include "base/geometry.h"

typedef struct MeshMeasures {
    double area;
    double volume; /* above 0 if the fronts of a closed mesh are outside */
    Vector facing; /* the sum of the triangles' areas, as vectors */
    double uv_area;
    double least_area;      /* of any triangle */
    double least_agreement; /* the least cosine between a triangle's normal and its corners' */
    double disagreement;    /* the sum of 1 less those cosines, weighted by area */
    size_t open_edges;      /* those with no edge that runs back between the same two places */
    Vector low, high;
} MeshMeasures;

/* Also asserts that indices are in range, numbers finite and normals of length 1. */
MeshMeasures measure_mesh(mote_geometry geometry);

#endif
