#include "app/player/picture.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "app/player/viewport/pick.h"
#include "app/system/files/path.h"
#include "app/system/files/png.h"

enum { NAME_BYTES = 256, LONGEST_STEM = 200, MOST_SCREENSHOTS = 100000 };
enum { LEAST_ROOM_BESIDE = 200, LEAST_ROOM_FOR_LISTS = 470 }; /* in points */

#define PICK_REACH 7.0F /* in points */

/* Beside the inspector, a narrow window has the emitters above the sliders. */
static void draw_lists(Ui *ui, Box room, const Preview *preview, bool inspects) {
    const bool *shows = ui->view.shows;
    const bool stacks = inspects && room.width < LEAST_ROOM_FOR_LISTS;
    if (shows[TOGGLE_EMITTERS] && stacks) emitters_draw(ui, &room, &preview->playback);
    if (shows[TOGGLE_SLIDERS]) sliders_draw(ui, &room, preview);
    if (shows[TOGGLE_EMITTERS] && !stacks) emitters_draw(ui, &room, &preview->playback);
}

/* The inspector takes its column first, so that no warning or chip moves it under a drag. If that
 * leaves too little, those lie over it and the lists give way. Returns what status_draw does. */
static Box draw_side_panels(Ui *ui, Box *room, const Preview *preview) {
    const bool has_effect = preview->playback.instance != NULL;
    const bool inspects = has_effect && inspector_section(&ui->inspector, preview);
    const bool is_filled = inspects && room->width < INSPECTOR_WIDTH + LEAST_ROOM_BESIDE;
    if (inspects) {
        const float width = fminf(INSPECTOR_WIDTH, room->width);
        inspector_draw(ui, (Box){room->x, room->y, width, room->height}, preview);
        if (!is_filled) box_cut_left(room, width + MARGIN);
    }
    if (ui->view.shows[TOGGLE_REPORT]) report_draw(ui, room, &preview->reloader);
    const Box beside_chips = status_draw(ui, room, preview);
    if (has_effect && !is_filled) draw_lists(ui, *room, preview, inspects);
    return beside_chips;
}

static void draw_panels(Ui *ui, Box room, const Preview *preview) {
    const Playback *playback = &preview->playback;
    const bool *shows = ui->view.shows;
    const bool has_effect = playback->instance != NULL;
    Box beside_chips = {0};
    ui->mouse.hotspot_count = 0;
    ui->lanes.names = ui->lanes.rail = (Box){0};
    if (has_effect && shows[TOGGLE_OVERLAY]) timeline_draw(ui, &room, preview);
    room = box_inset(room, MARGIN, MARGIN);
    if (!shows[TOGGLE_OVERLAY]) {
        /* Errors show even so: a save that changes nothing must never go unexplained. */
        if (ui->view.has_unseen_error) report_draw(ui, &room, &preview->reloader);
        if (preview->notice.kind != NOTICE_ERROR) return;
    } else if (shows[TOGGLE_KEYS]) {
        keys_draw(ui, room);
    } else {
        beside_chips = draw_side_panels(ui, &room, preview);
    }
    status_draw_notice(ui->canvas, room, beside_chips, &preview->notice);
}

Box picture_area(const Preview *preview, const WindowSize *size) {
    const mote_gl_look look = preview_look(preview);
    const PixelArea area = pixel_art_area(&look.art, size->target.width, size->target.height);
    return (Box){(float)area.left / size->scale, (float)area.top / size->scale,
                 (float)area.width / size->scale, (float)area.height / size->scale};
}

void picture_draw(const Preview *preview, Ui *ui, const WindowSize *size, bool with_panels) {
    const RenderTarget *target = &size->target;
    const Box screen = {0, 0, (float)target->width / size->scale,
                        (float)target->height / size->scale};
    viewport_show(&ui->viewport, target);
    canvas_begin(ui->canvas, target->width, target->height, size->scale);
    const Box area = picture_area(preview, size);
    const bool with_overlay = with_panels && ui->view.shows[TOGGLE_OVERLAY];
    if (preview->playback.instance) guides_draw(ui->canvas, area, preview, with_overlay);
    if (with_overlay) guides_draw_border(ui->canvas, area, preview);
    if (with_panels) draw_panels(ui, screen, preview);
    canvas_end(ui->canvas);
}

