/* Sorts SDL's events out. */
#include "app/player/state.h"

#include "app/player/preview/preview.h"

static void open_dropped(Player *self, const char *path) {
    const char *cause = playlist_add(self->options->effects, path);
    if (cause) {
        player_notify(self, MOOD_BAD, "Cannot open %s: %s", path, cause);
    } else {
        loading_open(self);
    }
}

void input_handle(Player *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->is_quitting = true; break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) self->mouse.is_inside = false;
        self->needs_drawing = true;
        break;
    case SDL_KEYDOWN:
        self->mouse.modifiers = (SDL_Keymod)event->key.keysym.mod;
        action_run(self, action_for_key(event->key.keysym, event->key.repeat));
        break;
    case SDL_KEYUP: self->mouse.modifiers = (SDL_Keymod)event->key.keysym.mod; break;
    case SDL_DROPFILE:
        open_dropped(self, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    default: pointer_handle(self, event);
    }
}
