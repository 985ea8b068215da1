#include "app/player/preview/preview.h"

#include "app/player/files/editor_cursor.h"
#include "app/player/files/write_back.h"
#include "app/player/playback/nice_number.h"
#include "app/player/preview/unsaved.h"
#include "app/system/files/path.h"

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

static void follow_load(Preview *preview, mote_status status) {
    if (status == MOTE_OK) {
        framer_cancel(&preview->home_framer);
        seeker_cancel(&preview->playback.seek);
        playback_replay(&preview->playback);
    } else if (status != MOTE_ERROR_INPUT) {
        show_failure(preview, mote_status_text(status));
    }
}

/* An editor shows mistakes itself. Most keystrokes leave one for a moment, and a panel for each
 * would hide the picture. */
static void report_load(Preview *preview, mote_status status) {
    if (!preview->reloader.editor) {
        show_report(preview, status != MOTE_OK);
    } else if (!preview->playback.effect) {
        preview->view->shows[TOGGLE_REPORT] = preview->view->has_unseen_error = status != MOTE_OK;
    }
}

static void report_lost_edits(Preview *preview, const Snapshot *shown_before) {
    const Edits *lost = &preview->reloader.lost_edits;
    const size_t count = lost->list.count;
    if (count == 0) return;
    unsaved_print_edits(preview, lost, shown_before);
    notice_show(&preview->notice, NOTICE_ERROR, "%zu unsaved %s gave way to the file's new text",
                count, count == 1 ? "edit" : "edits");
    preview->notice.outlasts_reload = true;
}

static void load(Preview *preview, double now) {
    Snapshot *shown_before = snapshot_hold(preview->reloader.shown);
    const mote_status status = reloader_load(&preview->reloader, now);
    report_load(preview, status);
    follow_load(preview, status);
    report_lost_edits(preview, shown_before);
    snapshot_release(shown_before);
}

void preview_reload(Preview *preview, double now) {
    preview->reloader.is_reload = true;
    load(preview, now);
}

void preview_show_edits(Preview *preview) {
    const mote_status status = reloader_load_edits(&preview->reloader);
    if (status != MOTE_OK) show_report(preview, true);
    follow_load(preview, status);
}

bool preview_try_edit(Preview *preview, NamedValue named, Bytes text) {
    char refusal[REFUSAL_BYTES];
    if (!reloader_try_edit(&preview->reloader, named.id, text, refusal)) {
        notice_show(&preview->notice, NOTICE_PLAIN, "%s stops here: %s", named.name, refusal);
        return false;
    }
    follow_load(preview, MOTE_OK);
    return true;
}

void preview_close(Preview *preview) {
    unsaved_print_sliders(preview);
    unsaved_print_edits(preview, &preview->reloader.edits, preview->reloader.shown);
    framer_cancel(&preview->home_framer);
    framer_cancel(&preview->refit_framer);
    activity_meter_free(&preview->meter);
    playback_reset(&preview->playback);
    reloader_close(&preview->reloader);
}

void preview_open(Preview *preview, double now) {
    preview_close(preview);
    preview->reloader.path = playlist_path(preview->playlist);
    preview->view->emitter_scroll = preview->view->slider_scroll = 0;
    load(preview, now);
}

static bool collect_refit(Preview *preview) {
    if (!preview->refit_framer.task || !framer_collect(&preview->refit_framer, &preview->camera))
        return false;
    viewpoint_shift(&preview->camera, preview->playback.tuning.position);
    return true;
}

bool preview_poll(Preview *preview, double now) {
    const bool has_changed = reloader_poll(&preview->reloader, now);
    if (has_changed) load(preview, now);
    return collect_refit(preview) || has_changed;
}

void preview_frame_effect(Preview *preview, float aspect) {
    const Playback *playback = &preview->playback;
    framer_start(&preview->refit_framer, playback->effect, &playback->options,
                 (FramingRequest){.fit = FRAMING_VIEW, .aspect = aspect, .refit = true});
    collect_refit(preview);
}

static void reject_incoming(Preview *preview, const char *cause) {
    framer_cancel(&preview->home_framer);
    version_free(&preview->reloader.incoming);
    show_failure(preview, cause);
    playback_abandon_seek(&preview->playback);
}

/* `home` is null if the view is to stay. */
static void accept_incoming(Preview *preview, const Camera *home) {
    Reloader *reloader = &preview->reloader;
    Playback *playback = &preview->playback;
    const mote_effect *next = reloader->incoming.scene.effect;
    if (home) {
        framer_cancel(&preview->refit_framer);
        preview->camera = preview->home = *home;
        playback->tuning.steering_unit =
            (float)nice_number(camera_span(home) / STEERING_NOTCHES_PER_VIEW);
    }
    tuning_follow_reload(&playback->tuning, playback->effect, next);
    playback->has_warned_of_drops &= reloader->incoming.is_edit;
    playback_finish_seek(playback, next);
    reloader_accept(reloader);

    if (!reloader->is_reload || reloader->playing.is_edit || reloader->editor) return;
    preview->notice.terminal.print_line("reloaded %s", reloader->path);
    if (preview->notice.text[0] && preview->notice.outlasts_reload) return;
    if (playback->has_warned_of_drops) return; /* that notice says more */
    notice_show(&preview->notice, NOTICE_SUCCESS, "Reloaded %s", path_file_name(reloader->path));
}

