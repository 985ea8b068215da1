/* What mote.h calls an instance: a program's emitters, running. */
#ifndef MOTE_SIM_INSTANCE_H
#define MOTE_SIM_INSTANCE_H

#include "base/threads.h"
#include "sim/kernels/kernels.h"

typedef struct HostBurst {
    uint32_t emitter, count;
    uint64_t number; /* among all that the host has fired */
    Pose where;
} HostBurst;

/* The host's inputs. Its poses are rigid, and relative to `world`, which is where the instance
 * began and how large it is: one that never moves runs at the origin, with full precision. */
typedef struct Host {
    bool has_moved;   /* some pose since the restart was other than the identity */
    bool needs_latch; /* the emitters' copies of these inputs are out of date */
    bool has_meddled; /* the state is no longer what a replay would give */
    bool has_started; /* time has moved */
    bool is_emitting;
    uint32_t teleports;
    Array bursts;                   /* HostBurst, waiting for the next tick */
    double start_ticks, goal_ticks; /* at the two ends of an advance */
    FloatPose narrow_world;
    Pose world;
    Pose before, after; /* at the two ends of the latest tick */
    Pose start, goal;   /* at the two ends of an advance */
    uint64_t bursts_fired;
    mote_placement placement;
    mote_vector steer_velocity, steer_gravity;
} Host;

/* Counts towards max_particles, in which a particle weighs 1 plus its trail points. */
typedef struct Load {
    uint64_t carried_over; /* from the last tick; it includes the dead until `is_exact` */
    uint64_t cycles;       /* the part of that which is private cycles */
    uint64_t added;
    bool is_exact;
} Load;

/* What every frame reads comes first, up to the host's `world`, and is fetched together. */
struct mote_instance {
    Emitter *emitters;
    Array batches; /* mote_batch */
    Array parts;   /* scratch for drawing */
    const Program *design;
    Program *next_design; /* takes over at the next tick */
    const Kernels *kernels;
    struct Tape *tape; /* of a loop */
    uint32_t emitter_count;
    bool is_recording; /* onto that tape, rather than playing from it */
    bool is_seeking;
    bool is_out_of_memory;
    int64_t tick;      /* the latest that was run */
    int64_t warm_tick; /* until then it takes spare memory, so that later ups and downs need none */
    Moment shown;      /* in the latest tick, unless seeking */
    double time, time_residue; /* the second is what rounding has left out of the first */
    Load held;
    mote_instance_options options;
    Host host;

    mote_allocator allocator;
    mote_allocator handle_allocator; /* of this struct itself, which a swap does not replace */
    mote_effect *effect;
    Program *own_design; /* null while it shares the effect's */
    Array overrides;     /* ParameterOverride */
    mote_settings settings;
    Turbulence *fields; /* by force index; null if none is turbulence */
    int64_t seek_start;
    bool skips_births; /* the seek under way trusts the forecast that the limit is out of reach */
    Workers *crew;
    Array sort_space, vacancy_space, owners; /* scratch for sorting */
};

/* An instance with no particles yet, which needs a seek. It takes `own_design`, which may be null,
 * even on failure. */
mote_status instance_allocate(const mote_effect *effect, const mote_instance_options *options,
                              Program *own_design, mote_instance **created);

/* Gives the instance another program of the same effect, at once. Live particles are converted. */
void instance_adopt(mote_instance *self, Program *design);

/* Starts again with any effect and ParameterOverride list, at the same time and with the same
 * inputs. On failure nothing changes. */
mote_status instance_rebuild(mote_instance *self, const mote_effect *effect,
                             const Array *overrides);

/* Seconds on the clock that includes the prewarm. */
static inline double instance_seconds(const mote_instance *self, Moment when) {
    return moment_ticks(when) / self->design->tick_rate;
}

static inline bool instance_plays_tape(const mote_instance *self) {
    return self->tape && !self->is_recording;
}

static inline Timing timing_of(const Emitter *source) {
    return (Timing){source->model, source->key, INFINITY};
}

/* Seconds on the clock of an emitter that has no parent. */
static inline double clock_time(const Emitter *source, Moment when) {
    return moment_ticks(when) / source->plan->tick_rate - source->plan->scope->start;
}

#endif
