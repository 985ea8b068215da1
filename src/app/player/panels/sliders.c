/* The panel at the right: a slider for each number in [params], and for each part of a vector,
 * and a swatch for each colour. */
#include "app/player/panels/form/form.h"

#include <math.h>

#include "app/player/files/write_back.h"

enum { PANEL_WIDTH = 176, SLIDER_HEIGHT = 32, LABEL_HEIGHT = 18, KNOB_RADIUS = 5 };
enum { MEMBER_WIDTH = 12, MOST_NOTCHES = 24, SWATCH_WIDTH = 24 };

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

/* A colour that is written out in the file, so that it has a picker; or NULL. */
static const NamedValue *find_color(const Preview *preview, const mote_parameter *parameter) {
    const Snapshot *shown = preview->reloader.shown;
    const IndexFile *file = &shown->index->files[0];
    for (size_t i = 0; slider_count(parameter) == 0 && i < file->parameter_count; i++) {
        const IndexParameter *written = &file->parameters[i];
        if (strcmp(written->name, parameter->name) == 0 && literal_parameter(shown, written))
            return snapshot_find_parameter(shown, parameter->name);
    }
    return NULL;
}

static bool is_edited(const Preview *preview, const mote_parameter *parameter) {
    const Edits *edits = &preview->reloader.edits;
    if (edits->list.count == 0) return false;
    const NamedValue *named = snapshot_find_parameter(preview->reloader.shown, parameter->name);
    return named && edits_find(edits, named->id);
}

static void draw_color(Form *form, const mote_parameter *parameter, NamedValue named) {
    Box row = box_cut_top(&form->rest, ROW);
    form_draw_swatch(form, box_inset(box_cut_right(&row, SWATCH_WIDTH), 0, 4), named, 0);
    box_cut_right(&row, 6);
    text_left(form->ui->canvas, &row,
              SMALL(is_edited(form->preview, parameter) ? COLOR_WARNING : COLOR_DIM), named.name);
    form_draw_picker(form, named);
}

/* A parameter that follows others shows its formula, and a dot of its colour if it is one. */
static void draw_fixed(Canvas *canvas, Box row, const mote_parameter *parameter) {
    Box name = row;
    name.width /= 2;
    text_left(canvas, &name, SMALL(COLOR_DIM), parameter->name);
    box_cut_left(&row, name.x - row.x + 6);
    if (parameter->is_color && !parameter->is_vector) {
        const Point center = box_center(box_cut_right(&row, SWATCH_WIDTH));
        canvas_disc(canvas, center, 6, COLOR_EDGE);
        canvas_disc(canvas, center, 5, rgba_pack(parameter->value));
    }
    const mote_place *place = &parameter->place;
    const char *start = text_skip(place->text, place->column > 0 ? place->column - 1 : 0);
    const int size = (int)(text_skip(start, place->length) - start);
    if (parameter->is_color && !memchr(start, '$', (size_t)size)) return;
    text_right(canvas, &row, SMALL(COLOR_EXPRESSION), text_format("%.*s", size, start).text);
}

static float row_height(const Form *form, int index) {
    const mote_parameter *parameter =
        mote_effect_parameter(form->preview->playback.effect, (size_t)index);
    const size_t sliders = slider_count(parameter);
    if (sliders > 0) return (float)(sliders * SLIDER_HEIGHT);
    const NamedValue *color = find_color(form->preview, parameter);
    return color && form_has_picker(form, *color) ? ROW + PICKER_HEIGHT : ROW;
}

static void draw_parameter(Form *form, int index) {
    const Playback *playback = &form->preview->playback;
    const mote_parameter *parameter = mote_effect_parameter(playback->effect, (size_t)index);
    const size_t sliders = slider_count(parameter);
    const NamedValue *color = find_color(form->preview, parameter);
    if (color) draw_color(form, parameter, *color);
    if (!color && sliders == 0)
        draw_fixed(form->ui->canvas, box_cut_top(&form->rest, ROW), parameter);
    for (size_t i = 0; i < sliders; i++) {
        draw_slider(form->ui, &playback->tuning, box_cut_top(&form->rest, SLIDER_HEIGHT),
                    (SliderTarget){parameter, i}, index, form->scroll);
    }
}

/* How many rows fit in `*height` from the first on. That is then cut down to what they take. */
static int fit_rows(const Form *form, int first, int count, float *height) {
    float taken = PADDING + ROW;
    int end = first;
    for (; end < count && taken + row_height(form, end) <= *height; end++)
        taken += row_height(form, end);
    *height = taken;
    return end - first;
}

/* Scrolls on until a picker that has just opened fits. */
static void reveal_picker(const Form *form, int count, float most_height) {
    Ui *ui = form->ui;
    for (int i = ui->view.slider_scroll; ui->inspector.picker.is_new && i < count; i++) {
        if (row_height(form, i) != ROW + PICKER_HEIGHT) continue;
        ui->inspector.picker.is_new = false;
        for (int *first = &ui->view.slider_scroll; *first < i; ++*first) {
            float height = most_height;
            if (*first + fit_rows(form, *first, count, &height) > i) break;
        }
    }
}

static void draw_header(Ui *ui, const Version *playing, Box row, bool has_changes) {
    if (has_changes && !playing->read_only_cause) {
        panel_save_button(ui, &row);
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
        has_changes |=
            tuning_values(&playback->tuning, parameter, unused) || is_edited(preview, parameter);
    }
    if (count == 0 || room->width < PANEL_WIDTH) return;
    Form form = {.ui = ui, .preview = preview};
    reveal_picker(&form, count, room->height);
    const int first = ui->view.slider_scroll = SDL_clamp(ui->view.slider_scroll, 0, count - 1);
    float height = room->height;
    const int shown = fit_rows(&form, first, count, &height);
    if (shown == 0) return;
    Box area = box_cut_right(room, PANEL_WIDTH);
    box_cut_right(room, MARGIN);
    area.height = height;
    form.scroll = shown < count ? &ui->view.slider_scroll : NULL;
    panel_background(ui, area, form.scroll);

    form.seen = area;
    form.rest = box_inset(area, PADDING, PADDING / 2.0F);
    draw_header(ui, &preview->reloader.playing, box_cut_top(&form.rest, ROW), has_changes);
    panel_scroll(ui->canvas, form.rest, &ui->view.slider_scroll, shown, count);
    for (int i = first; i < first + shown; i++) draw_parameter(&form, i);
}
