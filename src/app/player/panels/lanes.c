#include "app/player/panels/panel.h"

#include <math.h>

enum { MOST_SPANS = 256 }; /* any beyond these are drawn as one bar */
enum { LIFE_HEIGHT = 10, BIRTHS_HEIGHT = 6 };

typedef struct Lane {
    Canvas *canvas;
    const Lanes *lanes;
    size_t emitter;
    float middle;
    Rgba color;
} Lane;

static Box whole_area(const Lanes *lanes) {
    Box area = lanes->names;
    area.width = box_right(lanes->rail) - area.x;
    return area;
}

bool lanes_emitter_at(const Lanes *lanes, Point point, size_t *emitter) {
    if (!box_contains(whole_area(lanes), point)) return false;
    *emitter = (size_t)lanes->first + (size_t)((point.y - lanes->rail.y) / LANE_HEIGHT);
    return *emitter < (size_t)lanes->count;
}

float lanes_x_of(const Lanes *lanes, double time) {
    const double fraction = (time - lanes->page.from) / (lanes->page.to - lanes->page.from);
    return lanes->rail.x + lanes->rail.width * (float)SDL_clamp(fraction, 0, 1);
}

/* The selection comes before the editor's cursor. */
static int lane_to_follow(const Lanes *lanes, const ViewState *view) {
    if (view->has_selection) return (int)view->selected_emitter;
    for (int lane = 0; lane < lanes->count; lane++) {
        if (view->is_under_cursor[lane]) return lane;
    }
    return -1;
}

void lanes_scroll(Lanes *lanes, const ViewState *view) {
    const int lane = lane_to_follow(lanes, view);
    const bool is_shown = lane >= lanes->first && lane < lanes->first + lanes->shown;
    if (lane >= 0 && lane + 1 != lanes->followed && !is_shown)
        lanes->first = lane - lanes->shown / 2;
    lanes->followed = lane + 1;
    lanes->first = SDL_max(SDL_min(lanes->first, lanes->count - lanes->shown), 0);
}

/* A gap at the end parts adjoining cycles. The bar has no width if it is off the page. */
static Box bar_of(const Lane *lane, TimeRange times, float height, float gap) {
    const TimeRange page = lane->lanes->page;
    if (times.from >= page.to || times.to <= page.from || times.to <= times.from) return (Box){0};
    const float left = lanes_x_of(lane->lanes, times.from);
    const float width = lanes_x_of(lane->lanes, times.to) - left - gap;
    return (Box){left, lane->middle - height / 2, fmaxf(width, 2), height};
}

static void draw_bar(const Lane *lane, Box bar, float opacity) {
    if (bar.width > 0)
        canvas_box(lane->canvas, bar, fminf(bar.width / 2, 2), rgba_fade(lane->color, opacity));
}

static void draw_measured(const Lane *lane, const Activity *activity, ActivityKind kind) {
    const bool is_life = kind == ACTIVITY_ALIVE;
    TimeRange times;
    for (size_t bin = 0; activity_next(activity, lane->emitter, kind, &bin, &times);)
        draw_bar(lane, bar_of(lane, times, is_life ? LIFE_HEIGHT : BIRTHS_HEIGHT, 0),
                 is_life ? 0.24F : 0.85F);
}

/* Where a child has not been measured, a thin line shows when it could be triggered. */
static void draw_child(const Lane *lane, const Activity *activity, mote_span forecast) {
    const TimeRange reach = activity_reach(activity);
    const TimeRange before = {forecast.from, fmin(forecast.to, reach.from)};
    const TimeRange after = {fmax(forecast.from, reach.to + 1e-6), forecast.to};
    draw_bar(lane, bar_of(lane, before, 2, 0), 0.4F);
    draw_bar(lane, bar_of(lane, after, 2, 0), 0.4F);
    draw_measured(lane, activity, ACTIVITY_BIRTHS);
}

static void draw_births(const Lane *lane, const mote_instance *instance, const Activity *activity) {
    const TimeRange page = lane->lanes->page;
    mote_span spans[MOST_SPANS];
    const size_t count = mote_spans(instance, lane->emitter, page.from, page.to, spans, MOST_SPANS);
    for (size_t i = 0; i < count; i++) {
        const TimeRange times = {spans[i].from, i + 1 == MOST_SPANS ? page.to : spans[i].to};
        if (spans[i].is_forecast) draw_child(lane, activity, spans[i]);
        if (!spans[i].is_forecast) draw_bar(lane, bar_of(lane, times, BIRTHS_HEIGHT, 1), 0.85F);
    }
    for (size_t i = 0; i < count; i++) {
        if (!spans[i].is_burst) continue;
        const Point center = {lanes_x_of(lane->lanes, spans[i].from) + 0.5F, lane->middle};
        canvas_disc(lane->canvas, center, 4, lane->color);
    }
}

/* An include's emitters differ at the ends of their names, so a long one loses its start. */
static void draw_name(const Lane *lane, const char *name, Rgba color) {
    Box room = {lane->lanes->names.x + 4, lane->middle - LANE_HEIGHT / 2.0F,
                lane->lanes->names.width - 10, LANE_HEIGHT};
    canvas_disc(lane->canvas, box_center(box_cut_left(&room, 12)), 3, lane->color);
    box_cut_left(&room, 3);
    const char *rest = name;
    if (text_width(lane->canvas, SMALL(0), name) > room.width) {
        text_left(lane->canvas, &room, SMALL(color), "…");
        for (float over = text_width(lane->canvas, SMALL(0), name) - room.width + 1;
             over > 0 && *rest; rest = text_skip(rest, 1))
            over -= text_width_until(lane->canvas, SMALL(0), rest, text_skip(rest, 1));
    }
    text_left(lane->canvas, &room, SMALL(color), rest);
}

void lanes_draw(Canvas *canvas, const Lanes *lanes, const Preview *preview) {
    const Playback *playback = &preview->playback;
    const Activity none = {0}, *measured = &preview->meter.activity;
    const Activity *activity = measured->emitter_count == (size_t)lanes->count ? measured : &none;
    Box rest = whole_area(lanes);
    for (int i = 0; i < lanes->shown; i++) {
        const size_t emitter = (size_t)lanes->first + (size_t)i;
        const Box row = box_cut_top(&rest, LANE_HEIGHT);
        const Lane lane = {canvas, lanes, emitter, box_center(row).y,
                           panel_emitter_color(playback, emitter)};
        const bool is_lit = view_highlights(preview->view, emitter);
        if (is_lit) canvas_box(canvas, box_inset(row, -2, 0), 3, COLOR_RAISED);
        canvas_box(canvas, (Box){lanes->rail.x, lane.middle, lanes->rail.width, 1}, 0,
                   rgba_fade(COLOR_INSET, 0.6F));
        const Rgba ink = tuning_shows(&playback->tuning, emitter) ? COLOR_DIM : COLOR_FAINT;
        draw_name(&lane, mote_effect_emitter(playback->effect, emitter), is_lit ? COLOR_TEXT : ink);
        draw_measured(&lane, activity, ACTIVITY_ALIVE);
        draw_births(&lane, playback->instance, activity);
    }
}
