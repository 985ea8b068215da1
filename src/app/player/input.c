/* Hands each of SDL's events, and each action of a key or a button, to the part that it is for. */
#include "app/player/state.h"

#include "app/player/controls/keyboard.h"

/* The first attempt to leave unsaved edits only warns. */
static bool may_leave(Player *player) {
    Preview *preview = &player->preview;
    const size_t count = preview->reloader.edits.list.count;
    if (count == 0 || player->has_warned) return true;
    notice_show(&preview->notice, NOTICE_ERROR, "%zu %s not saved. %s again to leave anyway", count,
                count == 1 ? "value is" : "values are",
                preview->reloader.playing.read_only_cause ? "Do that" : "Press Ctrl+S, or do that");
    player->has_warned = true;
    return false;
}

static void open_current_effect(Player *player) {
    inspector_reset(&player->ui.inspector);
    player->has_warned = false;
    player->ui.mouse.gesture = GESTURE_NONE;
    player->ui.mouse.hotspot_count = 0;
    picture_cancel_screenshot(&player->preview);
    preview_open(&player->preview, player->now);
}

static void browse(Player *player, int steps) {
    Preview *preview = &player->preview;
    if (preview->playlist->count == 1) {
        notice_show(&preview->notice, NOTICE_PLAIN,
                    "No other effect is open; drop one on the window");
        return;
    }
    if (!may_leave(player)) return;
    playlist_move(preview->playlist, steps);
    preview->notice.text[0] = '\0';
    open_current_effect(player);
}

void input_open_file(Player *player, const char *path) {
    if (!may_leave(player)) return;
    const char *cause = playlist_add(player->preview.playlist, path);
    if (cause) {
        notice_show(&player->preview.notice, NOTICE_ERROR, "Cannot open %s: %s", path, cause);
    } else {
        open_current_effect(player);
    }
}

/* Whether the panels that a selection opens can be seen. */
static bool shows_panels(const ViewState *view) {
    return view->shows[TOGGLE_OVERLAY] && !view->shows[TOGGLE_KEYS];
}

static void deselect_or_quit(Player *player) {
    Ui *ui = &player->ui;
    if (shows_panels(&ui->view) && inspector_section(&ui->inspector, &player->preview)) {
        inspector_select(&ui->inspector, &player->preview, NO_EMITTER);
    } else {
        player->is_quitting = may_leave(player);
    }
}

static void toggle(Preview *preview, Toggle which) {
    ViewState *view = preview->view;
    const bool is_panel = which >= TOGGLE_KEYS && which <= TOGGLE_SLIDERS;
    if (which == TOGGLE_OVERLAY || which == TOGGLE_REPORT) view->has_unseen_error = false;
    if (is_panel && !view->shows[TOGGLE_OVERLAY]) {
        view->shows[TOGGLE_OVERLAY] = view->shows[which] = true;
    } else {
        view->shows[which] = !view->shows[which];
    }
    if (which == TOGGLE_SLIDERS && !mote_effect_parameter(preview->playback.effect, 0)) {
        view->shows[which] = true;
        notice_show(&preview->notice, NOTICE_PLAIN,
                    "Each number in a [params] section gets a slider");
    } else if (which == TOGGLE_REPORT && !reloader_diagnostic(&preview->reloader, 0)) {
        notice_show(&preview->notice, NOTICE_PLAIN, "No errors or warnings");
    }
}

static void toggle_pause(Preview *preview) {
    Playhead *playhead = &preview->playback.playhead;
    playhead->paused = !playhead->paused;
    if (!playhead->paused) picture_cancel_screenshot(preview);
}

static void next_background(ViewState *view, Notice *notice) {
    static const char *const names[] = {"the effect's own", "dark", "light", "checker"};
    view->background = (Background)((view->background + 1) % BACKGROUND_COUNT);
    notice_show(notice, NOTICE_PLAIN, "Background: %s", names[view->background]);
}

static void toggle_fullscreen(const GlContext *window, Notice *notice) {
    const char *cause = window_toggle_fullscreen(window);
    if (cause) notice_show(notice, NOTICE_ERROR, "Cannot switch fullscreen: %s", cause);
}

/* `origin` is where the effect has been moved to. In the file it stands at 0, 0, 0. */
static void copy_view(Camera camera, mote_vector origin, Notice *notice) {
    viewpoint_shift(&camera, (mote_vector){-origin.x, -origin.y, -origin.z});
    char section[VIEWPOINT_TEXT_BYTES];
    viewpoint_describe(&camera, section);
    fputs(section, stdout);
    fflush(stdout);
    const bool copied = SDL_SetClipboardText(section) == 0;
    notice_show(notice, copied ? NOTICE_SUCCESS : NOTICE_PLAIN, "%s the view as a [camera] section",
                copied ? "Copied" : "Printed");
}

