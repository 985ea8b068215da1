#include "sim/state/cycle.h"

#include "base/limits.h"
#include "base/random.h"

/* A product that rounding has left this little above a whole number is that number. */
#define COUNT_SLACK 1e-12
#define DISTANCE_SLACK 1e-5 /* in births; positions come from floats */

static double sample(const Cycle *cycle, const RandomNumber *number, int slot) {
    return number_sample(number, cycle->key, slot_index(slot));
}

void cycle_resume(Cycle *cycle, const CycleRules *rules, uint64_t index, double start) {
    const TimingPlan *timing = rules->timing;
    cycle->index = index;
    cycle->hash = hash_combine(cycle->origin, index);
    cycle->key = (uint32_t)hash_combine(cycle->hash, rules->key);
    cycle->duration = larger(sample(cycle, &timing->duration, SLOT_DURATION), 0);
    cycle->rate =
        clamp(sample(cycle, &timing->rate, SLOT_RATE), 0, LIMIT_RATE) * timing->kept_share;
    cycle->rate_per_distance =
        larger(sample(cycle, &timing->rate_per_distance, SLOT_RATE_PER_DISTANCE), 0) *
        timing->kept_share;
    if (index == 0) cycle->delay = sample(cycle, &timing->delay, SLOT_DELAY);
    cycle->start = index == 0 ? cycle->delay : start;
    cycle->next_start = INFINITY;
    if (isinf(cycle->duration)) {
        cycle->duration = larger(rules->endless_duration - cycle->start, 0);
    } else if (timing->loop) {
        const double period =
            larger(cycle->duration + sample(cycle, &timing->loop_gap, SLOT_LOOP_GAP),
                   LIMIT_SHORTEST_CYCLE);
        /* A fixed period is multiplied, not summed, so that a jump lands on the same bits. */
        if (timing->has_fixed_period) cycle->start = cycle->delay + period * (double)index;
        cycle->next_start = timing->has_fixed_period ? cycle->delay + period * (double)(index + 1)
                                                     : cycle->start + period;
    }
}

Cycle cycle_first(const CycleRules *rules, uint64_t origin) {
    Cycle first = {.origin = origin};
    cycle_resume(&first, rules, 0, 0);
    return first;
}

void cycle_next(Cycle *cycle, const CycleRules *rules) {
    cycle_resume(cycle, rules, cycle->index + 1, cycle->next_start);
}

void cycle_seek(Cycle *cycle, const CycleRules *rules, double time) {
    if (cycle->next_start < time && rules->timing->has_fixed_period) {
        const double period = larger(rules->timing->duration.most + rules->timing->loop_gap.most,
                                     LIMIT_SHORTEST_CYCLE);
        const double index = floor((time - cycle->delay) / period) - 1;
        if (index > (double)cycle->index) cycle_resume(cycle, rules, (uint64_t)index, 0);
    }
    while (cycle->next_start < time) cycle_next(cycle, rules);
}

void cycle_rewind(Cycle *cycle, const CycleRules *rules, double time) {
    while (cycle->index > 0 && cycle->start >= time) {
        const double end = cycle->start;
        cycle_resume(cycle, rules, rules->timing->has_fixed_period ? 0 : cycle->index - 1, 0);
        cycle_resume(cycle, rules, cycle->index, end - cycle->next_start);
    }
}

double cycle_phase(const Cycle *cycle, double time) {
    return clamp((time - cycle->start) / cycle->duration, 0, 1);
}

/* Births that come `total` to each second, or to each unit of area under a curve. */
typedef struct SteadyBirths {
    BirthCause cause;
    double total;
    const Curve *curve;
} SteadyBirths;

static double births_integral(const Cycle *cycle, const SteadyBirths *births, double elapsed) {
    return births->total *
           (births->curve ? curve_area(births->curve, elapsed / cycle->duration) : elapsed);
}

static uint64_t births_before(const Cycle *cycle, const SteadyBirths *births, double time) {
    const double elapsed = time - cycle->start;
    if (elapsed <= 0) return 0;
    double count = births_integral(cycle, births, smaller(elapsed, cycle->duration));
    if (isfinite(cycle->duration))
        count = smaller(count, births_integral(cycle, births, cycle->duration) * (1 - COUNT_SLACK));
    return (uint64_t)(int64_t)ceil(clamp(count, 0, 0x1p62));
}

