#include "generate/shapes/triangles.h"

/* Corners on one line may be off it by a float's rounding. */
#define LEAST_SINE 1e-6

static void place_entry(ShapeEntry *entry, const mote_mesh *mesh, Vector centre) {
    const Vector low = vector_of_public(mesh->low);
    const Vector size = vector_subtract(vector_of_public(mesh->high), low);
    const Vector within = vector_scale(vector_subtract(centre, low),
                                       SHAPE_PLACES / larger(larger(size.x, size.y), size.z));
    const double parts[] = {within.x, within.y, within.z};
    for (int i = 0; i < 3; i++) entry->place[i] = (uint16_t)clamp(parts[i], 0, SHAPE_PLACES - 1);
}

/* False if the triangle has no area. */
static bool read_triangle(ShapeEntry *entry, const mote_mesh *mesh, const uint32_t indices[3],
                          const ShapeStretch *stretch) {
    Vector corners[3], centre = VECTOR_ZERO;
    for (int i = 0; i < 3; i++) {
        corners[i] = vector_of_public(mesh->geometry.vertices[indices[i]].position);
        centre = vector_add_scaled(centre, corners[i], 1.0 / 3);
        entry->fields[i] = (float)indices[i];
    }
    const Vector a = shape_stretch_apply(stretch, vector_subtract(corners[1], corners[0]));
    const Vector b = shape_stretch_apply(stretch, vector_subtract(corners[2], corners[0]));
    entry->weight = vector_length(vector_cross(a, b));
    if (entry->weight <= LEAST_SINE * vector_length(a) * vector_length(b)) return false;
    place_entry(entry, mesh, centre);
    return true;
}

static uint32_t list_triangles(ShapeEntry *entries, const mote_mesh *mesh,
                               const ShapeStretch *stretch) {
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->geometry.triangle_count; i++)
        count += read_triangle(&entries[count], mesh, &mesh->geometry.indices[3 * i], stretch);
    return count;
}

ShapeTable triangles_table(const mote_mesh *mesh, const ShapeStretch *stretch, bool is_even,
                           Arena *memory) {
    ShapeTable table = {.is_even = is_even, .vertices = mesh->geometry.vertices};
    ShapeEntry *entries = arena_borrow(memory, mesh->geometry.triangle_count, sizeof *entries);
    if (!entries) return table;
    uint32_t count = list_triangles(entries, mesh, stretch);
    if (count == 0) count = list_triangles(entries, mesh, &SHAPE_UNSTRETCHED);
    shape_table_fill(&table, entries, count, memory);
    memory_release(&memory->allocator, entries);
    triangles_trace_wires(mesh, &table, memory);
    return table;
}
