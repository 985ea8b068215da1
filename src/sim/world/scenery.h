/* The host's world, as the host gave it. surroundings.h brings it to the emitters. */
#ifndef MOTE_SIM_WORLD_SCENERY_H
#define MOTE_SIM_WORLD_SCENERY_H

#include "sim/state/emitter.h"

/* It starts zeroed. */
typedef struct Scenery {
    uint64_t edition; /* how often the host has changed any of this, or an emitter's `meeting` */
    Array colliders;  /* mote_collider */
    Level level;
    bool replaces_file;
    mote_meeting usual_meeting; /* for an emitter that a swap brings */
} Scenery;

/* Whether all that counts of these is finite and in its range. */
bool scenery_allows_response(const mote_response *response);
bool scenery_allows_collider(const mote_collider *collider);

/* Whether it has just these colliders already. */
bool scenery_has_colliders(const Scenery *scenery, const mote_collider *colliders, size_t count);

/* Copies the colliders. False if out of memory, and then nothing changes. */
bool scenery_set_colliders(Scenery *scenery, const mote_collider *colliders, size_t count,
                           const mote_allocator *allocator);

/* Gives a collider the host's response, or the emitter's `own` where that overrides nothing. */
void scenery_respond(ColliderPlan *collider, const mote_response *hosts, const mote_response *own);

/* Frees an emitter's surroundings, if it has any. */
void scenery_leave(Emitter *emitter, const mote_allocator *allocator);

/* Frees the scenery, and what the emitters have made of it. */
void scenery_release(Scenery *scenery, Emitter *emitters, uint32_t count,
                     const mote_allocator *allocator);

#endif
