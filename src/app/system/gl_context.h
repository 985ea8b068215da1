/* OpenGL 3.3 core contexts, through SDL and glad. Functions that can fail return NULL on success,
 * or else the cause, which lasts until the next call into SDL. */
#ifndef MOTE_APP_SYSTEM_GL_CONTEXT_H
#define MOTE_APP_SYSTEM_GL_CONTEXT_H

#include <SDL.h>

typedef struct Context {
    SDL_Window *window;
    SDL_GLContext gl;
} Context;

/* Starts SDL's video and makes a context current, with no display needed, nothing printed and no
 * signal handler installed. Draw into a target of target.h: its window has no usable pixels. */
const char *context_open_offscreen(Context *offscreen);

/* Closes any context, even one that failed to open, and shuts SDL down. */
void context_close(Context *opened);

/* For a window of one's own: call context_request after SDL_Init and before SDL_CreateWindow, and
 * context_load once its context is current. */
void context_request(void);
const char *context_load(void);

#endif
