/* All that a running player knows, and the stages of its frame. Private to src/player.
 *
 *     events (input.c, pointer.c) -> actions.c -> playback.c -> picture.c -> overlay.c
 */
#ifndef MOTE_PLAYER_STATE_H
#define MOTE_PLAYER_STATE_H

#include "player/canvas.h"
#include "player/player.h"
#include "player/playhead.h"
#include "player/tuning.h"
#include "player/version.h"
#include "player/window.h"
#include "render/renderer.h"

/* A seek builds a new instance aside, so the old picture stays up until the new one is whole, and
 * the result is what a new process would show. A reload is a seek with another effect. */
typedef struct seek {
    bool is_wanted; /* to the playhead's time; it replaces any that is under way */
    mote_instance *instance;
    double progress;
    int slices;    /* frames that it has taken so far */
    bool was_slow; /* the last one took several */
} seek;

typedef enum hotspot_kind {
    HOTSPOT_NONE,
    HOTSPOT_PANEL,  /* only keeps the mouse from the camera */
    HOTSPOT_BUTTON, /* does its action */
    HOTSPOT_TIMELINE,
    HOTSPOT_SLIDER /* the action's amount is the parameter's index */
} hotspot_kind;

/* A part of the overlay that answers to the mouse, as it was last drawn. */
typedef struct hotspot {
    hotspot_kind kind;
    box area;
    box track; /* of a timeline or a slider: the stretch that its values cover */
    action does;
    int *scroll; /* of a panel: its first row, which the wheel changes; or null */
} hotspot;

enum { MOST_HOTSPOTS = 512, MESSAGE_BYTES = 400 };

typedef enum gesture {
    GESTURE_NONE,
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_MOVE,
    GESTURE_SCRUB,
    GESTURE_LOOP,
    GESTURE_SLIDE
} gesture;

typedef struct pointer {
    point at;
    bool is_inside;
    double moved_at;
    SDL_Keymod modifiers; /* as of the event in hand; SDL's own run ahead of the queue */
    gesture doing;
    Uint8 button;    /* that began the gesture */
    hotspot grabbed; /* where it began */
    time_range page; /* the timeline holds still during a gesture on it */
    double loop_anchor;
    hotspot hotspots[MOST_HOTSPOTS]; /* the topmost last */
    size_t hotspot_count;
} pointer;

typedef enum mood { MOOD_PLAIN, MOOD_GOOD, MOOD_BAD } mood;

/* A line that shows for a moment. */
typedef struct notice {
    char text[MESSAGE_BYTES]; /* empty: none */
    mood feel;
    double until;
    bool outlasts_reload; /* it says more than the reload that is about to follow would */
} notice;

typedef enum backdrop {
    BACKDROP_OWN,
    BACKDROP_DARK,
    BACKDROP_LIGHT,
    BACKDROP_CHECKER,
    BACKDROP_COUNT
} backdrop;

/* Seconds that a frame's parts take, smoothed. */
typedef struct frame_costs {
    double step, draw, interval;
} frame_costs;

typedef struct player {
    const player_options *options;
    context window;
    renderer *painter;
    canvas *sheet;
    double now;
    bool needs_drawing, is_quitting, has_played;

    watch watcher;
    double polled_at;
    bool is_reload;          /* the latest load followed a save */
    version playing;         /* the last good one; empty if there has been none */
    version incoming;        /* good, and waiting for its seek */
    version broken;          /* the latest, if it failed */
    mote_diagnostic failure; /* of the latest, if it loaded but cannot play; else no message */
    char failure_text[MESSAGE_BYTES];

    mote_instance *instance; /* of `playing`, and null without it */
    mote_instance_options instance_options;
    playhead head;
    seek seeking;
    double rested; /* real seconds since a finite effect finished */
    bool has_warned_of_drops;
    tuning live;

    camera eye, first_eye;
    bool shows[TOGGLE_COUNT];
    bool report_is_news; /* and so shows even if the overlay is hidden */
    backdrop ground;
    int report_scroll, emitter_scroll, slider_scroll, key_scroll;
    pointer mouse;
    notice message;
    frame_costs costs;
    double drawn_at;
    target drawn_on; /* the window, at the size it then had */
} player;

/* ---- player.c ---- */

/* `self` starts zeroed, and must be closed whatever the result: NULL, or the cause of failure. */
const char *player_open(player *self, const player_options *options, double now);
void player_close(player *self);

/* Handles the waiting events, moves on to the time `now`, and draws if anything has changed. */
void player_frame(player *self, double now);

/* Shows a notice in the window. A bad one is printed too. */
void player_notify(player *self, mood feel, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* ---- input.c, pointer.c, actions.c, screenshot.c ---- */

void input_handle(player *self, const SDL_Event *event);
void pointer_handle(player *self, const SDL_Event *event);

/* What the mouse is over, or has hold of; its kind is HOTSPOT_NONE over the picture. */
hotspot pointer_hotspot(const pointer *mouse);

/* Whether two stand for the same control, wherever each was drawn. */
bool hotspot_equal(hotspot one, hotspot other);

/* The tick under the mouse, on a timeline drawn in `track`. */
double pointer_time(const pointer *mouse, box track, time_range page);

void action_run(player *self, action what);
void screenshot_save(player *self);

/* ---- loading.c ---- */

/* Starts afresh on the playlist's current effect. */
void loading_open(player *self);

/* Loads the file again if it has changed. */
void loading_poll(player *self);

/* Makes the incoming version the playing one, once its seek is done. False if it cannot play. */
bool loading_accept(player *self);

/* Gives up the incoming version, and shows why. */
void loading_reject(player *self, const char *cause);

void loading_close(player *self);

/* The latest load's diagnostics; NULL past the last. */
const mote_diagnostic *loading_diagnostic(const player *self, size_t index);

/* The camera that the playing file gives or, if `refit`, one that fits its particles. */
camera loading_camera(const player *self, bool refit);

/* ---- playback.c ---- */

/* Lets `seconds` of real time pass. */
void playback_advance(player *self, double seconds);

/* Works for a slice of time on any seek that is wanted or under way. */
void playback_work(player *self);

void playback_seek(player *self, double time);

/* Gets there by playing on if it is just ahead, which keeps what steering has done so far. */
void playback_go(player *self, double time);

bool playback_is_seeking(const player *self);

/* Whether time is passing. */
bool playback_is_running(const player *self);

/* What the timeline shows. */
time_range playback_page(const player *self);

/* ---- picture.c, guides.c, overlay.c ---- */

/* Draws the effect and its guides, and over them the overlay if asked. False if the driver fails.
 */
bool picture_draw(player *self, const target *surface, bool with_overlay);

/* Each draws on the canvas, which `screen` covers. */
void guides_draw(const player *self, box screen, bool is_ground_light);
void overlay_draw(player *self, box screen);

/* World units between the lines of the grid. */
float guides_cell(const camera *eye);

/* Folds a new measurement into a smoothed one. */
static inline void cost_record(double *cost, double seconds) {
    *cost = *cost > 0 ? *cost + (seconds - *cost) / 16 : seconds;
}

#endif
