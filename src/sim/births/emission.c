#include "sim/births/emission.h"

#include "base/random.h"
#include "base/sort.h"
#include "plan/attributes/values.h"
#include "sim/births/birth.h"
#include "sim/time/loop.h"

/* Every field is given, since clearing it first would show in a small instance's frame time. */
static Origin root_origin(Nursery *ward) {
    return (Origin){.ward = ward,
                    .kind = ORIGIN_ROOT,
                    .now = clock_time(ward->target, (Moment){ward->self->tick, 0}),
                    .at = {{0, 0, 0}, {0, 0, 0}},
                    .parent = NULL,
                    .particle = {0, 0},
                    .color = {1, 1, 1}};
}

/* An emitter's cycle at a time in this tick. */
static Cycle cycle_at(const Emitter *target, double time) {
    const Timing rules = timing_of(target);
    Cycle now = target->clock;
    cycle_seek(&now, &rules, time + CLOCK_SLACK);
    return now;
}

static void emit_by_host_distance(Origin *from, double since) {
    Emitter *target = from->ward->target;
    const Cycle now = cycle_at(target, from->now);
    const Motion own = {tuple_typical(&target->model->position), {0, 0, 0}};
    const double speed = vector_length(carrier_from_file(target, 0, own).velocity);
    const Run due = cycle_carry(&now, &target->travelled, speed, since, from->now);
    birth_deliver(from, &now, &due);
}

static void top_up(Origin *from) {
    const Emitter *target = from->ward->target;
    const Cycle now = cycle_at(target, from->now);
    nursery_flush(from->ward);
    const double missing = target->model->min_particles - (double)target->survivors;
    if (missing <= 0 || !cycle_is_running(&now, from->now + CLOCK_SLACK)) return;
    const uint64_t id =
        hash_combine(hash_combine(now.hash, CAUSE_TOP_UP), (uint64_t)from->ward->self->tick);
    birth_deliver(
        from, &now,
        &(Run){.id = id, .end = (uint64_t)missing, .group = (uint64_t)missing, .start = from->now});
}

static void emit_from_own_clock(Nursery *ward) {
    const mote_instance *self = ward->self;
    Emitter *target = ward->target;
    const Timing rules = timing_of(target);
    Origin from = root_origin(ward);
    const double since = clock_time(target, (Moment){self->tick - 1, 0});
    if (!instance_plays_tape(self)) cycle_seek(&target->clock, &rules, since + CLOCK_SLACK);
    if (!self->host.is_emitting) return;
    if (instance_plays_tape(self)) {
        tape_play(ward);
        return;
    }
    cycle_each_run(&target->clock, &rules, since + CLOCK_SLACK, from.now + CLOCK_SLACK,
                   birth_deliver, &from);
    if (self->host.has_moved && target->model->rate_per_distance.most > 0)
        emit_by_host_distance(&from, since);
    if (target->model->min_particles > 0) top_up(&from);
}

static double private_time(const Emitter *target, const PrivateCycle *clock, int64_t tick) {
    return ((double)(tick - clock->tick) + clock->lead) / target->plan->tick_rate;
}

bool emit_private_cycle(Nursery *ward, PrivateCycle *clock) {
    const Emitter *target = ward->target;
    const Timing rules = timing_of(target);
    Origin from = {.ward = ward,
                   .kind = ORIGIN_FIXED,
                   .now = private_time(target, clock, ward->self->tick),
                   .at = {vector_of_floats(clock->place), vector_of_floats(clock->velocity)}};
    memcpy(from.color, clock->color, sizeof from.color);
    const double since = private_time(target, clock, ward->self->tick - 1) + CLOCK_SLACK;
    cycle_seek(&clock->now, &rules, since);
    cycle_each_run(&clock->now, &rules, since, from.now + CLOCK_SLACK, birth_deliver, &from);
    return cycle_has_more(&clock->now, target->model, from.now + CLOCK_SLACK);
}

static void emit_from_private_cycles(Nursery *ward) {
    Array *cycles = &ward->target->cycles;
    PrivateCycle *clocks = cycles->items;
    size_t kept = 0;
    for (size_t i = 0; i < cycles->count; i++) {
        if (emit_private_cycle(ward, &clocks[i])) clocks[kept++] = clocks[i];
    }
    cycles->count = kept;
}

void emit_scheduled(mote_instance *self, Emitter *target) {
    const bool is_root = target->model->parent == MODEL_NONE;
    if (is_root ? self->tick < target->wake_tick : target->cycles.count == 0) return;
    Nursery ward;
    nursery_open(&ward, self, target);
    (is_root ? emit_from_own_clock : emit_from_private_cycles)(&ward);
    nursery_flush(&ward);
}

/* The index comes from the hash, so that even placement has something to go by. */
static void emit_respawn(Origin *from, const Respawn *due) {
    const double time = clock_time(from->ward->target, due->when);
    const Cycle now = cycle_at(from->ward->target, time);
    const uint64_t index = due->hash >> 44;
    if (!cycle_is_running(&now, time + CLOCK_SLACK)) return;
    birth_deliver(from, &now,
                  &(Run){.id = hash_combine(due->hash, CAUSE_RESPAWN),
                         .first = index,
                         .end = index + 1,
                         .start = time});
}

/* In order of time, so that under a cap each finds the place that its own death left. */
bool emit_respawns(mote_instance *self, Emitter *target) {
    Respawn *waiting = target->respawns.items;
    SortEntry *entries = sort_prepare(&self->sort_space, &self->allocator, target->respawns.count);
    self->is_out_of_memory |= !entries;
    size_t due = 0, kept = 0;
    for (uint32_t i = 0; entries && i < target->respawns.count; i++) {
        if (waiting[i].when.tick <= self->tick)
            entries[due++] = (SortEntry){sort_key_falling(waiting[i].when.lead), i};
    }
    if (due > 0 && self->host.is_emitting) {
        const SortEntry *sorted = sort_entries(entries, due);
        Nursery ward;
        nursery_open(&ward, self, target);
        ward.ignores_limit = emitter_weight(target) == 1;
        Origin from = root_origin(&ward);
        for (size_t i = 0; i < due; i++) emit_respawn(&from, &waiting[sorted[i].item]);
        nursery_flush(&ward);
    }
    for (size_t i = 0; i < target->respawns.count; i++) {
        if (waiting[i].when.tick > self->tick) waiting[kept++] = waiting[i];
    }
    target->respawns.count = kept;
    return due > 0;
}

/* Each burst is a clock of its own, which starts at the tick's beginning. */
static void emit_host_burst(mote_instance *self, const HostBurst *burst) {
    Emitter *target = &self->emitters[burst->emitter];
    const Timing rules = timing_of(target);
    const Cycle now = cycle_first(&rules, hash_combine(burst->number, CAUSE_HOST));
    Nursery ward;
    nursery_open(&ward, self, target);
    Origin from = {.ward = &ward,
                   .kind = ORIGIN_FIXED,
                   .now = now.start + 1 / target->plan->tick_rate,
                   .color = {1, 1, 1}};
    if (!target->model->local) from.at.place = carrier_file_pose(target, &burst->where).offset;
    target->wake_tick = target->wake_tick < self->tick ? target->wake_tick : self->tick;
    birth_deliver(
        &from, &now,
        &(Run){.id = now.hash, .end = burst->count, .group = burst->count, .start = now.start});
    nursery_flush(&ward);
}

void emit_host_bursts(mote_instance *self) {
    for (size_t i = 0; i < self->host.bursts.count; i++)
        emit_host_burst(self, (const HostBurst *)self->host.bursts.items + i);
    self->host.bursts.count = 0;
}
