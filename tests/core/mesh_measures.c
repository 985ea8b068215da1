#include "core/mesh_measures.h"

#include "core/playback.h"

#include <stdlib.h>
#include <string.h>

typedef struct Edge {
    float from[3], to[3];
} Edge;

/* Adding 0 makes the two zeros alike. */
static Edge edge_between(mote_vector a, mote_vector b) {
    return (Edge){{a.x + 0.0F, a.y + 0.0F, a.z + 0.0F}, {b.x + 0.0F, b.y + 0.0F, b.z + 0.0F}};
}

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Edge));
}

static size_t count_open_edges(mote_geometry geometry) {
    const size_t count = 3 * geometry.triangle_count;
    Edge *edges = calloc(2 * count + 1, sizeof *edges), *backwards = edges + count;
    for (size_t i = 0; i < count; i++) {
        const mote_vector from = geometry.vertices[geometry.indices[i]].position;
        const mote_vector to =
            geometry.vertices[geometry.indices[i - i % 3 + (i + 1) % 3]].position;
        edges[i] = edge_between(from, to);
        backwards[i] = edge_between(to, from);
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    size_t open = 0;
    for (size_t i = 0; i < count; i++)
        open += !bsearch(&backwards[i], edges, count, sizeof *edges, compare_edges);
    free(edges);
    return open;
}

static void add_triangle(MeshMeasures *sum, const mote_mesh_vertex corners[3]) {
    const mote_mesh_vertex *a = &corners[0], *b = &corners[1], *c = &corners[2];
    const Vector first = vector_of_public(a->position);
    const Vector twice = vector_cross(vector_subtract(vector_of_public(b->position), first),
                                      vector_subtract(vector_of_public(c->position), first));
    const double area = vector_length(twice) / 2;
    sum->area += area;
    sum->volume += vector_dot(first, twice) / 6;
    sum->facing = vector_add_scaled(sum->facing, twice, 0.5);
    sum->uv_area += fabs((double)(b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v)) / 2;
    sum->least_area = fmin(sum->least_area, area);
    for (size_t i = 0; i < 3; i++) {
        const Vector at = vector_of_public(corners[i].position);
        const Vector normal = vector_of_public(corners[i].normal);
        assert_true(isfinite(vector_length(at) + corners[i].u + corners[i].v));
        assert_near(vector_length(normal), 1, 1e-5);
        sum->disagreement += (area - vector_dot(normal, twice) / 2) / 3;
        if (area > 1e-7)
            sum->least_agreement = fmin(sum->least_agreement, vector_dot(normal, twice) / area / 2);
        sum->low = (Vector){fmin(sum->low.x, at.x), fmin(sum->low.y, at.y), fmin(sum->low.z, at.z)};
        sum->high =
            (Vector){fmax(sum->high.x, at.x), fmax(sum->high.y, at.y), fmax(sum->high.z, at.z)};
    }
}

MeshMeasures measure_mesh(mote_geometry geometry) {
    MeshMeasures sum = {.least_area = INFINITY,
                        .least_agreement = 1,
                        .low = {INFINITY, INFINITY, INFINITY},
                        .high = {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < geometry.triangle_count; i++) {
        mote_mesh_vertex corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            assert_true(geometry.indices[3 * i + corner] < geometry.vertex_count);
            corners[corner] = geometry.vertices[geometry.indices[3 * i + corner]];
        }
        add_triangle(&sum, corners);
    }
    sum.open_edges = count_open_edges(geometry);
    return sum;
}
