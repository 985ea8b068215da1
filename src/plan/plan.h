/* A model, with all that can be worked out about it before any particle is born. Immutable, and
 * shared by the instances of an effect until one of them sets a parameter. */
#ifndef MOTE_PLAN_PLAN_H
#define MOTE_PLAN_PLAN_H

#include "effect/definition.h"
#include "plan/clock.h"
#include "plan/forecast.h"
#include "plan/look_table.h"

/* Each scope is simulated in its own file's axes and units, and placed only when it is shown. */
typedef struct ScopePlan {
    Pose frame;        /* to the main file's world */
    bool is_in_place;  /* that is the identity */
    double start;      /* when its time 0 is, on the clock that includes the main file's prewarm */
    double shown_from; /* later than `start` by its own prewarm */
    uint64_t seed;     /* of it and the includes above it; the main file's is not part of it */
} ScopePlan;

typedef struct ForcePlan {
    ForceType type;
    float strength, position[3], axis[3];
    float inverse_radius; /* 0: unlimited */
} ForcePlan;

typedef struct ColliderPlan {
    ColliderType type;
    bool kill;
    float position[3], normal[3], half_size[3], radius, bounce, friction;
} ColliderPlan;

typedef struct Plan {
    const ModelEmitter *model;
    const ScopePlan *scope;
    const ForcePlan *forces; /* of the whole effect; the model's lists index them */
    const ColliderPlan *colliders;
    double tick_rate;
    float loop_seconds; /* 0 unless the instance loops */
    uint64_t name_hash;

    /* What its keys call for. */
    bool flat;
    bool has_plain_births; /* they need nothing from their cycle but an id and a time */
    bool thrusts;          /* its launch speed or angle changes over life */
    bool circles;          /* it moves about a centre */
    bool accelerates;      /* radially or tangentially */
    bool motion_has_curves;
    bool orbits, drifts, is_pushed, has_drag, has_wind;
    bool is_stepped; /* its motion has no closed form */
    bool steps_spin;
    bool can_be_killed;
    bool rotates, tumbles, stretches, has_pivot;
    bool has_edges; /* its sprites are not plain squares that face the camera */
    bool has_intensity, has_fine_alpha, has_frames;

    /* Who listens to it. */
    uint32_t first_child, next_sibling; /* MODEL_NONE at the end */
    uint32_t follower_count;
    uint32_t follower_index; /* among its parent's */
    uint32_t next_in_layer;
    bool needs_deaths; /* each tick must find who died in it */
    bool has_listeners;

    uint32_t first_sweep_ticks; /* a new block holds none of them for at least its shortest life */
    uint32_t sweep_ticks;       /* how long the dead may take up room */
    Forecast outlook;
    Layout storage;
    LookTable look;
} Plan;

typedef struct Program {
    Arena memory;
    const Model *model;
    mote_settings settings;
    double tick_rate;
    int64_t loop_ticks; /* 0: no loop */
    double prewarm;
    int64_t first_tick;
    ScopePlan *scopes;
    Plan *plans;
    uint32_t *by_depth; /* the emitters, each parent before its children */
} Program;

typedef struct ProgramOptions {
    const ParameterOverride *overrides;
    size_t override_count;
    double tick_rate;
    int64_t loop_ticks;
} ProgramOptions;

/* Fails with MOTE_ERROR_INPUT if an override puts a key out of range. */
mote_status program_create(const Definition *source, const mote_allocator *allocator,
                           const ProgramOptions *options, Program **created);

/* Null is allowed. */
void program_free(Program *design);

/* What mote.h calls an effect. */
struct mote_effect {
    _Atomic size_t holders;
    mote_allocator allocator;
    Definition *source;
    Program *as_loaded;
};

/* Adds a holder, to be given up with mote_effect_free. */
mote_effect *effect_hold(const mote_effect *effect);

#endif
