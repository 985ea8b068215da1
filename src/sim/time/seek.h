/* Moving an instance through time: mote_advance and the seeks. */
#ifndef MOTE_SIM_TIME_SEEK_H
#define MOTE_SIM_TIME_SEEK_H

#include "sim/instance.h"

/* Reaches a time by a replay with the present inputs, whatever state the instance is in. */
mote_status seek_replay(mote_instance *self, double time);

/* Runs from the very beginning to a tick, skipping no birth. */
mote_status seek_from_beginning(mote_instance *self, int64_t tick);

#endif
