/* What an emitter that meets the host's world can hit in the present tick. All of it is in particle
 * space, where the world stands still however the host moves a world-space emitter. sim/world/
 * fills it in, and it then holds until the next tick, so that a view can take a step again. */
#ifndef MOTE_SIM_STATE_SURROUNDINGS_H
#define MOTE_SIM_STATE_SURROUNDINGS_H

#include "plan/plan.h"

/* The host's way to cast rays at its level. `cast` is null if it has none. */
typedef struct Level {
    mote_ray_caster *cast;
    void *user;
} Level;

typedef struct Surroundings {
    Array colliders;     /* ColliderPlan: the file's that still count, then the host's */
    Array indices;       /* uint32_t: 0, 1, 2 and so on, one for each of those */
    uint32_t file_count; /* how many are the file's */
    float shift;         /* how far off the world's origin is, which coarsens the host's numbers */

    /* The host's colliders are placed again only when one of these changes. */
    uint64_t edition;       /* of the scenery */
    mote_response response; /* the emitter's own, where the host overrides nothing */
    Pose to_world;

    /* A *facet* is a plane that stands for the level where one particle's ray met it. */
    Level level;
    const struct LevelSolver *solver;
    Array facets, earlier_facets; /* ColliderPlan: of this tick, and of the one before */
    Pose from_world;
    Pose carried_from; /* takes a point to where its space had it when the tick began */
    size_t emitter;    /* its index */
    struct Tick *tick; /* only while one runs */
} Surroundings;

#endif
