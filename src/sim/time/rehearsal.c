#include "sim/time/rehearsal.h"

#include "plan/forecast.h"
#include "plan/thinning.h"
#include "sim/kernels/lanes.h"
#include "sim/time/replay.h"

enum { THINNED_SIZE = 512, MOST_PARTICLES = 1 << 18 };

/* ---- The thinned copy ---- */

/* Release the simulation after a failure too. */
static mote_status start(Simulation *rehearsal, const ReplayRequest *request) {
    const EffectPlan *plan = request->plan;
    const mote_instance_options options = {.max_particles = MOST_PARTICLES, .threads = 1};
    *rehearsal = (Simulation){.tick.allocator = plan->memory.allocator};
    EffectPlan *thinned = plan_copy(plan);
    if (!thinned) return MOTE_ERROR_MEMORY;
    thinning_apply(thinned, THINNED_SIZE);
    const mote_status status =
        simulation_start(rehearsal, NULL, thinned, &options, &plan->memory.allocator);
    if (status != MOTE_OK) return status;
    if (request->host) host_copy_inputs(&rehearsal->host, request->host);
    replay_rewind(rehearsal, request->seconds,
                  request->skips_nothing || forecast_reaches_limit(plan, request->limit));
    rehearsal->shown = moment_of(request->seconds * plan->tick_rate);
    return MOTE_OK;
}

/* Returns what the tick cost the rehearsal itself. */
static double step(Simulation *rehearsal) {
    replay_step(rehearsal);
    const Budget *budget = &rehearsal->tick.budget;
    return (double)budget->carried_over + BIRTH_WORK * (double)budget->added +
           TICK_WORK * rehearsal->emitter_count;
}

static bool goes_on(const Simulation *rehearsal) {
    return rehearsal->tick.number < rehearsal->shown.tick && !rehearsal->tick.is_out_of_memory;
}

static mote_status finish(Simulation *rehearsal, mote_status status) {
    if (rehearsal->tick.is_out_of_memory) status = MOTE_ERROR_MEMORY;
    simulation_release(rehearsal);
    return status;
}

/* ---- Work ---- */

enum { QUARTERS = 4, EXTRAPOLATION_STEPS = 64 };

#define QUARTER_WORK 1e6       /* particle-steps of the rehearsal's own */
#define MOST_CYCLES_PASSED 1e6 /* one by one, on the way to where a replay starts */
#define LEAST_GROWTH 0.05      /* a smaller rise from one quarter to the next is noise */

/* A stretch of the rehearsal, with the work that the whole effect would have done in it. */
typedef struct Stretch {
    double ticks, work;
} Stretch;

static double whole_tick_work(const Simulation *rehearsal, double limit) {
    double work = 0;
    for (uint32_t i = 0; i < rehearsal->emitter_count; i++) {
        const Emitter *emitter = &rehearsal->emitters[i];
        work += replay_emitter_work(emitter) * emitter->plan->stands_for;
    }
    return smaller(work, limit * (1 + BIRTH_WORK)) + TICK_WORK * rehearsal->emitter_count;
}

static Stretch run_quarter(Simulation *rehearsal, double limit) {
    Stretch quarter = {0, 0};
    double spent = 0;
    while (spent < QUARTER_WORK && goes_on(rehearsal)) {
        spent += step(rehearsal);
        quarter.ticks++;
        quarter.work += whole_tick_work(rehearsal, limit);
    }
    return quarter;
}

/* A population that is still growing is taken to go on so, up to the limit. */
static WorkEstimate extrapolate(Stretch earlier, Stretch latest, double ticks, double limit) {
    const double before = earlier.work / earlier.ticks, now = latest.work / latest.ticks;
    const double slope = now > before * (1 + LEAST_GROWTH)
                             ? (now - before) / ((earlier.ticks + latest.ticks) / 2)
                             : 0;
    WorkEstimate rest = {0, now};
    for (int i = 0; i < EXTRAPOLATION_STEPS; i++) {
        const double ahead = latest.ticks / 2 + ticks * (i + 0.5) / EXTRAPOLATION_STEPS;
        rest.last_tick = smaller(now + slope * ahead, larger(limit, now));
        rest.in_all += rest.last_tick * ticks / EXTRAPOLATION_STEPS;
    }
    return rest;
}

/* An emitter that had not begun is left to the forecast, unless that is likely to be far off. */
static double unseen_work(const ReplayRequest *request, double reached) {
    double work = 0;
    for (uint32_t i = 0; i < request->plan->emitter_count; i++) {
        const EmitterPlan *plan = &request->plan->emitters[i];
        if (plan->forecast.first_birth > reached && !plan->motion.can_be_killed &&
            !plan_has_parent(plan)) {
            const double from = forecast_replay_start(plan, request->seconds, false);
            work += forecast_emitter_work(plan, larger(from, plan->forecast.first_birth),
                                          request->seconds, request->limit);
        }
    }
    return work;
}

