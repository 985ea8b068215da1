/* The panel at the right: a slider for each number in [params]. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/files/write_back.h"
#include "app/player/utf8.h"

enum { PANEL_WIDTH = 176, SLIDER_HEIGHT = 32, LABEL_HEIGHT = 18, KNOB_RADIUS = 5 };

static float x_of(Box track, Slider state, double value) {
    const double share = (value - state.low) / (state.high - state.low);
    return track.x + track.width * (float)SDL_clamp(share, 0, 1);
}

static void draw_slider(Player *self, Box row, const mote_parameter *parameter, int index,
                        int *scroll) {
    Canvas *sheet = self->sheet;
    const Slider state = tuning_slider(&self->live, parameter);
    const Paint color = state.is_moved ? PAINT_WARNING : PAINT_ACCENT;
    const Box track = {row.x + 2, row.y + LABEL_HEIGHT + 4, row.width - 4, 3};
    Hotspot spot = {.kind = HOTSPOT_SLIDER, .area = box_inset(row, -6, 0), .track = track};
    spot.does.amount = index;
    spot.scroll = scroll;
    const bool is_lit = panel_hotspot(self, spot);

    char value[32];
    snprintf(value, sizeof value, PARAMETER_FORMAT, state.value);
    Box label = box_cut_top(&row, LABEL_HEIGHT);
    text_right(sheet, &label, SMALL(state.is_moved ? PAINT_WARNING : PAINT_TEXT), value);
    box_cut_right(&label, 6);
    text_left(sheet, &label, SMALL(is_lit ? PAINT_TEXT : PAINT_DIM), parameter->name);

    const float knob = x_of(track, state, state.value), zero = x_of(track, state, 0);
    canvas_box(sheet, track, 2, PAINT_EDGE);
    canvas_box(sheet, (Box){fminf(zero, knob), track.y, fabsf(knob - zero), track.height}, 2,
               paint_faded(color, 0.85F));
    if (state.is_moved) {
        const float home = x_of(track, state, parameter->value[0]);
        canvas_box(sheet, (Box){home, track.y - 3, 1, track.height + 6}, 0, PAINT_DIM);
    }
    canvas_disc(sheet, (Point){knob, box_center(track).y}, is_lit ? KNOB_RADIUS + 1 : KNOB_RADIUS,
                PAINT_TEXT);
}

static Paint paint_of(const double color[4]) {
    Paint packed = 0;
    for (int i = 0; i < 4; i++)
        packed = packed << 8 | (Paint)lround(255 * SDL_clamp(color[i], 0, 1));
    return packed;
}

/* A colour shows as a swatch, and a number that follows others as its formula. */
static void draw_fixed(Canvas *sheet, Box row, const mote_parameter *parameter) {
    Box name = row;
    name.width *= parameter->is_color ? 0.8F : 0.5F;
    text_left(sheet, &name, SMALL(PAINT_DIM), parameter->name);
    box_cut_left(&row, name.x - row.x + 6);
    if (parameter->is_color) {
        const Box swatch = box_inset(box_cut_right(&row, 24), 0, 4);
        canvas_box(sheet, swatch, 3, paint_of(parameter->value));
        canvas_outline(sheet, swatch, 3, PAINT_EDGE);
        return;
    }
    const mote_place *place = &parameter->place;
    const char *start = utf8_skip(place->text, place->column > 0 ? place->column - 1 : 0);
    char formula[MESSAGE_BYTES];
    snprintf(formula, sizeof formula, "%.*s", (int)(utf8_skip(start, place->length) - start),
             start);
    text_right(sheet, &row, SMALL(PAINT_FAINT), formula);
}

static float row_height(const mote_parameter *parameter) {
    return parameter_has_slider(parameter) ? SLIDER_HEIGHT : ROW;
}

static void draw_header(Player *self, Box row, bool has_changes) {
    if (has_changes && !write_back_obstacle(&self->playing)) {
        Box save = box_cut_right(&row, panel_key_cap_width(self, "Ctrl+S"));
        panel_button(self, box_inset(save, 0, 2.5F), (Action){ACTION_SAVE, 0}, NULL);
        panel_key_cap(self, &save, "Ctrl+S", PAINT_WARNING);
    } else if (has_changes) {
        text_right(self->sheet, &row, SMALL(PAINT_FAINT), "built-in");
    }
    text_left(self->sheet, &row, HEADING(PAINT_TEXT), "Parameters");
}

void sliders_draw(Player *self, Box *room) {
    const mote_effect *effect = self->playing.loaded.effect;
    const mote_parameter *parameter;
    int count = 0;
    bool has_changes = false;
    for (; (parameter = mote_effect_parameter(effect, (size_t)count)); count++) {
        has_changes |= tuning_slider(&self->live, parameter).is_moved;
    }
    if (count == 0 || room->width < PANEL_WIDTH) return;
    const int first = self->slider_scroll = SDL_clamp(self->slider_scroll, 0, count - 1);
    int shown = 0;
    float height = PADDING + ROW;
    for (; first + shown < count; shown++) {
        const float more = row_height(mote_effect_parameter(effect, (size_t)first + (size_t)shown));
        if (height + more > room->height) break;
        height += more;
    }
    if (shown == 0) return;
    Box area = box_cut_right(room, PANEL_WIDTH);
    box_cut_right(room, MARGIN);
    area.height = height;
    int *scroll = shown < count ? &self->slider_scroll : NULL;
    panel_ground(self, area, scroll);

    Box rest = box_inset(area, PADDING, PADDING / 2.0F);
    draw_header(self, box_cut_top(&rest, ROW), has_changes);
    panel_scroll(self, rest, &self->slider_scroll, shown, count);
    for (int i = first; i < first + shown; i++) {
        parameter = mote_effect_parameter(effect, (size_t)i);
        const Box row = box_cut_top(&rest, row_height(parameter));
        if (parameter_has_slider(parameter)) {
            draw_slider(self, row, parameter, i, scroll);
        } else {
            draw_fixed(self->sheet, row, parameter);
        }
    }
}
