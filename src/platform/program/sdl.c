#include "platform/program/sdl.h"

#include <stdlib.h>
#include <string.h>

void sdl_choose_video_driver(void) {
#ifdef __linux__
    const char *chosen = getenv("SDL_VIDEODRIVER"), *display = getenv("DISPLAY");
    if ((chosen && *chosen) || getenv("XDG_RUNTIME_DIR") || getenv("WAYLAND_DISPLAY")) return;
    /* Probing for Wayland would print an error that misleads. SDL takes neither a list of drivers
     * nor a hint for them before 2.0.22. */
    setenv("SDL_VIDEODRIVER", display && *display ? "x11" : "kmsdrm", 1);
#endif
}

bool sdl_wants_es(void) {
    const char *api = getenv("MOTE_GL");
    return api && strcmp(api, "es") == 0;
}

void sdl_request_opengl(void) {
    const bool is_es = sdl_wants_es();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    /* macOS has no core context but a forward-compatible one. */
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, is_es ? 0 : SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
}

float sdl_wheel_turn(const SDL_MouseWheelEvent *wheel) {
#if SDL_VERSION_ATLEAST(2, 0, 18)
    return wheel->preciseY;
#else
    return (float)wheel->y;
#endif
}

GlFunction sdl_find_function(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    GlFunction function = NULL;
    memcpy((void *)&function, (void *)&address, sizeof function); /* ISO C has no such cast */
    return function;
}
