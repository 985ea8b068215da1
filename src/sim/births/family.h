/* Passes what happens to an emitter's particles on to its listeners: its children, and the emitter
 * that its `respawn` names. */
#ifndef MOTE_SIM_BIRTHS_FAMILY_H
#define MOTE_SIM_BIRTHS_FAMILY_H

#include "sim/state/tick.h"

/* Tells the listeners of the births, collisions and deaths of this tick that they have not yet
 * heard of, and returns whether there were any. `emitters` are all of the instance's. */
bool family_tell(Emitter *parent, Emitter *emitters, Tick *tick);

#endif
