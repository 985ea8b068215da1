#include "app/player/controls/bindings.h"

#include "app/player/preview/preview.h"

/* clang-format off */
#define KEY(name, kind, amount) {SDLK_##name, WITH_NOTHING, {ACTION_##kind, amount}}
#define SHIFT(name, kind, amount) {SDLK_##name, WITH_SHIFT, {ACTION_##kind, amount}}
#define CONTROL(name, kind, amount) {SDLK_##name, WITH_CONTROL, {ACTION_##kind, amount}}
#define DIGITS(with, kind) \
    with(1, kind, 0), with(2, kind, 1), with(3, kind, 2), with(4, kind, 3), with(5, kind, 4), \
    with(6, kind, 5), with(7, kind, 6), with(8, kind, 7), with(9, kind, 8)
#define ARROWS(with, kind, left, right, down, up) \
    with(left, kind, ARROW_LEFT), with(right, kind, ARROW_RIGHT), \
    with(down, kind, ARROW_DOWN), with(up, kind, ARROW_UP)

static const Binding bindings[] = {
    {.topic = "Time",
     .label = "`Space`", "pause or play", {KEY(SPACE, PAUSE, 0)}},
    {.label = "`,` `.`", "one tick back or on",
     {KEY(COMMA, STEP, -1), KEY(PERIOD, STEP, 1)}, .repeats = true},
    {.label = "`Ctrl` + `,` `.`", "one second back or on",
     {CONTROL(COMMA, STEP, -60), CONTROL(PERIOD, STEP, 60)}, .repeats = true},
    {.label = "`-` `+`", "slower or faster",
     {KEY(PLUS, SPEED, 1), KEY(EQUALS, SPEED, 1), KEY(KP_PLUS, SPEED, 1),
      KEY(MINUS, SPEED, -1), KEY(KP_MINUS, SPEED, -1)}},
    {.label = "`R`", "restart", {KEY(r, RESTART, 0)}},
    {.label = "`N`", "pick a new seed", {KEY(n, NEW_SEED, 0)}},
    {.label = "drag the timeline", "scrub"},
    {.label = "right-drag it", "mark a loop region"},
    {.label = "`I` `O`", "loop from or to here", {KEY(i, LOOP_FROM, 0), KEY(o, LOOP_TO, 0)}},
    {.label = "`L`", "clear the loop region", {KEY(l, LOOP_CLEAR, 0)}},

    {.topic = "Seeing",
     .label = "`E`", "emitters, counts and times", {KEY(e, TOGGLE, TOGGLE_EMITTERS)}},
    {.label = "`1` to `9`", "solo an emitter", {DIGITS(KEY, SOLO)}},
    {.label = "`Shift` + `1` to `9`", "mute an emitter", {DIGITS(SHIFT, MUTE)}},
    {.label = "`0`", "show all emitters", {KEY(0, SHOW_ALL, 0)}},
    {.label = "add `Ctrl`", "if a digit's key types - or +"},
    {.label = "`A`", "axes", {KEY(a, TOGGLE, TOGGLE_AXES)}},
    {.label = "`G`", "grid", {KEY(g, TOGGLE, TOGGLE_GRID)}},
    {.label = "`S`", "shapes, forces, colliders", {KEY(s, TOGGLE, TOGGLE_OUTLINES)}},
    {.label = "`D`", "overdraw", {KEY(d, TOGGLE, TOGGLE_OVERDRAW)}},
    {.label = "`B`", "next background", {KEY(b, BACKGROUND, 0)}},
    {.label = "`W`", "errors and warnings", {KEY(w, TOGGLE, TOGGLE_REPORT)}},

    {.topic = "Camera",
     .label = "drag", "orbit"},
    {.label = "right-drag", "pan"},
    {.label = "wheel, `PgUp` `PgDn`", "zoom",
     {KEY(PAGEUP, ZOOM, 1), KEY(PAGEDOWN, ZOOM, -1)}, .repeats = true},
    {.label = "`F`", "frame the effect", {KEY(f, FRAME, 0)}},
    {.label = "`Home`", "back to the first view", {KEY(HOME, HOME_VIEW, 0)}},
    {.label = "`C`", "copy the view as [camera]", {KEY(c, COPY_VIEW, 0), CONTROL(c, COPY_VIEW, 0)}},

    {.topic = "Tuning",
     .label = "click a particle or lane", "inspect its emitter"},
    {.label = "`P`", "parameter sliders", {KEY(p, TOGGLE, TOGGLE_SLIDERS)}},
    {.label = "`Ctrl` + `Z` `Y`", "undo or redo",
     {CONTROL(z, UNDO, 0), CONTROL(y, UNDO, 1), {SDLK_z, WITH_BOTH, {ACTION_UNDO, 1}}},
     .repeats = true},
    {.label = "`Ctrl` + `S`", "save values to the file", {CONTROL(s, SAVE, 0)}},
    {.label = "`Ctrl` + drag", "move the effect"},
    {.label = "arrows", "steer new particles",
     {ARROWS(KEY, STEER_LAUNCH, LEFT, RIGHT, DOWN, UP)}, .repeats = true},
    {.label = "`Shift` + arrows", "steer gravity",
     {ARROWS(SHIFT, STEER_GRAVITY, LEFT, RIGHT, DOWN, UP)}, .repeats = true},
    {.label = "keypad `8` `2` `4` `6`", "steer gravity",
     {ARROWS(KEY, STEER_GRAVITY, KP_4, KP_6, KP_2, KP_8)}, .repeats = true},
    {.label = "`Backspace`", "undo all live changes", {KEY(BACKSPACE, UNDO_TUNING, 0)}},

    {.topic = "Window",
     .label = "`[` `]`, `Ctrl` + arrows", "previous or next effect",
     {KEY(LEFTBRACKET, BROWSE, -1), CONTROL(LEFT, BROWSE, -1), CONTROL(UP, BROWSE, -1),
      KEY(RIGHTBRACKET, BROWSE, 1), CONTROL(RIGHT, BROWSE, 1), CONTROL(DOWN, BROWSE, 1)}},
    {.label = "`F12`", "save a screenshot", {KEY(F12, SCREENSHOT, 0)}},
    {.label = "`F1` `F11`", "fullscreen", {KEY(F1, FULLSCREEN, 0), KEY(F11, FULLSCREEN, 0)}},
    {.label = "`Tab`", "hide the overlay", {KEY(TAB, TOGGLE, TOGGLE_OVERLAY)}},
    {.label = "`H`", "show or hide this list", {KEY(h, TOGGLE, TOGGLE_KEYS)}},
    {.label = "`Esc`", "deselect, or quit", {KEY(ESCAPE, QUIT, 0)}},
};
/* clang-format on */

