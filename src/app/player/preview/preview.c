#include "app/player/preview/preview.h"

#include "app/player/files/write_back.h"
#include "app/player/preview/nice_number.h"
#include "app/system/os.h"
#include "app/system/path.h"
#include "render/framing.h"

enum { STEERING_NOTCHES_PER_VIEW = 50 };

static const mote_color dark_background = {0.11F, 0.12F, 0.14F, 1};
static const mote_color light_background = {0.86F, 0.87F, 0.89F, 1};

static void show_report(Preview *preview, bool has_error) {
    preview->view->shows[TOGGLE_REPORT] = true;
    preview->view->has_unseen_error = has_error;
    preview->view->report_scroll = 0;
    if (has_error) preview->notice.text[0] = '\0';
}

/* Reports a failure that the file's text does not explain. */
static void show_failure(Preview *preview, const char *cause) {
    Reloader *reloader = &preview->reloader;
    reloader_set_failure(reloader, cause);
    preview->notice.terminal.print_line("%s: error: %s", reloader->path, reloader->failure_text);
    show_report(preview, true);
}

static void load(Preview *preview, double now) {
    const mote_status status = reloader_load(&preview->reloader, now);
    show_report(preview, status != MOTE_OK);
    if (status == MOTE_OK) {
        playback_cancel_seek(&preview->playback);
        playback_replay(&preview->playback);
    } else if (status != MOTE_ERROR_INPUT) {
        show_failure(preview, mote_status_text(status));
    }
}

void preview_open(Preview *preview, double now) {
    playback_reset(&preview->playback);
    reloader_close(&preview->reloader);
    preview->reloader.path = playlist_path(preview->playlist);
    preview->view->emitter_scroll = preview->view->slider_scroll = 0;
    load(preview, now);
}

bool preview_poll(Preview *preview, double now) {
    const bool has_changed = reloader_poll(&preview->reloader, now);
    if (has_changed) load(preview, now);
    return has_changed;
}

/* Gives the file's camera or, with `refit`, one that fits the particles. */
static Camera choose_camera(const Playback *playback, float aspect, bool refit) {
    const FramingRequest request = {.fit = FRAMING_VIEW, .aspect = aspect, .refit = refit};
    return framing_choose(playback->effect, &playback->options, &request);
}

void preview_frame_effect(Preview *preview, float aspect) {
    const Playback *playback = &preview->playback;
    preview->camera = choose_camera(playback, aspect, true);
    viewpoint_shift(&preview->camera, playback->tuning.position);
}

static void reject_incoming(Preview *preview, const char *cause) {
    version_free(&preview->reloader.incoming);
    show_failure(preview, cause);
    playback_abandon_seek(&preview->playback);
}

static void accept_incoming(Preview *preview, float aspect) {
    Reloader *reloader = &preview->reloader;
    Playback *playback = &preview->playback;
    const mote_effect *old = playback->effect, *next = reloader->incoming.scene.effect;
    playback->effect = next;
    if (!old || !viewpoint_same_in_file(mote_effect_settings(old), mote_effect_settings(next))) {
        preview->camera = preview->home = choose_camera(playback, aspect, false);
        playback->tuning.steering_unit =
            (float)nice_number(camera_span(&preview->home) / STEERING_NOTCHES_PER_VIEW);
    }
    tuning_follow_reload(&playback->tuning, old, next);
    reloader_accept(reloader);
    playback->has_warned_of_drops = false;

    if (!reloader->is_reload) return;
    preview->notice.terminal.print_line("reloaded %s", reloader->path);
    if (preview->notice.text[0] && preview->notice.outlasts_reload) return;
    notice_show(&preview->notice, NOTICE_SUCCESS, "Reloaded %s", path_file_name(reloader->path));
}

/* A new version that cannot reach the present time is tried at time 0 before it is rejected. */
static void give_up_seek(Preview *preview, const char *cause) {
    Playback *playback = &preview->playback;
    const bool is_new = preview->reloader.incoming.scene.effect != NULL;
    if (is_new && playback->playhead.time == 0) {
        reject_incoming(preview, cause);
        return;
    }
    notice_show(&preview->notice, NOTICE_ERROR, "Cannot reach %g s: %s", playback->playhead.time,
                cause);
    preview->notice.outlasts_reload = is_new;
    playback->playhead.loop = (TimeRange){0, 0};
    playback_abandon_seek(playback);
    if (is_new) playback_seek(playback, 0);
}