/* Takes the incoming version, which has reached the present time, once it has any camera that it
 * needs. Returns whether it did. */
static bool take_incoming(Preview *preview, float aspect) {
    const Playback *playback = &preview->playback;
    const Scene *incoming = &preview->reloader.incoming.scene;
    const mote_settings *settings = mote_effect_settings(incoming->effect);
    const bool keeps_view =
        playback->effect &&
        viewpoint_same_in_file(mote_effect_settings(playback->effect), settings);
    Camera home = camera_from_settings(settings);
    if (!keeps_view) {
        framer_start(&preview->home_framer, incoming->effect, &playback->options,
                     (FramingRequest){.fit = FRAMING_VIEW, .aspect = aspect});
        if (!framer_collect(&preview->home_framer, &home)) return false;
    }
    const char *cause = shot_set_scene(preview->renderer, incoming);
    if (cause) {
        reject_incoming(preview, cause);
        return false;
    }
    accept_incoming(preview, keeps_view ? NULL : &home);
    return true;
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
    if (status != MOTE_OK || !seeker_has_arrived(&playback->seek)) return false;
    if (is_new) return take_incoming(preview, aspect);
    playback_finish_seek(playback, playback->effect);
    return false;
}

mote_gl_look preview_look(const Preview *preview) {
    const mote_instance *instance = preview->playback.instance;
    if (!instance) return (mote_gl_look){.background = dark_background, .exposure = 1};
    mote_gl_look look = mote_gl_look_defaults(mote_instance_settings(instance));
    look.overdraw = preview->view->shows[TOGGLE_OVERDRAW];
    if (preview->view->background == BACKGROUND_DARK) look.background = dark_background;
    if (preview->view->background == BACKGROUND_LIGHT) look.background = light_background;
    if (preview->view->background == BACKGROUND_CHECKER) look.backdrop = MOTE_GL_BACKDROP_CHECKER;
    return look;
}

/* A value that a save has just changed wins over its slider, even before it plays. */
static size_t list_changes(const Preview *preview, ParameterChange changes[LIMIT_LIST_LENGTH]) {
    const Playback *playback = &preview->playback;
    const mote_effect *incoming = preview->reloader.incoming.scene.effect;
    const mote_effect *effect = incoming ? incoming : playback->effect;
    size_t count = 0;
    const mote_parameter *parameter;
    for (size_t i = 0; i < LIMIT_LIST_LENGTH && (parameter = mote_effect_parameter(effect, i));
         i++) {
        changes[count] =
            (ParameterChange){.name = parameter->name, .count = slider_count(parameter)};
        count += tuning_values(&playback->tuning, parameter, changes[count].values);
    }
    return count;
}

void preview_save(Preview *preview) {
    Reloader *reloader = &preview->reloader;
    Notice *notice = &preview->notice;
    ParameterChange changes[LIMIT_LIST_LENGTH];
    const size_t slid = list_changes(preview, changes), count = slid + reloader->edits.list.count;
    if (count == 0 && !reloader->playing.read_only_cause) {
        notice_show(notice, NOTICE_PLAIN, "Nothing to save: no value has changed");
        return;
    }
    const char *cause = write_back(reloader, changes, slid);
    if (cause) {
        notice_show(notice, NOTICE_ERROR, "Not saved: %s", cause);
        return;
    }
    const char *noun = count == 1 ? "value" : "values";
    if (reloader->editor && reloader->editor->has_sent_edits) {
        notice_show(notice, NOTICE_PLAIN, "Sending %zu %s to the editor", count, noun);
    } else {
        notice->terminal.print_line("saved %s", reloader->path);
        notice_show(notice, NOTICE_SUCCESS, "Saved %zu %s", count, noun);
    }
    notice->outlasts_reload = true;
    /* The next edit must start from the saved text, and may come before the next poll. */
    preview_reload(preview, reloader->polled_at);
}

/* The latest text says where the sections are, even if it has mistakes. */
void preview_mark_cursor(Preview *preview) {
    const EditorLink *editor = preview->reloader.editor;
    bool *marks = preview->view->is_under_cursor;
    memset(marks, 0, sizeof preview->view->is_under_cursor);
    if (editor && editor->cursor_path && preview->reloader.saved && preview->playback.effect) {
        editor_cursor_mark(preview->reloader.saved->index, editor->cursor_path, editor->cursor_line,
                           preview->playback.effect, marks);
    }
}
