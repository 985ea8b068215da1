#include "app/player/controls/keyboard.h"

#include <stdbool.h>
#include <string.h>

enum { FIRST_NON_LATIN = 0x370 };      /* Greek, and then every other script */
enum { FIRST_EAST_ASIAN_LEAD = 0xe3 }; /* the first byte, in UTF-8, from U+3000 on */
enum { ALT_GRAPH = KMOD_RALT | KMOD_MODE };

static bool is_in_digit_row(SDL_Scancode place) {
    return place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0;
}

/* What a US keyboard has in this place, if that is a letter, a digit or one of the signs. */
static SDL_Keycode us_key(SDL_Scancode place) {
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_0)
        return "abcdefghijklmnopqrstuvwxyz1234567890"[place - SDL_SCANCODE_A];
    switch (place) {
    case SDL_SCANCODE_COMMA: return SDLK_COMMA;
    case SDL_SCANCODE_PERIOD: return SDLK_PERIOD;
    case SDL_SCANCODE_MINUS: return SDLK_MINUS;
    case SDL_SCANCODE_LEFTBRACKET: return SDLK_LEFTBRACKET;
    case SDL_SCANCODE_RIGHTBRACKET: return SDLK_RIGHTBRACKET;
    default: return SDLK_UNKNOWN;
    }
}

/* Whether the key belongs to another script. Hebrew has an apostrophe where W would be. */
static bool is_non_latin(SDL_Keysym pressed) {
    if (pressed.sym == SDLK_QUOTE && pressed.scancode == SDL_SCANCODE_W) return true;
    return pressed.sym >= FIRST_NON_LATIN && !(pressed.sym & SDLK_SCANCODE_MASK);
}

/* A dead circumflex that was pressed before a sign makes a superscript of it. */
static SDL_Keycode sign_of(const char *typed) {
    if (strcmp(typed, "\u207a") == 0) return SDLK_PLUS;
    if (strcmp(typed, "\u207b") == 0) return SDLK_MINUS;
    return strlen(typed) == 1 && strchr(",.-+[]", *typed) ? (unsigned char)*typed : SDLK_UNKNOWN;
}

static SDL_Keycode key_without_sign(SDL_Keysym pressed) {
    if (pressed.mod & ALT_GRAPH) return SDLK_UNKNOWN;
    if (is_in_digit_row(pressed.scancode) || is_non_latin(pressed)) return us_key(pressed.scancode);
    /* AZERTY has its full stop above this semicolon, and with Ctrl held there may be no text. */
    if (pressed.sym == SDLK_SEMICOLON && pressed.scancode == SDL_SCANCODE_COMMA) return SDLK_PERIOD;
    return pressed.sym;
}

SDL_Keysym keyboard_translate(SDL_Keysym pressed, const char *typed) {
    SDL_Keysym key = pressed;
    /* A digit's key may type a sign, as French 6 and Swiss Shift+1 do. Ctrl then gets the digit. */
    const bool wants_digit = is_in_digit_row(pressed.scancode) && pressed.mod & KMOD_CTRL;
    if (wants_digit) key.mod &= (Uint16)~KMOD_CTRL;
    const SDL_Keycode sign = wants_digit ? SDLK_UNKNOWN : sign_of(typed);
    key.sym = sign ? sign : key_without_sign(pressed);
    /* Either Alt key types signs on a Mac. */
    if (sign && sign != pressed.sym) key.mod &= (Uint16) ~(KMOD_SHIFT | KMOD_ALT | KMOD_MODE);
    return key;
}

SDL_Keysym keyboard_read(const SDL_KeyboardEvent *event) {
    /* SDL queues a press and its text together, before any later key's events. */
    SDL_Event next;
    const bool has_text = SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) > 0 &&
                          next.type == SDL_TEXTINPUT;
    return keyboard_translate(event->keysym, has_text ? next.text.text : "");
}

void keyboard_note_composition(const SDL_TextEditingEvent *event) {
    /* A dead key starts a composition too, but only of its accent. */
    const unsigned char first = (unsigned char)event->text[0];
    const bool is_letter = (first | ' ') >= 'a' && (first | ' ') <= 'z';
    if (is_letter || first >= FIRST_EAST_ASIAN_LEAD) SDL_StopTextInput();
}
