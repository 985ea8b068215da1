/* Finds the deaths of a tick, for the emitters whose caps, respawns or children depend on them.
 * Under max_particles, each death leaves a *vacancy*: a place for one birth after that moment. */
#ifndef MOTE_SIM_BIRTHS_DEATH_H
#define MOTE_SIM_BIRTHS_DEATH_H

#include "sim/motion/stance.h"
#include "sim/state/tick.h"

/* Lists the deaths among the old particles, and works out the room under max_particles. */
void death_begin_tick(Emitter *emitter, Tick *tick);

/* Adds the deaths among the newborn of one block, from `first` on. */
void death_find(Emitter *emitter, ParticleIndex first, Tick *tick);

/* Gives the lead of the earliest vacancy that is still free. False if there is none. */
bool death_next_vacancy(Emitter *emitter, Tick *tick, float *lead);

/* In a loop, a particle that lives for ever does not really die: it only gives way to its copy. */
bool death_is_real(Lanes particle);

/* A particle as it died, at that moment of the present tick. */
Sighting death_sighting(Lanes particle, Moment when);

#endif
