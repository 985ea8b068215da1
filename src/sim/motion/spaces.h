/* Where an emitter is: along its path, and from one of the spaces of state/emitter.h to another.
 * A `lead` is a moment of the present tick, in ticks before its end. */
#ifndef MOTE_SIM_MOTION_SPACES_H
#define MOTE_SIM_MOTION_SPACES_H

#include "sim/kernels/lanes.h"

typedef struct Motion {
    Vector position, velocity;
} Motion;

#define MOTION_NONE ((Motion){VECTOR_ZERO, VECTOR_ZERO})

/* The point of a path at a time in a cycle, in file space. Without a path it is the origin. */
Motion path_in_cycle(const Curve *path, const Cycle *cycle, double time);

/* The same for an emitter's own clock. A rider goes by that of its emitter_base. Any other child
 * has none, and gives the origin. */
Motion path_of_emitter(const Emitter *emitter, Moment when);

/* The way that it last moved along that path, at any length. It is zero until it has moved. */
Vector path_course(const Emitter *emitter, Moment when);

/* File space in scope space, for one of the host's poses. */
Pose space_file_pose(const Emitter *emitter, const Pose *host_pose);

/* Particle space in scope space. */
Pose space_particle_pose(const Emitter *emitter, Moment when);

/* These take a motion to scope space, and add to it the motion of the space that it was in. */
Motion space_from_file(const Emitter *emitter, float lead, Motion motion);
Motion space_from_particles(const Emitter *emitter, Moment when, Motion motion);

#endif
