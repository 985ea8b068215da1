/* The parts of a running player. Only player.c, which orders a frame, and input.c, which hands
 * each event to its part, see them all. Everything below takes just the parts that it uses. */
#ifndef MOTE_APP_PLAYER_STATE_H
#define MOTE_APP_PLAYER_STATE_H

#include "app/player/picture.h"
#include "app/player/player.h"
#include "app/player/window.h"

/* Times are seconds on the clock that player_frame is given. */
typedef struct Player {
    GlContext window;
    Preview preview;
    Ui ui;
    double now, drawn_at;
    RenderTarget drawn_on; /* the window, at the size that it had for the last picture */
    bool needs_drawing, is_quitting;
} Player;

/* `player` starts zeroed, must not move, and must be closed whatever the result, which is NULL or
 * the cause of failure. */
const char *player_open(Player *player, const PlayerOptions *options, double now);
void player_close(Player *player);

/* Handles the waiting events, moves on to the time `now`, and draws if anything has changed. */
void player_frame(Player *player, double now);

void input_handle_event(Player *player, const SDL_Event *event);
void input_run_action(Player *player, Action action);

#endif
