/* OpenGL 3.3 core contexts, through SDL and glad. Functions that can fail return NULL on success,
 * or else the cause, which lasts until the next call into SDL. */
#ifndef MOTE_APP_SYSTEM_GL_CONTEXT_H
#define MOTE_APP_SYSTEM_GL_CONTEXT_H

#include <SDL.h>

typedef struct GlContext {
    SDL_Window *window;
    SDL_GLContext gl;
} GlContext;

/* Starts SDL's video and makes a context current, with no display needed, nothing printed and no
 * signal handler installed. Draw into a target of target.h: its window has no usable pixels. */
const char *gl_context_open_offscreen(GlContext *context);

/* Closes any context, even one that failed to open, and shuts SDL down. */
void gl_context_close(GlContext *context);

/* For a window of one's own: call gl_context_request after SDL_Init and before SDL_CreateWindow,
 * and gl_context_load once its context is current. */
void gl_context_request(void);
const char *gl_context_load(void);

#endif
