/* All of a context's state, to show that it has not been changed. */
#ifndef MOTE_TESTS_STATE_H
#define MOTE_TESTS_STATE_H

#include "game/game.h"

enum { QUERIED = 0x9200, UNITS = 16 };
typedef GLint Snapshot[QUERIED + 5 * UNITS][16];

Snapshot *snapshot_take(void);

/* It frees the snapshot. */
void assert_state_is(Snapshot *expected);

/* Binds an object of every kind, and sets state that would spoil any picture. */
void state_make_awkward(void);

/* Undoes as much of that as game_fill and game_read need. */
void state_make_plain(void);

#endif
