/* Where emitters are: how the host, includes and paths carry them. emitter.h names the spaces. */
#ifndef MOTE_SIM_CARRIER_H
#define MOTE_SIM_CARRIER_H

#include "sim/instance.h"

typedef struct motion {
    vector place, velocity;
} motion;

/* The point of an emitter's path at a time on its clock; the origin if it has none. */
motion path_motion(const model_emitter *source, const cycle *now, double time);

/* Sets the host's `world`, which is never turned. */
void carrier_place_world(host *inputs, vector offset, double scale);

/* Makes the host's present placement the one that has always held. */
void carrier_restart(mote_instance *self);

/* Hands the host's inputs to the emitters, just before the next tick is run. */
void carrier_latch(mote_instance *self);

/* Lets an emitter's closed-form motion go on from the latest tick under other forces. */
void carrier_anchor(mote_instance *self, emitter *source);

/* File space in scope space, for one of the host's poses. */
pose carrier_file_pose(const emitter *source, const pose *host_pose);

/* Takes a motion in file space, some ticks before the present one's end, to scope space. */
motion carrier_from_file(const emitter *source, float lead, motion in_file);

/* Takes particle space to scope space at a moment of the present tick, and a motion with it. */
pose carrier_to_scope(const mote_instance *self, const emitter *source, float lead);
motion carrier_from_particles(const mote_instance *self, const emitter *source, float lead,
                              motion own);

/* Scope space, and file space, in the world, as they are shown. */
pose carrier_scope_in_world(const mote_instance *self, const emitter *source);
pose carrier_file_in_world(const mote_instance *self, const emitter *source);

/* Where an emitter with no parent is on its path at a moment of the present tick. */
motion carrier_on_path(const mote_instance *self, const emitter *source, moment when);

/* Orthographic, along -z, with y up. */
extern const mote_view view_from_the_front;

/* How an emitter is seen at the shown moment. */
void carrier_sight(const mote_instance *self, const emitter *source, const mote_view *view,
                   sight *seen);

/* Whether the shown moment is past the delays of the includes above an emitter. */
bool carrier_has_arrived(const mote_instance *self, const emitter *source);

#endif
