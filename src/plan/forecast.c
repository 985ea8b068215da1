#include "plan/forecast.h"

#include "base/limits.h"
#include "plan/attributes/values.h"
#include "plan/plan.h"
#include "sim/state/cycle.h"

#define ENDLESS_DURATION 5.0 /* the timeline of an effect that never ends */

/* Where keys give no bound, these stand in. They steer only the choice of a replay's start when the
 * particle limit is near, and the judging of work. */
#define LIKELY_CONTACTS 16.0
#define LIKELY_SECONDS 10.0

#define ROUNDING_MARGIN 1e-6 /* a life rounded to a float may be this share longer */

/* The cost of passing over an idle emitter, in particle-steps. */
#define IDLE_WORK 8.0

/* A product in which nothing, however often, is nothing. */
static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}
static double peak(const Curve *shape) {
    return shape ? larger(shape->most, 0) : 1;
}
static double flow_within(Flow births, double seconds) {
    return smaller(births.total, births.base + times(births.rate, seconds));
}
static Flow flow_add(Flow a, Flow b) {
    return (Flow){a.base + b.base, a.rate + b.rate, a.total + b.total};
}

double longest_life(const ModelEmitter *source) {
    const double drawn =
        source->decay.count > 0 ? 1 / larger(source->decay.least, 0) : source->life.most;
    return times(larger(drawn, 0), peak(source->life_over_cycle));
}

static double typical_life(const ModelEmitter *source) {
    if (source->decay.count > 0) return 2 / larger(source->decay.least + source->decay.most, 0);
    return times(larger(source->life.least, 0) + source->life.most, peak(source->life_over_cycle)) /
           2;
}

double last_cycle_end(const ModelEmitter *source) {
    return source->loop ? INFINITY : source->delay.most + source->duration.most;
}

static double scheduled_span(const ModelEmitter *source) {
    const bool flows = cycle_flows(source);
    if (flows || (source->loop && source->burst_count > 0)) return last_cycle_end(source);
    const double last_burst =
        source->burst_count > 0 ? source->bursts[source->burst_count - 1].time : 0;
    return source->delay.most + smaller(last_burst, source->duration.most);
}

static double likely_speed(const ModelEmitter *source) {
    const double falling =
        tuple_magnitude(&source->gravity) * smaller(longest_life(source), LIKELY_SECONDS);
    return 1 + number_magnitude(&source->speed.start) + tuple_magnitude(&source->velocity) +
           falling;
}

/* The births of one run of an emitter's clock, which is cut off after `seconds`. */
static Flow scheduled_flow(const ModelEmitter *source, double carried_speed, double seconds) {
    double rate = times(source->rate.most, peak(source->rate_over_cycle)) +
                  source->rate_per_distance.most * carried_speed;
    double per_cycle = (rate > 0) + source->min_particles;
    for (uint32_t i = 0; i < source->burst_count; i++)
        per_cycle += ceil(source->bursts[i].count.most);
    if (source->path && source->rate_per_distance.most > 0) {
        per_cycle += 1 + source->rate_per_distance.most * curve_area(source->path_pace, 1);
    }
    rate += source->min_particles / larger(typical_life(source), 1 / TICK_RATE);
    if (source->loop)
        rate += per_cycle /
                larger(source->duration.least + source->loop_gap.least, LIMIT_SHORTEST_CYCLE);
    return (Flow){per_cycle, rate,
                  per_cycle + times(rate, smaller(seconds, last_cycle_end(source)))};
}

static void forecast_root(Plan *emitter) {
    Forecast *outlook = &emitter->outlook;
    const ModelEmitter *source = emitter->model;
    outlook->births = flow_add(scheduled_flow(source, 0, INFINITY), outlook->respawned);
    outlook->first_birth = emitter->scope->start + source->delay.least;
    outlook->last_birth = larger(outlook->last_birth, emitter->scope->start + outlook->span);
    outlook->population =
        flow_within(outlook->births, outlook->recycles ? INFINITY : outlook->stay);
}

/* A population that respawns is born again and again. */
static Flow births_with_respawns(const Plan *emitter) {
    const Forecast *outlook = &emitter->outlook;
    if (!outlook->recycles) return outlook->births;
    const double population =
        smaller(flow_within(outlook->births, LIKELY_SECONDS), emitter->model->max_particles);
    return (Flow){population,
                  population / larger(typical_life(emitter->model), LIMIT_SHORTEST_CYCLE),
                  INFINITY};
}

