/* One particle's questions to the host's level, and the facets that it keeps of the answers. All
 * points and lengths are in particle space.
 *
 * A facet lies a *margin* above the surface that it stands for. The host's rays are only floats, so
 * without one the next ray could start under the floor. */
#ifndef MOTE_SIM_WORLD_RAYS_H
#define MOTE_SIM_WORLD_RAYS_H

#include "sim/kernels/near_level.h"

enum { MOST_FACETS = 8 };

typedef struct Probe {
    Lanes particle;
    Surroundings *around;
    Vector start;  /* the particle's stored position */
    double radius; /* of its ball */
    double margin;
} Probe;

/* Starts the particle's facets afresh. Only the latest probe of an emitter can add any. */
Probe rays_begin(Lanes particle);

/* Whether the level is in the way. If so, `facet` stands for it, `*distance` from `from`. */
bool rays_cast(const Probe *probe, Vector from, Vector to, ColliderPlan *facet, double *distance);

/* How far from its centre a ball is all but touching a surface. */
static inline double rays_reach(const Probe *probe) {
    return 1.1 * probe->radius + 3 * probe->margin;
}

/* Looks straight at a facet, for a surface within reach of `centre`. `found` may be it. */
bool rays_feel(const Probe *probe, Vector centre, const ColliderPlan *facet, ColliderPlan *found);

/* Whether the two are one surface, but for rounding. */
bool rays_agree(const Probe *probe, const ColliderPlan *a, const ColliderPlan *b);

/* Adds a facet to the particle's. False if it has that one already, or there is no room. */
bool rays_keep(const Probe *probe, const ColliderPlan *facet);

static inline Vector facet_normal(const ColliderPlan *facet) {
    return vector_of_floats(facet->normal);
}

static inline double facet_height(const ColliderPlan *facet, Vector point) {
    return vector_dot(vector_subtract(point, vector_of_floats(facet->position)),
                      facet_normal(facet));
}

#endif
