/* What the host, which is the program that plays the effect, has asked of an instance, and how that
 * reaches its emitters. They see it only when it is latched, just before a tick. */
#ifndef MOTE_SIM_MOTION_HOST_H
#define MOTE_SIM_MOTION_HOST_H

#include "sim/state/tick.h"

typedef struct HostBurst {
    uint32_t emitter, count;
    uint64_t number; /* among all that the host has fired */
    Pose where;
} HostBurst;

/* Its poses are rigid, and relative to `world`, which is where the instance began and how large it
 * is: an instance that never moves runs at the origin, with full precision. */
typedef struct Host {
    bool has_moved;   /* some pose since the restart was other than the identity */
    bool needs_latch; /* the emitters' copies of these inputs are out of date */
    bool has_meddled; /* the state is not what a replay would give */
    bool has_started; /* time has moved */
    bool is_emitting;
    bool is_stopped; /* for good: see time/stop.h */
    uint32_t teleports;
    Array bursts;                   /* HostBurst, waiting for the next tick */
    double start_ticks, goal_ticks; /* at the two ends of an advance */
    FloatPose narrow_world;
    Pose world;
    Pose before, after; /* at the two ends of the latest tick */
    Pose start, goal;   /* at the two ends of an advance */
    Vector course;      /* the latest step from `before` to `after` that was not zero */
    uint64_t bursts_fired;
    mote_placement placement;
    mote_vector steer_velocity, steer_gravity;
    float density;
    mote_scaling scaling;
    double emitted_until; /* the time when it ceased to emit; negative after a replay */
} Host;

/* Gives a simulation that has yet to replay another's placement, steering and other settings. */
void host_copy_inputs(Host *host, const Host *source);

/* Forgets all that the host has done but its settings, before a replay at another placement. */
void host_start_afresh(Host *host, const mote_placement *placement);

/* Sets `world`, which is never turned. */
void host_set_world(Host *host, Vector offset, double scale);

/* Makes the host's placement the goal of the next advance. */
void host_set_goal(Host *host);

/* Arrives at the goal at once. Particles that jump too take their trails along. */
void host_teleport(Host *host, const Emitter *emitters, uint32_t count);

/* Makes the present placement the one that has always held, for a replay. */
void host_restart(Host *host, Emitter *emitters, uint32_t count);

/* Hands the inputs to the emitters, for the tick after `tick`. */
void host_latch(Host *host, Emitter *emitters, uint32_t count, Tick *tick);

/* Restarts an emitter's closed-form motion from the end of `tick`, so that a change of its gravity,
 * wind or drag acts only from then on. */
void host_anchor(Emitter *emitter, Tick *tick);

/* An emitter's scope space and its file space, in the world. */
Pose host_scope_in_world(const Host *host, const Emitter *emitter);
Pose host_file_in_world(const Host *host, const Emitter *emitter);

#endif
