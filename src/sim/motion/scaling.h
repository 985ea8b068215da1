/* MOTE_SCALING_IN_PLACE. A new scale resizes all of scope space about the host's position, so what
 * is to stay where it is in the world must be moved the other way in that space. */
#ifndef MOTE_SIM_MOTION_SCALING_H
#define MOTE_SIM_MOTION_SCALING_H

#include "sim/motion/host.h"

/* Gives each particle a place of its own to move. False if out of memory; no result changes. */
bool scaling_make_room(Emitter *emitters, uint32_t count, const mote_allocator *allocator);

/* Moves what has been left in the world, as it is at the moment shown, ahead of a host_set_goal
 * that changes the scale to `scale`. The mounts of riders must be moved again afterwards. */
void scaling_leave_behind(Host *host, Emitter *emitters, uint32_t count, Moment shown,
                          double scale);

#endif
