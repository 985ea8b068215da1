/* One emitter of a running instance.
 *
 * Three spaces matter. An emitter's particles are stored in its *particle space*. For world-space
 * emitters that is *scope space*: the axes and units of the file that defines it, fixed where the
 * instance began. Local emitters store positions relative to themselves. *File space* is where the
 * file's numbers hold: scope space, moved and turned by the host. Riders store positions relative
 * to their parents, and are shown in the particle space of those. */
#ifndef MOTE_SIM_STATE_EMITTER_H
#define MOTE_SIM_STATE_EMITTER_H

#include "sim/state/cycle.h"
#include "sim/state/density.h"
#include "sim/state/fade.h"
#include "sim/state/mount.h"
#include "sim/state/surroundings.h"

/* A particle that died in this tick, and how many ticks before its end. */
typedef struct Death {
    ParticleIndex particle;
    float lead;
} Death;

/* A birth that a death has asked of an emitter. */
typedef struct Respawn {
    uint64_t hash; /* of the dead particle */
    Moment when;
} Respawn;

/* A [force] section, with whatever its kind keeps for one instance. */
typedef struct Force {
    const ForcePlan *plan;
    void *state;
} Force;

typedef enum TapeMode { TAPE_OFF, TAPE_RECORDING, TAPE_PLAYING } TapeMode;

/* The births that a loop repeats; see time/loop.h. It stays empty for an emitter with a parent. */
typedef struct Tape {
    TapeMode mode;
    bool is_one_off; /* it holds all that the emitter ever does, which each lap starts afresh */
    int64_t loop_ticks;
    int64_t first_tick, end_tick; /* the window in which it was recorded */
    Array births;                 /* births/tape.h reads and writes these */
} Tape;

/* How many laps a tick lies after the one that stands for it in the recording. */
static inline int64_t tape_laps_before(const Tape *tape, int64_t tick) {
    return tape->mode == TAPE_PLAYING ? floor_divide(tick - tape->first_tick, tape->loop_ticks) : 0;
}

typedef struct Emitter {
    const EmitterPlan *plan;
    Pool pool;
    uint32_t key; /* of its random numbers: from the seed and its name */
    float tick_rate;

    bool is_anchored; /* if not, stored motion starts from each particle's birth */
    bool is_steered;
    bool is_carried; /* the host has moved file space away from its particle space */
    int64_t anchor_tick;
    int64_t wake_tick; /* a seek skips its births before this, as they could not matter */
    Density density;   /* as latched for this tick */

    /* These describe the present tick. */
    ParticleIndex first_newborn;
    ParticleIndex first_unheard; /* the first particle whose events its listeners have not had */
    size_t deaths_heard;
    float last_lead; /* of the latest birth */
    bool newborn_are_unsorted, vacancies_are_unsorted;
    size_t room;      /* under max_particles, for births at any time in the tick */
    size_t survivors; /* alive at the tick's end, so far */

    Cycle cycle; /* of an emitter with no parent, at the start of the tick */
    uint64_t dropped, over_limit;
    Array private_cycles; /* PrivateCycle, in the order they began */
    Array respawns;       /* Respawn, waiting to be born here */
    Tape tape;
    Surroundings *surroundings; /* it owns them; null unless it meets the host's world */

    /* A plain emitter's tick reads nothing from here on, so it is not fetched ahead. */
    Array deaths;    /* Death, in the order of the pool */
    Array vacancies; /* float: leads of this tick's deaths not yet refilled, the earliest last */
    Odometer odometer;
    Force *forces;                /* the whole effect's */
    const struct Emitter *parent; /* or null */
    MountTable mounts;
    Fade fade; /* once the host has stopped the instance */

    /* The host's inputs, as latched for this tick. */
    uint32_t teleports, pauses; /* how many there have been */
    float steer_velocity[3], steer_gravity[3];
    Pose file_before, file_after; /* file space in scope space, at the tick's two ends */
    FloatPose to_file;            /* from particle space */
    FloatPose from_file_before, from_file_after; /* and back, at the tick's two ends */

    /* What the host has chosen for it; see sim/world/. */
    mote_meeting meeting;
    unsigned event_kinds;
} Emitter;

/* The emitter whose particle space this one's particles are shown in. */
static inline const Emitter *emitter_base(const Emitter *emitter) {
    while (emitter->plan->family.rides) emitter = emitter->parent;
    return emitter;
}

/* Whether each tick has to write to its particles. */
static inline bool emitter_moves(const Emitter *emitter) {
    return layout_is_stepped(emitter->pool.layout) || plan_steps_turning(emitter->plan);
}

static inline bool emitter_has_colliders(const Emitter *emitter) {
    return emitter->plan->motion.colliders.count > 0 || emitter->surroundings;
}

static inline bool emitter_meets_level(const Emitter *emitter) {
    return emitter->surroundings && emitter->surroundings->level.cast;
}

/* What one of its particles counts towards the instance's limit. */
static inline uint64_t emitter_weight(const Emitter *emitter) {
    return 1 + (uint64_t)emitter->pool.layout->trail_points;
}

static inline CycleRules emitter_cycle_rules(const Emitter *emitter) {
    return (CycleRules){&emitter->plan->timing, emitter->key, INFINITY};
}

/* Seconds on the clock of an emitter that has no parent. */
static inline double emitter_time(const Emitter *emitter, Moment when) {
    return moment_ticks(when) / emitter->plan->tick_rate - emitter->plan->scope->start;
}

#endif
