#include "sim/state/cycle.h"

#include "base/limits.h"
#include "base/random.h"
#include "plan/attributes/values.h"

/* A product that rounding has left this little above a whole number is that number. */
#define COUNT_SLACK 1e-12
#define DISTANCE_SLACK 1e-5 /* in births; places come from floats */

static bool has_fixed_period(const ModelEmitter *source) {
    return !number_varies(&source->duration) && !number_varies(&source->loop_gap);
}

void cycle_resume(Cycle *now, const Timing *rules, uint64_t index, double start) {
    const ModelEmitter *source = rules->model;
    now->index = index;
    now->hash = hash_combine(now->origin, index);
    now->key = (uint32_t)hash_combine(now->hash, rules->key);
    now->duration = larger(number_draw(&source->duration, now->key, SLOT_DURATION), 0);
    now->rate = clamp(number_draw(&source->rate, now->key, SLOT_RATE), 0, LIMIT_RATE);
    now->rate_per_distance =
        larger(number_draw(&source->rate_per_distance, now->key, SLOT_RATE_PER_DISTANCE), 0);
    if (index == 0) now->delay = number_draw(&source->delay, now->key, SLOT_DELAY);
    now->start = index == 0 ? now->delay : start;
    now->next_start = INFINITY;
    if (isinf(now->duration)) {
        now->duration = larger(rules->endless_duration - now->start, 0);
    } else if (source->loop) {
        const double period =
            larger(now->duration + number_draw(&source->loop_gap, now->key, SLOT_LOOP_GAP),
                   LIMIT_SHORTEST_CYCLE);
        /* A fixed period is multiplied, not summed, so that a jump lands on the same bits. */
        if (has_fixed_period(source)) now->start = now->delay + period * (double)index;
        now->next_start = has_fixed_period(source) ? now->delay + period * (double)(index + 1)
                                                   : now->start + period;
    }
}

Cycle cycle_first(const Timing *rules, uint64_t origin) {
    Cycle first = {.origin = origin};
    cycle_resume(&first, rules, 0, 0);
    return first;
}

void cycle_next(Cycle *now, const Timing *rules) {
    cycle_resume(now, rules, now->index + 1, now->next_start);
}

void cycle_seek(Cycle *now, const Timing *rules, double time) {
    if (now->next_start < time && has_fixed_period(rules->model)) {
        const double period =
            larger(rules->model->duration.most + rules->model->loop_gap.most, LIMIT_SHORTEST_CYCLE);
        const double index = floor((time - now->delay) / period) - 1;
        if (index > (double)now->index) cycle_resume(now, rules, (uint64_t)index, 0);
    }
    while (now->next_start < time) cycle_next(now, rules);
}

double cycle_seek_steps(const ModelEmitter *source, double seconds) {
    if (!source->loop || has_fixed_period(source)) return 0;
    return larger(seconds, 0) /
           larger(source->duration.least + source->loop_gap.least, LIMIT_SHORTEST_CYCLE);
}

double cycle_phase(const Cycle *now, double time) {
    return clamp((time - now->start) / now->duration, 0, 1);
}

/* A steady stream of `total` births for each unit of time, or of area under a curve. */
typedef struct Stream {
    BirthCause cause;
    double total;
    const Curve *shape;
} Stream;

static double stream_integral(const Cycle *now, const Stream *births, double elapsed) {
    return births->total *
           (births->shape ? curve_area(births->shape, elapsed / now->duration) : elapsed);
}

static uint64_t births_before(const Cycle *now, const Stream *births, double time) {
    const double elapsed = time - now->start;
    if (elapsed <= 0) return 0;
    double count = stream_integral(now, births, smaller(elapsed, now->duration));
    if (isfinite(now->duration))
        count = smaller(count, stream_integral(now, births, now->duration) * (1 - COUNT_SLACK));
    return (uint64_t)(int64_t)ceil(clamp(count, 0, 0x1p62));
}

