#include "generate/meshes/roughness.h"

#include "base/random.h"
#include "generate/meshes/draft.h"

#include <string.h>

/* Three numbers from -1 to 1. */
static Vector lattice_vector(uint64_t seed, uint64_t x, uint64_t y, uint64_t z) {
    const uint64_t hash = hash_combine(seed, x | y << 20 | z << 40), mask = (1 << 21) - 1;
    const Vector bits = {(double)(hash & mask), (double)(hash >> 21 & mask), (double)(hash >> 43)};
    return vector_add_scaled((Vector){-1, -1, -1}, bits, 0x1p-20);
}

static double ease(double share) {
    return share * share * (3 - 2 * share);
}

/* No coordinate of `at` is negative. */
static Vector noise_at(uint64_t seed, Vector at) {
    const uint32_t x = (uint32_t)at.x, y = (uint32_t)at.y, z = (uint32_t)at.z;
    Vector edges[4];
    for (uint32_t i = 0; i < 4; i++)
        edges[i] = vector_mix(lattice_vector(seed, x, y + i % 2, z + i / 2),
                              lattice_vector(seed, x + 1, y + i % 2, z + i / 2), ease(at.x - x));
    return vector_mix(vector_mix(edges[0], edges[1], ease(at.y - y)),
                      vector_mix(edges[2], edges[3], ease(at.y - y)), ease(at.z - z));
}

/* At most 1 long. `share` is from 0 to 1 across the mesh, which holds a few lumps and more bumps.
 */
static Vector push_at(uint64_t seed, Vector share) {
    const Vector lumps = noise_at(seed, vector_add_scaled((Vector){0.3, 0.6, 0.1}, share, 3));
    const Vector bumps = noise_at(~seed, vector_add_scaled((Vector){0.7, 0.2, 0.4}, share, 7));
    const Vector push = vector_add_scaled(lumps, bumps, 0.35);
    return vector_scale(push, 1 / sqrt(1 + vector_dot(push, push)));
}

static void move_points(const mote_geometry *geometry, double distance, uint64_t seed,
                        mote_mesh_vertex *moved) {
    const MeshBox box =
        mesh_box_with_vertices(MESH_BOX_EMPTY, geometry->vertices, geometry->vertex_count);
    const Vector extent = vector_subtract(box.high, box.low);
    const double size = larger(larger(extent.x, extent.y), larger(extent.z, 1e-100));
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        moved[i] = geometry->vertices[i];
        const Vector place = vector_of_public(moved[i].position);
        const Vector push = push_at(seed, vector_scale(vector_subtract(place, box.low), 1 / size));
        moved[i].position = vector_public(vector_add_scaled(place, push, distance));
    }
}

/* Vertices that share a place and a normal, and so must go on sharing one. */
typedef struct Weld {
    uint64_t key;
    Vector before, after; /* the sums of their triangles' areas, as vectors */
} Weld;

/* Normals are compared coarsely, on a grid that no axis or diagonal lies on a border of. */
static uint64_t weld_key(const mote_mesh_vertex *vertex) {
    const float place[] = {vertex->position.x + 0.0F, vertex->position.y + 0.0F,
                           vertex->position.z + 0.0F};
    const float normal[] = {vertex->normal.x, vertex->normal.y, vertex->normal.z};
    uint64_t key = 0;
    for (size_t i = 0; i < 3; i++) {
        uint32_t bits;
        memcpy(&bits, &place[i], sizeof bits);
        key = hash_combine(key, (uint64_t)(clamp(normal[i], -1, 1) * 100 + 100.4) << 32 | bits);
    }
    return key;
}

/* Gives each vertex the number of its weld. `slots` is a hash table of those numbers plus one. */
static void find_welds(const mote_geometry *geometry, Weld *welds, uint32_t *weld_of,
                       uint32_t *slots, size_t slot_count) {
    memset(slots, 0, slot_count * sizeof *slots);
    uint32_t count = 0;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const uint64_t key = weld_key(&geometry->vertices[i]);
        size_t slot = (size_t)(key % slot_count);
        while (slots[slot] && welds[slots[slot] - 1].key != key) slot = (slot + 1) % slot_count;
        if (!slots[slot]) {
            welds[count++] = (Weld){.key = key};
            slots[slot] = count;
        }
        weld_of[i] = slots[slot] - 1;
    }
}

static Vector area_of(const mote_mesh_vertex *vertices, const uint32_t *corners) {
    const Vector first = vector_of_public(vertices[corners[0]].position);
    return vector_cross(vector_subtract(vector_of_public(vertices[corners[1]].position), first),
                        vector_subtract(vector_of_public(vertices[corners[2]].position), first));
}

/* Applies the shortest turn from the weld's old facing to its new one. */
static Vector turn_with(const Weld *weld, Vector normal) {
    const Vector from = vector_unit(weld->before, normal), to = vector_unit(weld->after, from);
    const Vector axis = vector_cross(from, to);
    const double cosine = vector_dot(from, to);
    if (cosine < -0.9999) return vector_scale(normal, -1);
    const Vector turned = vector_add_scaled(vector_cross(axis, normal), normal, cosine);
    return vector_unit(vector_add_scaled(turned, axis, vector_dot(axis, normal) / (1 + cosine)),
                       normal);
}

static void turn_normals(const mote_geometry *geometry, Weld *welds, const uint32_t *weld_of,
                         mote_mesh_vertex *moved) {
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        const uint32_t *corners = geometry->indices + 3 * i;
        const Vector before = area_of(geometry->vertices, corners), after = area_of(moved, corners);
        for (size_t corner = 0; corner < 3; corner++) {
            Weld *weld = &welds[weld_of[corners[corner]]];
            weld->before = vector_add(weld->before, before);
            weld->after = vector_add(weld->after, after);
        }
    }
    for (size_t i = 0; i < geometry->vertex_count; i++)
        moved[i].normal =
            vector_public(turn_with(&welds[weld_of[i]], vector_of_public(moved[i].normal)));
}

const mote_mesh_vertex *roughen(const mote_geometry *geometry, double distance, uint64_t seed,
                                Arena *memory) {
    const size_t count = geometry->vertex_count, slot_count = 2 * count + 1;
    mote_mesh_vertex *moved = arena_allocate(memory, count, sizeof *moved);
    Weld *welds = arena_borrow(memory, count, sizeof *welds);
    uint32_t *numbers = arena_borrow(memory, count + slot_count, sizeof *numbers);
    const bool has_room = moved && welds && numbers;
    if (has_room) {
        move_points(geometry, distance, hash_combine(0, seed), moved);
        find_welds(geometry, welds, numbers, numbers + count, slot_count);
        turn_normals(geometry, welds, numbers, moved);
    }
    memory_release(&memory->allocator, numbers);
    memory_release(&memory->allocator, welds);
    return has_room ? moved : NULL;
}
