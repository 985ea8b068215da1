#include "sim/births/emission.h"

#include "base/random.h"
#include "sim/births/birth.h"
#include "sim/births/parent.h"
#include "sim/births/tape.h"

/* Every field is given, since clearing it first would show in a small instance's frame time. */
static BirthSource root_source(Nursery *nursery) {
    return (BirthSource){.nursery = nursery,
                         .kind = SOURCE_ROOT,
                         .now = emitter_time(nursery->emitter, (Moment){nursery->tick->number, 0}),
                         .motion = {{0, 0, 0}, {0, 0, 0}},
                         .parent = {NULL, NULL, NULL},
                         .event_tick = 0,
                         .color = {1, 1, 1},
                         .inheritance = NULL};
}

/* An emitter's cycle at a time in this tick. */
static Cycle cycle_at(const Emitter *emitter, double time) {
    const CycleRules rules = emitter_cycle_rules(emitter);
    Cycle cycle = emitter->cycle;
    cycle_seek(&cycle, &rules, time + CLOCK_SLACK);
    return cycle;
}

static void emit_by_host_distance(BirthSource *source, double since) {
    Emitter *emitter = source->nursery->emitter;
    const Cycle cycle = cycle_at(emitter, source->now);
    const Motion own = {tuple_typical(&emitter->plan->attributes.position), VECTOR_ZERO};
    const double speed = vector_length(space_from_file(emitter, 0, own).velocity);
    const BirthSeries due = cycle_carry(&cycle, &emitter->odometer, speed, since, source->now);
    birth_deliver(source, &cycle, &due);
}

/* Brings the live count up to min_particles. */
static void top_up(BirthSource *source) {
    const Emitter *emitter = source->nursery->emitter;
    const Cycle cycle = cycle_at(emitter, source->now);
    nursery_flush(source->nursery);
    const double missing =
        density_of_burst(&emitter->density, emitter->plan->timing.min_particles) -
        (double)emitter->survivors;
    if (missing <= 0 || !cycle_is_running(&cycle, source->now + CLOCK_SLACK)) return;
    const uint64_t id = hash_combine(hash_combine(cycle.hash, CAUSE_TOP_UP),
                                     (uint64_t)source->nursery->tick->number);
    const BirthSeries due = series_at_once(id, (uint64_t)missing, source->now);
    birth_deliver_all(source, &cycle, &due);
}

static void emit_from_own_clock(Nursery *nursery, const Host *host) {
    Emitter *emitter = nursery->emitter;
    const CycleRules rules = emitter_cycle_rules(emitter);
    BirthSource source = root_source(nursery);
    const double since = emitter_time(emitter, (Moment){nursery->tick->number - 1, 0});
    cycle_seek(&emitter->cycle, &rules, since + CLOCK_SLACK);
    if (!host->is_emitting) return;
    cycle_each_series(&emitter->cycle, &rules, since + CLOCK_SLACK, source.now + CLOCK_SLACK,
                      birth_deliver, &source);
    if (host->has_moved && rules.timing->rate_per_distance.most > 0)
        emit_by_host_distance(&source, since);
    if (rules.timing->min_particles > 0) top_up(&source);
}

static void emit_from_tape(Nursery *nursery) {
    size_t count = 0;
    const Tape *tape = &nursery->emitter->tape;
    const TapedBirth *taped = tape_births(tape, nursery->tick->number, &count);
    const Density *density = &nursery->emitter->density;
    for (size_t i = 0; i < count; i++) {
        if (density->is_thinned && !density_keeps(density->of_own, tape_number(tape, &taped[i])))
            continue;
        if (nursery_reserve(nursery, 1) > 0) {
            birth_add_to_root(nursery, tape_replay(tape, &taped[i], nursery->tick->number));
        } else {
            nursery_drop(nursery, 1);
        }
    }
}

static double private_time(const Emitter *emitter, const PrivateCycle *clock, int64_t tick) {
    return ((double)(tick - clock->event.tick) + clock->event.lead) / emitter->plan->tick_rate;
}

