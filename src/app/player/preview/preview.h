/* From a saved file to the playing effect, as a transaction: the last good version plays on until
 * the next has loaded, reached the present time and had its textures taken by the renderer. */
#ifndef MOTE_APP_PLAYER_PREVIEW_PREVIEW_H
#define MOTE_APP_PLAYER_PREVIEW_PREVIEW_H

#include "app/player/state.h"

/* Starts afresh on the playlist's current effect. */
void loading_open(Player *self);

/* Loads the file again if it has changed. */
void loading_poll(Player *self);

/* Makes the incoming version the playing one, once its seek is done. False if it cannot play. */
bool loading_accept(Player *self);

/* Gives up the incoming version, and shows why. */
void loading_reject(Player *self, const char *cause);

void loading_close(Player *self);

/* The latest load's diagnostics; NULL past the last. */
const mote_diagnostic *loading_diagnostic(const Player *self, size_t index);

/* The camera that the playing file gives or, if `refit`, one that fits its particles. */
Camera loading_camera(const Player *self, bool refit);

#endif
