/* The player's SDL window, with its OpenGL context and its sizes. */
#ifndef MOTE_APP_PLAYER_WINDOW_H
#define MOTE_APP_PLAYER_WINDOW_H

#include "app/system/graphics/gl_context.h"
#include "render/driver/target.h"

/* Starts SDL on a real display. Where there is none, SDL would run unseen: that is refused, unless
 * SDL_VIDEODRIVER asks for it. */
bool window_find_display(void);

/* Gives NULL, or else the cause of failure. Either way, end with gl_context_close. */
const char *window_open(GlContext *window, int width, int height);

typedef struct WindowSize {
    RenderTarget target; /* the window's own framebuffer, which is at least 1 pixel each way */
    float aspect;        /* its width over its height */
    float pixel_ratio;   /* pixels in one unit of the mouse's position */
    float scale;         /* pixels in one point of the overlay */
} WindowSize;

/* The scale is larger on a dense screen or in a large window, or as MOTE_UI_SCALE says. */
WindowSize window_size(const GlContext *window);

/* The least time between frames. */
double window_frame_seconds(const GlContext *window);

/* Whether it is neither minimised nor hidden. */
bool window_is_visible(const GlContext *window);

bool window_is_fullscreen(const GlContext *window);
void window_set_title(const GlContext *window, const char *effect_name);

/* Gives NULL, or else the cause of failure, and then the window stays as it was. */
const char *window_toggle_fullscreen(const GlContext *window);

#endif
