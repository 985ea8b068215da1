/* The births that an emitter's own clocks give in a tick, and those that are asked of it. */
#ifndef MOTE_SIM_BIRTHS_EMISSION_H
#define MOTE_SIM_BIRTHS_EMISSION_H

#include "sim/births/nursery.h"

typedef struct Respawn {
    uint64_t hash; /* of the dead particle */
    Moment when;
} Respawn;

/* From its own clock if it has no parent, or else from its private cycles. */
void emit_scheduled(mote_instance *self, Emitter *target);

/* Gives a private cycle's births for this tick. Returns whether it has more to give later. */
bool emit_private_cycle(Nursery *ward, PrivateCycle *clock);

/* Gives the waiting respawns that are due. Returns whether there were any. */
bool emit_respawns(mote_instance *self, Emitter *target);

void emit_host_bursts(mote_instance *self);

#endif
