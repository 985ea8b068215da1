#include "sim/time/seek.h"

#include "base/limits.h"
#include "plan/forecast.h"
#include "sim/time/step.h"

/* An advance longer than this is judged, and shortened, as a seek is. */
enum { LONG_ADVANCE_TICKS = 600 };

/* An advance keeps what the host has done, by running on, unless that is more work than this. */
#define MOST_WORK_FOR_HISTORY 1e8

/* In this file `seconds` are on the clock that includes the prewarm, as the forecast's are. */
static Moment moment_at(const EffectPlan *plan, double time) {
    return moment_of((time + plan->prewarm) * plan->tick_rate);
}

static void clear_emitter(Emitter *emitter, const mote_allocator *allocator) {
    const CycleRules rules = emitter_cycle_rules(emitter);
    pool_reset(&emitter->pool, allocator, &emitter->plan->layout);
    emitter->is_anchored = false;
    emitter->cycle = cycle_first(&rules, 0);
    emitter->odometer = (Odometer){0};
    emitter->dropped = emitter->over_limit = 0;
    emitter->private_cycles.count = emitter->respawns.count = 0;
}

/* Empties the simulation, and winds it back to where a replay for `seconds` must start. */
static void rewind_for(Simulation *simulation, double seconds, bool skips_nothing) {
    Tick *tick = &simulation->tick;
    for (uint32_t i = 0; i < simulation->emitter_count; i++)
        clear_emitter(&simulation->emitters[i], &tick->allocator);
    host_restart(&simulation->host, simulation->emitters, simulation->emitter_count);
    if (simulation->next_plan) simulation_adopt_plan(simulation);
    const EffectPlan *plan = simulation->plan;
    const bool replays_all =
        skips_nothing || forecast_reaches_limit(plan, (double)tick->budget.limit);
    tick->number = moment_of(seconds * plan->tick_rate).tick - 1;
    tick->is_out_of_memory = false;
    simulation->skips_births = !replays_all && plan->loop_ticks == 0;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[i];
        const double start = forecast_replay_start(emitter->plan, seconds, replays_all);
        emitter->wake_tick = moment_of(start * plan->tick_rate).tick;
        if (emitter->wake_tick <= tick->number) tick->number = emitter->wake_tick - 1;
    }
    simulation->warm_tick = tick->number + moment_at(plan, plan->settings.settled * 1.1).tick;
}

/* The first tick from the next one on in which some emitter has work, or else the last one. */
static int64_t next_busy_tick(const Simulation *simulation) {
    const int64_t next = simulation->tick.number + 1, furthest = next - 1 + OLDEST_TICKS / 2;
    const double next_seconds = (double)next / simulation->plan->tick_rate;
    int64_t busy = simulation->shown.tick < furthest ? simulation->shown.tick : furthest;
    if (simulation->host.has_meddled) return next;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        const Emitter *emitter = &simulation->emitters[i];
        if (next_seconds > emitter->plan->forecast.quiet_from) continue;
        if (emitter->wake_tick <= next) return next;
        if (emitter->wake_tick < busy) busy = emitter->wake_tick;
    }
    return busy;
}

static bool can_replay_everything(const Simulation *simulation, double seconds) {
    const EffectPlan *plan = simulation->plan;
    const double first = (double)plan->first_tick / plan->tick_rate;
    return !(forecast_work(plan, first, seconds, (double)simulation->tick.budget.limit) >
             LIMIT_WORK);
}

/* Reports a lack of memory once. The births that it lost make the state differ from a replay's. */
static mote_status take_status(Simulation *simulation) {
    if (!simulation->tick.is_out_of_memory) return MOTE_OK;
    simulation->tick.is_out_of_memory = false;
    simulation->host.has_meddled = true;
    return MOTE_ERROR_MEMORY;
}

/* The forecast has to guess at bounces and at lives cut short. If the limit is met after all, the
 * births that were skipped did matter. */
static void check_forecast(Simulation *simulation) {
    bool has_met_limit = false;
    for (uint32_t i = 0; i < simulation->emitter_count; i++)
        has_met_limit |= simulation->emitters[i].over_limit > 0;
    if (!has_met_limit) return;
    const double seconds = moment_ticks(simulation->shown) / simulation->plan->tick_rate;
    simulation->skips_births = false;
    if (!can_replay_everything(simulation, seconds)) return;
    rewind_for(simulation, seconds, true);
    simulation->seek_start = simulation->tick.number;
}