static void change_visibility(Playback *playback, ActionKind kind, size_t emitter) {
    Visibility *visibility = &playback->tuning.visibility;
    if (kind == ACTION_SHOW_ALL) *visibility = (Visibility){0};
    if (kind == ACTION_MUTE && mote_effect_emitter(playback->effect, emitter)) {
        visibility->is_muted[emitter] = !visibility->is_muted[emitter];
    }
    if (kind == ACTION_SOLO && mote_effect_emitter(playback->effect, emitter)) {
        visibility->has_solo = !tuning_is_solo(&playback->tuning, emitter);
        visibility->solo = emitter;
    }
    playback_outdate_picture(playback);
}

static void dispatch(Player *player, ActionKind kind, int amount) {
    const GlContext *window = &player->window;
    Preview *preview = &player->preview;
    Playback *playback = &preview->playback;
    Tuning *tuning = &playback->tuning;
    Camera *camera = &preview->camera;
    Inspector *inspector = &player->ui.inspector;
    switch (kind) {
    case ACTION_NONE:
    case ACTION_KIND_COUNT: return;
    case ACTION_PAUSE: toggle_pause(preview); break;
    case ACTION_RESTART: playback_seek(playback, 0); break;
    case ACTION_SPEED: playhead_change_speed(&playback->playhead, amount); break;
    case ACTION_TOGGLE: toggle(preview, (Toggle)amount); break;
    case ACTION_BACKGROUND: next_background(&player->ui.view, &preview->notice); break;
    case ACTION_BROWSE: browse(player, amount); break;
    case ACTION_FULLSCREEN: toggle_fullscreen(window, &preview->notice); break;
    case ACTION_QUIT: deselect_or_quit(player); break;
    case ACTION_STEP: playback_step(playback, amount); break;
    case ACTION_NEW_SEED: playback_pick_seed(playback); break;
    case ACTION_LOOP_FROM:
    case ACTION_LOOP_TO: playback_mark_loop(playback, kind == ACTION_LOOP_FROM); break;
    case ACTION_LOOP_CLEAR: playhead_set_loop(&playback->playhead, 0, 0); break;
    case ACTION_ZOOM: viewpoint_zoom(camera, (float)amount); break;
    case ACTION_FRAME: preview_frame_effect(preview, window_size(window).aspect); break;
    case ACTION_HOME_VIEW: *camera = preview->home; break;
    case ACTION_COPY_VIEW: copy_view(*camera, tuning->position, &preview->notice); break;
    case ACTION_STEER_LAUNCH: playback_steer(playback, &tuning->launch, (Arrow)amount); break;
    case ACTION_STEER_GRAVITY: playback_steer(playback, &tuning->gravity, (Arrow)amount); break;
    case ACTION_SAVE: preview_save(preview); break;
    case ACTION_UNDO: history_travel(&inspector->history, preview, amount); break;
    case ACTION_UNDO_TUNING: history_revert_all(&inspector->history, preview); break;
    case ACTION_SELECT: inspector_select(inspector, preview, (size_t)amount); break;
    case ACTION_SOLO:
    case ACTION_MUTE:
    case ACTION_SHOW_ALL: change_visibility(playback, kind, (size_t)amount); break;
    case ACTION_SCREENSHOT:
        picture_ask_for_screenshot(preview, &player->ui, window_size(window));
        break;
    }
    player->needs_drawing = true;
}

void input_continue_seek(Player *player) {
    const bool is_new =
        preview_continue_seek(&player->preview, window_size(&player->window).aspect);
    if (is_new) viewport_forget(&player->ui.viewport);
    if (is_new) preview_mark_cursor(&player->preview);
    /* A dragged slider's index may name another parameter in the new version. */
    if (is_new && player->ui.mouse.gesture == GESTURE_SLIDE &&
        !player->preview.reloader.playing.is_edit)
        player->ui.mouse.gesture = GESTURE_NONE;
    player->needs_drawing = true;
}

/* Every other kind of action does nothing until an effect is playing. */
static const bool works_without_effect[ACTION_KIND_COUNT] = {
    [ACTION_NONE] = true,      [ACTION_PAUSE] = true,      [ACTION_RESTART] = true,
    [ACTION_SPEED] = true,     [ACTION_TOGGLE] = true,     [ACTION_BACKGROUND] = true,
    [ACTION_BROWSE] = true,    [ACTION_FULLSCREEN] = true, [ACTION_QUIT] = true,
    [ACTION_SCREENSHOT] = true};

/* Ends the mouse's gesture, and leaves a step to undo for what it has changed. */
static void let_go(Player *player) {
    Preview *preview = &player->preview;
    Mouse *mouse = &player->ui.mouse;
    Inspector *inspector = &player->ui.inspector;
    const SliderTarget slider = mouse_slider(mouse, &preview->playback);
    if (slider.parameter)
        history_add_slide(&inspector->history, preview, slider, player->slid_from);
    inspector_let_go(inspector, preview, mouse);
    mouse_release(mouse, &preview->playback);
}

