/* Draws a mesh in lines. A fine one's edges would hide all that is born on it, so it is shown by
 * its cross-sections. */
#include "generate/shapes/triangles.h"

enum { MOST_EDGED_TRIANGLES = 256, SECTIONS = 5 /* along each axis */ };

typedef struct Wiring {
    const mote_mesh *mesh;
    size_t found, step;       /* one segment in `step` is kept */
    ContourSegment *segments; /* null: only count them */
} Wiring;

static void add_segment(Wiring *wiring, Vector from, Vector to) {
    if (wiring->segments && wiring->found % wiring->step == 0) {
        wiring->segments[wiring->found / wiring->step] =
            (ContourSegment){vector_public(from), vector_public(to)};
    }
    wiring->found++;
}

static void cut_triangle(Wiring *wiring, const Vector corners[3], Vector axis) {
    const double low = vector_dot(vector_of_public(wiring->mesh->low), axis);
    const double high = vector_dot(vector_of_public(wiring->mesh->high), axis);
    const double heights[] = {vector_dot(corners[0], axis), vector_dot(corners[1], axis),
                              vector_dot(corners[2], axis)};
    for (int section = 0; section < SECTIONS; section++) {
        const double level = low + (high - low) * (section + 0.5) / SECTIONS;
        Vector crossings[3];
        int count = 0;
        for (int i = 0; i < 3; i++) {
            const double from = heights[i] - level, to = heights[(i + 1) % 3] - level;
            if ((from > 0) == (to > 0)) continue;
            crossings[count++] = vector_mix(corners[i], corners[(i + 1) % 3], from / (from - to));
        }
        if (count == 2) add_segment(wiring, crossings[0], crossings[1]);
    }
}

static void trace_mesh(Wiring *wiring) {
    const mote_geometry *geometry = &wiring->mesh->geometry;
    const Vector axes[] = {VECTOR_X, VECTOR_Y, VECTOR_Z};
    wiring->found = 0;
    for (size_t triangle = 0; triangle < geometry->triangle_count; triangle++) {
        const uint32_t *indices = &geometry->indices[3 * triangle];
        Vector corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = vector_of_public(geometry->vertices[indices[i]].position);
        for (int i = 0; i < 3; i++) {
            if (geometry->triangle_count > MOST_EDGED_TRIANGLES) {
                cut_triangle(wiring, corners, axes[i]);
            } else {
                add_segment(wiring, corners[i], corners[(i + 1) % 3]);
            }
        }
    }
}

void triangles_trace_wires(const mote_mesh *mesh, ShapeTable *table, Arena *memory) {
    Wiring wiring = {.mesh = mesh, .step = 1};
    trace_mesh(&wiring);
    wiring.step += wiring.found / MOST_CONTOUR_SEGMENTS;
    const size_t count = (wiring.found + wiring.step - 1) / wiring.step;
    wiring.segments = arena_allocate(memory, count, sizeof *wiring.segments);
    if (!wiring.segments) return;
    trace_mesh(&wiring);
    table->contour = wiring.segments;
    table->contour_count = (uint32_t)count;
}
