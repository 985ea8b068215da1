/* The mouse: what a press takes hold of, and what dragging then does. */
#ifndef MOTE_APP_PLAYER_POINTER_H
#define MOTE_APP_PLAYER_POINTER_H

#include <SDL_events.h>

#include "app/player/bindings.h"
#include "app/player/canvas.h"
#include "app/player/playhead.h"

struct player;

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

enum { MOST_HOTSPOTS = 512 };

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

/* Ignores any event that is not the mouse's. */
void pointer_handle(struct player *self, const SDL_Event *event);

/* What the mouse is over, or has hold of; its kind is HOTSPOT_NONE over the picture. */
hotspot pointer_hotspot(const pointer *mouse);

/* Whether two stand for the same control, wherever each was drawn. */
bool hotspot_equal(hotspot one, hotspot other);

/* The tick under the mouse, on a timeline drawn in `track`. */
double pointer_time(const pointer *mouse, box track, time_range page);

#endif
