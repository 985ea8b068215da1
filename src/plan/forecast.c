#include "plan/forecast.h"

#include "base/limits.h"

#define ENDLESS_DURATION 5.0 /* the timeline of an effect that never ends */

/* Where keys give no bound, these stand in. They steer only the choice of a replay's start when the
 * particle limit is near, and the judging of work. */
#define LIKELY_CONTACTS 16.0
#define LIKELY_SECONDS 10.0

#define ROUNDING_MARGIN 1e-6 /* a life rounded to a float may be this share longer */

/* The cost of passing over an idle emitter, in particle-steps. */
#define IDLE_WORK 8.0

/* A product in which 0 times infinity is 0. */
static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}
static double peak(const Curve *curve) {
    return curve ? larger(curve->most, 0) : 1;
}
static double births_within(BirthBound births, double seconds) {
    return smaller(births.total, births.base + times(births.rate, seconds));
}
static BirthBound births_add(BirthBound a, BirthBound b) {
    return (BirthBound){a.base + b.base, a.rate + b.rate, a.total + b.total};
}

/* ---- One emitter's own keys ---- */

double forecast_longest_life(const EmitterPlan *plan) {
    const RandomNumber *life = &plan->attributes.life, *decay = &plan->attributes.decay;
    const double drawn = decay->count > 0 ? 1 / larger(decay->least, 0) : life->most;
    return times(larger(drawn, 0), peak(plan->timing.life_over_cycle));
}

static double typical_life(const EmitterPlan *plan) {
    const RandomNumber *life = &plan->attributes.life, *decay = &plan->attributes.decay;
    if (decay->count > 0) return 2 / larger(decay->least + decay->most, 0);
    return times(larger(life->least, 0) + life->most, peak(plan->timing.life_over_cycle)) / 2;
}

static double likely_speed(const EmitterPlan *plan) {
    const Attributes *attributes = &plan->attributes;
    const Curve *weight = plan->motion.gravity_over_life;
    const double falling = tuple_magnitude(&attributes->gravity) *
                           (weight ? larger(weight->most, -weight->least) : 1) *
                           smaller(forecast_longest_life(plan), LIKELY_SECONDS);
    const double detour =
        tuple_magnitude(&attributes->scatter) + tuple_magnitude(&attributes->goal);
    return 1 + number_magnitude(&attributes->speed.start) + tuple_magnitude(&attributes->velocity) +
           falling + detour / larger(typical_life(plan), 1 / TICK_RATE);
}

static double shortest_period(const TimingPlan *timing) {
    return larger(timing->duration.least + timing->loop_gap.least, LIMIT_SHORTEST_CYCLE);
}

double forecast_cycles_passed(const TimingPlan *timing, double seconds) {
    if (!timing->loop || timing->has_fixed_period) return 0;
    return larger(seconds, 0) / shortest_period(timing);
}

/* From the start of an emitter's clock to the end of its last cycle. */
static double last_cycle_end(const TimingPlan *timing) {
    return timing->loop ? INFINITY : timing->delay.most + timing->duration.most;
}

static double scheduled_span(const TimingPlan *timing) {
    if (timing->flows || (timing->loop && timing->burst_count > 0)) return last_cycle_end(timing);
    const double last_burst =
        timing->burst_count > 0 ? timing->bursts[timing->burst_count - 1].time : 0;
    return timing->delay.most + smaller(last_burst, timing->duration.most);
}

/* The births of one of an emitter's clocks, which is cut off after `seconds`. */
static BirthBound scheduled_births(const EmitterPlan *plan, double carried_speed, double seconds) {
    const TimingPlan *timing = &plan->timing;
    double rate = times(timing->rate.most, peak(timing->rate_over_cycle)) +
                  timing->rate_per_distance.most * carried_speed;
    rate *= timing->kept_share;
    double per_cycle = (rate > 0) + timing->min_particles;
    for (uint32_t i = 0; i < timing->burst_count; i++)
        per_cycle += ceil(timing->bursts[i].count.most * timing->kept_share);
    if (timing->path && timing->rate_per_distance.most > 0)
        per_cycle += 1 + timing->kept_share * timing->rate_per_distance.most *
                             curve_area(timing->path_pace, 1);
    rate += timing->min_particles / larger(typical_life(plan), 1 / TICK_RATE);
    if (timing->loop) rate += per_cycle / shortest_period(timing);
    return (BirthBound){per_cycle, rate,
                        per_cycle + times(rate, smaller(seconds, last_cycle_end(timing)))};
}

