/* The parts of a replay: winding a simulation back, running it on, and what that costs. `seconds`
 * are on the clock that includes the prewarm, as the forecast's are. */
#ifndef MOTE_SIM_TIME_REPLAY_H
#define MOTE_SIM_TIME_REPLAY_H

#include "sim/time/simulation.h"

/* Empties the simulation, and winds it back to where a replay for `seconds` must start: the very
 * beginning if it `skips_nothing`, or if the particle limit is in reach. */
void replay_rewind(Simulation *simulation, double seconds, bool skips_nothing);

/* Runs the next tick in which some emitter has work, or else the one that is to be shown. */
void replay_step(Simulation *simulation);

/* What an emitter's particles cost in the latest tick, in particle-steps. */
double replay_emitter_work(const Emitter *emitter);

#endif
