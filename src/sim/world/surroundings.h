/* Brings the host's scenery to the emitters that meet it, as the Surroundings of
 * state/surroundings.h. */
#ifndef MOTE_SIM_WORLD_SURROUNDINGS_H
#define MOTE_SIM_WORLD_SURROUNDINGS_H

#include "sim/motion/host.h"
#include "sim/world/scenery.h"

/* Readies the emitters for the tick after `tick`, once the host's other inputs are latched. One for
 * which there is no memory goes through that tick with its file's colliders alone. */
void surroundings_latch(const Scenery *scenery, const Host *host, Emitter *emitters, uint32_t count,
                        Tick *tick);

/* Puts the file's colliders among an emitter's surroundings, once its `to_file` is set. */
void surroundings_follow_file(const Emitter *emitter);

#endif
