/* Triangles that own their arrays. A zeroed Geometry is empty. */
#ifndef MOTE_ASSETS_MODELS_GEOMETRY_H
#define MOTE_ASSETS_MODELS_GEOMETRY_H

#include "mote.h"

#include <stdlib.h>

typedef struct Geometry {
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
} Geometry;

static inline void geometry_free(Geometry *geometry) {
    free(geometry->vertices);
    free(geometry->indices);
    *geometry = (Geometry){0};
}

#endif
