/* The player's main loop: the order of a frame's stages, when to draw, and how long to sleep. */
#include "app/player/state.h"

#include <math.h>

#include "app/system/files/path.h"
#include "app/system/os.h"

#define LONGEST_UNDRAWN_SECONDS 0.25 /* while a file keeps changing */
#define HIDE_CURSOR_SECONDS 1.5

const char *player_open(Player *player, const PlayerOptions *options, double now) {
    Preview *preview = &player->preview;
    Ui *ui = &player->ui;
    player->now = now;
    const char *cause = window_open(&player->window, options->width, options->height);
    if (cause) return cause;
    player->drawn_on = window_size(&player->window).target;
    *preview = (Preview){
        .view = &ui->view,
        .playlist = options->playlist,
        .reloader = {.load_scene = options->loader,
                     .options = options->load,
                     .editor = options->editor},
        .playback = {.notice = &preview->notice,
                     .first_options = options->instance,
                     .playhead.paused = options->paused},
        .notice.terminal = options->terminal,
        .renderer = gl_context_make_renderer(&player->window),
    };
    ui->canvas = canvas_create(player->log);
    if (!preview->renderer || !ui->canvas ||
        !viewport_create(&ui->viewport, options->full_resolution, player->log))
        return *player->log ? player->log : "there is not enough memory";

    ui->view.shows[TOGGLE_OVERLAY] = ui->view.shows[TOGGLE_SLIDERS] = true;
    preview_open(preview, now);
    playback_seek(&preview->playback, options->time);
    if (options->fullscreen) input_run_action(player, (Action){ACTION_FULLSCREEN, 0});
    player->needs_drawing = true;
    return NULL;
}

void player_close(Player *player) {
    picture_cancel_screenshot(&player->preview);
    inspector_reset(&player->ui.inspector);
    preview_close(&player->preview);
    viewport_free(&player->ui.viewport);
    canvas_free(player->ui.canvas);
    mote_gl_free(player->preview.renderer);
    gl_context_close(&player->window);
}

static bool is_picture_pending(const Player *player) {
    const Preview *preview = &player->preview;
    const Playback *playback = &preview->playback;
    const bool is_drawing = playback->awaits_screenshot || player->ui.inspector.wants_pick ||
                            player->ui.viewport.stage != PICTURE_DONE;
    return playback_is_seeking(playback) || playback->task || preview->refit_framer.task ||
           (is_drawing && !playback->is_hidden);
}

bool player_is_working(const Player *player) {
    return is_picture_pending(player) || player->preview.meter.task;
}

/* Whether the picture changes from frame to frame without any input. */
static bool is_animated(const Player *player) {
    const Preview *preview = &player->preview;
    return playback_is_running(&preview->playback) || is_picture_pending(player) ||
           (preview->notice.text[0] && notice_opacity(&preview->notice) < 1);
}

/* A slow frame would hold up the poll that confirms a save, so that one frame is left out. */
static bool may_draw(const Player *player) {
    const bool awaits_save =
        player->seconds_drawing > WATCH_POLL_SECONDS &&
        player->now < player->preview.reloader.watch.changed_at + WATCH_POLL_SECONDS &&
        player->now < player->drawn_at + LONGEST_UNDRAWN_SECONDS;
    return window_is_visible(&player->window) && !awaits_save && !player->is_quitting;
}

static void draw(Player *player) {
    const WindowSize size = window_size(&player->window);
    const double start = os_seconds();
    picture_update(&player->preview, &player->ui, &size);
    picture_draw(&player->preview, &player->ui, &size, true);
    SDL_GL_SwapWindow(player->window.window);
    /* A driver may resize its buffer only at a swap, which cuts off a new size's first frame. */
    player->needs_drawing = size.target.width != player->drawn_on.width ||
                            size.target.height != player->drawn_on.height;
    player->drawn_on = size.target;
    player->drawn_at = player->now;
    player->seconds_drawing = os_seconds() - start;
}

void player_frame(Player *player, double now) {
    const GlContext *window = &player->window;
    Preview *preview = &player->preview;
    Playback *playback = &preview->playback;
    Ui *ui = &player->ui;
    const double start = os_seconds(), seconds = now - player->now;
    player->now = now;

    /* The time goes first, because it passed before the events took effect. */
    playback->is_hidden = !window_is_visible(window);
    player->needs_drawing |= notice_age(&preview->notice, seconds);
    player->needs_drawing |= playback_advance(playback, seconds);
    for (SDL_Event event; SDL_PollEvent(&event);) input_handle_event(player, &event);
    inspector_follow(&ui->inspector, preview, &ui->mouse);

    follow_editor(player);
    player->needs_drawing |= preview_poll(preview, now);
    if (playback_is_seeking(playback)) input_continue_seek(player);
    player->needs_drawing |= activity_meter_poll(&preview->meter, playback);

    window_set_title(window, playback->effect ? mote_effect_settings(playback->effect)->name
                                              : path_file_name(preview->reloader.path));
    if (window_is_fullscreen(window) && ui->mouse.gesture == GESTURE_NONE &&
        now > ui->mouse.moved_at + HIDE_CURSOR_SECONDS) {
        SDL_ShowCursor(SDL_DISABLE);
    }
    if ((player->needs_drawing || is_animated(player)) && may_draw(player)) draw(player);
    viewport_end_frame(&ui->viewport, os_seconds() - start);
}

/* Vsync may claim success and never block, so frames are paced by the clock too. `due` carries over
 * from frame to frame, so that oversleeping one shortens the wait for the next. */
static void wait_for_next_frame(const Player *player, double *due) {
    const Preview *preview = &player->preview;
    if (playback_is_seeking(&preview->playback)) return;
    const double period = window_frame_seconds(&player->window);
    if (player->drawn_at == player->now) {
        *due = fmax(*due + period, player->now);
        const double early = fmin(*due - os_seconds(), period);
        if (early > 0) SDL_Delay((Uint32)lround(early * 1000));
    }
    if (is_animated(player) && may_draw(player)) return;
    const double until_poll = preview->reloader.polled_at + WATCH_POLL_SECONDS - os_seconds();
    if (until_poll > 0) SDL_WaitEventTimeout(NULL, (int)ceil(until_poll * 1000));
}

static PlayerOutcome run_until_closed(Player *player, double quit_after) {
    const double end = quit_after < 0 ? INFINITY : os_seconds() + quit_after;
    for (double due = 0;; wait_for_next_frame(player, &due)) {
        player_frame(player, os_seconds());
        if (player->is_quitting || player->now >= end) break;
    }
    const Reloader *reloader = &player->preview.reloader;
    return reloader->has_played || reloader->incoming.scene.effect ? PLAYER_DONE
                                                                   : PLAYER_NEVER_PLAYED;
}

PlayerOutcome player_run(const PlayerOptions *options, char cause[PLAYER_CAUSE_BYTES]) {
    if (!window_find_display()) {
        SDL_Quit();
        return PLAYER_NO_DISPLAY;
    }
    Player player = {0};
    const char *failure = player_open(&player, options, os_seconds());
    if (failure) snprintf(cause, PLAYER_CAUSE_BYTES, "%s", failure);
    const PlayerOutcome outcome =
        failure ? PLAYER_NO_WINDOW : run_until_closed(&player, options->quit_after);
    player_close(&player);
    return outcome;
}
