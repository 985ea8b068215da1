#include "sim/time/loop.h"

#include "plan/forecast.h"
#include "plan/loop_fit.h"
#include "sim/births/tape.h"
#include "sim/time/rehearsal.h"
#include "sim/time/seek.h"

PlanOptions loop_plan_options(double length) {
    if (length <= 0) return (PlanOptions){.tick_rate = TICK_RATE};
    const double exact = length * TICK_RATE, ticks = larger(floor(exact + 0.5), 1);
    return (PlanOptions){.tick_rate = fabs(ticks - exact) < 1e-9 ? TICK_RATE : ticks / length,
                         .loop_ticks = (int64_t)ticks};
}

/* A one-off emitter is taped whole, and comes again in each loop. So that a population is not
 * seeded again and again, an emitter that feeds an endless respawn counts as endless too. */
static bool is_one_off(const EffectPlan *effect, const EmitterPlan *plan) {
    const uint32_t target = plan->family.respawn;
    return isfinite(plan->forecast.last_birth) &&
           (target == MODEL_NONE || isfinite(effect->emitters[target].forecast.last_birth));
}

/* An endless emitter's window opens once the effect is full. */
static Tape blank_tape(const EffectPlan *effect, const EmitterPlan *plan, int64_t loop_ticks) {
    Tape tape = {.mode = TAPE_RECORDING, .loop_ticks = loop_ticks};
    if (plan_has_parent(plan)) return tape;
    tape.is_one_off = is_one_off(effect, plan);
    if (tape.is_one_off) {
        tape.first_tick = moment_of(plan->forecast.first_birth * effect->tick_rate).tick;
        tape.end_tick = moment_of(plan->forecast.last_birth * effect->tick_rate).tick + 2;
    } else {
        const int64_t settled =
            moment_of((effect->settings.settled + effect->prewarm) * effect->tick_rate).tick;
        tape.first_tick = floor_divide(settled + loop_ticks - 1, loop_ticks) * loop_ticks;
        tape.end_tick = tape.first_tick + loop_ticks;
    }
    return tape;
}

/* A loop has no beginning to replay from, so it must know how long ago a birth can matter. */
static mote_status limit_lives(EffectPlan *ordinary, EffectPlan *looping) {
    const mote_status status = rehearsal_limit_lives(ordinary);
    for (uint32_t i = 0; i < looping->emitter_count; i++)
        looping->emitters[i].life_limit = ordinary->emitters[i].life_limit;
    forecast_effect(looping);
    return status;
}

static mote_status record_with(Simulation *recorder, Simulation *simulation) {
    mote_status status = limit_lives(recorder->own_plan, simulation->own_plan);
    if (status == MOTE_OK) status = loop_fit(recorder->plan, simulation->options.loop, 0, NULL);
    int64_t end_tick = 0;
    for (uint32_t i = 0; i < recorder->emitter_count && status == MOTE_OK; i++) {
        Emitter *emitter = &recorder->emitters[i];
        emitter->tape = blank_tape(recorder->plan, emitter->plan, simulation->plan->loop_ticks);
        if (emitter->tape.end_tick > end_tick) end_tick = emitter->tape.end_tick;
    }
    if (status == MOTE_OK) status = seek_from_beginning(recorder, end_tick - 1);
    for (uint32_t i = 0; i < recorder->emitter_count && status == MOTE_OK; i++) {
        Tape *tape = &simulation->emitters[i].tape;
        *tape = recorder->emitters[i].tape;
        recorder->emitters[i].tape = (Tape){0};
        if (!tape_finish(tape, &simulation->tick)) status = MOTE_ERROR_MEMORY;
    }
    return status;
}

mote_status loop_record(Simulation *simulation, const Definition *definition, PlanOptions options) {
    const mote_allocator *allocator = &simulation->tick.allocator;
    EffectPlan *ordinary = NULL;
    options.loop_ticks = 0;
    options.earlier = simulation->plan;
    mote_status status = plan_create(definition, allocator, &options, &ordinary);
    if (status != MOTE_OK) return status;
    Simulation recorder;
    status = simulation_start(&recorder, NULL, ordinary, &simulation->options, allocator);
    if (status == MOTE_OK) status = record_with(&recorder, simulation);
    simulation_release(&recorder);
    return status;
}
