/* mote_spans: when an emitter is active, for a timeline. */
#include "base/limits.h"
#include "sim/instance.h"

/* Cycles of random length are found one by one, and a timeline is drawn each frame. */
#define MOST_SKIPPED_CYCLES 1e6

typedef struct SpanList {
    mote_span *spans;
    size_t count, capacity;
    double from, to;
    double shift; /* from the times given to the instance's */
} SpanList;

static void add_span(SpanList *list, double from, double to, bool is_burst) {
    const mote_span span = {from + list->shift, smaller(to + list->shift, LIMIT_NUMBER), is_burst};
    if (list->count < list->capacity && span.to >= list->from && span.from <= list->to)
        list->spans[list->count++] = span;
}

static void add_cycles(SpanList *list, const Emitter *source, bool flows) {
    const ModelEmitter *keys = source->model;
    const Timing rules = timing_of(source);
    const double from = list->from - list->shift;
    Cycle now = source->clock.start < from ? source->clock : cycle_first(&rules, 0);
    if (cycle_seek_steps(keys, from - now.start) > MOST_SKIPPED_CYCLES) return;
    cycle_seek(&now, &rules, from);
    /* A cycle that touches the times adds a span, unless it has nothing to show at all. */
    for (size_t left = list->capacity + 2; left > 0 && now.start + list->shift <= list->to;
         left--, cycle_next(&now, &rules)) {
        if (flows) add_span(list, now.start, now.start + now.duration, false);
        for (uint32_t i = 0; i < keys->burst_count && keys->bursts[i].time <= now.duration; i++) {
            if (keys->bursts[i].count.most > 0)
                add_span(list, now.start + keys->bursts[i].time, now.start + keys->bursts[i].time,
                         true);
        }
        if (isinf(now.next_start)) break;
    }
}

size_t mote_spans(const mote_instance *instance, size_t index, double from, double to,
                  mote_span *spans, size_t capacity) {
    if (!instance || index >= instance->emitter_count || !spans ||
        !(fabs(from) <= LIMIT_NUMBER && from <= to))
        return 0;
    const Emitter *source = &instance->emitters[index];
    const ModelEmitter *keys = source->model;
    const Forecast *outlook = &source->plan->outlook;
    SpanList list = {spans, 0, capacity, from, to, -instance->design->prewarm};
    if (keys->parent != MODEL_NONE) {
        add_span(&list, outlook->first_birth, outlook->last_birth, false);
        return list.count;
    }
    list.shift += source->plan->scope->start;
    add_cycles(&list, source, cycle_flows(keys) || outlook->is_respawned);
    return list.count;
}
