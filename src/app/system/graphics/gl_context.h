/* OpenGL 3.3 core contexts, or ES 3.0 under MOTE_GL=es, with their functions loaded. Functions that
 * can fail return NULL on success, or else the cause, which lasts until the next call into SDL. */
#ifndef MOTE_APP_SYSTEM_GRAPHICS_GL_CONTEXT_H
#define MOTE_APP_SYSTEM_GRAPHICS_GL_CONTEXT_H

#include "mote_gl.h"
#include "platform/program/headless.h"

/* What to tell a user for whom no context opens. */
#define GL_CONTEXT_HINT "without a GPU, Mesa draws in software: install libegl1 and libgl1-mesa-dri"

/* Either a window and its context, or a headless context. */
typedef struct GlContext {
    SDL_Window *window;
    SDL_GLContext gl;
    Headless headless;
} GlContext;

/* Makes a context current, with no display needed and no signal handler installed. It has no
 * pixels of its own: draw into a target of target.h. */
const char *gl_context_open_offscreen(GlContext *context);

/* For a window of one's own: call this once its context is current. */
const char *gl_context_load(void);

/* A renderer for a context that is open and current, or NULL if memory runs out. */
mote_gl *gl_context_make_renderer(const GlContext *context);

/* Closes any context, even one that failed to open, and shuts SDL down. */
void gl_context_close(GlContext *context);

#endif
