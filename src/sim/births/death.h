/* The deaths of a tick, for the emitters whose caps, respawns or children depend on them. */
#ifndef MOTE_SIM_BIRTHS_DEATH_H
#define MOTE_SIM_BIRTHS_DEATH_H

#include "sim/instance.h"

/* Lists the deaths among the old particles, and works out the room under max_particles. */
void death_begin_tick(mote_instance *self, Emitter *source);

/* Adds those among the newborn of one block, from a lane on. */
void death_find(mote_instance *self, Emitter *source, Seat first);

/* The lead of the earliest death whose place is still free. False if there is none. */
bool death_next_vacancy(mote_instance *self, Emitter *source, float *lead);

#endif
