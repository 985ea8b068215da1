/* What every stage of a tick is handed, beside the emitter that it works on. */
#ifndef MOTE_SIM_STATE_TICK_H
#define MOTE_SIM_STATE_TICK_H

#include "base/sort.h"
#include "sim/state/emitter.h"

/* The instance's max_particles, and what counts towards it. A particle weighs 1 plus its trail
 * points. */
typedef struct Budget {
    uint64_t carried_over; /* from the last tick; it includes the dead until `is_exact` */
    uint64_t cycles;       /* the part of that which is private cycles */
    uint64_t added;        /* in this tick */
    bool is_exact;
    uint32_t emitter_count;
    const Emitter *emitters; /* all that share it */
    uint64_t limit;
} Budget;

typedef struct Tick {
    int64_t number; /* of the tick that is running, or that ran last */
    const struct Kernels *kernels;
    bool is_out_of_memory; /* a stage that fails to allocate sets this, and goes on without */
    Budget budget;
    mote_allocator allocator;
    Array sort_space, vacancy_space; /* scratch for two sorts, one of which runs inside the other */
    size_t taped_births;
} Tick;

/* These are array_push and sort_prepare, and they note a failure in the tick. */
static inline void *tick_push(Tick *tick, Array *list, size_t item_size) {
    void *item = array_push(list, &tick->allocator, item_size);
    tick->is_out_of_memory |= !item;
    return item;
}

static inline SortEntry *tick_prepare_sort(Tick *tick, Array *space, size_t count) {
    SortEntry *entries = sort_prepare(space, &tick->allocator, count);
    tick->is_out_of_memory |= !entries;
    return entries;
}

#endif
