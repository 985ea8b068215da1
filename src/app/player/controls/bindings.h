/* Every control of the player. This one table drives the keys, the list that H shows, and the list
 * in docs/player.md. */
#ifndef MOTE_APP_PLAYER_CONTROLS_BINDINGS_H
#define MOTE_APP_PLAYER_CONTROLS_BINDINGS_H

#include <SDL_keyboard.h>
#include <stdbool.h>
#include <stddef.h>

/* The comments say what the amount is. */
typedef enum ActionKind {
    ACTION_NONE,
    ACTION_PAUSE,
    ACTION_STEP, /* ticks */
    ACTION_RESTART,
    ACTION_NEW_SEED,
    ACTION_SPEED, /* notches */
    ACTION_LOOP_FROM,
    ACTION_LOOP_TO,
    ACTION_LOOP_CLEAR,
    ACTION_ZOOM, /* notches in */
    ACTION_FRAME,
    ACTION_FIRST_VIEW,
    ACTION_COPY_VIEW,
    ACTION_STEER_LAUNCH,  /* a heading */
    ACTION_STEER_GRAVITY, /* a heading */
    ACTION_SAVE,
    ACTION_RESET,
    ACTION_TOGGLE, /* a toggle */
    ACTION_SOLO,   /* the emitter's index */
    ACTION_MUTE,   /* the emitter's index */
    ACTION_SHOW_ALL,
    ACTION_BACKDROP,
    ACTION_BROWSE, /* effects forward */
    ACTION_SCREENSHOT,
    ACTION_FULLSCREEN,
    ACTION_QUIT
} ActionKind;

typedef enum Heading { HEADING_LEFT, HEADING_RIGHT, HEADING_DOWN, HEADING_UP } Heading;

typedef enum Toggle {
    TOGGLE_OVERLAY,
    TOGGLE_KEYS,
    TOGGLE_REPORT,
    TOGGLE_EMITTERS,
    TOGGLE_SLIDERS,
    TOGGLE_AXES,
    TOGGLE_GRID,
    TOGGLE_OUTLINES,
    TOGGLE_OVERDRAW,
    TOGGLE_COUNT
} Toggle;

typedef struct Action {
    ActionKind kind;
    int amount;
} Action;

typedef enum Modifier { WITH_NOTHING, WITH_SHIFT, WITH_CONTROL } Modifier;

typedef struct Chord {
    SDL_Keycode key;
    Modifier held;
    Action does;
} Chord;

enum { BINDING_MOST_CHORDS = 9 };

/* One line of the list. A mouse gesture has no chords: pointer.c carries those out. */
typedef struct Binding {
    const char *topic; /* starts a new group of lines; or null */
    const char *label; /* with the name of each key between backticks */
    const char *help;
    Chord chords[BINDING_MOST_CHORDS];
    bool repeats; /* while the key is held */
} Binding;

/* Each line in turn; NULL past the last. */
const Binding *binding_at(size_t index);

/* What a key press does. On a layout without Latin letters or unshifted digits, keys go by their
 * place on a US keyboard. */
Action action_for_key(SDL_Keysym pressed, bool is_repeat);

#endif
