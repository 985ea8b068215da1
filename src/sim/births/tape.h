/* Recording an emitter's births on its tape, and finding them again; see time/loop.h. */
#ifndef MOTE_SIM_BIRTHS_TAPE_H
#define MOTE_SIM_BIRTHS_TAPE_H

#include "sim/kernels/kernels.h"
#include "sim/state/tick.h"

typedef struct TapedBirth {
    uint32_t tick;            /* of the loop */
    uint32_t strands_per_lap; /* how much its strand's number grows from one lap to the next */
    Birth birth;              /* in file space, and with the strand that it has in lap 0 */
} TapedBirth;

/* Keeps a birth of the present tick, if that is in the tape's window. */
void tape_record(Tape *tape, const Birth *birth, uint32_t strands_per_lap, Tick *tick);

/* Puts a recorded tape in order, for playing. False if out of memory. */
bool tape_finish(Tape *tape, Tick *tick);

/* The births that a finished tape gives in a tick, and their count. */
const TapedBirth *tape_births(const Tape *tape, int64_t tick, size_t *count);

/* Where one of those births is on the tape, from 0. */
static inline uint64_t tape_number(const Tape *tape, const TapedBirth *taped) {
    return (uint64_t)(taped - (const TapedBirth *)tape->births.items);
}

/* One of those births, as it is in that tick's lap. */
Birth tape_replay(const Tape *tape, const TapedBirth *taped, int64_t tick);

#endif
