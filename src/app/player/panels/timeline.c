/* The bar along the bottom: the clock, and a row for each emitter under a ruler. */
#include "app/player/panels/panel.h"

#include "app/player/preview/nice_number.h"

enum { BAR_HEIGHT = 44, RULER_HEIGHT = 16, ROWS_HEIGHT = 22, MOST_ROWS = 11, LABEL_SPACING = 64 };

/* Any spans beyond these, for one emitter or for all, are drawn as one bar. */
enum { MOST_SPANS = 256, MOST_SPANS_IN_ALL = 4096 };

typedef struct Timeline {
    Box rail; /* the ruler and the rows */
    TimeRange page;
    size_t emitters, rows; /* where there are too many, neighbours share a row */
    float pitch, rows_top;
} Timeline;

static Timeline timeline_in(const Playback *playback, Box rail) {
    Timeline timeline = {
        .rail = rail, .page = playback_page(playback), .emitters = panel_emitter_count(playback)};
    timeline.rows = SDL_clamp(timeline.emitters, 1, MOST_ROWS);
    timeline.pitch = fminf(floorf(ROWS_HEIGHT / (float)timeline.rows), 6);
    timeline.rows_top = rail.y + RULER_HEIGHT +
                        floorf((ROWS_HEIGHT - timeline.pitch * (float)timeline.rows + 1) / 2);
    return timeline;
}

static float x_of(const Timeline *timeline, double time) {
    const double fraction =
        (time - timeline->page.from) / (timeline->page.to - timeline->page.from);
    return timeline->rail.x + timeline->rail.width * (float)SDL_clamp(fraction, 0, 1);
}

static void draw_ruler(Canvas *canvas, const Timeline *timeline) {
    const Box rail = timeline->rail;
    const double length = timeline->page.to - timeline->page.from;
    const double spacing = timeline->page.to < 1e4 ? LABEL_SPACING : 2 * LABEL_SPACING;
    const double step = nice_number(length * spacing / rail.width);
    const double first = ceil(timeline->page.from / step - 1e-6);
    for (int i = 0; (first + i) * step <= timeline->page.to + step * 1e-6; i++) {
        const double time = (first + i) * step + 0.0;
        const float x = x_of(timeline, time);
        canvas_box(canvas, (Box){x, rail.y + 4, 1, rail.height - 4}, 0, COLOR_INSET);
        const Label label = text_format("%.12g", time);
        Box room = {x + 4, rail.y + 2, box_right(rail) - x - 4, RULER_HEIGHT - 3};
        if (text_width(canvas, SMALL(0), label.text) > room.width) continue;
        text_left(canvas, &room, SMALL(COLOR_FAINT), label.text);
    }
}

static Box row_of(const Timeline *timeline, size_t emitter) {
    const size_t row = emitter * timeline->rows / timeline->emitters;
    const float gap = timeline->pitch >= 5 ? 2 : 1;
    return (Box){timeline->rail.x, timeline->rows_top + timeline->pitch * (float)row,
                 timeline->rail.width, timeline->pitch - gap};
}

static void draw_bar(Canvas *canvas, const Timeline *timeline, Box row, TimeRange times,
                     Rgba color) {
    row.x = x_of(timeline, times.from);
    row.width = fmaxf(x_of(timeline, times.to) - row.x - 1, 1); /* the gap parts adjoining cycles */
    canvas_box(canvas, row, 2, color);
}

static void draw_row(Canvas *canvas, const Playback *playback, const Timeline *timeline,
                     size_t emitter) {
    mote_span spans[MOST_SPANS];
    const size_t capacity = SDL_clamp(MOST_SPANS_IN_ALL / timeline->emitters, 2, MOST_SPANS);
    const size_t count = mote_spans(playback->instance, emitter, timeline->page.from,
                                    timeline->page.to, spans, capacity);
    const Box row = row_of(timeline, emitter);
    const Rgba color = panel_emitter_color(playback, emitter);
    for (size_t i = 0; i < count; i++) {
        if (spans[i].is_burst || spans[i].from >= timeline->page.to) continue;
        draw_bar(canvas, timeline, row, (TimeRange){spans[i].from, spans[i].to},
                 rgba_fade(color, 0.62F));
    }
    if (count == capacity) {
        draw_bar(canvas, timeline, row, (TimeRange){spans[count - 1].from, timeline->page.to},
                 rgba_fade(color, 0.62F));
    }
    for (size_t i = 0; i < count; i++) {
        if (!spans[i].is_burst) continue;
        const Point center = {x_of(timeline, spans[i].from) + 0.5F, box_center(row).y};
        canvas_disc(canvas, center, row.height / 2 + 1.25F, color);
    }
}

static void draw_loop(Canvas *canvas, const Playhead *playhead, const Timeline *timeline) {
    if (!playhead_has_loop(playhead)) return;
    const float from = x_of(timeline, playhead->loop.from), to = x_of(timeline, playhead->loop.to);
    const Box region = {from, timeline->rail.y + 2, to - from + 1, timeline->rail.height - 1};
    canvas_box(canvas, region, 3, rgba_fade(COLOR_ACCENT, 0.16F));
    canvas_outline(canvas, region, 3, rgba_fade(COLOR_ACCENT, 0.8F));
}