static void visit_steady(const Cycle *cycle, SteadyBirths births, double from, double to,
                         SeriesVisitor *visit, void *context) {
    if (births.total <= 0 || cycle->duration <= 0) return;
    const BirthSeries due = {.id = hash_combine(cycle->hash, births.cause),
                             .first = births_before(cycle, &births, from),
                             .end = births_before(cycle, &births, to),
                             .start = cycle->start,
                             .spacing = 1 / births.total,
                             .duration = cycle->duration,
                             .curve = births.curve};
    if (due.end > due.first) visit(context, cycle, &due);
}

static uint32_t first_burst_from(const TimingPlan *timing, const Cycle *cycle, double from) {
    uint32_t low = 0, high = timing->burst_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (cycle->start + timing->bursts[middle].time < from) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void visit_bursts(const Cycle *cycle, const TimingPlan *timing, double from, double to,
                         SeriesVisitor *visit, void *context) {
    for (uint32_t i = first_burst_from(timing, cycle, from); i < timing->burst_count; i++) {
        const ModelBurst *burst = &timing->bursts[i];
        if (cycle->start + burst->time >= to || burst->time > cycle->duration) break;
        const double asked =
            whole_number_sample(&burst->count, cycle->key, slot_index(SLOT_BURST - (int)i));
        const uint64_t count = (uint64_t)ceil(larger(asked, 0) * timing->kept_share);
        const BirthSeries due = series_at_once(hash_combine(cycle->hash, CAUSE_BURST + (uint64_t)i),
                                               count, cycle->start + burst->time);
        if (count > 0) visit(context, cycle, &due);
    }
}

static SteadyBirths births_by_rate(const Cycle *cycle, const Curve *curve) {
    if (!curve) return (SteadyBirths){CAUSE_RATE, cycle->rate, NULL};
    if (isinf(cycle->duration))
        return (SteadyBirths){CAUSE_RATE, cycle->rate * curve_value(curve, 0, 0), NULL};
    return (SteadyBirths){CAUSE_RATE, cycle->rate * cycle->duration, curve};
}

void cycle_each_series(const Cycle *cycle, const CycleRules *rules, double from, double to,
                       SeriesVisitor *visit, void *context) {
    const TimingPlan *timing = rules->timing;
    for (Cycle later;; cycle = &later) {
        /* A cycle that is left behind gives up all that remains of it, whatever the rounding. */
        const bool is_last = cycle->next_start >= to;
        const double until = is_last ? to : INFINITY;
        visit_bursts(cycle, timing, from, until, visit, context);
        visit_steady(cycle, births_by_rate(cycle, timing->rate_over_cycle), from, until, visit,
                     context);
        if (timing->path && isfinite(cycle->duration)) {
            visit_steady(cycle,
                         (SteadyBirths){CAUSE_PATH, cycle->rate_per_distance, timing->path_pace},
                         from, until, visit, context);
        }
        if (is_last) return;
        if (cycle != &later) later = *cycle;
        cycle_next(&later, rules);
    }
}

bool cycle_has_more(const Cycle *cycle, const TimingPlan *timing, double time) {
    if (timing->loop) return timing->flows || timing->burst_count > 0;
    if (timing->flows) return time <= cycle->start + cycle->duration;
    const uint32_t burst = first_burst_from(timing, cycle, time);
    return burst < timing->burst_count && timing->bursts[burst].time <= cycle->duration;
}

BirthSeries cycle_carry(const Cycle *cycle, Odometer *odometer, double speed, double from,
                        double to) {
    from = larger(from, cycle->start);
    to = smaller(to, cycle->start + cycle->duration);
    const double rate = smaller(speed * cycle->rate_per_distance, LIMIT_RATE);
    if (!(to > from && rate > 0)) return (BirthSeries){0};
    const double earned = rate * (to - from) - odometer->advance;
    const double count = larger(ceil(earned - DISTANCE_SLACK), 0);
    const BirthSeries due = {.id = hash_combine(hash_combine(cycle->origin, 0), CAUSE_CARRIED),
                             .first = odometer->births,
                             .end = odometer->births + (uint64_t)count,
                             .start = from + (odometer->advance - (double)odometer->births) / rate,
                             .spacing = 1 / rate};
    *odometer = (Odometer){due.end, count - earned};
    return due;
}