mote_status seek_continue(Simulation *simulation, double work) {
    Tick *tick = &simulation->tick;
    while (tick->number < simulation->shown.tick && work > 0) {
        tick->number = next_busy_tick(simulation) - 1;
        step_tick(simulation);
        work -= (double)tick->budget.carried_over + BIRTH_WORK * (double)tick->budget.added +
                TICK_WORK * (double)simulation->emitter_count;
        if (simulation->skips_births && tick->budget.is_exact && !tick->is_out_of_memory)
            check_forecast(simulation);
    }
    simulation->is_seeking = tick->number < simulation->shown.tick;
    simulation->skips_births &= simulation->is_seeking;
    return take_status(simulation);
}

mote_status seek_begin(Simulation *simulation, double time, bool may_run_on) {
    const EffectPlan *plan = simulation->next_plan ? simulation->next_plan : simulation->plan;
    const Tick *tick = &simulation->tick;
    const double limit = (double)tick->budget.limit, seconds = time + plan->prewarm;
    const int64_t goal = moment_at(plan, time).tick;
    const bool has_meddled = simulation->host.has_meddled;
    double running_on = INFINITY;
    /* A seek that is under way has skipped births that an earlier goal would need. */
    if (may_run_on && goal >= simulation->shown.tick)
        running_on = forecast_work(plan, (double)tick->number / plan->tick_rate, seconds, limit);
    /* The forecast knows nothing of the host's doings, so after them no tick can be skipped. */
    if (has_meddled)
        running_on += (double)(goal - tick->number) * TICK_WORK * simulation->emitter_count;
    const double replaying = forecast_work(plan, FROM_AFRESH, seconds, limit);
    const bool keeps_history = has_meddled && running_on <= MOST_WORK_FOR_HISTORY;
    if (smaller(running_on, replaying) > LIMIT_WORK) return MOTE_ERROR_WORK;
    if (replaying < running_on && !keeps_history) rewind_for(simulation, seconds, false);
    simulation->time = time;
    simulation->time_residue = 0;
    simulation->shown = moment_at(simulation->plan, time);
    simulation->seek_start = tick->number;
    simulation->is_seeking = tick->number < simulation->shown.tick;
    return MOTE_OK;
}

mote_status seek_replay(Simulation *simulation, double time) {
    const mote_status status = seek_begin(simulation, time, false);
    if (status != MOTE_OK || simulation->options.defers_replays) return status;
    return seek_continue(simulation, INFINITY);
}

mote_status seek_from_beginning(Simulation *simulation, int64_t tick) {
    const double seconds = (double)tick / simulation->plan->tick_rate;
    if (!can_replay_everything(simulation, seconds)) return MOTE_ERROR_WORK;
    rewind_for(simulation, seconds, true);
    simulation->shown = (Moment){tick, 0};
    return seek_continue(simulation, INFINITY);
}

static mote_status run_to(Simulation *simulation, double time) {
    const Moment goal = moment_at(simulation->plan, time);
    const Tick *tick = &simulation->tick;
    simulation->host.start_ticks = moment_ticks(simulation->shown);
    simulation->host.goal_ticks = moment_ticks(goal);
    if (goal.tick - tick->number > LONG_ADVANCE_TICKS) {
        const mote_status status = seek_begin(simulation, time, true);
        return status == MOTE_OK ? seek_continue(simulation, INFINITY) : status;
    }
    while (tick->number < goal.tick) step_tick(simulation);
    simulation->time = time;
    simulation->shown = goal.tick == tick->number ? goal : (Moment){tick->number, 0};
    return take_status(simulation);
}

mote_status seek_advance(Simulation *simulation, double seconds) {
    mote_status status = simulation->is_seeking ? seek_continue(simulation, INFINITY) : MOTE_OK;
    if (status != MOTE_OK || seconds == 0) return status;
    /* Compensated summation: a day of small steps adds up to the same time as one large one. */
    const double before = simulation->time, added = seconds + simulation->time_residue,
                 time = before + added;
    status = run_to(simulation, time);
    if (status == MOTE_ERROR_WORK) return status;
    simulation->time_residue = added - (time - before);
    Host *host = &simulation->host;
    host->has_started = true;
    if (host->has_moved) host->start = host->goal;
    return status;
}
