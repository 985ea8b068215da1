/* A particle's collisions in the present tick. Its step noted only that there were some, and the
 * same step again tells where and when. */
#ifndef MOTE_SIM_BIRTHS_COLLISIONS_H
#define MOTE_SIM_BIRTHS_COLLISIONS_H

#include "sim/kernels/contacts.h"
#include "sim/motion/stance.h"

static inline bool collisions_happened(Lanes particle) {
    return lanes_load(particle, COLUMN_CONTACT) != CONTACT_NONE;
}

/* Lists them in order. If the particle was killed, the last one did it. */
void collisions_find(Lanes particle, int64_t tick, Collisions *collisions);

/* The particle as it leaves one of them. */
Sighting collision_sighting(Lanes particle, int64_t tick, const Collision *collision);

#endif
