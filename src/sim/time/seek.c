#include "sim/time/seek.h"

#include "plan/forecast.h"
#include "sim/motion/riding.h"
#include "sim/time/rehearsal.h"
#include "sim/time/replay.h"
#include "sim/time/step.h"
#include "sim/time/stop.h"

/* An advance longer than this is judged, and shortened, as a seek is. */
enum { LONG_ADVANCE_TICKS = 600 };

/* An advance keeps what the host has done, by running on, unless that is more work than this. */
#define MOST_WORK_FOR_HISTORY 1e8

/* A seek that only a rehearsal allowed gives up after this many times the limit on work. */
#define OVERRUN 2.0

/* In this file `seconds` are on the clock that includes the prewarm, as the forecast's are. */
static Moment moment_at(const EffectPlan *plan, double time) {
    return moment_of((time + plan->prewarm) * plan->tick_rate);
}

/* What each way to a time would cost, in particle-steps. */
typedef struct Ways {
    double running_on, replaying;
    double ticks_ahead; /* for running on; INFINITY if that is no way */
    bool are_rehearsed; /* the costs are only likely, where the forecast's are the most */
} Ways;

/* Where the forecast finds both ways too long, a rehearsal has the last word. */
static mote_status judge(const Simulation *simulation, double seconds, bool skips_nothing,
                         Ways *ways) {
    if (smaller(ways->running_on, ways->replaying) <= simulation->work_limit) return MOTE_OK;
    const ReplayRequest request = {simulation->next_plan ? simulation->next_plan : simulation->plan,
                                   &simulation->host, seconds,
                                   (double)simulation->tick.budget.limit, skips_nothing};
    WorkEstimate likely;
    const mote_status status = rehearsal_estimate(&request, &likely);
    if (status != MOTE_OK) return status;
    ways->are_rehearsed = true;
    ways->replaying = likely.in_all;
    ways->running_on = larger(ways->ticks_ahead, 1) * likely.last_tick;
    return smaller(ways->running_on, ways->replaying) <= simulation->work_limit ? MOTE_OK
                                                                                : MOTE_ERROR_WORK;
}

/* Neither the forecast nor a rehearsal knows of the host's world. */
static void set_out(Simulation *simulation, const Ways *ways) {
    const bool is_uncertain = ways->are_rehearsed || simulation->scenery.edition > 0;
    simulation->seek_start = simulation->tick.number;
    simulation->work_left = is_uncertain ? OVERRUN * simulation->work_limit : INFINITY;
}

/* Winds back to the very beginning, unless a replay from there is too much work. */
static mote_status rewind_fully(Simulation *simulation, double seconds) {
    const EffectPlan *plan = simulation->plan;
    const double first = (double)plan->first_tick / plan->tick_rate,
                 limit = (double)simulation->tick.budget.limit;
    Ways ways = {INFINITY, forecast_work(plan, first, seconds, limit), INFINITY, false};
    const mote_status status = judge(simulation, seconds, true, &ways);
    if (status != MOTE_OK) return status;
    replay_rewind(simulation, seconds, true);
    set_out(simulation, &ways);
    return MOTE_OK;
}

/* Readies the moment that is shown, and reports a lack of memory once. The births that it lost make
 * the state differ from a replay's. */
static mote_status arrive(Simulation *simulation) {
    if (simulation->host.is_stopped) stop_clear_faded(simulation);
    if (simulation->plan->has_riders && !simulation->is_seeking)
        riding_move_all(simulation->plan, simulation->emitters, simulation->shown);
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
    simulation->tick.is_out_of_memory |= rewind_fully(simulation, seconds) == MOTE_ERROR_MEMORY;
}

/* Counts the latest tick against a seek that only a rehearsal allowed. */
static bool has_overrun(Simulation *simulation) {
    if (isinf(simulation->work_left)) return false;
    for (uint32_t i = 0; i < simulation->emitter_count; i++)
        simulation->work_left -= TICK_WORK + replay_emitter_work(&simulation->emitters[i]);
    return simulation->work_left < 0 && simulation->tick.number < simulation->shown.tick;
}

/* Births that the goal did not need may be missing here, so the next seek has to replay. */
static mote_status give_up(Simulation *simulation) {
    const EffectPlan *plan = simulation->plan;
    simulation->shown = (Moment){simulation->tick.number, 0};
    simulation->time = larger((double)simulation->tick.number / plan->tick_rate - plan->prewarm, 0);
    simulation->is_seeking = simulation->skips_births = false;
    simulation->host.has_meddled = true;
    return MOTE_ERROR_WORK;
}

