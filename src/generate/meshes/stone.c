#include "generate/meshes/stone.h"

#include "base/random.h"

enum {
    ROCK_FACES = 11, /* broad ones, which give it its shape */
    ROCK_CHIPS = 17, /* small ones, which take off its corners */
    CRYSTAL_SIDES = 6,
    MOST_PLANES = ROCK_FACES + ROCK_CHIPS,
    MOST_CORNERS = 2 * MOST_PLANES /* by Euler's formula */
};

#define GOLDEN_ANGLE 137.50776405003785

/* The solid is where normal . point <= distance. */
typedef struct Plane {
    Vector normal;
    double distance;
} Plane;

/* The planes are random, so no more than three meet at a corner. */
typedef struct Corner {
    Vector place;
    uint32_t planes; /* a bit for each */
} Corner;

typedef struct Stone {
    uint64_t hash; /* of the last random draw */
    Plane planes[MOST_PLANES];
    Corner corners[MOST_CORNERS];
    uint32_t plane_count, corner_count;
    Vector extent; /* of the box that it is fitted to */
} Stone;

static double draw(Stone *stone, double low, double high) {
    stone->hash = hash_combine(stone->hash, 0);
    return low + (high - low) * (double)(stone->hash >> 11) * 0x1p-53;
}

static Vector jitter(Stone *stone, Vector direction, double amount) {
    direction.x += draw(stone, -amount, amount);
    direction.y += draw(stone, -amount, amount);
    direction.z += draw(stone, -amount, amount);
    return vector_unit(direction, VECTOR_Y);
}

/* Adds the corner where three planes meet, unless another has cut it off. */
static void try_corner(Stone *stone, uint32_t i, uint32_t j, uint32_t k) {
    const Plane *a = &stone->planes[i], *b = &stone->planes[j], *c = &stone->planes[k];
    const Vector across = vector_cross(b->normal, c->normal);
    const double volume = vector_dot(a->normal, across);
    if (fabs(volume) < 1e-12 || stone->corner_count == MOST_CORNERS) return;
    Vector sum = vector_scale(across, a->distance);
    sum = vector_add_scaled(sum, vector_cross(c->normal, a->normal), b->distance);
    sum = vector_add_scaled(sum, vector_cross(a->normal, b->normal), c->distance);
    const Corner corner = {vector_scale(sum, 1 / volume), 1U << i | 1U << j | 1U << k};
    for (uint32_t other = 0; other < stone->plane_count; other++) {
        const Plane *plane = &stone->planes[other];
        if (corner.planes >> other & 1) continue;
        if (vector_dot(plane->normal, corner.place) > plane->distance) return;
    }
    stone->corners[stone->corner_count++] = corner;
}

static void cut(Stone *stone, Vector normal, double distance) {
    const uint32_t newest = stone->plane_count++;
    stone->planes[newest] = (Plane){normal, distance};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stone->corner_count; i++)
        if (vector_dot(normal, stone->corners[i].place) <= distance)
            stone->corners[kept++] = stone->corners[i];
    stone->corner_count = kept;
    for (uint32_t i = 0; i < newest; i++)
        for (uint32_t j = i + 1; j < newest; j++) try_corner(stone, i, j, newest);
}

/* Chips the corner that sticks out most. */
static void chip(Stone *stone) {
    Vector tip = VECTOR_ZERO;
    for (uint32_t i = 0; i < stone->corner_count; i++)
        if (vector_length(stone->corners[i].place) > vector_length(tip))
            tip = stone->corners[i].place;
    const Vector normal = jitter(stone, vector_unit(tip, VECTOR_Y), 0.25);
    cut(stone, normal, vector_dot(normal, tip) * draw(stone, 0.82, 0.93));
}

static void cut_rock(Stone *stone) {
    const double start = draw(stone, 0, 360);
    for (int i = 0; i < ROCK_FACES; i++) {
        const double x = (2 * i + 1.0) / ROCK_FACES - 1;
        const Vector spoke = vector_spoke(VECTOR_Y, VECTOR_Z, start + GOLDEN_ANGLE * i);
        const Vector even = vector_add_scaled((Vector){x, 0, 0}, spoke, sqrt(1 - x * x));
        const Vector normal = jitter(stone, even, 0.25);
        cut(stone, normal, draw(stone, 0.75, 1.1));
    }
    for (int i = 0; i < ROCK_CHIPS; i++) chip(stone);
    stone->extent.x = 1;
    stone->extent.y = draw(stone, 0.65, 0.85);
    stone->extent.z = draw(stone, 0.75, 0.95);
}

/* Cuts a facet of a point, which slopes in from a side at the height of its shoulder. */
static void cut_point(Stone *stone, Plane side, double shoulder, double steepness) {
    const Vector normal = jitter(stone, (Vector){side.normal.x, steepness, side.normal.z}, 0.06);
    const double out = side.distance - side.normal.y * shoulder;
    cut(stone, normal,
        vector_dot(normal, (Vector){side.normal.x * out, shoulder, side.normal.z * out}));
}

