/* Plays effects in a window, and reloads them as they are saved. */
#ifndef MOTE_APP_PLAYER_PLAYER_H
#define MOTE_APP_PLAYER_PLAYER_H

#include "app/player/files/playlist.h"
#include "assets/scene.h"
#include "mote.h"

/* How the player speaks on the terminal. */
typedef struct PlayerVoice {
    void (*line)(const char *format, ...) __attribute__((format(printf, 1, 2)));
    void (*dropped_births)(const mote_effect *effect, const mote_instance *instance);
} PlayerVoice;

typedef struct PlayerOptions {
    Playlist *effects;   /* not empty; files dropped on the window are added to it */
    SceneLoader *loader; /* null: scene_reload */
    mote_load_options load;
    mote_instance_options instance;
    int width, height;
    bool fullscreen, paused;
    double time;
    double quit_after; /* seconds; below 0: never */
    PlayerVoice voice;
} PlayerOptions;

typedef enum PlayerOutcome {
    PLAYER_DONE,
    PLAYER_NEVER_PLAYED, /* it was closed while still waiting for a good file */
    PLAYER_NO_DISPLAY,
    PLAYER_NO_WINDOW /* there is a display, but no window or OpenGL 3.3 on it */
} PlayerOutcome;

enum { PLAYER_CAUSE_BYTES = 256 };

/* Returns when the window is closed. `cause` is filled for PLAYER_NO_WINDOW. */
PlayerOutcome player_run(const PlayerOptions *options, char cause[PLAYER_CAUSE_BYTES]);

#endif
