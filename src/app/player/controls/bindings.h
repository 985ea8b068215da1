/* Every control of the player. This one table drives the keys, the list that H shows, and the list
 * in docs/player.md. */
#ifndef MOTE_APP_PLAYER_CONTROLS_BINDINGS_H
#define MOTE_APP_PLAYER_CONTROLS_BINDINGS_H

#include <SDL_keyboard.h>
#include <stdbool.h>
#include <stddef.h>

/* The comments say what an action's amount is. */
typedef enum ActionKind {
    ACTION_NONE,
    ACTION_PAUSE,
    ACTION_RESTART,
    ACTION_SPEED,  /* notches */
    ACTION_TOGGLE, /* a Toggle */
    ACTION_BACKGROUND,
    ACTION_BROWSE, /* effects forward */
    ACTION_FULLSCREEN,
    ACTION_QUIT,
    ACTION_STEP, /* ticks */
    ACTION_NEW_SEED,
    ACTION_LOOP_FROM,
    ACTION_LOOP_TO,
    ACTION_LOOP_CLEAR,
    ACTION_ZOOM, /* notches in */
    ACTION_FRAME,
    ACTION_HOME_VIEW,
    ACTION_COPY_VIEW,
    ACTION_STEER_LAUNCH,  /* an Arrow */
    ACTION_STEER_GRAVITY, /* an Arrow */
    ACTION_SAVE,
    ACTION_UNDO, /* 1 to redo */
    ACTION_UNDO_TUNING,
    ACTION_SELECT, /* the emitter's index, or -1 for none */
    ACTION_SOLO,   /* the emitter's index */
    ACTION_MUTE,   /* the emitter's index */
    ACTION_SHOW_ALL,
    ACTION_SCREENSHOT,
    ACTION_KIND_COUNT
} ActionKind;

typedef struct Action {
    ActionKind kind;
    int amount;
} Action;

typedef enum Modifier { WITH_NOTHING, WITH_SHIFT, WITH_CONTROL, WITH_BOTH } Modifier;

typedef struct Chord {
    SDL_Keycode key;
    Modifier held;
    Action action;
} Chord;

enum { BINDING_MOST_CHORDS = 9 };

/* One line of the list. A note has no chords, and nor has a gesture: mouse.c carries those out. */
typedef struct Binding {
    const char *topic; /* starts a new group of lines; or null */
    const char *label; /* with the name of each key between backticks */
    const char *help;
    Chord chords[BINDING_MOST_CHORDS];
    bool repeats; /* while the key is held */
} Binding;

/* Each line in turn; NULL past the last. */
const Binding *binding_at(size_t index);

/* What a key of a US keyboard does. keyboard.h reads other layouts' keys as those. */
Action binding_find_action(SDL_Keysym pressed, bool is_repeat);

#endif
