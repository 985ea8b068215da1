/* What the keys and buttons do. */
#include "app/player/state.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/player/files/write_back.h"
#include "app/player/preview/playback.h"
#include "app/player/preview/preview.h"
#include "app/player/preview/viewpoint.h"

enum { SEED_COUNT = 99999 }; /* few enough digits to copy into the file by eye */

static const char *const backdrop_names[BACKDROP_COUNT] = {"the effect's own", "dark", "light",
                                                           "checker"};

static void switch_toggle(Player *self, Toggle which) {
    const bool is_panel = which >= TOGGLE_KEYS && which <= TOGGLE_SLIDERS;
    if (which == TOGGLE_OVERLAY || which == TOGGLE_REPORT) self->report_is_news = false;
    if (is_panel && !self->shows[TOGGLE_OVERLAY]) {
        self->shows[TOGGLE_OVERLAY] = self->shows[which] = true;
    } else {
        self->shows[which] = !self->shows[which];
    }
    if (which == TOGGLE_SLIDERS && !mote_effect_parameter(self->playing.loaded.effect, 0)) {
        self->shows[which] = true;
        player_notify(self, MOOD_PLAIN, "Each number in a [params] section gets a slider");
    } else if (which == TOGGLE_REPORT && !loading_diagnostic(self, 0)) {
        player_notify(self, MOOD_PLAIN, "No errors or warnings");
    }
}

static void browse(Player *self, int steps) {
    if (self->options->effects->count == 1) {
        player_notify(self, MOOD_PLAIN, "No other effect is open; drop one on the window");
        return;
    }
    playlist_move(self->options->effects, steps);
    self->message.text[0] = '\0';
    loading_open(self);
}

static void switch_fullscreen(Player *self) {
    const char *cause = window_set_fullscreen(&self->window, !window_is_fullscreen(&self->window));
    if (cause) player_notify(self, MOOD_BAD, "Cannot switch fullscreen: %s", cause);
}

static void pick_seed(Player *self) {
    const uint64_t old = mote_instance_settings(self->instance)->seed;
    uint64_t seed =
        1 + (SDL_GetPerformanceCounter() * UINT64_C(0x9e3779b97f4a7c15) >> 24) % SEED_COUNT;
    if (seed == old) seed++;
    self->instance_options.has_seed = true;
    self->instance_options.seed = seed;
    self->options->voice.line("seed %" PRIu64, seed);
    playback_seek(self, self->head.time);
}

/* The end that is not being set stays if it can, and else goes to the timeline's end. */
static void mark_loop(Player *self, bool is_start) {
    const TimeRange page = playback_page(self);
    const TimeRange loop = playhead_has_loop(&self->head) ? self->head.loop : page;
    const double time = self->head.time;
    if (is_start) {
        playhead_set_loop(&self->head, time, loop.to > time ? loop.to : page.to);
    } else {
        playhead_set_loop(&self->head, loop.from < time ? loop.from : page.from, time);
    }
}

static void copy_view(Player *self) {
    Camera eye = self->eye;
    const mote_vector at = self->live.position; /* the file's effect stands at the origin */
    viewpoint_shift(&eye, (mote_vector){-at.x, -at.y, -at.z});
    char section[VIEWPOINT_TEXT_BYTES];
    viewpoint_describe(&eye, section);
    fputs(section, stdout);
    fflush(stdout);
    if (SDL_SetClipboardText(section) == 0) {
        player_notify(self, MOOD_GOOD, "Copied the view as a [camera] section");
    } else {
        player_notify(self, MOOD_PLAIN, "Printed the view as a [camera] section");
    }
}

static void steer(Player *self, Steering *notches, Heading toward) {
    steering_turn(notches, toward);
    mote_steer(self->instance, tuning_launch(&self->live), tuning_gravity(&self->live));
    if (!playback_is_running(self)) playback_seek(self, self->head.time);
}

static void change_visibility(Player *self, Action what) {
    const mote_effect *effect = self->playing.loaded.effect;
    const char *emitter = mote_effect_emitter(effect, (size_t)what.amount);
    if (what.kind == ACTION_SHOW_ALL) tuning_show_all(&self->live);
    if (what.kind == ACTION_SOLO && emitter) tuning_solo(&self->live, emitter);
    if (what.kind == ACTION_MUTE && emitter) tuning_mute(&self->live, emitter);
    tuning_apply_visibility(&self->live, effect, self->instance);
}

