#include "render/surfaces/cost.h"

static const double material_cost = 3, map_cost = 4, curve_cost = 2, shader_cost = 30;
static const double triangle_cost = 100;

double cost_of_pixel(const mote_batch *batch) {
    const mote_material *material = batch->material;
    double cost = material_cost + (material->shader ? shader_cost : 0);
    for (int i = 0; i < MOTE_MAP_COUNT; i++) {
        if (material->maps[i].source != MOTE_SOURCE_NONE) cost += map_cost;
        if (material->maps[i].levels) cost += curve_cost;
    }
    for (int i = 0; i < MOTE_CURVE_COUNT; i++)
        if (material->curves[i]) cost += curve_cost;
    /* A slope takes four samples, and a mesh has a front and a back. */
    return cost * (batch->blend == MOTE_BLEND_DISTORT ? 4 : 1) * (batch->mesh ? 2 : 1);
}

double cost_of_triangles(const mote_batch *batch) {
    return batch->mesh ? triangle_cost * (double)batch->mesh->geometry.triangle_count : 0;
}
