/* The headless context of macOS, which has no EGL: that of a window that is never shown. */
#include "platform/program/headless.h"

#ifdef __APPLE__

const char *headless_open(Headless *headless) {
    *headless = (Headless){0};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MAC_BACKGROUND_APP, "1"); /* or it would take the keyboard's focus */
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return SDL_GetError();
    sdl_request_opengl();
    headless->owner = SDL_CreateWindow("mote", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (headless->owner) headless->context = SDL_GL_CreateContext(headless->owner);
    return headless->context ? NULL : SDL_GetError();
}

GlFunction headless_find_function(const char *name) {
    return sdl_find_function(name);
}

void headless_close(Headless *headless) {
    if (headless->context) SDL_GL_DeleteContext(headless->context);
    if (headless->owner) SDL_DestroyWindow(headless->owner);
    *headless = (Headless){0};
}

#endif
