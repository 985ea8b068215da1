#include "sim/time/seek.h"

#include "base/limits.h"
#include "sim/motion/spaces.h"
#include "sim/time/step.h"

/* An advance longer than this is judged, and shortened, as a seek is. */
enum { LONG_ADVANCE_TICKS = 600 };

/* An advance keeps what the host has done, by running on, unless that is more work than this. */
#define MOST_WORK_FOR_HISTORY 1e8

static Moment moment_at(const Program *design, double time) {
    return moment_of((time + design->prewarm) * design->tick_rate);
}

static void clear_emitter(mote_instance *self, Emitter *source) {
    const Timing rules = timing_of(source);
    pool_reset(&source->particles, &self->allocator, &source->plan->storage);
    source->is_anchored = false;
    source->clock = cycle_first(&rules, 0);
    source->travelled = (Odometer){0};
    source->dropped = source->over_limit = 0;
    source->cycles.count = source->respawns.count = 0;
}

/* Empties the instance, and winds it back to where a replay for `seconds` must start. */
static void rewind_for(mote_instance *self, double seconds, bool skips_nothing) {
    for (uint32_t i = 0; i < self->emitter_count; i++) clear_emitter(self, &self->emitters[i]);
    carrier_restart(self);
    if (self->next_design) instance_adopt(self, self->next_design);
    const Program *design = self->design;
    const bool replays_all =
        skips_nothing || forecast_reaches_limit(design, (double)self->options.max_particles);
    self->tick = moment_of(seconds * design->tick_rate).tick - 1;
    self->is_out_of_memory = false;
    self->skips_births = !replays_all && !self->tape;
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        Emitter *source = &self->emitters[i];
        source->wake_tick =
            moment_of(forecast_replay_start(design, i, seconds, replays_all) * design->tick_rate)
                .tick;
        if (source->wake_tick <= self->tick) self->tick = source->wake_tick - 1;
    }
    self->warm_tick = self->tick + moment_at(design, design->settings.settled * 1.1).tick;
}

/* The first tick from the next one on in which some emitter has work, or else the last one. */
static int64_t next_busy_tick(const mote_instance *self) {
    const double next_seconds = (double)(self->tick + 1) / self->design->tick_rate;
    int64_t busy = self->shown.tick < self->tick + OLDEST_TICKS / 2 ? self->shown.tick
                                                                    : self->tick + OLDEST_TICKS / 2;
    if (self->host.has_meddled) return self->tick + 1;
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        const Emitter *source = &self->emitters[i];
        if (next_seconds > source->plan->outlook.quiet_from) continue;
        if (source->wake_tick <= self->tick + 1) return self->tick + 1;
        if (source->wake_tick < busy) busy = source->wake_tick;
    }
    return busy;
}

static double work_from_beginning(const mote_instance *self, double seconds) {
    const double first = (double)self->design->first_tick / self->design->tick_rate;
    return forecast_work(self->design, first, seconds, (double)self->options.max_particles);
}

static mote_status outcome(mote_instance *self) {
    if (!self->is_out_of_memory) return MOTE_OK;
    self->is_out_of_memory = false;
    self->host.has_meddled = true;
    return MOTE_ERROR_MEMORY;
}

/* The forecast has to guess at bounces and at lives cut short. If the limit is met after all, the
 * births that were skipped did matter. */
static void check_forecast(mote_instance *self) {
    bool has_met_limit = false;
    for (uint32_t i = 0; i < self->emitter_count; i++)
        has_met_limit |= self->emitters[i].over_limit > 0;
    if (!has_met_limit) return;
    const double seconds = instance_seconds(self, self->shown);
    self->skips_births = false;
    if (work_from_beginning(self, seconds) > LIMIT_WORK) return;
    rewind_for(self, seconds, true);
    self->seek_start = self->tick;
}

static mote_status run_seek(mote_instance *self, double work) {
    while (self->tick < self->shown.tick && work > 0) {
        self->tick = next_busy_tick(self) - 1;
        step_tick(self);
        work -= (double)self->held.carried_over + BIRTH_WORK * (double)self->held.added +
                TICK_WORK * (double)self->emitter_count;
        if (self->skips_births && self->held.is_exact && !self->is_out_of_memory)
            check_forecast(self);
    }
    self->is_seeking = self->tick < self->shown.tick;
    self->skips_births &= self->is_seeking;
    return outcome(self);
}

static void aim_at(mote_instance *self, double time) {
    self->time = time;
    self->time_residue = 0;
    self->shown = moment_at(self->design, time);
    self->seek_start = self->tick;
    self->is_seeking = self->tick < self->shown.tick;
}

