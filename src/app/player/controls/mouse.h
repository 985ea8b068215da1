/* The mouse: what a press takes hold of, and what dragging then does to the playback or the camera.
 * Positions are in the canvas's points. */
#ifndef MOTE_APP_PLAYER_CONTROLS_MOUSE_H
#define MOTE_APP_PLAYER_CONTROLS_MOUSE_H

#include "app/player/canvas/canvas.h"
#include "app/player/controls/bindings.h"
#include "app/player/preview/playback.h"
#include "app/player/preview/viewpoint.h"
#include "platform/program/sdl.h"

typedef enum HotspotKind {
    HOTSPOT_NONE,
    HOTSPOT_PANEL,  /* only keeps the mouse from the camera */
    HOTSPOT_BUTTON, /* runs its action */
    HOTSPOT_TIMELINE,
    HOTSPOT_SLIDER /* the action's amount is from mouse_slider_number */
} HotspotKind;

/* A part of a panel that answers to the mouse, where it was last drawn. */
typedef struct Hotspot {
    HotspotKind kind;
    Box area;
    Box rail; /* the length that a timeline's or a slider's values cover */
    Action action;
    int *scroll; /* the panel's first row, which the wheel changes; or null */
} Hotspot;

enum { MOST_HOTSPOTS = 512 };

typedef enum Gesture {
    GESTURE_NONE,
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_MOVE,
    GESTURE_TIMELINE, /* scrubs if the playback says so, and else marks a loop region */
    GESTURE_SLIDE
} Gesture;

typedef struct Mouse {
    Point position;
    bool is_inside;
    double moved_at;
    SDL_Keymod modifiers; /* as of the event being handled; SDL's own run ahead of the queue */
    Gesture gesture;
    Uint8 button;                    /* the button that began the gesture */
    Hotspot grabbed;                 /* where the gesture began */
    double loop_start;               /* the time at which a drag on the timeline began */
    Hotspot hotspots[MOST_HOTSPOTS]; /* the topmost comes last */
    size_t hotspot_count;
} Mouse;

/* `height` is the picture's. Returns whether the picture needs drawing again. */
bool mouse_move(Mouse *mouse, Point to, float height, Playback *playback, Camera *camera);

/* Returns an action for the caller to run, which is often ACTION_NONE. */
Action mouse_press(Mouse *mouse, Uint8 button, Playback *playback);
void mouse_release(Mouse *mouse, Uint8 button, Playback *playback);
void mouse_turn_wheel(const Mouse *mouse, const SDL_MouseWheelEvent *wheel, Playback *playback,
                      Camera *camera);

/* Adds a hotspot on top of the others, and returns whether the mouse is on it or has hold of it. */
bool mouse_add_hotspot(Mouse *mouse, Hotspot hotspot);

/* One number for a slider, from its parameter's index and its component. */
static inline int mouse_slider_number(int parameter, size_t component) {
    return parameter * MOST_SLIDERS_PER_PARAMETER + (int)component;
}

/* The time of the tick under the mouse, on a timeline that shows `page` along `rail`. */
double mouse_time(const Mouse *mouse, Box rail, TimeRange page);

#endif
