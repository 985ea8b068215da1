/* The way into an emitter's pool. A nursery turns away the births that a cap has no room for,
 * queues the rest, and spawns them many at a time.
 *
 * Reserve places first, then add that many births, and flush before anything reads the pool. */
#ifndef MOTE_SIM_BIRTHS_NURSERY_H
#define MOTE_SIM_BIRTHS_NURSERY_H

#include "sim/kernels/kernels.h"
#include "sim/state/tick.h"

typedef struct Nursery {
    Tick *tick;
    Emitter *emitter;
    bool ignores_limit; /* its births only replace deaths, so the instance's limit spares them */
    BirthQueue queue;
} Nursery;

/* Ids stay below 2^53, so that a program which reads them as doubles keeps them apart. */
#define ID_MASK ((UINT64_C(1) << 53) - 1)

/* This leaves the queue's arrays as they are, since clearing them would cost more than a tick. */
static inline void nursery_open(Nursery *nursery, Emitter *emitter, Tick *tick) {
    nursery->tick = tick;
    nursery->emitter = emitter;
    nursery->ignores_limit = false;
    nursery->queue.count = 0;
    nursery->queue.is_plain = true;
}

/* Spawns what has been queued. The nursery may be used again. */
void nursery_flush(Nursery *nursery);

/* Reserves places for up to `wanted` births at any time in the tick, and returns how many. */
uint64_t nursery_reserve(Nursery *nursery, uint64_t wanted);

/* When nursery_reserve gives no more, this gives the lead of the death that next frees a place.
 * False if none will. */
bool nursery_next_vacancy(Nursery *nursery, float *lead);

/* Reserves that place. */
void nursery_take_vacancy(Nursery *nursery);

/* Counts births that found no place. */
void nursery_drop(Nursery *nursery, uint64_t count);

/* Reserves the instance's room for another private cycle. False if it has none. */
bool nursery_reserve_cycle(Nursery *nursery);

void nursery_add(Nursery *nursery, const Birth *birth);

/* Adds births of a series that need nothing but their ids and leads. `now` is the time on the
 * series' clock at the tick's end. */
void nursery_add_plain(Nursery *nursery, const BirthSeries *series, uint64_t first, uint64_t count,
                       double now);

#endif
