#include "sim/time/stop.h"

#include "plan/forecast.h"
#include "sim/kernels/lanes.h"

void stop_emitting(Simulation *simulation) {
    Host *host = &simulation->host;
    if (host->is_emitting) host->emitted_until = simulation->time;
    host->is_emitting = false;
    host->needs_latch = host->has_meddled = true;
}

/* In a loop, what lives for ever gives way to its own copy in each lap. No copy will come now. */
static void keep_immortals(const Emitter *emitter, int64_t tick) {
    for (uint32_t block = 0; block < emitter->pool.blocks.count; block++) {
        for (uint32_t lane = 0; lane < pool_block(&emitter->pool, block)->count; lane++) {
            const Lanes particle = lanes_at_index(emitter, (ParticleIndex){block, lane});
            if (isinf(lanes_load(particle, COLUMN_LIFE)) && !lanes_are_dead(particle, tick))
                lanes_store(particle, COLUMN_DEATH, INFINITY);
        }
    }
}

static void stop_for_good(Simulation *simulation) {
    if (simulation->host.is_stopped) return;
    stop_emitting(simulation);
    simulation->host.is_stopped = simulation->host.has_started = true;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[i];
        emitter->fade = FADE_NEVER;
        if (emitter->plan->loop_seconds > 0) keep_immortals(emitter, simulation->tick.number);
    }
}

/* The most seconds from the stop to an emitter's last birth. The present tick has already run, and
 * a host's burst may be waiting for the next. */
static double last_birth(const Emitter *emitter) {
    const EmitterPlan *plan = emitter->plan;
    if (!emitter->parent) return 1 / plan->tick_rate;
    const EmitterTrigger trigger = plan->family.trigger;
    return last_birth(emitter->parent) +
           (trigger == TRIGGER_BIRTH ? 0 : forecast_longest_life(emitter->parent->plan)) +
           (trigger == TRIGGER_ALIVE ? 0 : plan->forecast.span);
}

/* The same to the end of its last particle and trail, or of any of its ancestors'. */
static double natural_end(const Emitter *emitter) {
    const double own = last_birth(emitter) + forecast_longest_life(emitter->plan) +
                       larger(emitter->plan->attributes.trail.most, 0);
    return emitter->parent ? larger(own, natural_end(emitter->parent)) : own;
}

/* What plays out has a fade too, after its natural end, since a parameter can change a life. What
 * is not yet shown must not appear later. */
void stop_begin(Simulation *simulation, double fade_seconds, double longest) {
    const double now = simulation->time;
    stop_for_good(simulation);
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[i];
        const double end = natural_end(emitter);
        if (!simulation_shows(simulation, emitter)) {
            emitter->fade = FADE_OVER;
        } else if (end > longest) {
            fade_hasten(&emitter->fade, now, now, now + fade_seconds);
        } else {
            fade_hasten(&emitter->fade, now, now + end, now + longest);
        }
    }
    stop_clear_faded(simulation);
}

/* A rider needs its parent's mounts, so no child may outlast its parent's fade. */
void stop_like(Simulation *simulation, const Simulation *other) {
    stop_for_good(simulation);
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[simulation->plan->by_depth[i]];
        const uint32_t index = simulation_find_emitter(other, emitter->plan->name);
        emitter->fade = index == MODEL_NONE ? FADE_OVER : other->emitters[index].fade;
        if (emitter->parent && emitter->parent->fade.until < emitter->fade.until)
            emitter->fade = emitter->parent->fade;
    }
}

void stop_clear_faded(Simulation *simulation) {
    bool are_all_over = true;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[i];
        const bool is_over = fade_is_over(&emitter->fade, simulation->time);
        are_all_over &= is_over;
        if (!is_over) continue;
        pool_empty(&emitter->pool);
        mount_table_clear(&emitter->mounts);
        emitter->private_cycles.count = 0;
        emitter->wake_tick = TICK_NEVER;
    }
    if (are_all_over) simulation->host.bursts.count = 0;
}
