/* The bar along the bottom: the clock, and a lane for each emitter under a ruler. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/preview/playback.h"
#include "app/player/round_number.h"

enum { BAR_HEIGHT = 44, RULER_HEIGHT = 16, LANES_HEIGHT = 22, MOST_LANES = 11, LABEL_SPACING = 64 };

/* Denser spans than this, for one emitter or for all, are drawn as one faint stretch. */
enum { MOST_SPANS = 256, MOST_SPANS_IN_ALL = 4096 };

typedef struct Timeline {
    Box track; /* the ruler and the lanes */
    TimeRange page;
    size_t emitters, lanes; /* where there are too many, neighbours share a lane */
    float pitch, lanes_top;
} Timeline;

static Timeline timeline_in(const Player *self, Box track) {
    Timeline line = {.track = track, .page = playback_page(self), .emitters = emitter_count(self)};
    line.lanes = SDL_clamp(line.emitters, 1, MOST_LANES);
    line.pitch = fminf(floorf(LANES_HEIGHT / (float)line.lanes), 6);
    line.lanes_top =
        track.y + RULER_HEIGHT + floorf((LANES_HEIGHT - line.pitch * (float)line.lanes + 1) / 2);
    return line;
}

static float x_of(const Timeline *line, double time) {
    const double share = (time - line->page.from) / (line->page.to - line->page.from);
    return line->track.x + line->track.width * (float)SDL_clamp(share, 0, 1);
}

static void draw_ruler(Canvas *sheet, const Timeline *line) {
    const Box track = line->track;
    const double length = line->page.to - line->page.from;
    const double spacing = line->page.to < 1e4 ? LABEL_SPACING : 2 * LABEL_SPACING;
    const double step = round_number(length * spacing / track.width);
    const double first = ceil(line->page.from / step - 1e-6);
    for (int i = 0; (first + i) * step <= line->page.to + step * 1e-6; i++) {
        const double time = (first + i) * step + 0.0;
        const float x = x_of(line, time);
        canvas_box(sheet, (Box){x, track.y + 4, 1, track.height - 4}, 0, PAINT_WELL);
        char label[32];
        snprintf(label, sizeof label, "%.12g", time);
        Box room = {x + 4, track.y + 2, box_right(track) - x - 4, RULER_HEIGHT - 3};
        if (text_width(sheet, SMALL(0), label) > room.width) continue;
        text_left(sheet, &room, SMALL(PAINT_FAINT), label);
    }
}

static Box lane_of(const Timeline *line, size_t emitter) {
    const size_t lane = emitter * line->lanes / line->emitters;
    const float gap = line->pitch >= 5 ? 2 : 1;
    return (Box){line->track.x, line->lanes_top + line->pitch * (float)lane, line->track.width,
                 line->pitch - gap};
}

static void draw_stretch(Canvas *sheet, const Timeline *line, Box lane, TimeRange times,
                         Paint color) {
    lane.x = x_of(line, times.from);
    lane.width = fmaxf(x_of(line, times.to) - lane.x - 1, 1); /* the gap parts adjoining cycles */
    canvas_box(sheet, lane, 2, color);
}

static void draw_lane(const Player *self, const Timeline *line, size_t emitter) {
    mote_span spans[MOST_SPANS];
    const size_t capacity = SDL_clamp(MOST_SPANS_IN_ALL / line->emitters, 2, MOST_SPANS);
    const size_t count =
        mote_spans(self->instance, emitter, line->page.from, line->page.to, spans, capacity);
    const Box lane = lane_of(line, emitter);
    const Paint color = emitter_paint(self, emitter);
    for (size_t i = 0; i < count; i++) {
        if (spans[i].is_burst || spans[i].from >= line->page.to) continue;
        draw_stretch(self->sheet, line, lane, (TimeRange){spans[i].from, spans[i].to},
                     paint_faded(color, 0.62F));
    }
    if (count == capacity) {
        draw_stretch(self->sheet, line, lane, (TimeRange){spans[count - 1].from, line->page.to},
                     paint_faded(color, 0.62F));
    }
    for (size_t i = 0; i < count; i++) {
        if (!spans[i].is_burst) continue;
        const Point center = {x_of(line, spans[i].from) + 0.5F, box_center(lane).y};
        canvas_disc(self->sheet, center, lane.height / 2 + 1.25F, color);
    }
}

static void draw_loop(const Player *self, const Timeline *line) {
    if (!playhead_has_loop(&self->head)) return;
    const float from = x_of(line, self->head.loop.from), to = x_of(line, self->head.loop.to);
    const Box region = {from, line->track.y + 2, to - from + 1, line->track.height - 1};
    canvas_box(self->sheet, region, 3, paint_faded(PAINT_ACCENT, 0.16F));
    canvas_outline(self->sheet, region, 3, paint_faded(PAINT_ACCENT, 0.8F));
}

