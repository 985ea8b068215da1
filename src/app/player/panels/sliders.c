/* The panel at the right: a slider for each number in [params], and for each part of a vector. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/files/write_back.h"

enum { PANEL_WIDTH = 176, SLIDER_HEIGHT = 32, LABEL_HEIGHT = 18, KNOB_RADIUS = 5 };
enum { MEMBER_WIDTH = 12, MOST_NOTCHES = 24 };

static float x_of(Box rail, Slider slider, double value) {
    const double fraction = (value - slider.low) / (slider.high - slider.low);
    return rail.x + rail.width * (float)SDL_clamp(fraction, 0, 1);
}

/* Marks the steps that the file gives, if they are few enough to tell apart. */
static void draw_notches(Canvas *canvas, Box rail, Slider slider) {
    const double steps = (slider.high - slider.low) / slider.step + LIMIT_TINY;
    for (int i = 0; slider.has_step && steps < MOST_NOTCHES + 1 && i <= steps; i++) {
        const float x = x_of(rail, slider, slider.low + i * slider.step);
        canvas_box(canvas, (Box){x - 0.5F, rail.y + rail.height + 2, 1, 3}, 0, COLOR_FAINT);
    }
}

/* Room is kept for the component, so that a long name cannot push it out. */
static void draw_label(Canvas *canvas, Box label, SliderTarget target, Slider slider, bool is_lit) {
    const Label value = text_format(PARAMETER_FORMAT, slider.value);
    text_right(canvas, &label, SMALL(slider_is_moved(slider) ? COLOR_WARNING : COLOR_TEXT),
               value.text);
    box_cut_right(&label, 6);
    const bool is_part = target.parameter->component_count > 1;
    if (is_part) label.width -= MEMBER_WIDTH;
    text_left(canvas, &label, SMALL(is_lit ? COLOR_TEXT : COLOR_DIM), target.parameter->name);
    if (!is_part) return;
    const char *letters = target.parameter->is_vector ? "xyz" : "rgb";
    label.width += MEMBER_WIDTH;
    text_left(canvas, &label, SMALL(is_lit ? COLOR_TEXT : COLOR_DIM),
              text_format(".%c", letters[target.component]).text);
}

static void draw_slider(Ui *ui, const Tuning *tuning, Box row, SliderTarget target, int index,
                        int *scroll) {
    Canvas *canvas = ui->canvas;
    const Slider slider = tuning_slider(tuning, target);
    const Rgba color = slider_is_moved(slider) ? COLOR_WARNING : COLOR_ACCENT;
    const Box rail = {row.x + 2, row.y + LABEL_HEIGHT + 4, row.width - 4, 3};
    Hotspot hotspot = {.kind = HOTSPOT_SLIDER, .area = box_inset(row, -6, 0), .rail = rail};
    hotspot.action.amount = mouse_slider_number(index, target.component);
    hotspot.scroll = scroll;
    const bool is_lit = mouse_add_hotspot(&ui->mouse, hotspot);
    draw_label(canvas, box_cut_top(&row, LABEL_HEIGHT), target, slider, is_lit);
    draw_notches(canvas, rail, slider);

    const float knob = x_of(rail, slider, slider.value), zero = x_of(rail, slider, 0);
    canvas_box(canvas, rail, 2, COLOR_EDGE);
    canvas_box(canvas, (Box){fminf(zero, knob), rail.y, fabsf(knob - zero), rail.height}, 2,
               rgba_fade(color, 0.85F));
    if (slider_is_moved(slider)) {
        const float home = x_of(rail, slider, slider.file_value);
        canvas_box(canvas, (Box){home, rail.y - 3, 1, rail.height + 6}, 0, COLOR_DIM);
    }
    canvas_disc(canvas, (Point){knob, box_center(rail).y}, is_lit ? KNOB_RADIUS + 1 : KNOB_RADIUS,
                COLOR_TEXT);
}

