/* The main loop: when to wake, and the order of a frame. */
#include "app/player/state.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "app/player/panels/panel.h"
#include "app/player/picture.h"
#include "app/player/preview/playback.h"
#include "app/player/preview/preview.h"

#define NOTICE_SECONDS 1.6
#define BAD_NOTICE_SECONDS 5.0
#define LONGEST_PAUSE_SECONDS 0.25 /* in drawing, for a file that keeps changing */
#define CURSOR_REST_SECONDS 1.5

void player_notify(Player *self, Mood feel, const char *format, ...) {
    Notice *message = &self->message;
    const Notice before = *message;
    va_list values;
    va_start(values, format);
    vsnprintf(message->text, sizeof message->text, format, values);
    va_end(values);
    message->feel = feel;
    message->outlasts_reload = false;
    message->until = self->now + (feel == MOOD_BAD ? BAD_NOTICE_SECONDS : NOTICE_SECONDS);
    self->needs_drawing = true;
    if (feel == MOOD_BAD && strcmp(before.text, message->text) != 0) {
        self->options->voice.line("mote: %s", message->text);
    }
}

const char *player_open(Player *self, const PlayerOptions *options, double now) {
    self->options = options;
    self->now = now;
    const char *cause = window_open(&self->window, options->width, options->height);
    if (cause) return cause;
    self->drawn_on = window_target(&self->window);
    self->painter = renderer_create();
    self->sheet = canvas_create();
    if (!self->painter || !self->sheet) return "the driver cannot run mote's shaders";

    self->shows[TOGGLE_OVERLAY] = self->shows[TOGGLE_SLIDERS] = true;
    self->head.paused = options->paused;
    loading_open(self);
    playback_seek(self, options->time);
    if (options->fullscreen) action_run(self, (Action){ACTION_FULLSCREEN, 0});
    return NULL;
}

void player_close(Player *self) {
    loading_close(self);
    canvas_free(self->sheet);
    renderer_free(self->painter);
    gl_context_close(&self->window);
}

/* Whether frames differ with no further input. */
static bool is_animated(const Player *self) {
    const bool is_fading =
        self->message.text[0] && self->now > self->message.until - NOTICE_FADE_SECONDS;
    return playback_is_running(self) || playback_is_seeking(self) || is_fading;
}

/* A slow frame would hold up the poll that confirms a save, so that one frame is left out. */
static bool may_draw(const Player *self) {
    const bool awaits_save = self->costs.interval > WATCH_POLL_SECONDS &&
                             self->now < self->watcher.changed_at + WATCH_POLL_SECONDS &&
                             self->now < self->drawn_at + LONGEST_PAUSE_SECONDS;
    return window_is_seen(&self->window) && !awaits_save;
}

static void let_things_lapse(Player *self) {
    if (self->message.text[0] && self->now >= self->message.until) {
        self->message.text[0] = '\0';
        self->needs_drawing = true;
    }
    if (window_is_fullscreen(&self->window) && self->mouse.doing == GESTURE_NONE &&
        self->now > self->mouse.moved_at + CURSOR_REST_SECONDS) {
        SDL_ShowCursor(SDL_DISABLE);
    }
}

static void draw(Player *self) {
    const RenderTarget surface = window_target(&self->window);
    if (!picture_draw(self, &surface, true)) {
        player_notify(self, MOOD_BAD, "Cannot draw: the graphics driver is out of memory");
    }
    SDL_GL_SwapWindow(self->window.window);
    /* A driver may resize its buffer only at a swap, which cuts off a new size's first frame. */
    self->needs_drawing =
        surface.width != self->drawn_on.width || surface.height != self->drawn_on.height;
    self->drawn_on = surface;
}

void player_frame(Player *self, double now) {
    const double seconds = now - self->now;
    self->now = now;
    playback_advance(self, seconds); /* first, as that time passed before the events took effect */
    for (SDL_Event event; SDL_PollEvent(&event);) input_handle(self, &event);
    loading_poll(self);
    playback_work(self);
    let_things_lapse(self);
    if ((self->needs_drawing || is_animated(self)) && may_draw(self)) {
        draw(self);
        self->drawn_at = now;
    }
}

/* Vsync may claim success and never block, so frames are paced by the clock too. `due` keeps the
 * beat, so that oversleeping one frame shortens the wait for the next. */
static void wait_for_next_frame(const Player *self, double *due) {
    if (playback_is_seeking(self)) return;
    const double period = window_frame_seconds(&self->window);
    if (self->drawn_at == self->now) {
        *due = fmax(*due + period, self->now);
        const double early = fmin(*due - clock_seconds(), period);
        if (early > 0) SDL_Delay((Uint32)lround(early * 1000));
    }
    if (is_animated(self) && may_draw(self)) return;
    const double until_poll = self->polled_at + WATCH_POLL_SECONDS - clock_seconds();
    if (until_poll > 0) SDL_WaitEventTimeout(NULL, (int)ceil(until_poll * 1000));
}

static void run_until_closed(Player *self) {
    const double quit_after = self->options->quit_after;
    const double end = quit_after < 0 ? INFINITY : clock_seconds() + quit_after;
    for (double due = 0;; wait_for_next_frame(self, &due)) {
        player_frame(self, clock_seconds());
        if (self->is_quitting || self->now >= end) return;
    }
}

PlayerOutcome player_run(const PlayerOptions *options, char cause[PLAYER_CAUSE_BYTES]) {
    if (!window_find_display()) {
        SDL_Quit();
        return PLAYER_NO_DISPLAY;
    }
    Player self = {0};
    PlayerOutcome outcome = PLAYER_NO_WINDOW;
    const char *obstacle = player_open(&self, options, clock_seconds());
    if (obstacle) {
        snprintf(cause, PLAYER_CAUSE_BYTES, "%s", obstacle);
    } else {
        run_until_closed(&self);
        outcome =
            self.has_played || self.incoming.loaded.effect ? PLAYER_DONE : PLAYER_NEVER_PLAYED;
    }
    player_close(&self);
    return outcome;
}
