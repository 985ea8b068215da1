/* The nearest vector that several planes all allow. For a position, that is the way out of them;
 * for a velocity, it is what remains of it in a crease or a corner. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_WALLS_H
#define MOTE_SIM_KERNELS_CONTACTS_WALLS_H

#include "base/wide/maths.h"

enum { MOST_WALLS = 8 };

/* Directions that differ by less than this many radians are the same. */
#define SAME_DIRECTION 1e-5F

/* It allows the vectors whose part along `normal` is at least `least`. Zeros allow all. */
typedef struct Wall {
    Wide3 normal;
    Wide least;
} Wall;

/* Each lane has its own list, newest first, filled up to `count` with zeros. */
typedef struct Walls {
    int count;
    Wall at[MOST_WALLS];
} Walls;

WIDE_INLINE Wall wall_select(WideMask mask, Wall yes, Wall no) {
    return (Wall){wide3_select(mask, yes.normal, no.normal),
                  wide_select(mask, yes.least, no.least)};
}

/* A lane whose list is full forgets its oldest. */
WIDE_INLINE void walls_add(Walls *walls, WideMask lanes, Wall wall) {
    if (walls->count < MOST_WALLS) walls->at[walls->count++] = (Wall){wide3_zero(), WIDE_ZERO};
    for (int i = walls->count - 1; i >= 0; i--)
        walls->at[i] = wall_select(lanes, i > 0 ? walls->at[i - 1] : wall, walls->at[i]);
}

/* Up to three unit directions at right angles, in which motion is blocked. The rest are zero. */
typedef struct Blocked {
    Wide3 axes[3];
} Blocked;

WIDE_INLINE Blocked blocked_none(void) {
    return (Blocked){{wide3_zero(), wide3_zero(), wide3_zero()}};
}

/* The part of a vector that is not blocked, and the part that is. */
WIDE_CALLED Wide3 blocked_free_part(const Blocked *blocked, Wide3 vector) {
    for (int i = 0; i < 3; i++) vector = wide3_across(vector, blocked->axes[i]);
    return vector;
}

WIDE_INLINE Wide3 blocked_part(const Blocked *blocked, Wide3 vector) {
    return wide3_subtract(vector, blocked_free_part(blocked, vector));
}

/* Blocks a unit direction too. Returns the lanes where it was not blocked already; there, the new
 * axis is the first. */
WIDE_CALLED WideMask blocked_add(Blocked *blocked, Wide3 normal) {
    /* In a narrow crease little of the normal is left, so a second pass removes the rounding. */
    const Wide3 rest = blocked_free_part(blocked, blocked_free_part(blocked, normal));
    const WideMask is_new = wide_less(wide_splat(SAME_DIRECTION), wide3_length(rest));
    const Wide3 axis = wide3_unit(rest, wide3_zero());
    for (int i = 2; i >= 0; i--)
        blocked->axes[i] =
            wide3_select(is_new, i > 0 ? blocked->axes[i - 1] : axis, blocked->axes[i]);
    return is_new;
}

/* A vector, and the directions in which the walls that it lies on block it. */
typedef struct WallFit {
    Wide3 vector;
    Blocked blocked;
} WallFit;

/* The best fit to the first `count` walls, among the vectors that lie on the same walls as `start`.
 * A wall that forbids the best fit so far must hold the next one, which leaves a problem with one
 * dimension fewer. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes three deep, once for each dimension. */
WIDE_CALLED WallFit walls_fit_within(const Walls *walls, int count, const WallFit *start,
                                     int dimensions) {
    WallFit best = *start;
    for (int i = 0; i < count && dimensions > 0; i++) {
        const Wall *wall = &walls->at[i];
        WideMask forbids = wide_less(wide3_dot(best.vector, wall->normal), wall->least);
        if (!mask_any(forbids)) continue;
        WallFit on = *start;
        forbids &= blocked_add(&on.blocked, wall->normal);
        const Wide lack = wall->least - wide3_dot(on.vector, wall->normal),
                   slope = wide3_dot(on.blocked.axes[0], wall->normal);
        on.vector = wide3_add_scaled(on.vector, on.blocked.axes[0],
                                     wide_select(forbids, lack / slope, WIDE_ZERO));
        on = walls_fit_within(walls, i, &on, dimensions - 1);
        best.vector = wide3_select(forbids, on.vector, best.vector);
        for (int axis = 0; axis < 3; axis++)
            best.blocked.axes[axis] =
                wide3_select(forbids, on.blocked.axes[axis], best.blocked.axes[axis]);
    }
    return best;
}

/* The allowed vector that is nearest to `wanted`. If none is allowed, some wall is ignored. */
WIDE_INLINE WallFit walls_fit(const Walls *walls, Wide3 wanted) {
    const WallFit unhindered = {wanted, blocked_none()};
    return walls_fit_within(walls, walls->count, &unhindered, 3);
}

#endif