static Rgba pack_color(const double color[4]) {
    Rgba packed = 0;
    for (int i = 0; i < 4; i++)
        packed = packed << 8 | (Rgba)lround(255 * SDL_clamp(color[i], 0, 1));
    return packed;
}

/* A colour shows as a swatch, and a number or a vector that follows others as its formula. */
static void draw_fixed(Canvas *canvas, Box row, const mote_parameter *parameter) {
    Box name = row;
    const bool is_swatch = parameter->is_color && !parameter->is_vector;
    name.width *= is_swatch ? 0.8F : 0.5F;
    text_left(canvas, &name, SMALL(COLOR_DIM), parameter->name);
    box_cut_left(&row, name.x - row.x + 6);
    if (is_swatch) {
        const Box swatch = box_inset(box_cut_right(&row, 24), 0, 4);
        canvas_box(canvas, swatch, 3, pack_color(parameter->value));
        canvas_outline(canvas, swatch, 3, COLOR_EDGE);
        return;
    }
    const mote_place *place = &parameter->place;
    const char *start = text_skip(place->text, place->column > 0 ? place->column - 1 : 0);
    const int size = (int)(text_skip(start, place->length) - start);
    text_right(canvas, &row, SMALL(COLOR_FAINT), text_format("%.*s", size, start).text);
}

static float row_height(const mote_parameter *parameter) {
    const size_t sliders = slider_count(parameter);
    return sliders > 0 ? (float)(sliders * SLIDER_HEIGHT) : ROW;
}

static void draw_parameter(Ui *ui, const Playback *playback, Box *room, int index, int *scroll) {
    const mote_parameter *parameter = mote_effect_parameter(playback->effect, (size_t)index);
    const size_t sliders = slider_count(parameter);
    if (sliders == 0) draw_fixed(ui->canvas, box_cut_top(room, ROW), parameter);
    for (size_t i = 0; i < sliders; i++) {
        draw_slider(ui, &playback->tuning, box_cut_top(room, SLIDER_HEIGHT),
                    (SliderTarget){parameter, i}, index, scroll);
    }
}

static void draw_header(Ui *ui, const Version *playing, Box row, bool has_changes) {
    if (has_changes && !playing->read_only_cause) {
        Box save = box_cut_right(&row, panel_key_cap_width(ui->canvas, "Ctrl+S"));
        panel_button(ui, box_inset(save, 0, 2.5F), (Action){ACTION_SAVE, 0}, NULL);
        panel_key_cap(ui->canvas, &save, "Ctrl+S", COLOR_WARNING);
    } else if (has_changes) {
        text_right(ui->canvas, &row, SMALL(COLOR_FAINT), "built-in");
    }
    text_left(ui->canvas, &row, HEADING(COLOR_TEXT), "Parameters");
}

void sliders_draw(Ui *ui, Box *room, const Preview *preview) {
    const Playback *playback = &preview->playback;
    const mote_effect *effect = playback->effect;
    const mote_parameter *parameter;
    int count = 0;
    bool has_changes = false;
    for (; (parameter = mote_effect_parameter(effect, (size_t)count)); count++) {
        double unused[MOST_SLIDERS_PER_PARAMETER];
        has_changes |= tuning_values(&playback->tuning, parameter, unused);
    }
    if (count == 0 || room->width < PANEL_WIDTH) return;
    const int first = ui->view.slider_scroll = SDL_clamp(ui->view.slider_scroll, 0, count - 1);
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
    int *scroll = shown < count ? &ui->view.slider_scroll : NULL;
    panel_background(ui, area, scroll);

    Box rest = box_inset(area, PADDING, PADDING / 2.0F);
    draw_header(ui, &preview->reloader.playing, box_cut_top(&rest, ROW), has_changes);
    panel_scroll(ui->canvas, rest, &ui->view.slider_scroll, shown, count);
    for (int i = first; i < first + shown; i++) draw_parameter(ui, playback, &rest, i, scroll);
}
