/* A mesh while it is being made, in arrays that were sized for it beforehand. */
#ifndef MOTE_GENERATE_MESHES_DRAFT_H
#define MOTE_GENERATE_MESHES_DRAFT_H

#include "base/geometry.h"

/* Doubles, since a recipe may ask for more than any integer holds. */
typedef struct MeshSize {
    double vertices, triangles;
} MeshSize;

typedef struct MeshDraft {
    mote_mesh_vertex *vertices;
    mote_mesh_vertex *ends; /* or null */
    uint32_t *indices;
    uint32_t vertex_count, triangle_count; /* so far */
} MeshDraft;

typedef struct MeshBox {
    Vector low, high;
} MeshBox;

#define MESH_BOX_EMPTY                                                                             \
    ((MeshBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline MeshBox mesh_box_with(MeshBox box, Vector point) {
    return (MeshBox){
        {smaller(box.low.x, point.x), smaller(box.low.y, point.y), smaller(box.low.z, point.z)},
        {larger(box.high.x, point.x), larger(box.high.y, point.y), larger(box.high.z, point.z)}};
}

static inline MeshBox mesh_box_with_vertices(MeshBox box, const mote_mesh_vertex *vertices,
                                             size_t count) {
    for (size_t i = 0; i < count; i++)
        box = mesh_box_with(box, vector_of_public(vertices[i].position));
    return box;
}

static inline mote_mesh_vertex mesh_vertex(Vector position, Vector normal, double u, double v) {
    return (mote_mesh_vertex){vector_public(position), vector_public(normal), (float)u, (float)v};
}

static inline void draft_add_triangle(MeshDraft *draft, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = draft->indices + 3 * (size_t)draft->triangle_count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

#endif
