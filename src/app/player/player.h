/* The player: plays effects in a window, and reloads them as they are saved. */
#ifndef MOTE_APP_PLAYER_PLAYER_H
#define MOTE_APP_PLAYER_PLAYER_H

#include "app/player/files/editor_link.h"
#include "app/player/files/playlist.h"
#include "app/player/playback/notice.h"
#include "assets/scene.h"

typedef struct PlayerOptions {
    Playlist *playlist; /* not empty; files dropped on the window are added to it */
    EditorLink *editor; /* whose buffers lie over the files; or null */
    SceneLoader *loader;
    mote_load_options load;
    mote_instance_options instance;
    int width, height;
    bool fullscreen, paused;
    bool full_resolution; /* never lower it while playing */
    double time;          /* the effect's time to start at, in seconds */
    double quit_after;    /* real seconds, or below 0 for never */
    Terminal terminal;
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
