/* From a run of births to the nursery: which of them find room, and where the emitter then was. */
#ifndef MOTE_SIM_BIRTH_H
#define MOTE_SIM_BIRTH_H

#include "sim/carrier.h"
#include "sim/nursery.h"

typedef enum origin_kind {
    ORIGIN_ROOT,    /* wherever the host has the emitter */
    ORIGIN_FIXED,   /* at `at`, in particle space */
    ORIGIN_PARTICLE /* wherever a parent particle is */
} origin_kind;

/* Where the births of one clock come from in this tick. */
typedef struct origin {
    nursery *ward;
    origin_kind kind;
    double now; /* on the clock, at the tick's end */
    motion at;
    const emitter *parent;
    seat particle;
    float color[3];
} origin;

/* A run_visitor whose context is an origin. */
void birth_deliver(void *context, const cycle *now, const run *births);

/* Adds a birth of an emitter with no parent, given in file space, whose place is reserved. */
void birth_add_to_root(nursery *ward, birth child);

/* A particle's place and movement in scope space, some ticks before the present one's end. */
motion birth_locate_parent(const mote_instance *self, const emitter *parent, seat particle,
                           float lead);

#endif