/* ---- Families and respawns ---- */

static void forecast_root(EmitterPlan *plan) {
    Forecast *forecast = &plan->forecast;
    forecast->births = births_add(scheduled_births(plan, 0, INFINITY), forecast->respawned);
    forecast->first_birth = plan->scope->start + plan->timing.delay.least;
    forecast->last_birth = larger(forecast->last_birth, plan->scope->start + forecast->span);
    forecast->population =
        births_within(forecast->births, forecast->recycles ? INFINITY : forecast->life_with_trail);
}

/* A population that respawns is born again and again. */
static BirthBound births_with_respawns(const EmitterPlan *plan) {
    const Forecast *forecast = &plan->forecast;
    if (!forecast->recycles) return forecast->births;
    const double population =
        smaller(births_within(forecast->births, LIKELY_SECONDS), plan->timing.max_particles);
    return (BirthBound){population, population / larger(typical_life(plan), LIMIT_SHORTEST_CYCLE),
                        INFINITY};
}

static void forecast_child(EmitterPlan *plan, const EmitterPlan *parent) {
    Forecast *forecast = &plan->forecast;
    const EmitterTrigger trigger = plan->family.trigger;
    const bool follows = trigger == TRIGGER_ALIVE;
    const double running =
        follows ? smaller(parent->forecast.life, forecast->span) : forecast->span;
    const double waiting = follows || trigger == TRIGGER_BIRTH ? 0 : parent->forecast.life;
    const double each = trigger == TRIGGER_COLLISION ? LIKELY_CONTACTS : 1;
    const BirthBound events = births_with_respawns(parent);
    const BirthBound own = scheduled_births(plan, follows ? likely_speed(parent) : 0, running);
    const double cycles = each * births_within(events, running + waiting);
    forecast->births = (BirthBound){times(cycles, own.base),
                                    times(cycles, own.rate) + times(each * events.rate, own.base),
                                    times(each * events.total, own.total)};
    forecast->cycles = follows || running == 0 ? 0 : cycles;
    forecast->first_birth = parent->forecast.first_birth + plan->timing.delay.least;
    forecast->last_birth = parent->forecast.last_birth + waiting + running;
    forecast->population = births_within(forecast->births, forecast->life_with_trail);
    if (isinf(running) && isinf(events.total)) {
        /* Cycles pile up without end, so only a guess at the time keeps the judged work finite. */
        const double likely_cycles = each * births_within(events, LIKELY_SECONDS);
        forecast->births.base = times(likely_cycles, own.base);
        forecast->births.rate = times(likely_cycles, own.rate + own.base);
    }
}

static void forecast_families(EffectPlan *effect) {
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        EmitterPlan *plan = &effect->emitters[effect->by_depth[i]];
        if (plan_has_parent(plan)) {
            forecast_child(plan, &effect->emitters[plan->family.parent]);
        } else {
            forecast_root(plan);
        }
    }
}

/* A chain that is still going after LIMIT_CHAIN_DEPTH respawns is taken to go round for ever. */
static void follow_respawns(EffectPlan *effect, const EmitterPlan *origin) {
    uint32_t chain[LIMIT_CHAIN_DEPTH], length = 0, next = origin->family.respawn;
    for (; next != MODEL_NONE && length < LIMIT_CHAIN_DEPTH;
         next = effect->emitters[next].family.respawn)
        chain[length++] = next;
    double time = origin->forecast.last_birth + origin->forecast.life;
    for (uint32_t link = 0; link < length; link++) {
        EmitterPlan *target = &effect->emitters[chain[link]];
        Forecast *forecast = &target->forecast;
        uint32_t first_visit = 0;
        while (chain[first_visit] != chain[link]) first_visit++;
        const bool goes_round = first_visit < link || (next != MODEL_NONE && link == length - 1);
        if (first_visit == link && target != origin)
            forecast->respawned = births_add(forecast->respawned, origin->forecast.births);
        forecast->is_respawned = true;
        forecast->recycles |= goes_round;
        time = smaller(goes_round ? INFINITY : time + LIMIT_SHORTEST_CYCLE,
                       target->scope->start + last_cycle_end(&target->timing));
        forecast->last_birth = larger(forecast->last_birth, time);
        time += forecast->life;
    }
}