static void forecast_child(Plan *emitter, const Plan *parent) {
    Forecast *outlook = &emitter->outlook;
    const ModelEmitter *source = emitter->model;
    const bool follows = source->trigger == TRIGGER_ALIVE;
    const double running = follows ? smaller(parent->outlook.life, outlook->span) : outlook->span;
    const double waiting = follows || source->trigger == TRIGGER_BIRTH ? 0 : parent->outlook.life;
    const double each = source->trigger == TRIGGER_COLLISION ? LIKELY_CONTACTS : 1;
    const Flow events = births_with_respawns(parent);
    const Flow own = scheduled_flow(source, follows ? likely_speed(parent->model) : 0, running);
    const double cycles = each * flow_within(events, running + waiting);
    outlook->births = (Flow){times(cycles, own.base),
                             times(cycles, own.rate) + times(each * events.rate, own.base),
                             times(each * events.total, own.total)};
    outlook->cycles = follows || running == 0 ? 0 : cycles;
    outlook->first_birth = parent->outlook.first_birth + source->delay.least;
    outlook->last_birth = parent->outlook.last_birth + waiting + running;
    outlook->population = flow_within(outlook->births, outlook->stay);
    if (isinf(running) && isinf(events.total)) {
        /* Cycles pile up without end, so only a guess at the time keeps the judged work finite. */
        outlook->births.base = times(each * flow_within(events, LIKELY_SECONDS), own.base);
        outlook->births.rate =
            times(each * flow_within(events, LIKELY_SECONDS), own.rate + own.base);
    }
}

static void forecast_families(Program *design) {
    for (uint32_t i = 0; i < design->model->emitter_count; i++) {
        Plan *emitter = &design->plans[design->by_depth[i]];
        const uint32_t parent = emitter->model->parent;
        if (parent == MODEL_NONE) {
            forecast_root(emitter);
        } else {
            forecast_child(emitter, &design->plans[parent]);
        }
    }
}

/* A chain that is still going after LIMIT_CHAIN_DEPTH respawns is taken to go round for ever. */
static void follow_respawns(Program *design, const Plan *origin) {
    uint32_t chain[LIMIT_CHAIN_DEPTH], length = 0, next = origin->model->respawn;
    for (; next != MODEL_NONE && length < LIMIT_CHAIN_DEPTH;
         next = design->plans[next].model->respawn)
        chain[length++] = next;
    double time = origin->outlook.last_birth + origin->outlook.life;
    for (uint32_t link = 0; link < length; link++) {
        Plan *target = &design->plans[chain[link]];
        Forecast *outlook = &target->outlook;
        uint32_t first_visit = 0;
        while (chain[first_visit] != chain[link]) first_visit++;
        const bool goes_round = first_visit < link || (next != MODEL_NONE && link == length - 1);
        if (first_visit == link && target != origin)
            outlook->respawned = flow_add(outlook->respawned, origin->outlook.births);
        outlook->is_respawned = true;
        outlook->recycles |= goes_round;
        time = smaller(goes_round ? INFINITY : time + LIMIT_SHORTEST_CYCLE,
                       target->scope->start + last_cycle_end(target->model));
        outlook->last_birth = larger(outlook->last_birth, time);
        time += outlook->life;
    }
}

/* Goes from children up to parents. With `memories`, what depends on all of its past has no
 * horizon; without, the result says how long the effect takes to fill. */
static void find_horizons(Program *design, bool memories) {
    for (uint32_t i = design->model->emitter_count; i-- > 0;) {
        Plan *emitter = &design->plans[design->by_depth[i]];
        const ModelEmitter *source = emitter->model;
        Forecast *outlook = &emitter->outlook;
        outlook->horizon = outlook->stay;
        for (uint32_t next = emitter->first_child; next != MODEL_NONE;
             next = design->plans[next].next_sibling) {
            const Plan *child = &design->plans[next];
            const double span = child->model->trigger == TRIGGER_ALIVE ? 0 : child->outlook.span;
            outlook->horizon =
                larger(outlook->horizon, outlook->life + span + child->outlook.horizon);
        }
        const bool remembers = source->respawn != MODEL_NONE || outlook->is_respawned ||
                               source->min_particles > 0 ||
                               outlook->population > source->max_particles;
        if (memories && remembers) outlook->horizon = INFINITY;
    }
}

static void summarise(Program *design) {
    double end = 0, settled = 0;
    for (uint32_t i = 0; i < design->model->emitter_count; i++) {
        const Plan *emitter = &design->plans[i];
        const Forecast *outlook = &emitter->outlook;
        const double filling = isfinite(outlook->horizon) ? outlook->horizon : ENDLESS_DURATION / 2;
        const double started = isfinite(outlook->last_birth)
                                   ? outlook->last_birth
                                   : emitter->scope->start + emitter->model->delay.most;
        end = larger(end, outlook->last_birth + outlook->stay);
        if (emitter->model->parent == MODEL_NONE)
            settled = larger(settled, started + filling * (outlook->recycles ? 2 : 1));
    }
    mote_settings *settings = &design->settings;
    settings->endless = isinf(end) || design->loop_ticks > 0;
    settings->settled =
        design->loop_ticks > 0 ? 0 : clamp(settled - design->prewarm, 0, LIMIT_NUMBER);
    if (settings->duration > 0) return;
    settings->duration =
        isinf(end) ? ENDLESS_DURATION : clamp(end - design->prewarm, 1 / TICK_RATE, LIMIT_NUMBER);
}