/* The time and the emitter under the mouse, beside a line at the tick that a click would go to. */
static void draw_tip(const Ui *ui, const mote_effect *effect, const Timeline *timeline) {
    const Box rail = timeline->rail;
    const double time = mouse_time(&ui->mouse, rail, timeline->page);
    const float row = floorf((ui->mouse.position.y - timeline->rows_top) / timeline->pitch);
    const bool is_on_row =
        timeline->rows == timeline->emitters && row >= 0 && row < (float)timeline->rows;
    const char *name = is_on_row ? mote_effect_emitter(effect, (size_t)row) : "";
    const Label label = text_format("%.3f s%s%s", time, *name ? " · " : "", name);

    const float x = x_of(timeline, time);
    const float width = fminf(text_width(ui->canvas, SMALL(0), label.text) + 12, rail.width / 2);
    const Box tip = {x + width < box_right(rail) ? x + 3 : x - width - 2, rail.y + 1, width,
                     RULER_HEIGHT};
    canvas_box(ui->canvas, (Box){x, rail.y + 2, 1, rail.height - 1}, 0, COLOR_DIM);
    canvas_box(ui->canvas, tip, 4, COLOR_RAISED);
    text_centered(ui->canvas, tip, SMALL(COLOR_TEXT), label.text);
}

static void draw_rail(Ui *ui, const Playback *playback, Box rail) {
    const Timeline timeline = timeline_in(playback, rail);
    const Hotspot hotspot = {
        .kind = HOTSPOT_TIMELINE, .area = box_inset(rail, -8, -2), .rail = rail};
    const bool is_pointed_at = mouse_add_hotspot(&ui->mouse, hotspot);
    draw_ruler(ui->canvas, &timeline);
    for (size_t row = 0; row < timeline.rows; row++) {
        Box groove = row_of(&timeline, 0);
        groove.y += timeline.pitch * (float)row;
        canvas_box(ui->canvas, groove, 2, rgba_fade(COLOR_INSET, 0.6F));
    }
    for (size_t emitter = 0; emitter < timeline.emitters; emitter++)
        draw_row(ui->canvas, playback, &timeline, emitter);
    draw_loop(ui->canvas, &playback->playhead, &timeline);
    const float x = x_of(&timeline, playback->playhead.time);
    canvas_box(ui->canvas, (Box){x - 2, rail.y, 5, rail.height + 2}, 2,
               rgba_fade(COLOR_PANEL, 0.7F));
    canvas_box(ui->canvas, (Box){x - 1, rail.y + 1, 3, rail.height}, 2, COLOR_TEXT);
    if (is_pointed_at && ui->mouse.gesture == GESTURE_NONE)
        draw_tip(ui, playback->effect, &timeline);
}

static void draw_pause_button(Ui *ui, bool is_paused, Box area) {
    const Point center = box_center(area);
    panel_button(ui, (Box){center.x - 14, center.y - 14, 28, 28}, (Action){ACTION_PAUSE, 0}, NULL);
    if (is_paused) {
        canvas_triangle(ui->canvas, (Box){center.x - 5, center.y - 7, 12, 14}, COLOR_TEXT);
        return;
    }
    canvas_box(ui->canvas, (Box){center.x - 5, center.y - 6, 4, 12}, 1, COLOR_TEXT);
    canvas_box(ui->canvas, (Box){center.x + 2, center.y - 6, 4, 12}, 1, COLOR_TEXT);
}

/* The width is that of the page's last moment, so that the rail holds still as digits come. */
static void draw_clock(Canvas *canvas, const Playback *playback, Box *bar) {
    const Playhead *playhead = &playback->playhead;
    const Label widest = text_format("%.3f s", fmax(playback_page(playback).to, 100));
    Box area = box_inset(box_cut_left(bar, text_width(canvas, PLAIN(0), widest.text) + 6), 0, 7);
    Box upper = box_cut_top(&area, 16);
    text_left(canvas, &upper, PLAIN(COLOR_TEXT), text_format("%.3f s", playhead->time).text);
    text_left(canvas, &area, SMALL(COLOR_FAINT),
              text_format("tick %.0f", playhead_tick(playhead)).text);
}

static void draw_keys_button(Ui *ui, Box *bar) {
    const float width =
        panel_key_cap_width(ui->canvas, "H") + text_width(ui->canvas, SMALL(0), " keys");
    Box area = box_inset(box_cut_right(bar, width + 14 + MARGIN), MARGIN / 2.0F, 9);
    const bool is_lit = panel_button(ui, area, (Action){ACTION_TOGGLE, TOGGLE_KEYS}, NULL);
    area = box_inset(area, 6, 0);
    panel_key_cap(ui->canvas, &area, "H", COLOR_DIM);
    text_right(ui->canvas, &area, SMALL(is_lit ? COLOR_TEXT : COLOR_FAINT), "keys");
}

void timeline_draw(Ui *ui, Box *room, const Playback *playback) {
    Box bar = box_cut_bottom(room, BAR_HEIGHT);
    canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width + 1, bar.height + 1}, 0, COLOR_PANEL);
    canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width + 1, 1}, 0, COLOR_EDGE);
    mouse_add_hotspot(&ui->mouse, (Hotspot){.kind = HOTSPOT_PANEL, .area = bar});
    draw_pause_button(ui, playback->playhead.paused, box_cut_left(&bar, 42));
    draw_clock(ui->canvas, playback, &bar);
    if (bar.width > 240) draw_keys_button(ui, &bar);
    const Box rail = {bar.x + 8, bar.y + 2, bar.width - 18, RULER_HEIGHT + ROWS_HEIGHT};
    if (rail.width >= 20) draw_rail(ui, playback, rail);
}
