/* Passes the host's world and its events on to a simulation that is to replace another. */
#ifndef MOTE_SIM_TIME_HANDOVER_H
#define MOTE_SIM_TIME_HANDOVER_H

#include "sim/time/simulation.h"

/* `to` must have yet to replay. Emitters are matched by name, and `from` loses nothing. */
mote_status handover_world(Simulation *to, Simulation *from);

#endif