static WorkEstimate measure(Simulation *rehearsal, const ReplayRequest *request) {
    Stretch earlier = {0, 0}, latest = {0, 0};
    double done = 0;
    for (int i = 0; i < QUARTERS && goes_on(rehearsal); i++) {
        earlier = latest;
        latest = run_quarter(rehearsal, request->limit);
        done += latest.work;
    }
    for (uint32_t i = 0; i < rehearsal->emitter_count; i++) {
        if (rehearsal->emitters[i].over_limit > 0) return (WorkEstimate){INFINITY, INFINITY};
    }
    if (!goes_on(rehearsal))
        return (WorkEstimate){done, whole_tick_work(rehearsal, request->limit)};
    const int64_t reached = rehearsal->tick.number;
    const WorkEstimate rest =
        extrapolate(earlier, latest, (double)(rehearsal->shown.tick - reached), request->limit);
    const double unseen = unseen_work(request, (double)reached / request->plan->tick_rate);
    return (WorkEstimate){done + rest.in_all + unseen, unseen > 0 ? INFINITY : rest.last_tick};
}

mote_status rehearsal_estimate(const ReplayRequest *request, WorkEstimate *estimate) {
    *estimate = (WorkEstimate){INFINITY, INFINITY};
    /* A loop's births are on its tapes, which a copy does not have. */
    if (request->plan->loop_ticks > 0 ||
        forecast_all_cycles_passed(request->plan, FROM_AFRESH, request->seconds) >
            MOST_CYCLES_PASSED)
        return MOTE_OK;
    Simulation rehearsal;
    const mote_status status = start(&rehearsal, request);
    if (status == MOTE_OK) *estimate = measure(&rehearsal, request);
    return finish(&rehearsal, status);
}

/* ---- Lives ---- */

#define LONG_LIFE 60.0      /* seconds; a shorter one is cheap enough to take at its word */
#define SHORTEST_WATCH 10.0 /* seconds */
#define LONGEST_WATCH 1e5
#define WATCHING_WORK 2e7 /* particle-steps */

/* A limit is this many times the greatest age that was seen, which leaves room for the unseen. */
#define LIFE_MARGIN 2.0

static bool may_be_limited(const EmitterPlan *plan) {
    return plan->motion.can_be_killed && plan->forecast.life > LONG_LIFE;
}

static double oldest_age(const Emitter *emitter, int64_t tick) {
    for (size_t index = 0; index < emitter->pool.blocks.count; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (uint32_t lane = 0; lane < block->count; lane++) {
            const Lanes particle = lanes_at(emitter, block, lane);
            if (!lanes_are_dead(particle, tick)) return lanes_age_at_tick(particle, tick);
        }
    }
    return 0;
}

/* Whether an emitter has been watched for long enough that an older particle would have shown. */
static bool is_limit_known(const EmitterPlan *plan, double seconds) {
    const double watched = seconds - plan->forecast.first_birth;
    return plan->life_limit > 0 && watched > larger(plan->life_limit, SHORTEST_WATCH);
}

/* Returns the time that it reached. */
static double watch_lives(Simulation *rehearsal, EffectPlan *effect) {
    double seconds = 0;
    bool are_known = false;
    for (double spent = 0; !are_known && spent < WATCHING_WORK && goes_on(rehearsal);) {
        spent += step(rehearsal);
        seconds = (double)rehearsal->tick.number / effect->tick_rate;
        are_known = true;
        for (uint32_t i = 0; i < effect->emitter_count; i++) {
            EmitterPlan *plan = &effect->emitters[i];
            if (!may_be_limited(plan)) continue;
            if (rehearsal->emitters[i].pool.stored > 0) {
                const double age = oldest_age(&rehearsal->emitters[i], rehearsal->tick.number);
                plan->life_limit =
                    larger(plan->life_limit, LIFE_MARGIN * (age + 1 / effect->tick_rate));
            }
            are_known &= is_limit_known(plan, seconds);
        }
    }
    return seconds;
}

mote_status rehearsal_limit_lives(EffectPlan *effect) {
    EmitterPlan *const first = effect->emitters, *const end = first + effect->emitter_count;
    bool is_needed = false;
    for (const EmitterPlan *plan = first; plan < end; plan++) is_needed |= may_be_limited(plan);
    if (!is_needed) return MOTE_OK;
    Simulation rehearsal;
    const mote_status status =
        start(&rehearsal,
              &(ReplayRequest){.plan = effect, .seconds = LONGEST_WATCH, .skips_nothing = true});
    const double seconds = status == MOTE_OK ? watch_lives(&rehearsal, effect) : 0;
    for (EmitterPlan *plan = first; plan < end; plan++) {
        if (!is_limit_known(plan, seconds)) plan->life_limit = 0;
    }
    forecast_effect(effect);
    return finish(&rehearsal, status);
}