/* Chooses between running on and a replay, and judges the work before anything changes. */
static mote_status begin_seek(mote_instance *self, double time, bool may_run_on) {
    const Program *design = self->next_design ? self->next_design : self->design;
    const double limit = (double)self->options.max_particles, seconds = time + design->prewarm;
    const int64_t tick = moment_at(design, time).tick;
    /* A seek that is under way has skipped births that an earlier goal would need. */
    may_run_on = may_run_on && tick >= self->shown.tick;
    double running_on =
        may_run_on
            ? forecast_work(design, instance_seconds(self, (Moment){self->tick, 0}), seconds, limit)
            : INFINITY;
    /* The forecast knows nothing of the host's doings, so after them no tick can be skipped. */
    if (self->host.has_meddled)
        running_on += (double)(tick - self->tick) * TICK_WORK * self->emitter_count;
    const double replaying = forecast_work(design, FROM_AFRESH, seconds, limit);
    const bool keeps_history = self->host.has_meddled && running_on <= MOST_WORK_FOR_HISTORY;
    if (smaller(running_on, replaying) > LIMIT_WORK) return MOTE_ERROR_WORK;
    if (replaying < running_on && !keeps_history) rewind_for(self, seconds, false);
    aim_at(self, time);
    return MOTE_OK;
}

mote_status seek_replay(mote_instance *self, double time) {
    const mote_status status = begin_seek(self, time, false);
    return status == MOTE_OK && !self->options.defers_replays ? run_seek(self, INFINITY) : status;
}

mote_status seek_from_beginning(mote_instance *self, int64_t tick) {
    const double seconds = (double)tick / self->design->tick_rate;
    if (work_from_beginning(self, seconds) > LIMIT_WORK) return MOTE_ERROR_WORK;
    rewind_for(self, seconds, true);
    self->shown = (Moment){tick, 0};
    return run_seek(self, INFINITY);
}

mote_status mote_seek_begin(mote_instance *instance, double time) {
    if (!instance || !(time >= 0 && time <= LIMIT_NUMBER)) return MOTE_ERROR_ARGUMENT;
    const mote_status status = begin_seek(instance, time, !instance->host.has_meddled);
    if (status != MOTE_OK) return status;
    instance->host.bursts.count = 0;
    instance->host.has_started |= time > 0;
    return MOTE_OK;
}

mote_status mote_seek_continue(mote_instance *instance, double work, double *progress) {
    if (!instance || !(work > 0)) return MOTE_ERROR_ARGUMENT;
    const mote_status status = run_seek(instance, work);
    if (progress) {
        *progress = instance->is_seeking ? (double)(instance->tick - instance->seek_start) /
                                               (double)(instance->shown.tick - instance->seek_start)
                                         : 1;
    }
    return status;
}

mote_status mote_seek(mote_instance *instance, double time) {
    const mote_status status = mote_seek_begin(instance, time);
    return status == MOTE_OK ? run_seek(instance, INFINITY) : status;
}

static mote_status run_to(mote_instance *self, double time) {
    const Moment goal = moment_at(self->design, time);
    self->host.start_ticks = moment_ticks(self->shown);
    self->host.goal_ticks = moment_ticks(goal);
    if (goal.tick - self->tick > LONG_ADVANCE_TICKS) {
        const mote_status status = begin_seek(self, time, true);
        return status == MOTE_OK ? run_seek(self, INFINITY) : status;
    }
    while (self->tick < goal.tick) step_tick(self);
    self->time = time;
    self->shown = goal.tick == self->tick ? goal : (Moment){self->tick, 0};
    return outcome(self);
}

/* Among a game's many instances, each is out of the cache by its next turn. */
static void fetch_instance(const mote_instance *self) {
    memory_fetch(self, offsetof(mote_instance, host.world) + CACHE_LINE_BYTES);
    memory_fetch(self->emitters, offsetof(Emitter, sorted_sprites));
    __builtin_prefetch(self->emitters->particles.blocks.items);
    if (self->batches.items) memory_fetch(self->batches.items, sizeof(mote_batch));
    __builtin_prefetch(self->parts.items);
}

mote_status mote_advance(mote_instance *instance, double seconds) {
    if (!instance || !(seconds >= 0 && instance->time + seconds <= LIMIT_NUMBER))
        return MOTE_ERROR_ARGUMENT;
    fetch_instance(instance);
    mote_status status = instance->is_seeking ? run_seek(instance, INFINITY) : MOTE_OK;
    if (status != MOTE_OK || seconds == 0) return status;
    /* Compensated summation: a day of small steps adds up to the same time as one large one. */
    const double before = instance->time, added = seconds + instance->time_residue,
                 time = before + added;
    status = run_to(instance, time);
    if (status == MOTE_ERROR_WORK) return status;
    instance->time_residue = added - (time - before);
    instance->host.has_started = true;
    if (instance->host.has_moved) instance->host.start = instance->host.goal;
    return status;
}

double mote_time(const mote_instance *instance) {
    return instance ? instance->time : 0;
}
