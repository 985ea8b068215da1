/* The row above the timeline: a chip (a small label) for each thing that is not as the file has
 * it, and the notice. */
#include "app/player/panels/panel.h"
#include "app/system/files/path.h"

#include <inttypes.h>
#include <math.h>

enum { CHIP_HEIGHT = 22, CHIP_GAP = 4, NOTICE_LINE = 18, NOTICE_MOST_LINES = 3 };
enum { SLICES_BEFORE_PROGRESS = 3 }; /* a shorter seek would only flash it */
enum { FRAMES_BEFORE_LATE = 4 };

/* Chips fill rows from the bottom left. */
typedef struct ChipRows {
    Ui *ui;
    Box *room;
    Box row; /* what is left of the present one */
} ChipRows;

static Box next_chip(ChipRows *rows, float width) {
    width = fminf(width, rows->room->width);
    if (rows->row.width < width) {
        rows->row = box_cut_bottom(rows->room, CHIP_HEIGHT);
        box_cut_bottom(rows->room, CHIP_GAP);
    }
    const Box area = box_cut_left(&rows->row, width);
    box_cut_left(&rows->row, CHIP_GAP);
    panel_background(rows->ui, area, NULL);
    return area;
}

/* A click on the chip runs the action. */
static void add_chip(ChipRows *rows, Action action, const char *name, Rgba color, Label value) {
    Canvas *canvas = rows->ui->canvas;
    const float gap = *name ? 5 : 0;
    const float width =
        text_width(canvas, SMALL(0), name) + gap + text_width(canvas, SMALL(0), value.text);
    const Box area = next_chip(rows, ceilf(width) + 2 * MARGIN);
    if (action.kind != ACTION_NONE) panel_button(rows->ui, area, action, NULL);
    Box line = box_inset(area, MARGIN, 0);
    text_left(canvas, &line, SMALL(COLOR_DIM), name);
    box_cut_left(&line, gap);
    text_left(canvas, &line, SMALL(color), value.text);
}

static const Action nothing = {ACTION_NONE, 0};

static void add_playlist(ChipRows *rows, const Playlist *playlist) {
    if (playlist->count == 1) return;
    const char *path = playlist_path(playlist);
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    const Label place = text_format("%zu/%zu", playlist->current + 1, playlist->count);
    add_chip(rows, (Action){ACTION_BROWSE, 1}, place.text, COLOR_TEXT,
             text_format("%s", builtin ? builtin->name : path_file_name(path)));
}

static void add_hidden_report(ChipRows *rows, const Reloader *reloader) {
    if (rows->ui->view.shows[TOGGLE_REPORT] || !reloader_diagnostic(reloader, 0)) return;
    const ReportSummary summary = report_summarize(reloader);
    add_chip(rows, (Action){ACTION_TOGGLE, TOGGLE_REPORT}, "", summary.color, summary.label);
}

/* The inspector says this itself while it is open. */
static void add_unsaved(ChipRows *rows, const Preview *preview) {
    const size_t count = preview->reloader.edits.list.count;
    if (count == 0 || inspector_section(&rows->ui->inspector, preview)) return;
    add_chip(rows, (Action){ACTION_SAVE, 0}, "unsaved", COLOR_WARNING,
             text_format("%zu %s", count, count == 1 ? "value" : "values"));
}

static void add_time(ChipRows *rows, const Playback *playback) {
    const Playhead *playhead = &playback->playhead;
    if (playhead->speed_notch != 0) {
        add_chip(rows, (Action){ACTION_SPEED, -playhead->speed_notch}, "speed", COLOR_TEXT,
                 text_format("%g×", playhead_speed(playhead)));
    }
    if (playhead_has_loop(playhead)) {
        add_chip(rows, (Action){ACTION_LOOP_CLEAR, 0}, "loop", COLOR_ACCENT,
                 text_format("%.2f – %.2f s", playhead->loop.from, playhead->loop.to));
    }
    if (playback->options.has_seed) {
        add_chip(rows, (Action){ACTION_NEW_SEED, 0}, "seed", COLOR_TEXT,
                 text_format("%" PRIu64, playback->options.seed));
    }
}