static void visit_stream(const Cycle *now, Stream births, double from, double to, RunVisitor *visit,
                         void *context) {
    if (births.total <= 0 || now->duration <= 0) return;
    const Run due = {.id = hash_combine(now->hash, births.cause),
                     .first = births_before(now, &births, from),
                     .end = births_before(now, &births, to),
                     .start = now->start,
                     .spacing = 1 / births.total,
                     .duration = now->duration,
                     .shape = births.shape};
    if (due.end > due.first) visit(context, now, &due);
}

static uint32_t first_burst_from(const ModelEmitter *source, const Cycle *now, double from) {
    uint32_t low = 0, high = source->burst_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (now->start + source->bursts[middle].time < from) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void visit_bursts(const Cycle *now, const ModelEmitter *source, double from, double to,
                         RunVisitor *visit, void *context) {
    for (uint32_t i = first_burst_from(source, now, from); i < source->burst_count; i++) {
        const ModelBurst *burst = &source->bursts[i];
        if (now->start + burst->time >= to || burst->time > now->duration) break;
        const uint64_t count = (uint64_t)larger(
            whole_number_draw(&burst->count, now->key, SLOT_BURST - (int)i * SLOT_STEP), 0);
        const Run due = {.id = hash_combine(now->hash, CAUSE_BURST + (uint64_t)i),
                         .end = count,
                         .group = count,
                         .start = now->start + burst->time};
        if (count > 0) visit(context, now, &due);
    }
}

static Stream rate_stream(const Cycle *now, const Curve *shape) {
    if (!shape) return (Stream){CAUSE_RATE, now->rate, NULL};
    if (isinf(now->duration))
        return (Stream){CAUSE_RATE, now->rate * curve_value(shape, 0, 0), NULL};
    return (Stream){CAUSE_RATE, now->rate * now->duration, shape};
}

void cycle_each_run(const Cycle *now, const Timing *rules, double from, double to,
                    RunVisitor *visit, void *context) {
    const ModelEmitter *source = rules->model;
    for (Cycle later;; now = &later) {
        /* A cycle that is left behind gives up all that remains of it, whatever the rounding. */
        const bool is_last = now->next_start >= to;
        const double until = is_last ? to : INFINITY;
        visit_bursts(now, source, from, until, visit, context);
        visit_stream(now, rate_stream(now, source->rate_over_cycle), from, until, visit, context);
        if (source->path && isfinite(now->duration)) {
            visit_stream(now, (Stream){CAUSE_PATH, now->rate_per_distance, source->path_pace}, from,
                         until, visit, context);
        }
        if (is_last) return;
        if (now != &later) later = *now;
        cycle_next(&later, rules);
    }
}

bool cycle_has_more(const Cycle *now, const ModelEmitter *source, double time) {
    const bool flows = cycle_flows(source);
    if (source->loop) return flows || source->burst_count > 0;
    if (flows) return time <= now->start + now->duration;
    const uint32_t burst = first_burst_from(source, now, time);
    return burst < source->burst_count && source->bursts[burst].time <= now->duration;
}

Run cycle_carry(const Cycle *now, Odometer *travelled, double speed, double from, double to) {
    from = larger(from, now->start);
    to = smaller(to, now->start + now->duration);
    const double rate = smaller(speed * now->rate_per_distance, LIMIT_RATE);
    if (!(to > from && rate > 0)) return (Run){0};
    const double earned = rate * (to - from) - travelled->advance;
    const double count = larger(ceil(earned - DISTANCE_SLACK), 0);
    const Run due = {.id = hash_combine(hash_combine(now->origin, 0), CAUSE_CARRIED),
                     .first = travelled->births,
                     .end = travelled->births + (uint64_t)count,
                     .start = from + (travelled->advance - (double)travelled->births) / rate,
                     .spacing = 1 / rate};
    *travelled = (Odometer){due.end, count - earned};
    return due;
}
