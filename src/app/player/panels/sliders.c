/* The panel at the right: a slider for each number in [params]. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/files/write_back.h"

enum { PANEL_WIDTH = 176, SLIDER_HEIGHT = 32, LABEL_HEIGHT = 18, KNOB_RADIUS = 5 };

static float x_of(Box rail, Slider slider, double value) {
    const double fraction = (value - slider.low) / (slider.high - slider.low);
    return rail.x + rail.width * (float)SDL_clamp(fraction, 0, 1);
}

static void draw_slider(Ui *ui, const Tuning *tuning, Box row, const mote_parameter *parameter,
                        int index, int *scroll) {
    Canvas *canvas = ui->canvas;
    const Slider slider = tuning_slider(tuning, parameter);
    const Rgba color = slider.is_moved ? COLOR_WARNING : COLOR_ACCENT;
    const Box rail = {row.x + 2, row.y + LABEL_HEIGHT + 4, row.width - 4, 3};
    Hotspot hotspot = {.kind = HOTSPOT_SLIDER, .area = box_inset(row, -6, 0), .rail = rail};
    hotspot.action.amount = index; /* tells a drag which parameter it moves */
    hotspot.scroll = scroll;
    const bool is_lit = mouse_add_hotspot(&ui->mouse, hotspot);

    const Label value = text_format(PARAMETER_FORMAT, slider.value);
    Box label = box_cut_top(&row, LABEL_HEIGHT);
    text_right(canvas, &label, SMALL(slider.is_moved ? COLOR_WARNING : COLOR_TEXT), value.text);
    box_cut_right(&label, 6);
    text_left(canvas, &label, SMALL(is_lit ? COLOR_TEXT : COLOR_DIM), parameter->name);

    const float knob = x_of(rail, slider, slider.value), zero = x_of(rail, slider, 0);
    canvas_box(canvas, rail, 2, COLOR_EDGE);
    canvas_box(canvas, (Box){fminf(zero, knob), rail.y, fabsf(knob - zero), rail.height}, 2,
               rgba_fade(color, 0.85F));
    if (slider.is_moved) {
        const float home = x_of(rail, slider, parameter->value[0]);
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

/* A colour shows as a swatch, and a number that follows others as its formula. */
static void draw_fixed(Canvas *canvas, Box row, const mote_parameter *parameter) {
    Box name = row;
    name.width *= parameter->is_color ? 0.8F : 0.5F;
    text_left(canvas, &name, SMALL(COLOR_DIM), parameter->name);
    box_cut_left(&row, name.x - row.x + 6);
    if (parameter->is_color) {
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
    return tuning_has_slider(parameter) ? SLIDER_HEIGHT : ROW;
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
        has_changes |= tuning_slider(&playback->tuning, parameter).is_moved;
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
    for (int i = first; i < first + shown; i++) {
        parameter = mote_effect_parameter(effect, (size_t)i);
        const Box row = box_cut_top(&rest, row_height(parameter));
        if (tuning_has_slider(parameter)) {
            draw_slider(ui, &playback->tuning, row, parameter, i, scroll);
        } else {
            draw_fixed(ui->canvas, row, parameter);
        }
    }
}
