/* The births that an emitter's clocks give in a tick, and those that are asked of it. */
#ifndef MOTE_SIM_BIRTHS_EMISSION_H
#define MOTE_SIM_BIRTHS_EMISSION_H

#include "sim/births/nursery.h"
#include "sim/motion/host.h"

/* Gives the births of its own clock or its tape, or of a child's private cycles. */
void emit_scheduled(Emitter *emitter, const Host *host, Tick *tick);

/* Gives one private cycle's births for this tick. Returns whether it has more to give later. */
bool emit_private_cycle(Nursery *nursery, PrivateCycle *clock);

/* Gives the waiting respawns that are due. Returns whether there were any. */
bool emit_respawns(Emitter *emitter, const Host *host, Tick *tick);

void emit_host_burst(Emitter *emitter, const HostBurst *burst, Tick *tick);

#endif