/* The time and the emitter under the mouse, beside a line at the tick that a click would go to. */
static void draw_tip(const Player *self, const Timeline *line) {
    const Box track = line->track;
    const double time = pointer_time(&self->mouse, track, line->page);
    const float lane = floorf((self->mouse.at.y - line->lanes_top) / line->pitch);
    const bool is_on_lane = line->lanes == line->emitters && lane >= 0 && lane < (float)line->lanes;
    const char *name =
        is_on_lane ? mote_effect_emitter(self->playing.loaded.effect, (size_t)lane) : "";
    char text[MESSAGE_BYTES];
    snprintf(text, sizeof text, "%.3f s%s%s", time, *name ? " · " : "", name);

    const float x = x_of(line, time);
    const float width = fminf(text_width(self->sheet, SMALL(0), text) + 12, track.width / 2);
    const Box tip = {x + width < box_right(track) ? x + 3 : x - width - 2, track.y + 1, width,
                     RULER_HEIGHT};
    canvas_box(self->sheet, (Box){x, track.y + 2, 1, track.height - 1}, 0, PAINT_DIM);
    canvas_box(self->sheet, tip, 4, PAINT_RAISED);
    text_centered(self->sheet, tip, SMALL(PAINT_TEXT), text);
}

static void draw_track(Player *self, Box track) {
    const Timeline line = timeline_in(self, track);
    const Hotspot spot = {
        .kind = HOTSPOT_TIMELINE, .area = box_inset(track, -8, -2), .track = track};
    const bool is_pointed_at = panel_hotspot(self, spot);
    draw_ruler(self->sheet, &line);
    for (size_t lane = 0; lane < line.lanes; lane++) {
        Box well = lane_of(&line, 0);
        well.y += line.pitch * (float)lane;
        canvas_box(self->sheet, well, 2, paint_faded(PAINT_WELL, 0.6F));
    }
    for (size_t emitter = 0; emitter < line.emitters; emitter++) draw_lane(self, &line, emitter);
    draw_loop(self, &line);
    const float x = x_of(&line, self->head.time);
    canvas_box(self->sheet, (Box){x - 2, track.y, 5, track.height + 2}, 2,
               paint_faded(PAINT_PANEL, 0.7F));
    canvas_box(self->sheet, (Box){x - 1, track.y + 1, 3, track.height}, 2, PAINT_TEXT);
    if (is_pointed_at && self->mouse.doing == GESTURE_NONE) draw_tip(self, &line);
}

static void draw_pause_button(Player *self, Box area) {
    const Point center = box_center(area);
    panel_button(self, (Box){center.x - 14, center.y - 14, 28, 28}, (Action){ACTION_PAUSE, 0},
                 NULL);
    if (self->head.paused) {
        canvas_triangle(self->sheet, (Box){center.x - 5, center.y - 7, 12, 14}, PAINT_TEXT);
        return;
    }
    canvas_box(self->sheet, (Box){center.x - 5, center.y - 6, 4, 12}, 1, PAINT_TEXT);
    canvas_box(self->sheet, (Box){center.x + 2, center.y - 6, 4, 12}, 1, PAINT_TEXT);
}

/* The width is that of the page's last moment, so that the track holds still as digits come. */
static void draw_clock(Player *self, Box *bar) {
    char text[48];
    snprintf(text, sizeof text, "%.3f s", fmax(playback_page(self).to, 100));
    Box area = box_inset(box_cut_left(bar, text_width(self->sheet, PLAIN(0), text) + 6), 0, 7);
    Box upper = box_cut_top(&area, 16);
    snprintf(text, sizeof text, "%.3f s", self->head.time);
    text_left(self->sheet, &upper, PLAIN(PAINT_TEXT), text);
    snprintf(text, sizeof text, "tick %.0f", playhead_tick(&self->head));
    text_left(self->sheet, &area, SMALL(PAINT_FAINT), text);
}

static void draw_keys_button(Player *self, Box *bar) {
    const float width = panel_key_cap_width(self, "H") + text_width(self->sheet, SMALL(0), " keys");
    Box area = box_inset(box_cut_right(bar, width + 14 + MARGIN), MARGIN / 2.0F, 9);
    const bool is_lit = panel_button(self, area, (Action){ACTION_TOGGLE, TOGGLE_KEYS}, NULL);
    area = box_inset(area, 6, 0);
    panel_key_cap(self, &area, "H", PAINT_DIM);
    text_right(self->sheet, &area, SMALL(is_lit ? PAINT_TEXT : PAINT_FAINT), "keys");
}

void timeline_draw(Player *self, Box *room) {
    Box bar = box_cut_bottom(room, BAR_HEIGHT);
    canvas_box(self->sheet, (Box){bar.x, bar.y, bar.width + 1, bar.height + 1}, 0, PAINT_PANEL);
    canvas_box(self->sheet, (Box){bar.x, bar.y, bar.width + 1, 1}, 0, PAINT_EDGE);
    panel_hotspot(self, (Hotspot){.kind = HOTSPOT_PANEL, .area = bar});
    draw_pause_button(self, box_cut_left(&bar, 42));
    draw_clock(self, &bar);
    if (bar.width > 240) draw_keys_button(self, &bar);
    const Box track = {bar.x + 8, bar.y + 2, bar.width - 18, RULER_HEIGHT + LANES_HEIGHT};
    if (track.width >= 20) draw_track(self, track);
}
