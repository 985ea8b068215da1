/* Seamless loops. The effect is first run as usual, and one window of the births of each emitter
 * with no parent is put on its tape, respawns and all. The loop then plays the tapes over and over,
 * from before time 0 on, with the same ids. Children follow of themselves, and nothing is
 * cross-faded. */
#ifndef MOTE_SIM_TIME_LOOP_H
#define MOTE_SIM_TIME_LOOP_H

#include "sim/time/simulation.h"

/* A loop is a whole number of ticks, so their rate is as near the usual one as that allows. A
 * length of 0 gives the options for no loop. */
PlanOptions loop_plan_options(double length);

/* Gives a new simulation its tapes. `definition` and `options` are what its plan was made from. */
mote_status loop_record(Simulation *simulation, const Definition *definition, PlanOptions options);

#endif
