/* The bar along the bottom: the clock and a ruler, above a lane for each emitter. */
#include "app/player/panels/panel.h"

#include "app/player/playback/nice_number.h"

enum { HEADER_HEIGHT = 26, FOOT_HEIGHT = 4, RULER_HEIGHT = 16, LABEL_SPACING = 64 };
enum { ROOMY_WIDTH = 480 }; /* a narrower bar leaves out the tick's number */

#define LANES_SHARE 0.15F /* of the window's height, at most */

/* `rail` is the ruler together with the lanes below it. */
static void draw_ruler(Canvas *canvas, const Lanes *lanes, Box rail) {
    const TimeRange page = lanes->page;
    const double spacing = page.to < 1e4 ? LABEL_SPACING : 2 * LABEL_SPACING;
    const double step = nice_number((page.to - page.from) * spacing / rail.width);
    const double first = ceil(page.from / step - 1e-6);
    for (int i = 0; (first + i) * step <= page.to + step * 1e-6; i++) {
        const double time = (first + i) * step + 0.0;
        const float x = lanes_x_of(lanes, time);
        canvas_box(canvas, (Box){x, rail.y + 4, 1, rail.height - 4}, 0, COLOR_INSET);
        const Label label = text_format("%.12g", time);
        Box room = {x + 4, rail.y + 2, box_right(rail) - x - 4, RULER_HEIGHT};
        if (text_width(canvas, SMALL(0), label.text) > room.width) continue;
        text_left(canvas, &room, SMALL(COLOR_FAINT), label.text);
    }
}

static void draw_loop(Canvas *canvas, const Playhead *playhead, const Lanes *lanes, Box rail) {
    if (!playhead_has_loop(playhead)) return;
    const float from = lanes_x_of(lanes, playhead->loop.from);
    const float to = lanes_x_of(lanes, playhead->loop.to);
    const Box region = {from, rail.y + 2, to - from + 1, rail.height - 1};
    canvas_box(canvas, region, 3, rgba_fade(COLOR_ACCENT, 0.16F));
    canvas_outline(canvas, region, 3, rgba_fade(COLOR_ACCENT, 0.8F));
}

/* The time and the emitter under the mouse, beside a line at the tick that a click would go to. */
static void draw_tip(const Ui *ui, const mote_effect *effect, Box rail) {
    const double time = mouse_time(&ui->mouse, rail, ui->lanes.page);
    size_t emitter;
    const bool is_on_lane = lanes_emitter_at(&ui->lanes, ui->mouse.position, &emitter);
    const char *name = is_on_lane ? mote_effect_emitter(effect, emitter) : "";
    const Label label = text_format("%.3f s%s%s", time, *name ? " · " : "", name);

    const float x = lanes_x_of(&ui->lanes, time);
    const float width = fminf(text_width(ui->canvas, SMALL(0), label.text) + 12, rail.width / 2);
    const Box tip = {x + width < box_right(rail) ? x + 3 : x - width - 2, rail.y + 2, width,
                     RULER_HEIGHT};
    canvas_box(ui->canvas, (Box){x, rail.y + 2, 1, rail.height - 1}, 0, COLOR_DIM);
    canvas_box(ui->canvas, tip, 4, COLOR_RAISED);
    text_centered(ui->canvas, tip, SMALL(COLOR_TEXT), label.text);
}

/* A click on a lane or on its name selects it. Returns whether the mouse is on one, by the rail. */
static bool add_lane_hotspots(Ui *ui, Hotspot timeline) {
    Lanes *lanes = &ui->lanes;
    Box names = lanes->names;
    names.width -= MARGIN;
    bool is_pointed_at = false;
    for (int lane = lanes->first; lane < lanes->first + lanes->shown; lane++) {
        const Box name = box_cut_top(&names, LANE_HEIGHT);
        timeline.action = (Action){ACTION_SELECT, lane};
        timeline.area.y = name.y;
        timeline.area.height = LANE_HEIGHT;
        panel_button(ui, name, timeline.action, &lanes->first);
        is_pointed_at |= mouse_add_hotspot(&ui->mouse, timeline);
    }
    return is_pointed_at;
}

static void draw_rail(Ui *ui, const Preview *preview, Box rail) {
    const Playback *playback = &preview->playback;
    const Hotspot hotspot = {
        .kind = HOTSPOT_TIMELINE, .area = box_inset(rail, -8, -2), .rail = rail};
    bool is_pointed_at = mouse_add_hotspot(&ui->mouse, hotspot);
    is_pointed_at |= add_lane_hotspots(ui, hotspot);
    draw_ruler(ui->canvas, &ui->lanes, rail);
    lanes_draw(ui->canvas, &ui->lanes, preview);
    draw_loop(ui->canvas, &playback->playhead, &ui->lanes, rail);
    const float x = lanes_x_of(&ui->lanes, playback->playhead.time);
    canvas_box(ui->canvas, (Box){x - 2, rail.y, 5, rail.height + 2}, 2,
               rgba_fade(COLOR_PANEL, 0.7F));
    canvas_box(ui->canvas, (Box){x - 1, rail.y + 1, 3, rail.height}, 2, COLOR_TEXT);
    if (is_pointed_at && ui->mouse.gesture == GESTURE_NONE) draw_tip(ui, playback->effect, rail);
}