/* `changes` may be null, to count them. */
static size_t list_changes(const Player *self, ParameterChange *changes) {
    size_t count = 0;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(self->playing.loaded.effect, i)); i++) {
        const Slider state = tuning_slider(&self->live, parameter);
        if (state.is_moved && changes)
            changes[count] = (ParameterChange){parameter->name, state.value};
        count += state.is_moved;
    }
    return count;
}

static void save_sliders(Player *self) {
    const char *path = playlist_path(self->options->effects);
    const char *cause = write_back_obstacle(&self->playing);
    const size_t count = list_changes(self, NULL);
    if (!cause && count == 0) {
        player_notify(self, MOOD_PLAIN, "Nothing to save: no slider has moved");
        return;
    }
    if (!cause) {
        ParameterChange *changes = calloc(count, sizeof *changes);
        cause = changes ? write_back(path, &self->playing, &self->options->load, changes,
                                     list_changes(self, changes))
                        : mote_status_text(MOTE_ERROR_MEMORY);
        free(changes);
    }
    if (cause) {
        player_notify(self, MOOD_BAD, "Not saved: %s", cause);
        return;
    }
    self->options->voice.line("saved %s", path);
    player_notify(self, MOOD_GOOD, "Saved %zu %s to %s", count, count == 1 ? "value" : "values",
                  file_name_of(path));
    self->message.outlasts_reload = true;
}

static void reset(Player *self) {
    tuning_reset(&self->live);
    self->instance_options = self->options->instance;
    self->head.speed_notch = 0;
    playback_seek(self, self->head.time);
    player_notify(self, MOOD_PLAIN, "Back to what the file says");
}

static void run_on_effect(Player *self, Action what) {
    switch (what.kind) {
    case ACTION_STEP:
        self->head.paused = true;
        playback_go(self, playhead_time_stepped(&self->head, what.amount));
        break;
    case ACTION_NEW_SEED: pick_seed(self); break;
    case ACTION_LOOP_FROM:
    case ACTION_LOOP_TO: mark_loop(self, what.kind == ACTION_LOOP_FROM); break;
    case ACTION_LOOP_CLEAR: playhead_set_loop(&self->head, 0, 0); break;
    case ACTION_ZOOM: viewpoint_zoom(&self->eye, (float)what.amount); break;
    case ACTION_FRAME:
        self->eye = loading_camera(self, true);
        viewpoint_shift(&self->eye, self->live.position);
        break;
    case ACTION_FIRST_VIEW: self->eye = self->first_eye; break;
    case ACTION_COPY_VIEW: copy_view(self); break;
    case ACTION_STEER_LAUNCH: steer(self, &self->live.launch, (Heading)what.amount); break;
    case ACTION_STEER_GRAVITY: steer(self, &self->live.gravity, (Heading)what.amount); break;
    case ACTION_SAVE: save_sliders(self); break;
    case ACTION_RESET: reset(self); break;
    case ACTION_SOLO:
    case ACTION_MUTE:
    case ACTION_SHOW_ALL: change_visibility(self, what); break;
    case ACTION_SCREENSHOT: screenshot_save(self); break;
    default: break;
    }
}

void action_run(Player *self, Action what) {
    switch (what.kind) {
    case ACTION_NONE: return;
    case ACTION_PAUSE: self->head.paused = !self->head.paused; break;
    case ACTION_RESTART: playback_seek(self, 0); break;
    case ACTION_SPEED: playhead_change_speed(&self->head, what.amount); break;
    case ACTION_TOGGLE: switch_toggle(self, (Toggle)what.amount); break;
    case ACTION_BACKDROP:
        self->ground = (Backdrop)((self->ground + 1) % BACKDROP_COUNT);
        player_notify(self, MOOD_PLAIN, "Background: %s", backdrop_names[self->ground]);
        break;
    case ACTION_BROWSE: browse(self, what.amount); break;
    case ACTION_FULLSCREEN: switch_fullscreen(self); break;
    case ACTION_QUIT: self->is_quitting = true; break;
    default:
        /* Keys can come faster than frames: these must see what the earlier ones asked for. */
        if (!self->instance || what.kind == ACTION_SCREENSHOT) playback_work(self);
        if (self->instance) run_on_effect(self, what);
    }
    self->needs_drawing = true;
}