/* Like quartz: an uneven prism that widens upwards, with a point at each end. */
static void cut_crystal(Stone *stone) {
    for (int i = 0; i < CRYSTAL_SIDES; i++) {
        const double degrees = 360.0 / CRYSTAL_SIDES * (i + 0.5) + draw(stone, -11, 11);
        Vector normal = vector_spoke(VECTOR_X, VECTOR_Z, degrees);
        normal.y = draw(stone, -0.14, -0.05);
        const Plane side = {vector_unit(normal, VECTOR_X), draw(stone, 0.34, 0.46)};
        cut(stone, side.normal, side.distance);
        cut_point(stone, side, draw(stone, 0.3, 0.55), 0.7);
        cut_point(stone, side, draw(stone, -0.8, -0.6), -0.8);
    }
    stone->extent = (Vector){1, 2, draw(stone, 0.8, 0.95)};
}

static Vector vector_times(Vector a, Vector b) {
    return (Vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

static Vector vector_over(Vector a, Vector b) {
    return (Vector){a.x / b.x, a.y / b.y, a.z / b.z};
}

/* Centres the stone and stretches it to its extent. The planes' distances are left behind. */
static void fit(Stone *stone) {
    MeshBox box = MESH_BOX_EMPTY;
    for (uint32_t i = 0; i < stone->corner_count; i++)
        box = mesh_box_with(box, stone->corners[i].place);
    const Vector center = vector_mix(box.low, box.high, 0.5);
    const Vector stretch = vector_over(stone->extent, vector_subtract(box.high, box.low));
    for (Corner *corner = stone->corners; corner < stone->corners + stone->corner_count; corner++)
        corner->place = vector_times(vector_subtract(corner->place, center), stretch);
    for (Plane *plane = stone->planes; plane < stone->planes + stone->plane_count; plane++)
        plane->normal = vector_unit(vector_over(plane->normal, stretch), VECTOR_Y);
}

static Stone stone_of(const MeshRecipe *recipe) {
    Stone stone = {.hash = hash_combine(recipe->seed, recipe->shape)};
    (recipe->shape == MESH_ROCK ? cut_rock : cut_crystal)(&stone);
    fit(&stone);
    return stone;
}

/* Lists a facet's corners counter-clockwise. A plane that was cut away has none. */
static uint32_t facet_corners(const Stone *stone, uint32_t plane, Vector places[MOST_CORNERS]) {
    const Vector normal = stone->planes[plane].normal;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stone->corner_count; i++) {
        if (!(stone->corners[i].planes >> plane & 1)) continue;
        const Vector place = stone->corners[i].place;
        uint32_t at = count++;
        for (; at > 1; at--) {
            const Vector turn = vector_cross(vector_subtract(places[at - 1], places[0]),
                                             vector_subtract(place, places[0]));
            if (vector_dot(turn, normal) > 0) break;
            places[at] = places[at - 1];
        }
        places[at] = place;
    }
    return count < 3 ? 0 : count;
}

MeshSize stone_size(const MeshRecipe *recipe) {
    const Stone stone = stone_of(recipe);
    MeshSize size = {0};
    for (uint32_t plane = 0; plane < stone.plane_count; plane++) {
        Vector places[MOST_CORNERS];
        const uint32_t count = facet_corners(&stone, plane, places);
        size.vertices += count;
        size.triangles += count ? count - 2 : 0;
    }
    return size;
}

static mote_mesh_vertex facet_vertex(const Stone *stone, bool has_top, Vector place,
                                     Vector normal) {
    const Vector share = vector_over(place, stone->extent);
    const bool is_top = has_top && fabs(normal.y) > larger(fabs(normal.x), fabs(normal.z));
    const double across = is_top                            ? share.x
                          : fabs(normal.x) > fabs(normal.z) ? share.z * (normal.x > 0 ? -1 : 1)
                                                            : share.x * (normal.z > 0 ? 1 : -1);
    const double up = is_top ? share.z * (normal.y > 0 ? -1 : 1) : share.y;
    return mesh_vertex(place, normal, clamp(across + 0.5, 0, 1), clamp(up + 0.5, 0, 1));
}

void stone_cut(const MeshRecipe *recipe, MeshDraft *draft) {
    const Stone stone = stone_of(recipe);
    for (uint32_t plane = 0; plane < stone.plane_count; plane++) {
        Vector places[MOST_CORNERS];
        const uint32_t count = facet_corners(&stone, plane, places), first = draft->vertex_count;
        for (uint32_t i = 0; i < count; i++) {
            draft->vertices[draft->vertex_count++] = facet_vertex(
                &stone, recipe->shape == MESH_ROCK, places[i], stone.planes[plane].normal);
            if (i >= 2) draft_add_triangle(draft, first, first + i - 1, first + i);
        }
    }
}