const Binding *binding_at(size_t index) {
    return index < COUNT_OF(bindings) ? &bindings[index] : NULL;
}

static const Chord *find_chord(SDL_Keycode key, Modifier held, bool *repeats) {
    for (size_t index = 0; binding_at(index); index++) {
        const Binding *row = binding_at(index);
        *repeats = row->repeats;
        for (size_t i = 0; i < BINDING_MOST_CHORDS && row->chords[i].key; i++) {
            if (row->chords[i].key == key && row->chords[i].held == held) return &row->chords[i];
        }
    }
    return NULL;
}

Action binding_find_action(SDL_Keysym pressed, bool is_repeat) {
    /* Alt+Tab and its kin are the desktop's. */
    if (pressed.mod & (KMOD_LALT | KMOD_GUI)) return (Action){ACTION_NONE, 0};
    const Modifier unshifted = pressed.mod & KMOD_CTRL ? WITH_CONTROL : WITH_NOTHING;
    const Modifier shifted = unshifted == WITH_CONTROL ? WITH_BOTH : WITH_SHIFT;
    bool repeats;
    /* Shift counts only where the list names it. */
    const Chord *found =
        pressed.mod & KMOD_SHIFT ? find_chord(pressed.sym, shifted, &repeats) : NULL;
    if (!found) found = find_chord(pressed.sym, unshifted, &repeats);
    return found && (repeats || !is_repeat) ? found->action : (Action){ACTION_NONE, 0};
}
