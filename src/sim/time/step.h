/* One tick of a simulation, in four stages:
 *
 *   1. Old particles are swept and moved, and the tick's deaths are found.
 *   2. Each emitter's clocks give their births, which are moved to the tick's end at once.
 *   3. Births, collisions and deaths are passed to children and respawns, whose births are
 *      passed on in turn, until none is left. Those that the host listens for become events.
 *   4. The newborn are put in order of birth, and trails are laid. */
#ifndef MOTE_SIM_TIME_STEP_H
#define MOTE_SIM_TIME_STEP_H

#include "sim/time/simulation.h"

/* If memory runs out, the tick is finished with fewer births and its `is_out_of_memory` is set. */
void step_tick(Simulation *simulation);

#endif
