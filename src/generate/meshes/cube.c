#include "generate/meshes/cube.h"

enum { FACE_COUNT = 6, ROUGH_CELLS = 8 };

static const struct {
    Vector normal, up;
} faces[FACE_COUNT] = {{{0, 0, 1}, {0, 1, 0}},  {{1, 0, 0}, {0, 1, 0}},  {{0, 0, -1}, {0, 1, 0}},
                       {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, -1}}, {{0, -1, 0}, {0, 0, 1}}};

/* Roughness needs points to move, besides the corners. */
static uint32_t cells_an_edge(const MeshRecipe *recipe) {
    return recipe->roughness > 0 ? ROUGH_CELLS : 1;
}

MeshSize cube_size(const MeshRecipe *recipe) {
    const double cells = cells_an_edge(recipe);
    return (MeshSize){FACE_COUNT * (cells + 1) * (cells + 1), FACE_COUNT * 2 * cells * cells};
}

static void add_face(Vector normal, Vector up, uint32_t cells, MeshDraft *draft) {
    const Vector right = vector_cross(up, normal), center = vector_scale(normal, 0.5);
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            const double u = (double)column / cells, v = (double)row / cells;
            const Vector position =
                vector_add_scaled(vector_add_scaled(center, right, u - 0.5), up, 0.5 - v);
            const uint32_t here = draft->vertex_count++;
            draft->vertices[here] = mesh_vertex(position, normal, u, v);
            if (row == 0 || column == 0) continue;
            const uint32_t above = here - cells - 1;
            draft_add_triangle(draft, here, above, above - 1);
            draft_add_triangle(draft, here, above - 1, here - 1);
        }
    }
}

void cube_make(const MeshRecipe *recipe, MeshDraft *draft) {
    for (size_t i = 0; i < FACE_COUNT; i++)
        add_face(faces[i].normal, faces[i].up, cells_an_edge(recipe), draft);
}