mote_status seek_continue(Simulation *simulation, double work) {
    Tick *tick = &simulation->tick;
    while (tick->number < simulation->shown.tick && work > 0) {
        replay_step(simulation);
        if (has_overrun(simulation)) return give_up(simulation);
        work -= (double)tick->budget.carried_over + BIRTH_WORK * (double)tick->budget.added +
                TICK_WORK * (double)simulation->emitter_count;
        if (simulation->skips_births && tick->budget.is_exact && !tick->is_out_of_memory)
            check_forecast(simulation);
    }
    simulation->is_seeking = tick->number < simulation->shown.tick;
    simulation->skips_births &= simulation->is_seeking;
    return arrive(simulation);
}

mote_status seek_begin(Simulation *simulation, double time, bool may_run_on) {
    const EffectPlan *plan = simulation->next_plan ? simulation->next_plan : simulation->plan;
    const Tick *tick = &simulation->tick;
    const double limit = (double)tick->budget.limit, seconds = time + plan->prewarm;
    const int64_t goal = moment_at(plan, time).tick;
    const bool has_meddled = simulation->host.has_meddled;
    Ways ways = {INFINITY, forecast_work(plan, FROM_AFRESH, seconds, limit), INFINITY, false};
    /* A seek that is under way has skipped births that an earlier goal would need. */
    if (may_run_on && goal >= simulation->shown.tick) {
        ways.ticks_ahead = (double)(goal - tick->number);
        ways.running_on =
            forecast_work(plan, (double)tick->number / plan->tick_rate, seconds, limit);
    }
    /* The forecast knows nothing of the host's doings, so after them no tick can be skipped. */
    if (has_meddled) ways.running_on += ways.ticks_ahead * TICK_WORK * simulation->emitter_count;
    const mote_status status = judge(simulation, seconds, false, &ways);
    if (status != MOTE_OK) return status;
    const bool keeps_history = has_meddled && ways.running_on <= MOST_WORK_FOR_HISTORY;
    if (ways.replaying < ways.running_on && !keeps_history)
        replay_rewind(simulation, seconds, false);
    events_pass_over(&simulation->events, simulation->time, time);
    simulation->time = time;
    simulation->time_residue = 0;
    simulation->shown = moment_at(simulation->plan, time);
    set_out(simulation, &ways);
    simulation->is_seeking = tick->number < simulation->shown.tick;
    return MOTE_OK;
}

mote_status seek_replay(Simulation *simulation, double time) {
    const mote_status status = seek_begin(simulation, time, false);
    if (status != MOTE_OK || simulation->options.defers_replays) return status;
    return seek_continue(simulation, INFINITY);
}

mote_status seek_restart(Simulation *simulation, uint64_t seed, const mote_placement *placement) {
    const mote_status status = seek_begin(simulation, 0, false);
    if (status != MOTE_OK) return status;
    events_forget(&simulation->events);
    host_start_afresh(&simulation->host, placement);
    host_restart(&simulation->host, simulation->emitters, simulation->emitter_count);
    simulation_reseed(simulation, seed);
    return simulation->options.defers_replays ? MOTE_OK : seek_continue(simulation, INFINITY);
}

mote_status seek_from_beginning(Simulation *simulation, int64_t tick) {
    const double seconds = (double)tick / simulation->plan->tick_rate;
    const mote_status status = rewind_fully(simulation, seconds);
    if (status != MOTE_OK) return status;
    simulation->shown = (Moment){tick, 0};
    return seek_continue(simulation, INFINITY);
}

static mote_status run_to(Simulation *simulation, double time) {
    const Moment goal = moment_at(simulation->plan, time);
    const Tick *tick = &simulation->tick;
    simulation->host.start_ticks = moment_ticks(simulation->shown);
    simulation->host.goal_ticks = moment_ticks(goal);
    if (goal.tick - tick->number > LONG_ADVANCE_TICKS) {
        /* A replay would miss events, so they are history that is worth keeping. */
        simulation->host.has_meddled |= simulation->events.is_listening;
        simulation->events.is_catching_up = true;
        mote_status status = seek_begin(simulation, time, true);
        if (status == MOTE_OK) status = seek_continue(simulation, INFINITY);
        simulation->events.is_catching_up = false;
        return status;
    }
    while (tick->number < goal.tick) step_tick(simulation);
    simulation->time = time;
    simulation->shown = goal.tick == tick->number ? goal : (Moment){tick->number, 0};
    return arrive(simulation);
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
