/* The player's SDL window, with its OpenGL context and its sizes. */
#ifndef MOTE_APP_PLAYER_WINDOW_H
#define MOTE_APP_PLAYER_WINDOW_H

#include "app/system/gl_context.h"
#include "render/target.h"

/* Starts SDL on a real display. Where there is none, SDL would run unseen: that is refused, unless
 * SDL_VIDEODRIVER asks for it. */
bool window_find_display(void);

/* Gives NULL, or else the cause of failure. Either way, end with gl_context_close. */
const char *window_open(GlContext *window, int width, int height);

/* The window's own framebuffer, which is at least 1 pixel each way. */
RenderTarget window_target(const GlContext *window);
float window_aspect(const GlContext *window);

/* Pixels in one unit of the mouse's position. */
float window_pixel_ratio(const GlContext *window);

/* Pixels in one point of the overlay: more on a dense screen or in a large window, or as the
 * environment's MOTE_UI_SCALE says. */
float window_overlay_scale(const GlContext *window);

/* The least time between frames. */
double window_frame_seconds(const GlContext *window);

/* Whether it is neither minimised nor hidden. */
bool window_is_visible(const GlContext *window);

bool window_is_fullscreen(const GlContext *window);
void window_set_title(const GlContext *window, const char *effect_name);

/* Gives NULL, or else the cause of failure, and then the window stays as it was. */
const char *window_toggle_fullscreen(const GlContext *window);

#endif
