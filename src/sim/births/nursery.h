/* The way into an emitter's pool. A nursery gathers births, turns away those that a cap has no room
 * for, and spawns the rest a batch at a time. */
#ifndef MOTE_SIM_BIRTHS_NURSERY_H
#define MOTE_SIM_BIRTHS_NURSERY_H

#include "sim/instance.h"

/* One column of a BirthBatch. */
typedef struct Birth {
    float fields[BIRTH_FIELDS];
} Birth;

typedef struct Nursery {
    mote_instance *self;
    Emitter *target;
    bool ignores_limit; /* its births only replace deaths */
    BirthBatch batch;
} Nursery;

/* Ids stay below 2^53, so that a program which reads them as doubles keeps them apart. */
#define ID_MASK ((UINT64_C(1) << 53) - 1)

void nursery_open(Nursery *ward, mote_instance *self, Emitter *target);

/* Spawns what has been gathered. The nursery may be used again. */
void nursery_flush(Nursery *ward);

/* Reserves places for up to `wanted` births at any time in the tick, and returns how many. */
uint64_t nursery_reserve(Nursery *ward, uint64_t wanted);

/* When nursery_reserve gives none: the lead of the death that next frees a place, if one will. */
bool nursery_next_vacancy(Nursery *ward, float *lead);

/* Reserves that place. */
void nursery_take_vacancy(Nursery *ward);

/* Counts births that found no place. */
void nursery_drop(Nursery *ward, uint64_t count);

/* Whether the instance has room for another private cycle; if so, it is reserved. */
bool nursery_reserve_cycle(Nursery *ward);

/* Adds a birth whose place is reserved. */
void nursery_add(Nursery *ward, const Birth *child);

/* Adds births of a run that need nothing but their ids and leads. `now` is the time on the run's
 * clock at the tick's end. */
void nursery_add_plain(Nursery *ward, const Run *births, uint64_t first, uint64_t count,
                       double now);

#endif
