/* Reads a key press on any layout as the key of a US keyboard that the bindings name.
 *
 * SDL's key codes tell only what a key types unshifted, so the signs , . - + [ ] go by the text
 * that the press types. Letters go by their key code, and digits by their place. */
#ifndef MOTE_APP_PLAYER_CONTROLS_KEYBOARD_H
#define MOTE_APP_PLAYER_CONTROLS_KEYBOARD_H

#include <SDL_events.h>

/* `typed` is the text of the press, or "". The result's code is SDLK_UNKNOWN if the press is for
 * none of the bindings, and it lacks any modifier that only served to type a sign. */
SDL_Keysym keyboard_translate(SDL_Keysym pressed, const char *typed);

/* The same for the event that was last taken from SDL's queue, where its text is still waiting. */
SDL_Keysym keyboard_read(const SDL_KeyboardEvent *event);

/* An input method that composes words would keep the keys from the player, so text input is
 * stopped once one starts. Signs then work only where they need no modifier. */
void keyboard_note_composition(const SDL_TextEditingEvent *event);

#endif
