/* Keeps the mounts of state/mount.h in step with the particles that carry riders.
 *
 * Riders read their mounts as they find them. So whatever looks at riders first moves the mounts to
 * its moment: one rider's, for an event within a tick, or all of them for the tick's end and for
 * the moment that is shown. That is scalar work for each carrier, and the riders stay on SIMD. */
#ifndef MOTE_SIM_MOTION_RIDING_H
#define MOTE_SIM_MOTION_RIDING_H

#include "sim/kernels/lanes.h"
#include "sim/state/tick.h"

/* Tells an emitter's mounts where their particles now are. It is due whenever its pool has been
 * swept or sorted. */
void riding_link(Emitter *carrier, int64_t tick);

/* Gives mounts to the particles just added to a block, from `first` on. */
void riding_add(Emitter *carrier, ParticleIndex first, Tick *tick);

/* Moves the mounts under one particle, if it rides, to a moment of the present tick. */
void riding_move_one(Lanes particle, Moment when);

/* Moves every mount of an effect's emitters. Each tick must end with a move to its end. */
void riding_move_all(const EffectPlan *plan, Emitter *emitters, Moment when);

#endif
