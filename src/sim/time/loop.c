#include "sim/time/loop.h"

#include "base/limits.h"
#include "base/sort.h"
#include "sim/births/birth.h"
#include "sim/time/seek.h"

typedef struct TapedBirth {
    uint32_t tick; /* of the loop */
    Birth child;
} TapedBirth;

typedef struct Reel {
    int64_t first_tick, end_tick; /* the window */
    Array births;                 /* TapedBirth, by tick once the recording is over */
} Reel;

struct Tape {
    int64_t ticks;
    size_t births;
    uint32_t reel_count;
    Reel reels[];
};

ProgramOptions loop_program_options(double length) {
    if (length <= 0) return (ProgramOptions){.tick_rate = TICK_RATE};
    const double exact = length * TICK_RATE, ticks = larger(floor(exact + 0.5), 1);
    return (ProgramOptions){.tick_rate = fabs(ticks - exact) < 1e-9 ? TICK_RATE : ticks / length,
                            .loop_ticks = (int64_t)ticks};
}

void tape_free(Tape *recording, const mote_allocator *allocator) {
    for (uint32_t i = 0; recording && i < recording->reel_count; i++)
        array_release(&recording->reels[i].births, allocator);
    memory_release(allocator, recording);
}

void tape_add(mote_instance *self, const Emitter *source, const Birth *child) {
    Tape *recording = self->tape;
    Reel *own = &recording->reels[source - self->emitters];
    if (self->tick < own->first_tick || self->tick >= own->end_tick) return;
    TapedBirth *kept = recording->births++ < LIMIT_PARTICLES
                           ? array_push(&own->births, &self->allocator, sizeof *kept)
                           : NULL;
    if (kept) *kept = (TapedBirth){(uint32_t)floor_remainder(self->tick, recording->ticks), *child};
    self->is_out_of_memory |= !kept;
}

/* A one-off emitter is taped whole, and comes again in each loop. So that a population is not
 * seeded again and again, one that feeds an endless respawn counts as endless too. */
static bool is_one_off(const Program *design, const Plan *source) {
    const uint32_t target = source->model->respawn;
    return isfinite(source->outlook.last_birth) &&
           (target == MODEL_NONE || isfinite(design->plans[target].outlook.last_birth));
}

/* Returns the last tick that a window needs. An endless emitter's opens once the effect is full. */
static int64_t choose_windows(Tape *recording, const Program *design) {
    const int64_t settled =
        moment_of((design->settings.settled + design->prewarm) * design->tick_rate).tick;
    const int64_t steady =
        floor_divide(settled + recording->ticks - 1, recording->ticks) * recording->ticks;
    int64_t last = 0;
    for (uint32_t i = 0; i < recording->reel_count; i++) {
        const Plan *source = &design->plans[i];
        Reel *own = &recording->reels[i];
        if (source->model->parent != MODEL_NONE) continue;
        own->first_tick = steady;
        own->end_tick = steady + recording->ticks;
        if (is_one_off(design, source)) {
            own->first_tick = moment_of(source->outlook.first_birth * design->tick_rate).tick;
            own->end_tick = moment_of(source->outlook.last_birth * design->tick_rate).tick + 2;
        }
        if (own->end_tick > last) last = own->end_tick;
    }
    return last - 1;
}

static bool sort_reel(mote_instance *self, Reel *own) {
    const size_t count = own->births.count;
    const TapedBirth *unsorted = own->births.items;
    Array births = {0};
    SortEntry *entries = sort_prepare(&self->sort_space, &self->allocator, count);
    if (!entries || !array_reserve(&births, &self->allocator, count, sizeof(TapedBirth)))
        return false;
    for (uint32_t i = 0; i < count; i++) entries[i] = (SortEntry){unsorted[i].tick, i};
    const SortEntry *sorted = sort_entries(entries, count);
    for (; births.count < count; births.count++)
        ((TapedBirth *)births.items)[births.count] = unsorted[sorted[births.count].item];
    array_release(&own->births, &self->allocator);
    own->births = births;
    return true;
}

static mote_status record_with(mote_instance *self, mote_instance *recorder) {
    mote_status status = loop_fit(recorder->design, self->options.loop, 0, NULL);
    if (status != MOTE_OK) return status;
    self->tape = memory_allocate_zeroed(&self->allocator, 1,
                                        sizeof(Tape) + self->emitter_count * sizeof(Reel));
    if (!self->tape) return MOTE_ERROR_MEMORY;
    self->tape->ticks = self->design->loop_ticks;
    self->tape->reel_count = self->emitter_count;
    recorder->tape = self->tape;
    recorder->is_recording = true;
    status = seek_from_beginning(recorder, choose_windows(self->tape, recorder->design));
    for (uint32_t i = 0; i < self->emitter_count && status == MOTE_OK; i++) {
        if (!sort_reel(self, &self->tape->reels[i])) status = MOTE_ERROR_MEMORY;
    }
    return status;
}

mote_status tape_record(mote_instance *self, ProgramOptions options) {
    Program *ordinary = NULL;
    mote_instance *recorder = NULL;
    options.loop_ticks = 0;
    mote_status status =
        program_create(self->effect->source, &self->allocator, &options, &ordinary);
    if (status == MOTE_OK)
        status = instance_allocate(self->effect, &self->options, ordinary, &recorder);
    if (status == MOTE_OK) status = record_with(self, recorder);
    mote_instance_free(recorder);
    return status;
}

void tape_play(Nursery *ward) {
    const mote_instance *self = ward->self;
    const Array *births = &self->tape->reels[ward->target - self->emitters].births;
    const TapedBirth *taped = births->items;
    const int64_t tick = floor_remainder(self->tick, self->tape->ticks);
    size_t next = 0;
    for (size_t high = births->count; next < high;) {
        const size_t middle = (next + high) / 2;
        if (taped[middle].tick < tick) {
            next = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; next < births->count && taped[next].tick == tick; next++) {
        if (nursery_reserve(ward, 1) > 0) {
            birth_add_to_root(ward, taped[next].child);
        } else {
            nursery_drop(ward, 1);
        }
    }
}

int64_t tape_original_tick(const mote_instance *self, const Emitter *source, int64_t tick) {
    const int64_t first = self->tape->reels[source - self->emitters].first_tick;
    return first + floor_remainder(tick - first, self->tape->ticks);
}
