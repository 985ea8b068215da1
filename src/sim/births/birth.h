/* From a run of births to the nursery: which of them find room, and where the emitter then was. */
#ifndef MOTE_SIM_BIRTHS_BIRTH_H
#define MOTE_SIM_BIRTHS_BIRTH_H

#include "sim/births/nursery.h"
#include "sim/motion/spaces.h"

typedef enum OriginKind {
    ORIGIN_ROOT,    /* wherever the host has the emitter */
    ORIGIN_FIXED,   /* at `at`, in particle space */
    ORIGIN_PARTICLE /* wherever a parent particle is */
} OriginKind;

/* Where the births of one clock come from in this tick. */
typedef struct Origin {
    Nursery *ward;
    OriginKind kind;
    double now; /* on the clock, at the tick's end */
    Motion at;
    const Emitter *parent;
    Seat particle;
    float color[3];
} Origin;

/* A RunVisitor whose context is an origin. */
void birth_deliver(void *context, const Cycle *now, const Run *births);

/* Adds a birth of an emitter with no parent, given in file space, whose place is reserved. */
void birth_add_to_root(Nursery *ward, Birth child);

/* A particle's place and movement in scope space, some ticks before the present one's end. */
Motion birth_locate_parent(const mote_instance *self, const Emitter *parent, Seat particle,
                           float lead);

#endif
