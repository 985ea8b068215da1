/* Turns a tick's collisions and deaths into events. It only reads what the tick has left in the
 * particles, so listening cannot change them. */
#ifndef MOTE_SIM_WORLD_WITNESS_H
#define MOTE_SIM_WORLD_WITNESS_H

#include "sim/motion/host.h"
#include "sim/world/events.h"

typedef struct Witness {
    const EffectPlan *plan;
    const Emitter *emitters;
    const Host *host;
    Tick *tick;
    double silent_until; /* on mote_time's clock */
} Witness;

/* Adds the events of the present tick, whose births must all be done. It moves riders' mounts. */
void witness_tick(const Witness *witness, Events *events);

#endif