void input_run_action(Player *player, Action action) {
    Preview *preview = &player->preview;
    const Gesture gesture = player->ui.mouse.gesture;
    const bool changes_values = action.kind == ACTION_SAVE || action.kind == ACTION_UNDO ||
                                action.kind == ACTION_UNDO_TUNING;
    if (changes_values && (gesture == GESTURE_EDIT || gesture == GESTURE_SLIDE)) let_go(player);
    if (changes_values) player->has_warned = false;
    const bool needs_effect = !works_without_effect[action.kind];
    /* Keys can come faster than frames, and these must see what the earlier keys asked for. */
    if ((needs_effect && !preview->playback.instance) || action.kind == ACTION_SCREENSHOT) {
        input_continue_seek(player);
    }
    if (!needs_effect || preview->playback.instance) dispatch(player, action.kind, action.amount);
}

static void move_mouse(Player *player, int x, int y) {
    const WindowSize size = window_size(&player->window);
    const float to_points = size.pixel_ratio / size.scale;
    const float height = picture_area(&player->preview, &size).height;
    player->ui.mouse.moved_at = player->now;
    SDL_ShowCursor(SDL_ENABLE);
    player->needs_drawing |=
        mouse_move(&player->ui.mouse, (Point){(float)x * to_points, (float)y * to_points}, height,
                   &player->preview.playback, &player->preview.camera);
}

/* A press or a turn of the wheel. Either may move a slider without beginning a gesture. */
static void use_mouse(Player *player, const SDL_Event *event) {
    Preview *preview = &player->preview;
    Playback *playback = &preview->playback;
    Mouse *mouse = &player->ui.mouse;
    Inspector *inspector = &player->ui.inspector;
    const bool is_new = mouse->gesture == GESTURE_NONE;
    const SliderTarget slider = is_new ? mouse_slider(mouse, playback) : (SliderTarget){0};
    if (slider.parameter) player->slid_from = tuning_slider(&playback->tuning, slider).value;
    if (event->type == SDL_MOUSEWHEEL) {
        mouse_turn_wheel(mouse, &event->wheel, playback, &preview->camera);
    } else {
        input_run_action(player, mouse_press(mouse, event->button.button, playback));
    }
    if (slider.parameter && mouse->gesture == GESTURE_NONE)
        history_add_slide(&inspector->history, preview, slider, player->slid_from);
    if (is_new && mouse->gesture == GESTURE_EDIT) {
        player->has_warned = false;
        inspector_press(inspector, preview, mouse);
    }
}

/* A click on the picture selects what is there, once that has been drawn. */
static void release_button(Player *player, Uint8 button) {
    Ui *ui = &player->ui;
    const Mouse *mouse = &ui->mouse;
    if (button != mouse->button || mouse->gesture == GESTURE_NONE) return;
    const bool is_click = button == SDL_BUTTON_LEFT && !mouse->has_strayed;
    if (is_click && mouse->grabbed.kind == HOTSPOT_NONE && shows_panels(&ui->view)) {
        ui->inspector.wants_pick = true;
        ui->inspector.pick_at = mouse->position;
    }
    const bool is_on_timeline = is_click && player->preview.playback.is_scrubbed;
    let_go(player);
    if (is_on_timeline) input_run_action(player, mouse->grabbed.action);
}

/* SDL follows the closing of its window with a request to quit, as it does a signal. */
static void handle_window_event(Player *player, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_LEAVE) player->ui.mouse.is_inside = false;
    if (event->event == SDL_WINDOWEVENT_CLOSE) player->refuses_quit = !may_leave(player);
    player->preview.playback.is_hidden = !window_is_visible(&player->window);
}

void input_handle_event(Player *player, const SDL_Event *event) {
    Mouse *mouse = &player->ui.mouse;
    switch (event->type) {
    case SDL_QUIT:
        player->is_quitting |= !player->refuses_quit;
        player->refuses_quit = false;
        return;
    case SDL_KEYUP: mouse->modifiers = (SDL_Keymod)event->key.keysym.mod; return;
    case SDL_KEYDOWN:
        mouse->modifiers = (SDL_Keymod)event->key.keysym.mod;
        input_run_action(player,
                         binding_find_action(keyboard_read(&event->key), event->key.repeat));
        return;
    case SDL_TEXTEDITING: keyboard_note_composition(&event->edit); return;
    case SDL_MOUSEMOTION: move_mouse(player, event->motion.x, event->motion.y); return;
    case SDL_MOUSEBUTTONDOWN:
        move_mouse(player, event->button.x, event->button.y);
        use_mouse(player, event);
        break;
    case SDL_MOUSEBUTTONUP: release_button(player, event->button.button); break;
    case SDL_MOUSEWHEEL: use_mouse(player, event); break;
    case SDL_WINDOWEVENT: handle_window_event(player, &event->window); break;
    case SDL_DROPFILE:
        input_open_file(player, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); return;
    default: return;
    }
    player->needs_drawing = true;
}
