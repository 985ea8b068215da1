/* Passing what happened to an emitter's particles on to its children and its respawn. */
#ifndef MOTE_SIM_BIRTHS_FAMILY_H
#define MOTE_SIM_BIRTHS_FAMILY_H

#include "sim/instance.h"

/* Passes on whatever of this tick has not been yet. Returns whether there was anything. */
bool family_tell(mote_instance *self, Emitter *parent);

#endif
