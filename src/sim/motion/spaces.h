/* Where emitters are: how the host, includes and paths carry them. emitter.h names the spaces. */
#ifndef MOTE_SIM_MOTION_SPACES_H
#define MOTE_SIM_MOTION_SPACES_H

#include "sim/instance.h"

typedef struct Motion {
    Vector place, velocity;
} Motion;

/* The point of an emitter's path at a time on its clock; the origin if it has none. */
Motion path_motion(const ModelEmitter *source, const Cycle *now, double time);

/* Sets the host's `world`, which is never turned. */
void carrier_place_world(Host *inputs, Vector offset, double scale);

/* Makes the host's present placement the one that has always held. */
void carrier_restart(mote_instance *self);

/* Hands the host's inputs to the emitters, just before the next tick is run. */
void carrier_latch(mote_instance *self);

/* Lets an emitter's closed-form motion go on from the latest tick under other forces. */
void carrier_anchor(mote_instance *self, Emitter *source);

/* File space in scope space, for one of the host's poses. */
Pose carrier_file_pose(const Emitter *source, const Pose *host_pose);

/* Takes a motion in file space, some ticks before the present one's end, to scope space. */
Motion carrier_from_file(const Emitter *source, float lead, Motion in_file);

/* Takes particle space to scope space at a moment of the present tick, and a motion with it. */
Pose carrier_to_scope(const mote_instance *self, const Emitter *source, float lead);
Motion carrier_from_particles(const mote_instance *self, const Emitter *source, float lead,
                              Motion own);

/* Scope space, and file space, in the world, as they are shown. */
Pose carrier_scope_in_world(const mote_instance *self, const Emitter *source);
Pose carrier_file_in_world(const mote_instance *self, const Emitter *source);

/* Where an emitter with no parent is on its path at a moment of the present tick. */
Motion carrier_on_path(const mote_instance *self, const Emitter *source, Moment when);

/* Orthographic, along -z, with y up. */
extern const mote_view view_from_the_front;

/* How an emitter is seen at the shown moment. */
void carrier_sight(const mote_instance *self, const Emitter *source, const mote_view *view,
                   Sight *seen);

/* Whether the shown moment is past the delays of the includes above an emitter. */
bool carrier_has_arrived(const mote_instance *self, const Emitter *source);

#endif