static void add_tuning(ChipRows *rows, const Tuning *tuning) {
    const mote_vector launch = tuning_launch(tuning), gravity = tuning_gravity(tuning);
    const mote_vector at = tuning->position;
    if (tuning->launch.x || tuning->launch.y) {
        add_chip(rows, nothing, "velocity", COLOR_TEXT,
                 text_format("%+g, %+g", launch.x, launch.y));
    }
    if (tuning->gravity.x || tuning->gravity.y) {
        add_chip(rows, nothing, "gravity", COLOR_TEXT,
                 text_format("%+g, %+g", gravity.x, gravity.y));
    }
    if (at.x != 0 || at.y != 0 || at.z != 0) {
        add_chip(rows, nothing, "moved to", COLOR_TEXT,
                 text_format("%.2f, %.2f, %.2f", at.x, at.y, at.z));
    }
}

static void add_visibility(ChipRows *rows, const Visibility *visibility,
                           const mote_effect *effect) {
    size_t muted = 0, named = visibility->solo;
    for (size_t i = 0; !visibility->has_solo && mote_effect_emitter(effect, i); i++) {
        muted += visibility->is_muted[i];
        if (visibility->is_muted[i]) named = i;
    }
    const Action show_all = {ACTION_SHOW_ALL, 0};
    if (muted > 1) {
        add_chip(rows, show_all, "muted", COLOR_WARNING, text_format("%zu emitters", muted));
    } else if (muted || visibility->has_solo) {
        add_chip(rows, show_all, muted ? "muted" : "solo", COLOR_WARNING,
                 text_format("%s", mote_effect_emitter(effect, named)));
    }
}

static void add_progress(ChipRows *rows, const char *name, double share) {
    Canvas *canvas = rows->ui->canvas;
    Box line = box_inset(next_chip(rows, 190), MARGIN, 0);
    text_left(canvas, &line, SMALL(COLOR_DIM), name);
    Box figure = box_cut_right(&line, 30);
    text_right(canvas, &figure, SMALL(COLOR_TEXT), text_format("%d%%", (int)(100 * share)).text);
    Box rail = {line.x + MARGIN, line.y + 9, line.width - MARGIN - 2, 4};
    canvas_box(canvas, rail, 2, COLOR_EDGE);
    rail.width *= (float)share;
    canvas_box(canvas, rail, 2, COLOR_ACCENT);
}

static void add_pixels(ChipRows *rows, const Preview *preview) {
    const PictureKey *key = &rows->ui->viewport.key;
    const mote_gl_pixel_art art = preview_look(preview).art;
    if (!pixel_art_has_grid(&art)) return;
    const int factor = pixel_art_area(&art, key->width, key->height).factor;
    if (factor > 0) {
        add_chip(rows, nothing, "pixels", COLOR_TEXT,
                 text_format("%dx%d at %d×", art.width, art.height, factor));
    } else {
        add_chip(rows, nothing, "window is too small", COLOR_WARNING,
                 text_format("for %dx%d pixels", art.width, art.height));
    }
}

/* What a draft leaves out. */
static void add_quality(ChipRows *rows, const Viewport *viewport) {
    const mote_gl_progress *progress = &viewport->draft.progress;
    if (!viewport->shows_draft) return;
    if (viewport->draft.scale < 1) {
        add_chip(rows, nothing, "resolution", COLOR_TEXT,
                 text_format("%.0f%%", 100 * viewport->draft.scale));
    }
    if (progress->kept == progress->entries && progress->share == 1) return;
    const double drawn = progress->share * (double)progress->kept;
    add_chip(rows, nothing, "too much to draw", COLOR_WARNING,
             text_format("showing %s of %s", panel_format_count((uint64_t)drawn, 999999).text,
                         panel_format_count(progress->entries, 999999).text));
}