void forecast_program(Program *design) {
    const uint32_t count = design->model->emitter_count;
    for (uint32_t i = 0; i < count; i++) {
        Plan *emitter = &design->plans[i];
        double life = longest_life(emitter->model);
        if (isinf(life) && design->loop_ticks > 0 && !emitter->can_be_killed)
            life = emitter->loop_seconds;
        emitter->outlook = (Forecast){.life = life,
                                      .stay = life + larger(emitter->model->trail.most, 0),
                                      .span = scheduled_span(emitter->model),
                                      .last_birth = -INFINITY};
    }
    forecast_families(design);
    for (uint32_t i = 0; i < count; i++) follow_respawns(design, &design->plans[i]);
    forecast_families(design);
    for (uint32_t i = 0; i < count; i++) {
        Plan *emitter = &design->plans[i];
        const bool needs_ticks = emitter->is_stepped || emitter->steps_spin ||
                                 emitter->has_listeners || emitter->model->trail.most > 0;
        const double busy = needs_ticks ? emitter->outlook.stay * (1 + ROUNDING_MARGIN) : 0;
        emitter->outlook.quiet_from =
            design->loop_ticks > 0 ? INFINITY
                                   : emitter->outlook.last_birth + busy + 2 / design->tick_rate;
    }
    find_horizons(design, false);
    summarise(design);
    if (design->loop_ticks == 0) find_horizons(design, true); /* a loop plays those from its tape */
}

bool forecast_reaches_limit(const Program *design, double limit) {
    double total = 0;
    for (uint32_t i = 0; i < design->model->emitter_count; i++) {
        const Plan *emitter = &design->plans[i];
        /* A tick counts those that die in it as well as those that are born. */
        const double population =
            emitter->outlook.population + births_with_respawns(emitter).rate / TICK_RATE;
        total += smaller(population, 2 * emitter->model->max_particles) *
                 (1 + emitter->storage.trail_points);
        total += emitter->outlook.cycles * PRIVATE_CYCLE_WEIGHT;
    }
    return total > limit;
}

static double emitter_work(const Program *design, uint32_t emitter, double from, double to,
                           double limit) {
    const Plan *of = &design->plans[emitter];
    const Forecast *outlook = &of->outlook;
    to = smaller(to, outlook->quiet_from);
    if (!(to > from)) return 0;
    const double filled = design->loop_ticks > 0 ? INFINITY : larger(to - outlook->first_birth, 0);
    const double most = smaller(smaller(outlook->population, flow_within(outlook->births, filled)),
                                smaller(of->model->max_particles, limit));
    const double births = smaller(births_with_respawns(of).rate / TICK_RATE,
                                  most / (LIMIT_SHORTEST_CYCLE * TICK_RATE));
    const double cycles =
        smaller(smaller(outlook->cycles, flow_within(outlook->births, filled)), limit);
    return (to - from) * design->tick_rate * (TICK_WORK + most + BIRTH_WORK * (births + cycles));
}

double forecast_replay_start(const Program *design, uint32_t emitter, double time,
                             bool reaches_limit) {
    const Plan *of = &design->plans[emitter];
    const double margin = 2 / design->tick_rate + of->outlook.horizon * ROUNDING_MARGIN;
    const double recent = time - of->outlook.horizon - margin;
    if (design->loop_ticks > 0) return recent;
    return larger(reaches_limit ? -INFINITY : recent, of->scope->start - 1 / design->tick_rate);
}

double forecast_work(const Program *design, double from, double time, double limit) {
    const bool reaches_limit = forecast_reaches_limit(design, limit);
    double work = 0, busiest = 0, cycles = 0;
    for (uint32_t i = 0; i < design->model->emitter_count; i++) {
        const Plan *of = &design->plans[i];
        const double start =
            isfinite(from) ? from : forecast_replay_start(design, i, time, reaches_limit);
        work += emitter_work(design, i, start, time, limit);
        if (of->model->parent == MODEL_NONE && design->loop_ticks == 0)
            cycles += cycle_seek_steps(of->model, time - larger(from, of->scope->start));
        busiest = larger(busiest, smaller(time, of->outlook.quiet_from) - start);
    }
    const double ticks = busiest * design->tick_rate, emitters = design->model->emitter_count;
    /* Each emitter was allowed the whole limit, but they share it. */
    return smaller(work, ticks * (limit * (1 + BIRTH_WORK) + emitters * TICK_WORK)) +
           ticks * emitters * IDLE_WORK + cycles * TICK_WORK;
}
