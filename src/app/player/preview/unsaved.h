/* Values that the window is about to forget are printed, each with its file and line. A player that
 * an editor has opened has no terminal, so the editor shows them too. */
#ifndef MOTE_APP_PLAYER_PREVIEW_UNSAVED_H
#define MOTE_APP_PLAYER_PREVIEW_UNSAVED_H

#include "app/player/preview/preview.h"

/* `shown` is a text that has these edits in it, or null. */
void unsaved_print_edits(const Preview *preview, const Edits *edits, const Snapshot *shown);

void unsaved_print_sliders(const Preview *preview);

#endif
