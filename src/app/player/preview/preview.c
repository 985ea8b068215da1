#include "app/player/preview/preview.h"

#include "app/player/preview/playback.h"
#include "app/player/preview/viewpoint.h"
#include "app/player/round_number.h"
#include "render/framing.h"

enum { STEERING_NOTCHES_PER_VIEW = 50 };

static const char *path_of(const Player *self) {
    return playlist_path(self->options->effects);
}

static void set_title(const Player *self) {
    const mote_effect *effect = self->playing.loaded.effect;
    char title[MESSAGE_BYTES];
    snprintf(title, sizeof title, "%s - mote",
             effect ? mote_effect_settings(effect)->name : file_name_of(path_of(self)));
    SDL_SetWindowTitle(self->window.window, title);
}

static void show_report(Player *self, bool is_failure) {
    self->shows[TOGGLE_REPORT] = true;
    self->report_is_news = is_failure;
    self->report_scroll = 0;
    self->needs_drawing = true;
    if (is_failure) self->message.text[0] = '\0';
}

static void show_failure(Player *self, const char *cause) {
    snprintf(self->failure_text, sizeof self->failure_text, "cannot play this: %s", cause);
    self->failure = (mote_diagnostic){
        MOTE_SEVERITY_ERROR, {.file = path_of(self), .text = ""}, self->failure_text, ""};
    self->options->voice.line("%s: error: %s", path_of(self), self->failure_text);
    show_report(self, true);
}

static void drop_incoming(Player *self) {
    mote_instance_free(self->seeking.instance);
    self->seeking.instance = NULL;
    version_free(&self->incoming);
}

void loading_reject(Player *self, const char *cause) {
    drop_incoming(self);
    show_failure(self, cause);
    if (self->instance) self->head.time = mote_time(self->instance);
}

static void load(Player *self) {
    Version next;
    SceneLoader *loader = self->options->loader ? self->options->loader : scene_reload;
    const mote_status status = version_load(&next, path_of(self), loader, &self->options->load,
                                            &self->playing, &self->watcher, self->now);
    self->polled_at = self->now;
    scene_print_diagnostics(&next.loaded, stderr);
    version_free(&self->broken);
    self->failure.message = NULL;
    show_report(self, status != MOTE_OK);
    if (status == MOTE_OK) {
        drop_incoming(self);
        self->incoming = next;
        playback_seek(self, self->head.time);
        return;
    }
    self->broken = next;
    if (status != MOTE_ERROR_INPUT) show_failure(self, mote_status_text(status));
}

void loading_close(Player *self) {
    drop_incoming(self);
    mote_instance_free(self->instance);
    self->instance = NULL;
    version_free(&self->playing);
    version_free(&self->broken);
    watch_clear(&self->watcher);
    tuning_reset(&self->live);
}

void loading_open(Player *self) {
    loading_close(self);
    self->instance_options = self->options->instance;
    self->head = (Playhead){.paused = self->head.paused, .speed_notch = self->head.speed_notch};
    self->seeking = (Seek){0};
    self->mouse.doing = GESTURE_NONE;
    self->mouse.hotspot_count = 0;
    self->emitter_scroll = self->slider_scroll = 0;
    self->costs = (FrameCosts){0};
    self->is_reload = false;
    set_title(self);
    load(self);
}

void loading_poll(Player *self) {
    if (self->now < self->polled_at + WATCH_POLL_SECONDS) return;
    self->polled_at = self->now;
    if (!watch_poll(&self->watcher, self->now)) return;
    self->is_reload = true;
    load(self);
}

Camera loading_camera(const Player *self, bool refit) {
    const RenderTarget surface = window_target(&self->window);
    const FramingRequest request = {.fit = FRAMING_VIEW,
                                    .aspect = (float)surface.width / (float)surface.height,
                                    .refit = refit};
    return framing_choose(self->playing.loaded.effect, &self->instance_options, &request);
}

static void take_camera(Player *self) {
    self->eye = self->first_eye = loading_camera(self, false);
    self->live.steering_unit =
        (float)round_number(camera_span(&self->eye) / STEERING_NOTCHES_PER_VIEW);
}

static void confirm_reload(Player *self) {
    self->options->voice.line("reloaded %s", path_of(self));
    if (self->message.text[0] && self->message.outlasts_reload) return;
    player_notify(self, MOOD_GOOD, "Reloaded %s", file_name_of(path_of(self)));
}

bool loading_accept(Player *self) {
    const char *cause = renderer_set_scene(self->painter, &self->incoming.loaded);
    if (cause) {
        loading_reject(self, cause);
        return false;
    }
    const mote_effect *old = self->playing.loaded.effect, *next = self->incoming.loaded.effect;
    const bool keeps_camera =
        old && viewpoint_same_in_file(mote_effect_settings(old), mote_effect_settings(next));
    version_free(&self->playing);
    self->playing = self->incoming;
    self->incoming = (Version){0};
    self->has_played = true;
    self->has_warned_of_drops = false;

    tuning_follow(&self->live, next);
    if (self->mouse.doing == GESTURE_SLIDE) self->mouse.doing = GESTURE_NONE;
    if (!keeps_camera) take_camera(self);
    set_title(self);
    if (self->is_reload) confirm_reload(self);
    return true;
}

const mote_diagnostic *loading_diagnostic(const Player *self, size_t index) {
    if (self->failure.message) return index == 0 ? &self->failure : NULL;
    const Scene *latest = self->broken.loaded.diagnostic_count ? &self->broken.loaded
                          : self->incoming.loaded.effect       ? &self->incoming.loaded
                                                               : &self->playing.loaded;
    return index < latest->diagnostic_count ? &latest->diagnostics[index] : NULL;
}
