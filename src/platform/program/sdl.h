/* SDL from 2.0.14 on, and what each system needs of it. Include this in place of SDL.h. */
#ifndef MOTE_PLATFORM_PROGRAM_SDL_H
#define MOTE_PLATFORM_PROGRAM_SDL_H

#include <SDL.h>
#include <stdbool.h>

#ifndef SDL_clamp /* which came with 2.0.18 */
#define SDL_clamp(value, low, high) ((value) < (low) ? (low) : SDL_min(value, high))
#endif

typedef void (*GlFunction)(void);

/* Call before SDL_Init, to keep it from probing for a display in ways that print errors. */
void sdl_choose_video_driver(void);

/* Whether MOTE_GL=es in the environment asks for OpenGL ES 3.0, in place of OpenGL 3.3 core. */
bool sdl_wants_es(void);

/* Call between SDL_Init and SDL_CreateWindow, to ask for that kind of context. */
void sdl_request_opengl(void);

/* How far the wheel turned, in notches. Before SDL 2.0.18 they are whole ones. */
float sdl_wheel_turn(const SDL_MouseWheelEvent *wheel);

/* A function of SDL's current context, or NULL. */
GlFunction sdl_find_function(const char *name);

#endif
