/* Seamless loops. The effect is first run as usual, and one window of the births of each emitter
 * with no parent is put on a tape, respawns and all. The loop then plays that tape over and over,
 * from before time 0 on, with the same ids. Children follow of themselves, and nothing is
 * cross-faded. */
#ifndef MOTE_SIM_TIME_LOOP_H
#define MOTE_SIM_TIME_LOOP_H

#include "sim/births/nursery.h"

typedef struct Tape Tape;

/* A loop is a whole number of ticks, so their rate is as near the usual one as that allows. A
 * length of 0 gives the options for no loop. */
ProgramOptions loop_program_options(double length);

/* Gives a new instance its tape. `options` are those of its program. */
mote_status tape_record(mote_instance *self, ProgramOptions options);

/* Null is allowed. */
void tape_free(Tape *recording, const mote_allocator *allocator);

/* While recording: keeps a birth of the present tick, if that is in the emitter's window. */
void tape_add(mote_instance *self, const Emitter *source, const Birth *child);

/* While playing: gives the present tick's births. */
void tape_play(Nursery *ward);

/* The tick of an emitter's window that a tick of the loop repeats. */
int64_t tape_original_tick(const mote_instance *self, const Emitter *source, int64_t tick);

/* mote_loop_check, for an ordinary program. */
mote_status loop_fit(const Program *design, double length, double frame_rate, mote_loop_fit *fit);

#endif
