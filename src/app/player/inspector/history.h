/* The steps that Ctrl+Z takes back: changes to a value's text, and moves of a slider. */
#ifndef MOTE_APP_PLAYER_INSPECTOR_HISTORY_H
#define MOTE_APP_PLAYER_INSPECTOR_HISTORY_H

#include "app/player/preview/preview.h"

/* Starts zeroed. A step that there is no memory for is left out. */
typedef struct History {
    Array steps;
    size_t done; /* the steps after these have been undone, and can be redone */
    Arena memory;
} History;

/* Adds a step from `before` to how the value or the slider now stands, unless that is the same. */
void history_add_text(History *history, const Preview *preview, ValueId id, Bytes before);
void history_add_slide(History *history, const Preview *preview, SliderTarget target,
                       double before);

/* Takes back every edit and every slider, as one step. */
void history_revert_all(History *history, Preview *preview);

/* Undoes one step, or else redoes one, and says so in a notice. A step is passed over if a save of
 * the file has changed its value since. */
void history_travel(History *history, Preview *preview, bool redoes);

void history_clear(History *history);

#endif
