/* Keeps the instance at the playhead's time, by playing on or by seeking in slices. */
#ifndef MOTE_APP_PLAYER_PREVIEW_PLAYBACK_H
#define MOTE_APP_PLAYER_PREVIEW_PLAYBACK_H

#include "app/player/state.h"

/* Lets `seconds` of real time pass. */
void playback_advance(Player *self, double seconds);

/* Works for a slice of time on any seek that is wanted or under way. */
void playback_work(Player *self);

void playback_seek(Player *self, double time);

/* Gets there by playing on if it is just ahead, which keeps what steering has done so far. */
void playback_go(Player *self, double time);

bool playback_is_seeking(const Player *self);

/* Whether time is passing. */
bool playback_is_running(const Player *self);

/* What the timeline shows. */
TimeRange playback_page(const Player *self);

#endif