static void draw_pause_button(Ui *ui, bool is_paused, Box area) {
    const Point center = box_center(area);
    panel_button(ui, (Box){center.x - 13, center.y - 11, 26, 22}, (Action){ACTION_PAUSE, 0}, NULL);
    if (is_paused) {
        canvas_triangle(ui->canvas, (Box){center.x - 4, center.y - 6, 10, 12}, COLOR_TEXT);
        return;
    }
    canvas_box(ui->canvas, (Box){center.x - 5, center.y - 6, 4, 12}, 1, COLOR_TEXT);
    canvas_box(ui->canvas, (Box){center.x + 2, center.y - 6, 4, 12}, 1, COLOR_TEXT);
}

/* The widths are those of the page's last moment, so that the rail holds still as digits come. */
static void draw_clock(Canvas *canvas, const Playback *playback, Box *header) {
    const Playhead *playhead = &playback->playhead;
    const double last = fmax(playback_page(playback).to, 100);
    const bool has_tick = header->width > ROOMY_WIDTH;
    const Label widest = text_format("%.3f s", last);
    Box area = box_cut_left(header, ceilf(text_width(canvas, PLAIN(0), widest.text)) + 2);
    text_left(canvas, &area, PLAIN(COLOR_TEXT), text_format("%.3f s", playhead->time).text);
    if (!has_tick) return;
    const Label most = text_format("tick %.0f", last * TICKS_PER_SECOND);
    area = box_cut_left(header, ceilf(text_width(canvas, SMALL(0), most.text)) + 2);
    text_left(canvas, &area, SMALL(COLOR_FAINT),
              text_format("tick %.0f", playhead_tick(playhead)).text);
}

static void draw_keys_button(Ui *ui, Box *header) {
    const float width =
        panel_key_cap_width(ui->canvas, "H") + text_width(ui->canvas, SMALL(0), " keys");
    Box area = box_inset(box_cut_right(header, width + 14 + MARGIN), MARGIN / 2.0F, 1);
    const bool is_lit = panel_button(ui, area, (Action){ACTION_TOGGLE, TOGGLE_KEYS}, NULL);
    area = box_inset(area, 6, 0);
    panel_key_cap(ui->canvas, &area, "H", COLOR_DIM);
    text_right(ui->canvas, &area, SMALL(is_lit ? COLOR_TEXT : COLOR_FAINT), "keys");
}

/* The scroll bar, and how many lanes are out of sight at each end of it. */
static void draw_hidden_counts(Ui *ui, Box room) {
    Lanes *lanes = &ui->lanes;
    const int hidden[] = {lanes->first, lanes->count - lanes->shown - lanes->first};
    panel_scroll(ui->canvas, (Box){room.x - 4, room.y, 0, room.height}, &lanes->first, lanes->shown,
                 lanes->count);
    box_cut_left(&room, MARGIN);
    for (int end = 0; end < 2 && lanes->shown > 1 && room.width > 40; end++) {
        Box line = end ? box_cut_bottom(&room, LANE_HEIGHT) : box_cut_top(&room, LANE_HEIGHT);
        if (hidden[end] > 0)
            text_left(ui->canvas, &line, SMALL(COLOR_FAINT),
                      text_format("%d more", hidden[end]).text);
    }
}

void timeline_draw(Ui *ui, Box *room, const Preview *preview) {
    const Playback *playback = &preview->playback;
    Lanes *lanes = &ui->lanes;
    const int most_shown = SDL_max((int)(room->height * LANES_SHARE / LANE_HEIGHT), 1);
    lanes->count = (int)panel_emitter_count(playback);
    lanes->shown = SDL_min(lanes->count, most_shown);
    lanes->page = playback_page(playback);
    lanes_scroll(lanes, &ui->view);

    const float height = (float)(lanes->shown * LANE_HEIGHT);
    const Box bar = box_cut_bottom(room, HEADER_HEIGHT + height + FOOT_HEIGHT);
    canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width + 1, bar.height + 1}, 0, COLOR_PANEL);
    canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width + 1, 1}, 0, COLOR_EDGE);
    mouse_add_hotspot(&ui->mouse,
                      (Hotspot){.kind = HOTSPOT_PANEL, .area = bar, .scroll = &lanes->first});
    Box header = {bar.x, bar.y + 2, bar.width, HEADER_HEIGHT - 2};
    draw_pause_button(ui, playback->playhead.paused, box_cut_left(&header, 32));
    draw_clock(ui->canvas, playback, &header);
    if (header.width > 240) draw_keys_button(ui, &header);

    const Box rail = {header.x + 8, header.y, header.width - 18, header.height + height};
    if (rail.width < 20) return;
    lanes->rail = (Box){rail.x, box_bottom(header), rail.width, height};
    lanes->names = (Box){bar.x + 6, lanes->rail.y, rail.x - bar.x - 6, height};
    draw_rail(ui, preview, rail);
    const float beside = box_right(rail) + 7;
    draw_hidden_counts(ui, (Box){beside, lanes->rail.y, box_right(bar) - beside, height});
}
