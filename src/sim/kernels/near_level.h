/* Where the kernels meet the host's level. Each particle has its own facets of it, so this is work
 * for one lane at a time, and sim/world/level.c does it. */
#ifndef MOTE_SIM_KERNELS_NEAR_LEVEL_H
#define MOTE_SIM_KERNELS_NEAR_LEVEL_H

#include "sim/kernels/lanes.h"

/* That work runs these very kernels with one lane, so they reach it through the surroundings. */
typedef struct LevelSolver {
    /* These two cast rays and may allocate, so they must run on the host's own thread. The first
     * puts a newborn outside the level, and the second takes a particle whose push is known to a
     * tick's end. */
    void (*admit)(Lanes particle);
    void (*finish_step)(Lanes particle, int64_t tick, bool is_newborn);

    /* motion_within_step, from the facets that the tick found. It writes the position and then the
     * velocity, as six floats that lie `stride` apart. */
    void (*look_back)(Lanes particle, Moment when, float age, float *motion, size_t stride);
} LevelSolver;

/* Of an emitter that meets the level. */
WIDE_INLINE const LevelSolver *level_solver(Lanes lanes) {
    return lanes.emitter->surroundings->solver;
}

/* The particle so many lanes after the first. */
WIDE_INLINE Lanes level_particle(Lanes first, size_t lane) {
    return (Lanes){first.emitter, first.layout, first.data + lane};
}

/* The lanes whose rays met the level in the present tick. */
WIDE_INLINE WideMask level_is_near(Lanes lanes) {
    return wide_less(WIDE_ZERO, lanes_load(lanes, COLUMN_FACET_COUNT));
}

#if WIDE_LANES == 1

typedef struct Facets {
    const ColliderPlan *at;
    uint32_t count;
} Facets;

/* A particle's part of a list of facets. One that was last stepped among another list may point
 * past this one's end, and then has none. */
static inline Facets level_facets_in(const Array *list, Lanes particle) {
    const size_t first = wide_to_bits(lanes_load(particle, COLUMN_FIRST_FACET));
    const uint32_t count = (uint32_t)lanes_load(particle, COLUMN_FACET_COUNT);
    if (count == 0 || first + count > list->count) return (Facets){0};
    return (Facets){(const ColliderPlan *)list->items + first, count};
}

static inline Facets level_facets(Lanes particle) {
    if (!emitter_meets_level(particle.emitter)) return (Facets){0};
    return level_facets_in(&particle.emitter->surroundings->facets, particle);
}

#endif

#endif
