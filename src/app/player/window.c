#include "app/player/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_DPI = 96, USUAL_REFRESH_RATE = 60, LARGE_WINDOW_POINTS = 1000, TITLE_BYTES = 400 };

/* The overlay is laid out for at least this many points, and shrinks no further than 1 to 1. */
enum { ROOMY_WIDTH = 640, ROOMY_HEIGHT = 480 };

bool window_find_display(void) {
    const char *chosen = getenv("SDL_VIDEODRIVER");
    const bool is_chosen = chosen && *chosen;
    sdl_choose_video_driver();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"); /* it sits beside an editor */
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return is_chosen || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
                         strcmp(driver, "evdev") != 0);
}

const char *window_open(GlContext *window, int width, int height) {
    sdl_request_opengl();
    window->window =
        SDL_CreateWindow("mote", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window) window->gl = SDL_GL_CreateContext(window->window);
    if (!window->gl) return SDL_GetError();
    /* Plain vsync makes a late frame wait for the next refresh, which halves the rate. Without the
     * adaptive kind, the frame limiter paces alone. */
    if (SDL_GL_SetSwapInterval(-1) != 0) SDL_GL_SetSwapInterval(0);
    SDL_DisableScreenSaver();
    SDL_StartTextInput(); /* only its text tells which sign a shifted key types */
    return gl_context_load();
}

/* X11 has no notion of points: a dense screen shows only in its dots per inch. */
static float screen_density(const GlContext *window, float ratio) {
    float dots_per_inch;
    if (ratio > 1 || SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window->window), NULL,
                                       &dots_per_inch, NULL) != 0) {
        return ratio;
    }
    return SDL_clamp(floorf(4 * dots_per_inch / USUAL_DPI) / 4, 1, 3);
}

static float overlay_scale(const GlContext *window, float width, float height, float ratio) {
    const char *text = getenv("MOTE_UI_SCALE");
    const float chosen = text ? strtof(text, NULL) : 0;
    if (chosen >= 0.5F && chosen <= 6) return chosen;
    const float for_size = height >= LARGE_WINDOW_POINTS ? fminf(height / 800, 4) : 1;
    const float most = fminf(width / ROOMY_WIDTH, height / ROOMY_HEIGHT);
    const float wanted = fminf(fmaxf(screen_density(window, ratio), for_size), most);
    return fmaxf(floorf(4 * wanted) / 4, ratio);
}

WindowSize window_size(const GlContext *window) {
    int across = 0, down = 0, mouse_units;
    SDL_GL_GetDrawableSize(window->window, &across, &down);
    SDL_GetWindowSize(window->window, NULL, &mouse_units);
    const RenderTarget target = {.width = SDL_max(across, 1), .height = SDL_max(down, 1)};
    const float width = (float)target.width, height = (float)target.height;
    const float ratio = height / (float)SDL_max(mouse_units, 1);
    return (WindowSize){target, width / height, ratio, overlay_scale(window, width, height, ratio)};
}

double window_frame_seconds(const GlContext *window) {
    SDL_DisplayMode mode;
    const int display = SDL_GetWindowDisplayIndex(window->window);
    if (SDL_GetDesktopDisplayMode(display, &mode) != 0 || mode.refresh_rate < 24) {
        return 1.0 / USUAL_REFRESH_RATE;
    }
    /* The rate is rounded, as from 59.94, and the limiter must not run behind the screen. */
    return 1.0 / (mode.refresh_rate + 1);
}

bool window_is_visible(const GlContext *window) {
    return !(SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

bool window_is_fullscreen(const GlContext *window) {
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
}

void window_set_title(const GlContext *window, const char *effect_name) {
    char title[TITLE_BYTES];
    snprintf(title, sizeof title, "%s - mote", effect_name);
    if (strcmp(title, SDL_GetWindowTitle(window->window)) == 0) return;
    SDL_SetWindowTitle(window->window, title);
}

const char *window_toggle_fullscreen(const GlContext *window) {
    const bool fullscreen = !window_is_fullscreen(window);
    if (SDL_SetWindowFullscreen(window->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0)) {
        return SDL_GetError();
    }
    SDL_ShowCursor(fullscreen ? SDL_DISABLE : SDL_ENABLE);
    return NULL;
}
