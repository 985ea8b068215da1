/* The way out for a particle that is inside several solids, or whose way out of one leads into
 * another.
 *
 * Beyond any plane that touches a convex solid, a point is outside it. So each solid that holds the
 * particle gives it a wall, and it goes to the nearest point beyond all its walls, until no solid
 * holds it. Which planes are chosen decides whether that ends, and how far away, so it is tried
 * with the nearest ones and then with those that lie in each of several directions. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_ESCAPE_H
#define MOTE_SIM_KERNELS_CONTACTS_ESCAPE_H

#include "sim/kernels/contacts/solids.h"
#include "sim/kernels/contacts/walls.h"

typedef struct Escape {
    Wide3 point;
    WideMask is_free; /* elsewhere the point means nothing */
} Escape;

/* The diagonals are tried only if no axis leads out. Of equally short ways, the first wins. */
enum { ESCAPE_AXES = 6, ESCAPE_WAYS = 14, ESCAPE_SPARE_PASSES = 4 };
static const float escape_ways[ESCAPE_WAYS][3] = {
    {0, 1, 0},  {1, 0, 0},  {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},  {0, -1, 0},  {1, 1, 1},
    {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}, {1, -1, 1}, {-1, -1, 1}, {1, -1, -1}, {-1, -1, -1}};

/* Adds a wall, measured from `start`, for each solid that holds `point`, and returns the lanes that
 * got one. `way` is a unit direction, or null for the nearest surface. */
WIDE_INLINE WideMask escape_add_walls(const Solids *solids, Wide3 start, Wide3 point,
                                      const Wide3 *way, WideMask trying, Walls *walls) {
    const Solids here = solids_around(solids, point);
    WideMask held = mask_none();
    for (uint32_t i = 0; i < solids->used.count; i++) {
        const ColliderPlan *collider = solids_at(solids, i);
        Surface exit = solids_surface(solids, collider, point);
        const WideMask holds =
            trying & solids_is_buried(exit, solids_skin(&here, collider, exit.normal));
        if (!mask_any(holds)) continue;
        if (way) exit = collider_exit(collider, point, *way, solids->radius);
        const Solids there =
            solids_around(&here, wide3_add_scaled(point, exit.normal, -exit.distance));
        const Wide depth = wide3_dot(wide3_subtract(point, start), exit.normal) - exit.distance;
        walls_add(walls, holds,
                  (Wall){exit.normal, depth + solids_skin(&there, collider, exit.normal)});
        held |= holds;
    }
    return held;
}

WIDE_CALLED Escape escape_by(const Solids *solids, Wide3 start, const Wide3 *way, WideMask trying) {
    Escape escape = {start, trying};
    Walls walls;
    walls.count = 0;
    for (uint32_t pass = 0; pass < solids->used.count + ESCAPE_SPARE_PASSES; pass++) {
        trying = escape_add_walls(solids, start, escape.point, way, trying, &walls);
        if (!mask_any(trying)) break;
        const Wide3 beyond = wide3_add(start, walls_fit(&walls, wide3_zero()).vector);
        escape.point = wide3_select(trying, beyond, escape.point);
    }
    escape.is_free &= mask_not(trying);
    return escape;
}

/* The shortest of the ways out that it finds, for the `buried` lanes. */
WIDE_CALLED Escape escape_find(const Solids *solids, Wide3 start, WideMask buried) {
    const ColliderPlan *any = solids_at(solids, 0);
    Escape best = escape_by(solids, start, NULL, buried);
    Wide shortest = wide_select(best.is_free, wide3_length(wide3_subtract(best.point, start)),
                                wide_splat(INFINITY));
    /* One that rounding alone has buried is in a crease, and must back out the way it came. */
    const Wide depth = -solids_clearance(solids, NULL, start, WIDE_ZERO);
    buried &= mask_not(best.is_free & wide_less(depth, solids_tolerance(solids, any)));
    for (int i = 0; i < ESCAPE_WAYS && mask_any(buried); i++) {
        const float *axes = escape_ways[i];
        if (any->is_2d && axes[0] == 0 && axes[1] == 0) continue;
        if (i == ESCAPE_AXES) buried &= mask_not(best.is_free);
        const Wide3 way =
            wide3_unit(wide3_make(axes[0], axes[1], any->is_2d ? 0 : axes[2]), wide3_zero());
        const Escape other = escape_by(solids, start, &way, buried);
        const Wide length = wide3_length(wide3_subtract(other.point, start));
        const WideMask is_better = other.is_free & wide_less(length, shortest);
        best = (Escape){wide3_select(is_better, other.point, best.point), best.is_free | is_better};
        shortest = wide_select(is_better, length, shortest);
    }
    return best;
}

#endif
