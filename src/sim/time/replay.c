#include "sim/time/replay.h"

#include "plan/forecast.h"
#include "sim/time/step.h"

static void clear_emitter(Emitter *emitter, const mote_allocator *allocator) {
    const CycleRules rules = emitter_cycle_rules(emitter);
    pool_reset(&emitter->pool, allocator, &emitter->plan->layout);
    mount_table_clear(&emitter->mounts);
    emitter->is_anchored = false;
    emitter->cycle = cycle_first(&rules, 0);
    emitter->odometer = (Odometer){0};
    emitter->dropped = emitter->over_limit = 0;
    emitter->private_cycles.count = emitter->respawns.count = 0;
}

void replay_rewind(Simulation *simulation, double seconds, bool skips_nothing) {
    Tick *tick = &simulation->tick;
    for (uint32_t i = 0; i < simulation->emitter_count; i++)
        clear_emitter(&simulation->emitters[i], &tick->allocator);
    events_rewind(&simulation->events, simulation->time);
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
    const double filling = plan->settings.settled * 1.1 + plan->prewarm;
    simulation->warm_tick = tick->number + moment_of(filling * plan->tick_rate).tick;
}

/* The first tick from the next one on in which some emitter has work, or else the last one. */
static int64_t next_busy_tick(const Simulation *simulation) {
    const int64_t next = simulation->tick.number + 1, furthest = next - 1 + OLDEST_TICKS / 2;
    const double next_seconds = (double)next / simulation->plan->tick_rate;
    int64_t busy = simulation->shown.tick < furthest ? simulation->shown.tick : furthest;
    if (simulation->host.has_meddled) return next;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        const Emitter *emitter = &simulation->emitters[i];
        /* The host's world can make an emitter stepped, which the forecast does not know. */
        if (emitter->surroundings && emitter->pool.stored > 0) return next;
        if (next_seconds > emitter->plan->forecast.quiet_from) continue;
        if (emitter->wake_tick <= next) return next;
        if (emitter->wake_tick < busy) busy = emitter->wake_tick;
    }
    return busy;
}

void replay_step(Simulation *simulation) {
    simulation->tick.number = next_busy_tick(simulation) - 1;
    step_tick(simulation);
}

/* Particles whose motion has a closed form, and that nothing watches, are only swept. */
double replay_emitter_work(const Emitter *emitter) {
    const EmitterPlan *plan = emitter->plan;
    const Pool *pool = &emitter->pool;
    double born = -(double)emitter->first_newborn.lane;
    for (size_t i = emitter->first_newborn.block; i < pool->blocks.count; i++)
        born += pool_block(pool, i)->count;
    const bool is_touched = emitter_moves(emitter) || plan->family.needs_deaths ||
                            plan->family.has_listeners || pool->layout->trail_points > 0;
    return (double)pool->stored / (is_touched ? 1 : plan->sweep_ticks) +
           BIRTH_WORK * (born + (double)emitter->private_cycles.count);
}