/* ---- The whole effect ---- */

/* A horizon covers an emitter's descendants, so this goes from children up to parents. */
static void find_horizon(const EffectPlan *effect, EmitterPlan *plan) {
    Forecast *forecast = &plan->forecast;
    forecast->horizon = forecast->life_with_trail;
    for (uint32_t next = plan->family.first_child; next != MODEL_NONE;
         next = effect->emitters[next].family.next_sibling) {
        const EmitterPlan *child = &effect->emitters[next];
        const double span = child->family.trigger == TRIGGER_ALIVE ? 0 : child->forecast.span;
        forecast->horizon =
            larger(forecast->horizon, forecast->life + span + child->forecast.horizon);
    }
}

static bool depends_on_whole_past(const EmitterPlan *plan) {
    return plan->family.respawn != MODEL_NONE || plan->forecast.is_respawned ||
           plan->timing.min_particles > 0 || plan->forecast.population > plan->timing.max_particles;
}

/* Without `counts_history`, a horizon says how long the emitter takes to fill. */
static void find_horizons(EffectPlan *effect, bool counts_history) {
    for (uint32_t i = effect->emitter_count; i-- > 0;) {
        EmitterPlan *plan = &effect->emitters[effect->by_depth[i]];
        find_horizon(effect, plan);
        if (counts_history && depends_on_whole_past(plan)) plan->forecast.horizon = INFINITY;
    }
}

static void fill_settings(EffectPlan *effect) {
    double end = 0, settled = 0;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const EmitterPlan *plan = &effect->emitters[i];
        const Forecast *forecast = &plan->forecast;
        const double filling =
            isfinite(forecast->horizon) ? forecast->horizon : ENDLESS_DURATION / 2;
        const double started = isfinite(forecast->last_birth)
                                   ? forecast->last_birth
                                   : plan->scope->start + plan->timing.delay.most;
        end = larger(end, forecast->last_birth + forecast->life_with_trail);
        if (!plan_has_parent(plan))
            settled = larger(settled, started + filling * (forecast->recycles ? 2 : 1));
    }
    mote_settings *settings = &effect->settings;
    settings->writes_depth = effect->writes_depth;
    settings->endless = isinf(end) || effect->loop_ticks > 0;
    settings->settled =
        effect->loop_ticks > 0 ? 0 : clamp(settled - effect->prewarm, 0, LIMIT_NUMBER);
    if (settings->duration > 0) return;
    settings->duration =
        isinf(end) ? ENDLESS_DURATION : clamp(end - effect->prewarm, 1 / TICK_RATE, LIMIT_NUMBER);
}

static Forecast begin_forecast(const EmitterPlan *plan) {
    double life = forecast_longest_life(plan);
    if (plan->life_limit > 0) life = smaller(life, plan->life_limit);
    if (isinf(life) && plan->loop_seconds > 0 && !plan->motion.can_be_killed)
        life = plan->loop_seconds;
    return (Forecast){.life = life,
                      .life_with_trail = life + larger(plan->attributes.trail.most, 0),
                      .span = scheduled_span(&plan->timing),
                      .last_birth = -INFINITY};
}

static double find_quiet_time(const EmitterPlan *plan) {
    if (plan->loop_seconds > 0) return INFINITY;
    const bool needs_ticks = plan->motion.is_stepped || plan_steps_turning(plan) ||
                             plan->family.has_listeners || plan->attributes.trail.most > 0;
    const double busy = needs_ticks ? plan->forecast.life_with_trail * (1 + ROUNDING_MARGIN) : 0;
    return plan->forecast.last_birth + busy + 2 / plan->tick_rate;
}

