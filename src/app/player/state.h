/* The parts of a running player. Only player.c, which orders a frame, and input.c and follow.c,
 * which hand each event to its part, see them all. Everything below takes just the parts that it
 * uses. */
#ifndef MOTE_APP_PLAYER_STATE_H
#define MOTE_APP_PLAYER_STATE_H

#include "app/player/picture.h"
#include "app/player/player.h"

/* Times are seconds on the clock that player_frame is given. */
typedef struct Player {
    GlContext window;
    Preview preview;
    Ui ui;
    double now, drawn_at;
    double seconds_drawing; /* of real time, in the last frame that drew */
    RenderTarget drawn_on;  /* the window, at the size that it had for the last picture */
    bool needs_drawing, is_quitting;
    bool has_warned;   /* that leaving would lose edits, and nothing has been done since */
    bool refuses_quit; /* SDL's next request to quit comes from a closing that was refused */
    double slid_from;  /* where the slider under the mouse stood when its gesture began */
    char log[PROGRAM_LOG_BYTES]; /* why the driver refused one of the window's shaders */
} Player;

/* player_run in steps, for a caller with its own clock. The player starts zeroed, must not move,
 * and must be closed whatever opening gives: NULL, or the cause of failure. A frame handles the
 * waiting events, moves on to `now`, and draws if anything has changed. */
const char *player_open(Player *player, const PlayerOptions *options, double now);
void player_frame(Player *player, double now);
void player_close(Player *player);

/* Whether more frames would bring the window closer to what has been asked for. */
bool player_is_working(const Player *player);

/* These are in input.c. */
void input_handle_event(Player *player, const SDL_Event *event);
void input_run_action(Player *player, Action action);
void input_open_file(Player *player, const char *path);

/* Spends one frame's share of time on any seek, and ends a drag that a reload makes stale. */
void input_continue_seek(Player *player);

/* This is in follow.c. It takes all that any editor has sent, and loads the effect at most once. */
void follow_editor(Player *player);

#endif
