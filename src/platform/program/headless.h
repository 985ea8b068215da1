/* A context of the kind that sdl_wants_es tells, with no framebuffer and nothing on any screen. */
#ifndef MOTE_PLATFORM_PROGRAM_HEADLESS_H
#define MOTE_PLATFORM_PROGRAM_HEADLESS_H

#include "platform/program/sdl.h"

typedef struct Headless {
    void *owner; /* EGL's display, or SDL's hidden window */
    void *context;
} Headless;

/* Makes a context current, on a GPU if there is one. Gives NULL, or else the cause of failure. */
const char *headless_open(Headless *headless);

/* A function of the current headless context, or NULL. */
GlFunction headless_find_function(const char *name);

/* Closes a context that is open, zeroed, or that failed to open. */
void headless_close(Headless *headless);

#endif