void forecast_effect(EffectPlan *effect) {
    EmitterPlan *const first = effect->emitters, *const end = first + effect->emitter_count;
    for (EmitterPlan *plan = first; plan < end; plan++) plan->forecast = begin_forecast(plan);
    forecast_families(effect);
    for (EmitterPlan *plan = first; plan < end; plan++) follow_respawns(effect, plan);
    forecast_families(effect);
    for (EmitterPlan *plan = first; plan < end; plan++)
        plan->forecast.quiet_from = find_quiet_time(plan);
    find_horizons(effect, false);
    fill_settings(effect);
    if (effect->loop_ticks == 0) find_horizons(effect, true); /* a loop's history is on its tape */
}

/* ---- Questions from a seek ---- */

double forecast_births_within(const EmitterPlan *plan, double seconds) {
    return births_within(plan->forecast.births, seconds);
}

bool forecast_reaches_limit(const EffectPlan *effect, double limit) {
    double total = 0;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const EmitterPlan *plan = &effect->emitters[i];
        /* A tick counts those that die in it as well as those that are born. */
        const double population =
            plan->forecast.population + births_with_respawns(plan).rate / TICK_RATE;
        total +=
            smaller(population, 2 * plan->timing.max_particles) * (1 + plan->layout.trail_points);
        total += plan->forecast.cycles * PRIVATE_CYCLE_WEIGHT;
    }
    return total > limit;
}

double forecast_emitter_work(const EmitterPlan *plan, double from, double to, double limit) {
    const Forecast *forecast = &plan->forecast;
    to = smaller(to, forecast->quiet_from);
    if (!(to > from)) return 0;
    const double filled = plan->loop_seconds > 0 ? INFINITY : larger(to - forecast->first_birth, 0);
    const double born = births_within(forecast->births, filled);
    const double most =
        smaller(smaller(forecast->population, born), smaller(plan->timing.max_particles, limit));
    const double births = smaller(births_with_respawns(plan).rate / TICK_RATE,
                                  most / (LIMIT_SHORTEST_CYCLE * TICK_RATE));
    const double cycles = smaller(smaller(forecast->cycles, born), limit);
    return (to - from) * plan->tick_rate * (TICK_WORK + most + BIRTH_WORK * (births + cycles));
}

double forecast_replay_start(const EmitterPlan *plan, double time, bool reaches_limit) {
    const double margin = 2 / plan->tick_rate + plan->forecast.horizon * ROUNDING_MARGIN;
    const double recent = time - plan->forecast.horizon - margin;
    if (plan->loop_seconds > 0) return recent;
    return larger(reaches_limit ? -INFINITY : recent, plan->scope->start - 1 / plan->tick_rate);
}

double forecast_all_cycles_passed(const EffectPlan *effect, double from, double time) {
    double cycles = 0;
    for (uint32_t i = 0; i < effect->emitter_count && effect->loop_ticks == 0; i++) {
        const EmitterPlan *plan = &effect->emitters[i];
        if (plan_has_parent(plan)) continue;
        cycles += forecast_cycles_passed(&plan->timing, time - larger(from, plan->scope->start));
    }
    return cycles;
}

double forecast_work(const EffectPlan *effect, double from, double time, double limit) {
    const bool reaches_limit = forecast_reaches_limit(effect, limit);
    double work = 0, busiest = 0;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const EmitterPlan *plan = &effect->emitters[i];
        const double start =
            isfinite(from) ? from : forecast_replay_start(plan, time, reaches_limit);
        work += forecast_emitter_work(plan, start, time, limit);
        busiest = larger(busiest, smaller(time, plan->forecast.quiet_from) - start);
    }
    const double ticks = busiest * effect->tick_rate, emitters = effect->emitter_count;
    /* Each emitter was allowed the whole limit, but they share it. */
    return smaller(work, ticks * (limit * (1 + BIRTH_WORK) + emitters * TICK_WORK)) +
           ticks * emitters * IDLE_WORK +
           forecast_all_cycles_passed(effect, from, time) * TICK_WORK;
}
