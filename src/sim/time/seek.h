/* Moves a simulation through time, by running on or by a replay from as late as the forecast
 * allows.
 *
 * A `time` is in seconds after the prewarm. Each function gives MOTE_ERROR_WORK, and changes
 * nothing, if both the forecast and a rehearsal find the way too long. A seek that the rehearsal
 * misjudged gives it later, and stops at the time that it has reached. */
#ifndef MOTE_SIM_TIME_SEEK_H
#define MOTE_SIM_TIME_SEEK_H

#include "sim/time/simulation.h"

/* Chooses the way to a time, and leaves seek_continue to go it. Without `may_run_on`, that is a
 * replay with the present inputs, whatever state the simulation is in. */
mote_status seek_begin(Simulation *simulation, double time, bool may_run_on);

/* Does about `work` particle-steps of a seek. `is_seeking` then says whether any is left. */
mote_status seek_continue(Simulation *simulation, double work);

/* Begins a replay, and finishes it too unless the options defer replays. */
mote_status seek_replay(Simulation *simulation, double time);

/* The same to time 0, as a new simulation with this seed and placement would be. A loop's tapes are
 * kept, so its seed must be the one that it has. */
mote_status seek_restart(Simulation *simulation, uint64_t seed, const mote_placement *placement);

/* Runs from the very beginning to a tick, and skips no birth. */
mote_status seek_from_beginning(Simulation *simulation, int64_t tick);

/* This is mote_advance. */
mote_status seek_advance(Simulation *simulation, double seconds);

#endif
