/* A plan's emitters, running. step.h takes them through one tick, and seek.h to any time. */
#ifndef MOTE_SIM_TIME_SIMULATION_H
#define MOTE_SIM_TIME_SIMULATION_H

#include "base/threads.h"
#include "plan/planner.h"
#include "sim/motion/host.h"
#include "sim/world/events.h"
#include "sim/world/scenery.h"

/* What every frame reads comes first, up to the host's `world`, to be fetched together. */
typedef struct Simulation {
    Emitter *emitters;
    uint32_t emitter_count;
    mote_simd simd; /* the instruction set that was chosen */
    bool is_seeking;
    bool skips_births; /* the seek under way trusts the forecast that the limit is out of reach */
    const EffectPlan *plan;
    EffectPlan *next_plan; /* it owns this one, which takes over at the next tick */
    int64_t warm_tick; /* until then it takes spare memory, so that later ups and downs need none */
    Moment shown;      /* in the latest tick, unless seeking */
    double time, time_residue; /* the second is what rounding has left out of the first */
    void (*profiler)(void *user, size_t emitter);
    Scenery scenery;
    Events events;
    Threads threads;
    Tick tick;
    Host host;

    EffectPlan *own_plan;     /* `plan`, or null while it shares the effect's */
    EffectPlan *retired_plan; /* the one before, which the last batches may still point into */
    Force *forces;
    void *profiler_user;
    mote_instance_options options;
    mote_settings settings;
    int64_t seek_start; /* the tick from which a seek's progress counts */
    double work_limit;  /* LIMIT_WORK, which a test may lower */
    double work_left; /* before the seek under way gives up; infinite if the forecast allowed it */
} Simulation;

/* Starts a simulation with no particles yet, which needs a seek. It runs `own_plan`, and takes it
 * over, or else `shared_plan` if that is null. Release the simulation after a failure too. */
mote_status simulation_start(Simulation *simulation, const EffectPlan *shared_plan,
                             EffectPlan *own_plan, const mote_instance_options *options,
                             const mote_allocator *allocator);

void simulation_release(Simulation *simulation);

/* Takes over another plan of the same effect. Its settings hold at once, and the rest from
 * simulation_adopt_plan on, which converts the living particles. */
void simulation_set_next_plan(Simulation *simulation, EffectPlan *plan);
void simulation_adopt_plan(Simulation *simulation);

/* Gives another seed to a simulation that has just been wound back. */
void simulation_reseed(Simulation *simulation, uint64_t seed);

/* Tells the host's profiler whose work comes next. */
static inline void simulation_turn_to(const Simulation *simulation, size_t emitter) {
    if (RARELY(simulation->profiler)) simulation->profiler(simulation->profiler_user, emitter);
}

/* An emitter's index, or MODEL_NONE. */
uint32_t simulation_find_emitter(const Simulation *simulation, const char *name);

/* Whether an emitter is shown: no seek is under way, and its includes' delays are over. */
static inline bool simulation_shows(const Simulation *simulation, const Emitter *emitter) {
    const EffectPlan *plan = simulation->plan;
    return !simulation->is_seeking &&
           (plan->loop_ticks > 0 ||
            simulation->time + plan->prewarm + CLOCK_SLACK >= emitter->plan->scope->shown_from);
}

static inline const EffectPlan *simulation_latest_plan(const Simulation *simulation) {
    return simulation->next_plan ? simulation->next_plan : simulation->plan;
}

#endif
