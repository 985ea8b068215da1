/* A model, with all that can be worked out about it before any particle is born. Immutable, and
 * shared by the instances of an effect until one of them sets a parameter. */
#ifndef MOTE_SIM_PROGRAM_H
#define MOTE_SIM_PROGRAM_H

#include "effect/definition.h"
#include "sim/clock.h"
#include "sim/forecast.h"
#include "sim/look_table.h"

/* Each scope is simulated in its own file's axes and units, and placed only when it is shown. */
typedef struct scope_plan {
    pose frame;        /* to the main file's world */
    bool is_in_place;  /* that is the identity */
    double start;      /* when its time 0 is, on the clock that includes the main file's prewarm */
    double shown_from; /* later than `start` by its own prewarm */
    uint64_t seed;     /* of it and the includes above it; the main file's is not part of it */
} scope_plan;

typedef struct force_plan {
    force_type type;
    float strength, position[3], axis[3];
    float inverse_radius; /* 0: unlimited */
} force_plan;

typedef struct collider_plan {
    collider_type type;
    bool kill;
    float position[3], normal[3], half_size[3], radius, bounce, friction;
} collider_plan;

typedef struct plan {
    const model_emitter *model;
    const scope_plan *scope;
    const force_plan *forces; /* of the whole effect; the model's lists index them */
    const collider_plan *colliders;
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
    forecast outlook;
    layout storage;
    look_table look;
} plan;

typedef struct program {
    arena memory;
    const model *model;
    mote_settings settings;
    double tick_rate;
    int64_t loop_ticks; /* 0: no loop */
    double prewarm;
    int64_t first_tick;
    scope_plan *scopes;
    plan *plans;
    uint32_t *by_depth; /* the emitters, each parent before its children */
} program;

typedef struct program_options {
    const parameter_override *overrides;
    size_t override_count;
    double tick_rate;
    int64_t loop_ticks;
} program_options;

/* Fails with MOTE_ERROR_INPUT if an override puts a key out of range. */
mote_status program_create(const definition *source, const mote_allocator *allocator,
                           const program_options *options, program **created);

/* Null is allowed. */
void program_free(program *design);

/* What mote.h calls an effect. */
struct mote_effect {
    _Atomic size_t holders;
    mote_allocator allocator;
    definition *source;
    program *as_loaded;
};

/* Adds a holder, to be given up with mote_effect_free. */
mote_effect *effect_hold(const mote_effect *effect);

#endif
