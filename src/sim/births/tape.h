/* Recording an emitter's births on its tape, and finding them again; see time/loop.h. */
#ifndef MOTE_SIM_BIRTHS_TAPE_H
#define MOTE_SIM_BIRTHS_TAPE_H

#include "sim/kernels/kernels.h"
#include "sim/state/tick.h"

typedef struct TapedBirth {
    uint32_t tick; /* of the loop */
    Birth birth;   /* in file space */
} TapedBirth;

/* Keeps a birth of the present tick, if that is in the tape's window. */
void tape_record(Tape *tape, const Birth *birth, Tick *tick);

/* Puts a recorded tape in order, for playing. False if out of memory. */
bool tape_finish(Tape *tape, Tick *tick);

/* The births that a finished tape gives in a tick, and their count. */
const TapedBirth *tape_births(const Tape *tape, int64_t tick, size_t *count);

#endif
