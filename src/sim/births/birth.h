/* From a series of births to the nursery: which find room, and where the emitter then was. */
#ifndef MOTE_SIM_BIRTHS_BIRTH_H
#define MOTE_SIM_BIRTHS_BIRTH_H

#include "sim/births/nursery.h"
#include "sim/motion/spaces.h"

typedef enum BirthSourceKind {
    SOURCE_ROOT,    /* wherever the host has the emitter */
    SOURCE_FIXED,   /* at `motion`, in particle space */
    SOURCE_PARTICLE /* wherever the particle `parent` is */
} BirthSourceKind;

/* Where the births of one clock come from in this tick. */
typedef struct BirthSource {
    Nursery *nursery;
    BirthSourceKind kind;
    double now; /* on the clock, at the tick's end */
    Motion motion;
    Lanes parent;
    int64_t event_tick;             /* of a private cycle */
    float color[3];                 /* for inherit_color */
    const Inheritance *inheritance; /* with SOURCE_FIXED */
} BirthSource;

/* A SeriesVisitor whose context is a BirthSource. It leaves out what the host's density does. */
void birth_deliver(void *context, const Cycle *cycle, const BirthSeries *series);

/* The same for births that make up for deaths, which the density has already made fewer. */
void birth_deliver_all(void *context, const Cycle *cycle, const BirthSeries *series);

/* Adds a birth of an emitter with no parent. It is in file space, and its place is reserved. */
void birth_add_to_root(Nursery *nursery, Birth birth);

#endif