bool preview_continue_seek(Preview *preview, float aspect) {
    Playback *playback = &preview->playback;
    const Scene *incoming = &preview->reloader.incoming.scene;
    const bool is_new = incoming->effect != NULL;
    if (!is_new && !playback->effect) playback->seek.is_wanted = false;
    if (!playback_is_seeking(playback)) return false;

    const mote_status status =
        playback_continue_seek(playback, is_new ? incoming->effect : playback->effect);
    if (status != MOTE_OK) give_up_seek(preview, mote_status_text(status));
    if (status != MOTE_OK || playback->seek.progress < 1) return false;

    const char *cause = is_new ? renderer_set_scene(preview->renderer, incoming) : NULL;
    if (cause) {
        reject_incoming(preview, cause);
        return false;
    }
    if (is_new) accept_incoming(preview, aspect);
    playback_finish_seek(playback);
    return is_new;
}

RenderLook preview_look(const Preview *preview) {
    const mote_instance *instance = preview->playback.instance;
    if (!instance) return (RenderLook){.background = dark_background, .exposure = 1};
    RenderLook look = render_look_from_settings(mote_instance_settings(instance));
    look.overdraw = preview->view->shows[TOGGLE_OVERDRAW];
    if (preview->view->background == BACKGROUND_DARK) look.background = dark_background;
    if (preview->view->background == BACKGROUND_LIGHT) look.background = light_background;
    if (preview->view->background == BACKGROUND_CHECKER) look.backdrop = RENDER_BACKDROP_CHECKER;
    return look;
}

bool preview_draw(Preview *preview, const RenderTarget *target) {
    const RenderLook look = preview_look(preview);
    Playback *playback = &preview->playback;
    const Camera any_camera = {.position = {0, 0, 1}, .up = {0, 1, 0}, .fov = 45};
    if (!playback->instance)
        return renderer_draw(preview->renderer, target, &any_camera, NULL, &look);

    const double start = os_seconds();
    const mote_view draw_view = camera_view(&preview->camera);
    const mote_batch *batches = NULL;
    const bool has_batches = mote_draw(playback->instance, &draw_view, &batches) == MOTE_OK;
    const bool drawn = renderer_draw(preview->renderer, target, &preview->camera, batches, &look);
    /* The true time needs a wait for the driver, which is worth it only while the time is shown. */
    if (preview->view->shows[TOGGLE_EMITTERS] && preview->view->shows[TOGGLE_OVERLAY]) {
        glFinish();
        if (playback->playhead.paused) playback->timings.draw = 0; /* too few frames to smooth */
        playback_record_timing(&playback->timings.draw, os_seconds() - start);
    }
    return has_batches && drawn;
}

static size_t list_changes(const Playback *playback, ParameterChange changes[LIMIT_LIST_LENGTH]) {
    size_t count = 0;
    const mote_parameter *parameter;
    for (size_t i = 0;
         i < LIMIT_LIST_LENGTH && (parameter = mote_effect_parameter(playback->effect, i)); i++) {
        const Slider slider = tuning_slider(&playback->tuning, parameter);
        if (slider.is_moved) changes[count++] = (ParameterChange){parameter->name, slider.value};
    }
    return count;
}

void preview_save_sliders(Preview *preview) {
    const Reloader *reloader = &preview->reloader;
    Notice *notice = &preview->notice;
    ParameterChange changes[LIMIT_LIST_LENGTH];
    const size_t count = list_changes(&preview->playback, changes);
    if (count == 0 && !reloader->playing.read_only_cause) {
        notice_show(notice, NOTICE_PLAIN, "Nothing to save: no slider has moved");
        return;
    }
    const char *cause = write_back(reloader, changes, count);
    if (cause) {
        notice_show(notice, NOTICE_ERROR, "Not saved: %s", cause);
        return;
    }
    notice->terminal.print_line("saved %s", reloader->path);
    notice_show(notice, NOTICE_SUCCESS, "Saved %zu %s to %s", count,
                count == 1 ? "value" : "values", path_file_name(reloader->path));
    notice->outlasts_reload = true;
}
