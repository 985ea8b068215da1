/* The mouse: what a press takes hold of, and what dragging then does. */
#ifndef MOTE_APP_PLAYER_CONTROLS_MOUSE_H
#define MOTE_APP_PLAYER_CONTROLS_MOUSE_H

#include <SDL_events.h>

#include "app/player/canvas/canvas.h"
#include "app/player/controls/bindings.h"
#include "app/player/preview/playhead.h"

struct Player;

typedef enum HotspotKind {
    HOTSPOT_NONE,
    HOTSPOT_PANEL,  /* only keeps the mouse from the camera */
    HOTSPOT_BUTTON, /* does its action */
    HOTSPOT_TIMELINE,
    HOTSPOT_SLIDER /* the action's amount is the parameter's index */
} HotspotKind;

/* A part of the overlay that answers to the mouse, as it was last drawn. */
typedef struct Hotspot {
    HotspotKind kind;
    Box area;
    Box track; /* of a timeline or a slider: the stretch that its values cover */
    Action does;
    int *scroll; /* of a panel: its first row, which the wheel changes; or null */
} Hotspot;

enum { MOST_HOTSPOTS = 512 };

typedef enum Gesture {
    GESTURE_NONE,
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_MOVE,
    GESTURE_SCRUB,
    GESTURE_LOOP,
    GESTURE_SLIDE
} Gesture;

typedef struct Pointer {
    Point at;
    bool is_inside;
    double moved_at;
    SDL_Keymod modifiers; /* as of the event in hand; SDL's own run ahead of the queue */
    Gesture doing;
    Uint8 button;    /* that began the gesture */
    Hotspot grabbed; /* where it began */
    TimeRange page;  /* the timeline holds still during a gesture on it */
    double loop_anchor;
    Hotspot hotspots[MOST_HOTSPOTS]; /* the topmost last */
    size_t hotspot_count;
} Pointer;

/* Ignores any event that is not the mouse's. */
void pointer_handle(struct Player *self, const SDL_Event *event);

/* What the mouse is over, or has hold of; its kind is HOTSPOT_NONE over the picture. */
Hotspot pointer_hotspot(const Pointer *mouse);

/* Whether two stand for the same control, wherever each was drawn. */
bool hotspot_equal(Hotspot one, Hotspot other);

/* The tick under the mouse, on a timeline drawn in `track`. */
double pointer_time(const Pointer *mouse, Box track, TimeRange page);

#endif