bool emit_private_cycle(Nursery *nursery, PrivateCycle *clock) {
    const Emitter *emitter = nursery->emitter;
    const CycleRules rules = emitter_cycle_rules(emitter);
    BirthSource source = {
        .nursery = nursery,
        .kind = SOURCE_FIXED,
        .now = private_time(emitter, clock, nursery->tick->number),
        .motion = {vector_of_floats(clock->position), vector_of_floats(clock->velocity)},
        .event_tick = clock->event.tick,
        .inheritance = &clock->inheritance};
    memcpy(source.color, clock->color, sizeof source.color);
    const double since = private_time(emitter, clock, nursery->tick->number - 1) + CLOCK_SLACK;
    cycle_seek(&clock->cycle, &rules, since);
    cycle_each_series(&clock->cycle, &rules, since, source.now + CLOCK_SLACK, birth_deliver,
                      &source);
    return cycle_has_more(&clock->cycle, rules.timing, source.now + CLOCK_SLACK);
}

static void emit_from_private_cycles(Nursery *nursery) {
    Array *list = &nursery->emitter->private_cycles;
    PrivateCycle *clocks = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (emit_private_cycle(nursery, &clocks[i])) clocks[kept++] = clocks[i];
    }
    list->count = kept;
}

void emit_scheduled(Emitter *emitter, const Host *host, Tick *tick) {
    const bool is_child = plan_has_parent(emitter->plan);
    if (is_child ? emitter->private_cycles.count == 0 : tick->number < emitter->wake_tick) return;
    Nursery nursery;
    nursery_open(&nursery, emitter, tick);
    if (is_child) {
        emit_from_private_cycles(&nursery);
    } else if (emitter->tape.mode != TAPE_PLAYING) {
        emit_from_own_clock(&nursery, host);
    } else if (host->is_emitting) {
        emit_from_tape(&nursery);
    }
    nursery_flush(&nursery);
}

/* The birth's index comes from the hash, so that even placement has something to go by. */
static void emit_respawn(BirthSource *source, const Respawn *respawn) {
    const double time = emitter_time(source->nursery->emitter, respawn->when);
    const Cycle cycle = cycle_at(source->nursery->emitter, time);
    const uint64_t index = respawn->hash >> 44;
    if (!cycle_is_running(&cycle, time + CLOCK_SLACK)) return;
    birth_deliver_all(source, &cycle,
                      &(BirthSeries){.id = hash_combine(respawn->hash, CAUSE_RESPAWN),
                                     .first = index,
                                     .end = index + 1,
                                     .start = time});
}

/* They come in order of time, so that under a cap each finds the place that its own death left. */
bool emit_respawns(Emitter *emitter, const Host *host, Tick *tick) {
    Respawn *waiting = emitter->respawns.items;
    SortEntry *entries = tick_prepare_sort(tick, &tick->sort_space, emitter->respawns.count);
    size_t due = 0, kept = 0;
    for (uint32_t i = 0; entries && i < emitter->respawns.count; i++) {
        if (waiting[i].when.tick <= tick->number)
            entries[due++] = (SortEntry){sort_key_falling(waiting[i].when.lead), i};
    }
    if (due > 0 && host->is_emitting) {
        const SortEntry *sorted = sort_entries(entries, due);
        Nursery nursery;
        nursery_open(&nursery, emitter, tick);
        nursery.ignores_limit = emitter_weight(emitter) == 1;
        BirthSource source = root_source(&nursery);
        for (size_t i = 0; i < due; i++) emit_respawn(&source, &waiting[sorted[i].item]);
        nursery_flush(&nursery);
    }
    for (size_t i = 0; i < emitter->respawns.count; i++) {
        if (waiting[i].when.tick > tick->number) waiting[kept++] = waiting[i];
    }
    emitter->respawns.count = kept;
    return due > 0;
}

/* Each burst is a clock of its own, which starts at the tick's beginning. */
void emit_host_burst(Emitter *emitter, const HostBurst *burst, Tick *tick) {
    const CycleRules rules = emitter_cycle_rules(emitter);
    const Cycle cycle = cycle_first(&rules, hash_combine(burst->number, CAUSE_HOST));
    const BirthSeries due = series_at_once(cycle.hash, burst->count, cycle.start);
    const Pose where =
        emitter->plan->is_local ? POSE_IDENTITY : space_file_pose(emitter, &burst->where);
    const Inheritance inheritance = parent_absent(&where);
    Nursery nursery;
    nursery_open(&nursery, emitter, tick);
    BirthSource source = {.nursery = &nursery,
                          .kind = SOURCE_FIXED,
                          .now = cycle.start + 1 / emitter->plan->tick_rate,
                          .motion.position = where.offset,
                          .color = {1, 1, 1},
                          .inheritance = &inheritance};
    if (emitter->wake_tick > tick->number) emitter->wake_tick = tick->number;
    birth_deliver(&source, &cycle, &due);
    nursery_flush(&nursery);
}