/* Creating the file claims its name, even against another player in the same folder. Returns 0 or
 * an errno value. */
static int claim_name(const char *effect_path, char name[NAME_BYTES]) {
    const char *stem = path_file_name(effect_path);
    const int length = SDL_min(path_stem_length(stem), LONGEST_STEM);
    for (int number = 1; number < MOST_SCREENSHOTS; number++) {
        snprintf(name, NAME_BYTES, "%.*s-%03d.png", length, stem, number);
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) return close(descriptor) == 0 ? 0 : errno;
        if (errno != EEXIST) break;
    }
    return errno;
}

static void save_screenshot(Preview *preview, Ui *ui, WindowSize size) {
    const int width = size.target.width, height = size.target.height;
    Image image = {0};
    /* Resizing gives this copy of the target an offscreen framebuffer. */
    const bool drawn = !ui->viewport.has_failed && image_create(&image, width, height) &&
                       target_resize(&size.target, width, height, GL_RGBA8);
    if (drawn) {
        picture_draw(preview, ui, &size, false);
        target_read(&size.target, &image);
    }
    target_free(&size.target);

    char name[NAME_BYTES];
    int error = drawn ? claim_name(preview->reloader.path, name) : ENOMEM;
    if (!error) {
        error = png_save(name, &image);
        if (error) unlink(name);
    }
    image_free(&image);
    if (error) {
        notice_show(&preview->notice, NOTICE_ERROR, "No screenshot saved: %s", strerror(error));
        return;
    }
    preview->notice.terminal.print_line("saved %s", name);
    notice_show(&preview->notice, NOTICE_SUCCESS, "Saved %s", name);
}

/* It waits for the batches of the present moment, which a heavy effect may not have yet. */
static void select_clicked(Preview *preview, Ui *ui, const WindowSize *size) {
    Viewport *viewport = &ui->viewport;
    const Playback *playback = &preview->playback;
    if (playback->task || viewport->key.revision != playback->revision) return;
    const Box area = picture_area(preview, size);
    const Point at = ui->inspector.pick_at, middle = box_center(area);
    const PickSpot spot = {(at.x - middle.x) / area.height, (at.y - middle.y) / area.height,
                           PICK_REACH / area.height};
    const mote_gl_look look = preview_look(preview);
    const size_t emitter =
        pick_emitter(preview->renderer, viewport->batches, &viewport->key.camera, &look, spot);
    inspector_select(&ui->inspector, preview, emitter);
    ui->inspector.wants_pick = false;
    if (viewport->stage == PICTURE_REFINING) viewport->stage = PICTURE_DRAFTED;
}

void picture_update(Preview *preview, Ui *ui, const WindowSize *size) {
    Playback *playback = &preview->playback;
    if (!viewport_update(&ui->viewport, preview, &size->target)) {
        const char *cause = shot_failure(preview->renderer);
        notice_show(&preview->notice, NOTICE_ERROR, "Cannot draw: %s",
                    cause ? cause : "the graphics driver is out of memory");
    }
    if (ui->inspector.wants_pick) select_clicked(preview, ui, size);
    ui->view.selected_emitter = inspector_emitter(&ui->inspector, playback);
    ui->view.has_selection = ui->view.selected_emitter != NO_EMITTER;
    if (!playback->awaits_screenshot || playback_is_seeking(playback)) return;
    if (!playback->instance) {
        picture_cancel_screenshot(preview);
    } else if (ui->viewport.stage == PICTURE_DONE && !preview->refit_framer.task) {
        playback->awaits_screenshot = false;
        save_screenshot(preview, ui, *size);
    }
}

/* It is tried at once, so that the keys that follow do not change an ordinary picture. */
void picture_ask_for_screenshot(Preview *preview, Ui *ui, WindowSize size) {
    Playback *playback = &preview->playback;
    if (playback->awaits_screenshot || !(playback->instance || playback_is_seeking(playback)))
        return;
    playback->awaits_screenshot = true;
    picture_update(preview, ui, &size);
}

void picture_cancel_screenshot(Preview *preview) {
    if (!preview->playback.awaits_screenshot) return;
    preview->playback.awaits_screenshot = false;
    notice_show(&preview->notice, NOTICE_ERROR,
                "No screenshot saved: its picture was not finished");
}
