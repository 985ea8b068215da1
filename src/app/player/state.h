/* All that a running player knows, for the stages of its frame. Private to src/app/player.
 *
 *     events (input.c, pointer.c) -> actions.c -> loading.c -> playback.c -> picture.c
 */
#ifndef MOTE_APP_PLAYER_STATE_H
#define MOTE_APP_PLAYER_STATE_H

#include "app/player/canvas/canvas.h"
#include "app/player/controls/mouse.h"
#include "app/player/files/reloader.h"
#include "app/player/player.h"
#include "app/player/preview/playhead.h"
#include "app/player/preview/tuning.h"
#include "app/player/window.h"
#include "render/renderer.h"

/* A seek builds a new instance aside, so the old picture stays up until the new one is whole, and
 * the result is what a new process would show. A reload is a seek with another effect. */
typedef struct Seek {
    bool is_wanted; /* to the playhead's time; it replaces any that is under way */
    mote_instance *instance;
    double progress;
    int slices;    /* frames that it has taken so far */
    bool was_slow; /* the last one took several */
} Seek;

enum { MESSAGE_BYTES = 400 };

typedef enum Mood { MOOD_PLAIN, MOOD_GOOD, MOOD_BAD } Mood;

/* A line that shows for a moment. */
typedef struct Notice {
    char text[MESSAGE_BYTES]; /* empty: none */
    Mood feel;
    double until;
    bool outlasts_reload; /* it says more than the reload that is about to follow would */
} Notice;

typedef enum Backdrop {
    BACKDROP_OWN,
    BACKDROP_DARK,
    BACKDROP_LIGHT,
    BACKDROP_CHECKER,
    BACKDROP_COUNT
} Backdrop;

/* Seconds that a frame's parts take, smoothed. */
typedef struct FrameCosts {
    double step, draw, interval;
} FrameCosts;

/* Folds a new measurement into a smoothed one. */
static inline void cost_record(double *cost, double seconds) {
    *cost = *cost > 0 ? *cost + (seconds - *cost) / 16 : seconds;
}

typedef struct Player {
    const PlayerOptions *options;
    GlContext window;
    Renderer *painter;
    Canvas *sheet;
    double now;
    bool needs_drawing, is_quitting, has_played;

    Watch watcher;
    double polled_at;
    bool is_reload;          /* the latest load followed a save */
    Version playing;         /* the last good one; empty if there has been none */
    Version incoming;        /* good, and waiting for its seek */
    Version broken;          /* the latest, if it failed */
    mote_diagnostic failure; /* of the latest, if it loaded but cannot play; else no message */
    char failure_text[MESSAGE_BYTES];

    mote_instance *instance; /* of `playing`, and null without it */
    mote_instance_options instance_options;
    Playhead head;
    Seek seeking;
    double rested; /* real seconds since a finite effect finished */
    bool has_warned_of_drops;
    Tuning live;

    Camera eye, first_eye;
    bool shows[TOGGLE_COUNT];
    bool report_is_news; /* and so shows even if the overlay is hidden */
    Backdrop ground;
    int report_scroll, emitter_scroll, slider_scroll, key_scroll;
    Pointer mouse;
    Notice message;
    FrameCosts costs;
    double drawn_at;
    RenderTarget drawn_on; /* the window, at the size it then had */
} Player;

/* ---- player.c ---- */

/* `self` starts zeroed, and must be closed whatever the result: NULL, or the cause of failure. */
const char *player_open(Player *self, const PlayerOptions *options, double now);
void player_close(Player *self);

/* Handles the waiting events, moves on to the time `now`, and draws if anything has changed. */
void player_frame(Player *self, double now);

/* Shows a notice in the window. A bad one is printed too. */
void player_notify(Player *self, Mood feel, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* ---- input.c, actions.c, screenshot.c ---- */

void input_handle(Player *self, const SDL_Event *event);
void action_run(Player *self, Action what);
void screenshot_save(Player *self);

#endif
