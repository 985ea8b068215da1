/* The mouse: what a press takes hold of, and what dragging then does to the playback or the camera.
 * Positions are in the canvas's points. */
#ifndef MOTE_APP_PLAYER_CONTROLS_MOUSE_H
#define MOTE_APP_PLAYER_CONTROLS_MOUSE_H

#include "app/player/canvas/canvas.h"
#include "app/player/controls/bindings.h"
#include "app/player/playback/playback.h"
#include "app/player/preview/viewpoint.h"
#include "platform/program/sdl.h"

typedef enum HotspotKind {
    HOTSPOT_NONE,
    HOTSPOT_PANEL,    /* only keeps the mouse from the camera */
    HOTSPOT_BUTTON,   /* runs its action */
    HOTSPOT_TIMELINE, /* on a lane, a click runs its action and leaves the time alone */
    HOTSPOT_SLIDER,   /* the action's amount is from mouse_slider_number */
    HOTSPOT_SCROLL,   /* a scroll bar; the action's amount is the furthest that it scrolls */
    HOTSPOT_GRIP
} HotspotKind;

/* The comments say what a grip's part counts. */
typedef enum GripKind {
    GRIP_NAME,   /* or other text, which cannot be dragged */
    GRIP_NUMBER, /* the value's numbers */
    GRIP_PLOT,   /* of a curve or a gradient, between its keys */
    GRIP_KEY,    /* its keys */
    GRIP_SWATCH, /* its swatches */
    GRIP_SHADE,  /* its colours, as do the other two parts of a picker */
    GRIP_HUE,
    GRIP_ALPHA
} GripKind;

/* A grip is a part of a value in the effect's text that the inspector lets the mouse change. */
typedef struct Grip {
    GripKind kind;
    uint64_t id; /* a ValueId */
    size_t part;
} Grip;

static inline bool grip_equals(Grip one, Grip other) {
    return one.kind == other.kind && one.id == other.id && one.part == other.part;
}

/* A part of a panel that answers to the mouse, where it was last drawn. */
typedef struct Hotspot {
    HotspotKind kind;
    Box area;
    Box rail; /* the length that a timeline's, a slider's or a grip's values cover */
    Action action;
    Grip grip;
    int *scroll; /* the panel's first row, which the wheel changes; or null */
} Hotspot;

enum { MOST_HOTSPOTS = 512 };

typedef enum Gesture {
    GESTURE_NONE,
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_MOVE,
    GESTURE_TIMELINE, /* scrubs if the playback says so, and else marks a loop region */
    GESTURE_SLIDE,
    GESTURE_SCROLL,
    GESTURE_EDIT /* is the inspector's to carry out */
} Gesture;

typedef struct Mouse {
    Point position;
    bool is_inside;
    double moved_at;
    SDL_Keymod modifiers; /* as of the event being handled; SDL's own run ahead of the queue */
    Gesture gesture;
    Uint8 button;    /* the button that began the gesture */
    Hotspot grabbed; /* where the gesture began */
    Point pressed_at;
    bool has_strayed;                /* from there, so the gesture is a drag and no click */
    double loop_start;               /* the time at which a drag on the timeline began */
    Hotspot hotspots[MOST_HOTSPOTS]; /* the topmost comes last */
    size_t hotspot_count;
} Mouse;

/* `height` is the picture's. Returns whether the picture needs drawing again. */
bool mouse_move(Mouse *mouse, Point to, float height, Playback *playback, Camera *camera);

/* Returns an action for the caller to run, which is often ACTION_NONE. */
Action mouse_press(Mouse *mouse, Uint8 button, Playback *playback);

/* Ends the gesture. */
void mouse_release(Mouse *mouse, Playback *playback);

void mouse_turn_wheel(const Mouse *mouse, const SDL_MouseWheelEvent *wheel, Playback *playback,
                      Camera *camera);

/* Adds a hotspot on top of the others, and returns whether the mouse is on it or has hold of it. */
bool mouse_add_hotspot(Mouse *mouse, Hotspot hotspot);

/* The slider that the mouse is on or has hold of. Its parameter is null if there is none. */
SliderTarget mouse_slider(const Mouse *mouse, const Playback *playback);

/* One number for a slider, from its parameter's index and its component. */
static inline int mouse_slider_number(int parameter, size_t component) {
    return parameter * MOST_SLIDERS_PER_PARAMETER + (int)component;
}

/* The time of the tick under the mouse, on a timeline that shows `page` along `rail`. */
double mouse_time(const Mouse *mouse, Box rail, TimeRange page);

#endif