/* What the picture is waiting for. */
static void add_waiting(ChipRows *rows, const Preview *preview) {
    const Playback *playback = &preview->playback;
    const Viewport *viewport = &rows->ui->viewport;
    if (playback->is_lagging && playback_is_running(playback))
        add_chip(rows, nothing, "too much to simulate", COLOR_WARNING, text_format("slowed down"));
    if (preview->home_framer.task || preview->refit_framer.task) {
        add_chip(rows, nothing, "", COLOR_DIM, text_format("framing"));
    } else if (playback->seek.slices >= SLICES_BEFORE_PROGRESS) {
        add_progress(rows, "seeking", playback->seek.progress);
    } else if (playback->frames_late >= FRAMES_BEFORE_LATE) {
        add_chip(rows, nothing, "picture is behind", COLOR_WARNING,
                 text_format("computing the next"));
    } else if (viewport->stage == PICTURE_REFINING) {
        add_progress(rows, playback->awaits_screenshot ? "screenshot" : "refining",
                     viewport->full_share);
    }
}

Box status_draw(Ui *ui, Box *room, const Preview *preview) {
    const Playback *playback = &preview->playback;
    ChipRows rows = {.ui = ui, .room = room};
    add_playlist(&rows, preview->playlist);
    add_hidden_report(&rows, &preview->reloader);
    add_unsaved(&rows, preview);
    add_time(&rows, playback);
    add_tuning(&rows, &playback->tuning);
    add_visibility(&rows, &playback->tuning.visibility, playback->effect);
    if (ui->view.shows[TOGGLE_OVERDRAW]) {
        add_chip(&rows, (Action){ACTION_TOGGLE, TOGGLE_OVERDRAW}, "overdraw", COLOR_TEXT,
                 text_format("blue 1× to white 256×"));
    }
    if (ui->view.shows[TOGGLE_GRID] && playback->instance) {
        add_chip(&rows, (Action){ACTION_TOGGLE, TOGGLE_GRID}, "grid", COLOR_TEXT,
                 text_format("%g", guides_grid_spacing(&preview->camera)));
    }
    add_pixels(&rows, preview);
    add_quality(&rows, &ui->viewport);
    add_waiting(&rows, preview);
    return rows.row;
}

static void draw_icon(Canvas *canvas, Point at, NoticeKind kind, float opacity) {
    if (kind == NOTICE_ERROR) canvas_disc(canvas, at, 3.5F, rgba_fade(COLOR_ERROR, opacity));
    if (kind != NOTICE_SUCCESS) return;
    const Rgba color = rgba_fade(COLOR_GOOD, opacity);
    const Point corner = {at.x - 1.5F, at.y + 3.5F};
    canvas_line(canvas, (Point){at.x - 4.5F, at.y + 0.5F}, corner, 1.8F, color);
    canvas_line(canvas, corner, (Point){at.x + 4.5F, at.y - 3.5F}, 1.8F, color);
}

void status_draw_notice(Canvas *canvas, Box room, Box beside_chips, const Notice *notice) {
    if (!notice->text[0]) return;
    const float opacity = notice_opacity(notice);
    const TextStyle style = PLAIN(rgba_fade(COLOR_TEXT, opacity));
    const float icon = notice->kind == NOTICE_PLAIN ? 0 : 18, sides = 2 * PADDING + icon;
    const float width = fminf(ceilf(text_width(canvas, style, notice->text)), room.width - sides);
    Box line = {box_right(room) - PADDING - width, 0, width, NOTICE_LINE};
    const int lines = text_count_lines(canvas, line, NOTICE_MOST_LINES, style, notice->text);

    if (lines == 1 && width + sides <= beside_chips.width) room = beside_chips;
    Box strip = box_cut_bottom(&room, (float)(lines * NOTICE_LINE + PADDING));
    const Box area = box_cut_right(&strip, width + sides);
    canvas_box(canvas, area, CORNER, rgba_fade(COLOR_PANEL, opacity));
    canvas_outline(canvas, area, CORNER, rgba_fade(COLOR_EDGE, opacity));
    line.y = area.y + PADDING / 2.0F;
    draw_icon(canvas, (Point){area.x + PADDING + 5, box_center(line).y}, notice->kind, opacity);
    text_wrapped(canvas, line, NOTICE_MOST_LINES, style, notice->text);
}
