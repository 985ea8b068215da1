/* The chips above the timeline, one for each thing that is not as the file has it, and notices. */
#include "app/player/panels/panel.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

#include "app/player/picture.h"
#include "app/player/preview/preview.h"

enum { CHIP_HEIGHT = 22, CHIP_GAP = 4, NOTICE_LINE = 18, NOTICE_MOST_LINES = 3 };
enum { SLICES_BEFORE_PROGRESS = 3 }; /* a shorter seek would only flash it */

/* Chips fill rows from the bottom left. */
typedef struct ChipRows {
    Player *owner;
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
    panel_ground(rows->owner, area, NULL);
    return area;
}

/* A click on it does `does`. */
__attribute__((format(printf, 5, 6))) static void
add_chip(ChipRows *rows, Action does, const char *label, Paint color, const char *format, ...) {
    char value[MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(value, sizeof value, format, values);
    va_end(values);
    Canvas *sheet = rows->owner->sheet;
    const float gap = *label ? 5 : 0;
    const float width =
        text_width(sheet, SMALL(0), label) + gap + text_width(sheet, SMALL(0), value);
    const Box area = next_chip(rows, ceilf(width) + 2 * MARGIN);
    if (does.kind != ACTION_NONE) panel_button(rows->owner, area, does, NULL);
    Box line = box_inset(area, MARGIN, 0);
    text_left(sheet, &line, SMALL(PAINT_DIM), label);
    box_cut_left(&line, gap);
    text_left(sheet, &line, SMALL(color), value);
}

static const Action nothing = {ACTION_NONE, 0};

static void add_playlist(ChipRows *rows) {
    const Playlist *list = rows->owner->options->effects;
    if (list->count == 1) return;
    const char *path = playlist_path(list);
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    char place[48];
    snprintf(place, sizeof place, "%zu/%zu", list->current + 1, list->count);
    add_chip(rows, (Action){ACTION_BROWSE, 1}, place, PAINT_TEXT, "%s",
             builtin ? builtin->name : file_name_of(path));
}

static void add_hidden_report(ChipRows *rows) {
    const Player *self = rows->owner;
    if (self->shows[TOGGLE_REPORT] || !loading_diagnostic(self, 0)) return;
    char summary[96];
    diagnostic_summary(self, summary, sizeof summary);
    add_chip(rows, (Action){ACTION_TOGGLE, TOGGLE_REPORT}, "",
             diagnostic_count(self, MOTE_SEVERITY_ERROR) ? PAINT_ERROR : PAINT_WARNING, "%s",
             summary);
}

static void add_time(ChipRows *rows) {
    const Player *self = rows->owner;
    if (self->head.speed_notch != 0) {
        add_chip(rows, (Action){ACTION_SPEED, -self->head.speed_notch}, "speed", PAINT_TEXT, "%g×",
                 playhead_speed(&self->head));
    }
    if (playhead_has_loop(&self->head)) {
        add_chip(rows, (Action){ACTION_LOOP_CLEAR, 0}, "loop", PAINT_ACCENT, "%.2f – %.2f s",
                 self->head.loop.from, self->head.loop.to);
    }
    if (self->instance_options.has_seed) {
        add_chip(rows, (Action){ACTION_NEW_SEED, 0}, "seed", PAINT_TEXT, "%" PRIu64,
                 self->instance_options.seed);
    }
}

static void add_tuning(ChipRows *rows) {
    const Tuning *live = &rows->owner->live;
    const mote_vector launch = tuning_launch(live), gravity = tuning_gravity(live);
    const mote_vector at = live->position;
    if (live->launch.x || live->launch.y) {
        add_chip(rows, nothing, "velocity", PAINT_TEXT, "%+g, %+g", launch.x, launch.y);
    }
    if (live->gravity.x || live->gravity.y) {
        add_chip(rows, nothing, "gravity", PAINT_TEXT, "%+g, %+g", gravity.x, gravity.y);
    }
    if (at.x != 0 || at.y != 0 || at.z != 0) {
        add_chip(rows, nothing, "moved to", PAINT_TEXT, "%.2f, %.2f, %.2f", at.x, at.y, at.z);
    }
    const Action show_all = {ACTION_SHOW_ALL, 0};
    if (live->solo) {
        add_chip(rows, show_all, "solo", PAINT_WARNING, "%s", live->solo);
    } else if (live->muted_count == 1) {
        add_chip(rows, show_all, "muted", PAINT_WARNING, "%s", live->muted[0]);
    } else if (live->muted_count > 1) {
        add_chip(rows, show_all, "muted", PAINT_WARNING, "%zu emitters", live->muted_count);
    }
}

static void add_progress(ChipRows *rows) {
    const Player *self = rows->owner;
    if (!self->seeking.instance || self->seeking.slices < SLICES_BEFORE_PROGRESS) return;
    Box line = box_inset(next_chip(rows, 190), MARGIN, 0);
    text_left(self->sheet, &line, SMALL(PAINT_DIM), "seeking");
    char share[8];
    snprintf(share, sizeof share, "%d%%", (int)(100 * self->seeking.progress));
    Box figure = box_cut_right(&line, 30);
    text_right(self->sheet, &figure, SMALL(PAINT_TEXT), share);
    Box track = {line.x + MARGIN, line.y + 9, line.width - MARGIN - 2, 4};
    canvas_box(self->sheet, track, 2, PAINT_EDGE);
    track.width *= (float)self->seeking.progress;
    canvas_box(self->sheet, track, 2, PAINT_ACCENT);
}

Box status_draw(Player *self, Box *room) {
    ChipRows rows = {.owner = self, .room = room};
    add_playlist(&rows);
    add_hidden_report(&rows);
    add_time(&rows);
    add_tuning(&rows);
    if (self->shows[TOGGLE_OVERDRAW]) {
        add_chip(&rows, (Action){ACTION_TOGGLE, TOGGLE_OVERDRAW}, "overdraw", PAINT_TEXT,
                 "blue 1× to white 256×");
    }
    if (self->shows[TOGGLE_GRID] && self->instance) {
        add_chip(&rows, (Action){ACTION_TOGGLE, TOGGLE_GRID}, "grid", PAINT_TEXT, "%g",
                 guides_cell(&self->eye));
    }
    add_progress(&rows);
    return rows.row;
}

static void draw_mood(Canvas *sheet, Point at, Mood feel, float opacity) {
    if (feel == MOOD_BAD) canvas_disc(sheet, at, 3.5F, paint_faded(PAINT_ERROR, opacity));
    if (feel != MOOD_GOOD) return;
    const Paint color = paint_faded(PAINT_GOOD, opacity);
    const Point heel = {at.x - 1.5F, at.y + 3.5F};
    canvas_line(sheet, (Point){at.x - 4.5F, at.y + 0.5F}, heel, 1.8F, color);
    canvas_line(sheet, heel, (Point){at.x + 4.5F, at.y - 3.5F}, 1.8F, color);
}

void notice_draw(Player *self, Box room, Box beside_chips) {
    const Notice *message = &self->message;
    if (!message->text[0]) return;
    Canvas *sheet = self->sheet;
    const float opacity =
        (float)SDL_clamp((message->until - self->now) / NOTICE_FADE_SECONDS, 0, 1);
    const TextStyle style = PLAIN(paint_faded(PAINT_TEXT, opacity));
    const float icon = message->feel == MOOD_PLAIN ? 0 : 18, sides = 2 * PADDING + icon;
    const float width = fminf(ceilf(text_width(sheet, style, message->text)), room.width - sides);
    Box line = {box_right(room) - PADDING - width, 0, width, NOTICE_LINE};
    const int lines = text_count_lines(sheet, line, NOTICE_MOST_LINES, style, message->text);

    if (lines == 1 && width + sides <= beside_chips.width) room = beside_chips;
    Box strip = box_cut_bottom(&room, (float)(lines * NOTICE_LINE + PADDING));
    const Box area = box_cut_right(&strip, width + sides);
    canvas_box(sheet, area, CORNER, paint_faded(PAINT_PANEL, opacity));
    canvas_outline(sheet, area, CORNER, paint_faded(PAINT_EDGE, opacity));
    line.y = area.y + PADDING / 2.0F;
    draw_mood(sheet, (Point){area.x + PADDING + 5, box_center(line).y}, message->feel, opacity);
    text_wrapped(sheet, line, NOTICE_MOST_LINES, style, message->text);
}
