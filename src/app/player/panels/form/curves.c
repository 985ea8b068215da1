/* A curve's plot and a gradient's bar, with their keys. */
#include "app/player/panels/form/form.h"

enum { PLOT_HEIGHT = 62, PLOT_INSET = 8, BAR_HEIGHT = 20, STOP_SIDE = 12, GAP_BELOW = 6 };
enum { KEY_REACH = 8, QUARTERS = 4 };

#define KEY_RADIUS 3.5F

typedef struct Plot {
    NamedValue named;
    Box rail; /* what the positions and the range span */
    PlotRange range;
    Rgba color;
} Plot;

static Point point_of(const Plot *plot, double at, double value) {
    const double share = (value - plot->range.low) / (plot->range.high - plot->range.low);
    return (Point){plot->rail.x + plot->rail.width * (float)at,
                   box_bottom(plot->rail) - plot->rail.height * (float)share};
}

/* The range never shrinks during a drag, or the key would run away from the mouse. */
PlotRange form_plot_range(const Form *form, NamedValue named) {
    const Drag *drag = &form->ui->inspector.drag;
    const PlotRange range = scale_plot_range(named.value);
    if (!drag->start || drag->grip.id != named.id) return range;
    const PlotRange held = scale_plot_range(snapshot_find(drag->start, named.id)->value);
    return (PlotRange){fmin(range.low, held.low), fmax(range.high, held.high)};
}

/* The mouse is on a plot and on none of its keys, so a click would add one here. */
static bool offers_key(Form *form, NamedValue named, Box area, Box rail, CurveKey *key) {
    const Mouse *mouse = &form->ui->mouse;
    if (!form_add_grip(form, (Grip){GRIP_PLOT, named.id, 0}, area, rail)) return false;
    *key = scale_key_on_curve(named, (mouse->position.x - rail.x) / rail.width);
    form->hint = text_format("Click to add a key at %g.", key->at);
    return mouse->gesture == GESTURE_NONE;
}

/* Keys are drawn from both ends inwards. So of two that meet at an end, the one that can leave it
 * lies on top. */
static size_t key_in_turn(const IndexValue *curve, size_t turn) {
    size_t left = 0;
    while (left < curve->key_count && curve->keys[left].key.at < 0.5) left++;
    return turn < left ? turn : curve->key_count - 1 - (turn - left);
}

static Label key_hint(const Form *form, NamedValue named, size_t index) {
    const CurvePart *key = &named.value->keys[index];
    const Label text = form_text(key->text);
    SwatchColor color;
    if (!literal_key(named.value, index)) {
        return text_format("%s at %.3g. Drag it sideways%s.", text.text, key->key.at,
                           form_find_color(form, named, index, &color)
                               ? ", or click to pick that parameter's colour"
                               : "; the expression is left alone");
    }
    if (named.row->kind == KIND_CURVE)
        return text_format("Drag this key, with Shift for finer steps. A right-click removes it.");
    return text_format("%s at %.3g. Drag it, click for its colour, or right-click to remove it.",
                       text.text, key->key.at);
}

/* ---- Curves ---- */

static void draw_grid(Canvas *canvas, const Plot *plot, Box area) {
    canvas_box(canvas, area, FIELD_CORNER + 1, COLOR_WELL);
    for (int i = 0; i <= QUARTERS; i++) {
        const float x = point_of(plot, (double)i / QUARTERS, 0).x;
        canvas_box(canvas, (Box){x - 0.5F, area.y, 1, area.height}, 0,
                   rgba_fade(COLOR_INSET, 0.6F));
    }
    for (int value = 0; value <= 1; value++)
        canvas_box(canvas, (Box){area.x, point_of(plot, 0, value).y - 0.5F, area.width, 1}, 0,
                   COLOR_INSET);
}

/* Tints what lies between the curve and 0, in columns of pixels. */
static void draw_shade(Canvas *canvas, const Plot *plot) {
    const float pixel = canvas_pixel(canvas), zero = point_of(plot, 0, 0).y;
    const float left = roundf(plot->rail.x / pixel) * pixel;
    const int count = (int)(plot->rail.width / pixel);
    for (int i = 0; i < count; i++) {
        const double value = scale_curve_value(plot->named.value, 0, (i + 0.5) / count);
        const float steps = roundf((point_of(plot, 0, value).y - zero) / pixel);
        const Box column = {left + (float)i * pixel, zero + fminf(steps, 0) * pixel, pixel,
                            fabsf(steps) * pixel};
        if (steps != 0) canvas_box(canvas, column, 0, rgba_fade(plot->color, 0.13F));
    }
}

static void draw_line(Canvas *canvas, const Plot *plot) {
    const IndexValue *curve = plot->named.value;
    const int count = (int)plot->rail.width;
    Point last = point_of(plot, 0, scale_curve_value(curve, 0, 0));
    for (int i = 1; i <= count; i++) {
        const double at = (double)i / count;
        const Point next = point_of(plot, at, scale_curve_value(curve, 0, at));
        canvas_line(canvas, last, next, 1.5F, plot->color);
        last = next;
    }
}

static Point key_point(const Plot *plot, size_t index) {
    const CurveKey key = plot->named.value->keys[index].key;
    return point_of(plot, key.at, key.value[0]);
}

/* Returns whether the mouse is on it or has hold of it. */
static bool draw_key(Form *form, const Plot *plot, size_t index) {
    Canvas *canvas = form->ui->canvas;
    const Point at = key_point(plot, index);
    const Grip grip = {GRIP_KEY, plot->named.id, index};
    const Box area = box_inset((Box){at.x, at.y, 0, 0}, -KEY_REACH, -KEY_REACH);
    const bool is_lit = form_add_grip(form, grip, area, plot->rail) || form_holds(form, grip);
    if (is_lit) {
        form->hint = key_hint(form, plot->named, index);
        canvas_disc(canvas, at, KEY_REACH,
                    rgba_fade(plot->color, form_holds(form, grip) ? 0.55F : 0.3F));
    }
    canvas_disc(canvas, at, KEY_RADIUS + 1, COLOR_WELL);
    canvas_disc(canvas, at, KEY_RADIUS,
                literal_key(plot->named.value, index) ? COLOR_TEXT : COLOR_EXPRESSION);
    return is_lit;
}

/* A key's numbers stand in the half of the plot that it leaves free. */
static void draw_readout(Canvas *canvas, const Plot *plot, size_t index) {
    const CurveKey key = plot->named.value->keys[index].key;
    const Label text = text_format("%.4g at %.3g", key.value[0], key.at);
    const Point at = key_point(plot, index);
    const float width = ceilf(text_width(canvas, SMALL(0), text.text)) + PADDING;
    const float away = KEY_REACH + 2;
    const Box tag = {fmaxf(fminf(at.x - width / 2, box_right(plot->rail) - width), plot->rail.x),
                     at.y < box_center(plot->rail).y ? at.y + away : at.y - away - FIELD_HEIGHT,
                     width, FIELD_HEIGHT};
    canvas_box(canvas, tag, FIELD_CORNER, COLOR_RAISED);
    text_centered(canvas, tag, SMALL(COLOR_TEXT), text.text);
}

void form_draw_curve(Form *form, NamedValue named, bool is_locked) {
    Canvas *canvas = form->ui->canvas;
    const Box area = box_cut_top(&form->rest, PLOT_HEIGHT);
    box_cut_top(&form->rest, GAP_BELOW);
    if (!form_sees(form, area)) return;
    const Plot plot = {named, box_inset(area, PLOT_INSET, PLOT_INSET), form_plot_range(form, named),
                       is_locked ? COLOR_FAINT : COLOR_ACCENT};
    draw_grid(canvas, &plot, area);
    draw_shade(canvas, &plot);
    draw_line(canvas, &plot);
    if (is_locked) return;
    CurveKey offered;
    if (offers_key(form, named, area, plot.rail, &offered)) {
        const Point at = point_of(&plot, offered.at, offered.value[0]);
        canvas_disc(canvas, at, KEY_RADIUS + 1, plot.color);
        canvas_disc(canvas, at, KEY_RADIUS - 0.5F, COLOR_WELL);
    }
    size_t lit = SIZE_MAX;
    for (size_t turn = 0; turn < named.value->key_count; turn++) {
        const size_t index = key_in_turn(named.value, turn);
        if (draw_key(form, &plot, index)) lit = index;
    }
    if (lit != SIZE_MAX) draw_readout(canvas, &plot, lit);
}

/* ---- Gradients ---- */

static Rgba gradient_color(const void *user, float share) {
    double color[4];
    for (unsigned channel = 0; channel < 4; channel++)
        color[channel] = scale_curve_value(user, channel, share);
    return rgba_pack(color);
}

/* A key hangs under the bar on a short stem. Returns its square. */
static Box stop_box(Box bar, double at) {
    return (Box){bar.x + bar.width * (float)at - STOP_SIDE / 2.0F, box_bottom(bar) + 3, STOP_SIDE,
                 STOP_SIDE};
}

static void draw_stop(Canvas *canvas, Box bar, CurveKey key, Rgba edge) {
    const Box stop = stop_box(bar, key.at);
    canvas_box(canvas, (Box){box_center(stop).x - 1, stop.y - 7, 2, 7}, 0, edge);
    canvas_box(canvas, stop, FIELD_CORNER, rgba_pack(key.value) | 0xff);
    canvas_outline(canvas, stop, FIELD_CORNER, edge);
}

static void draw_gradient_key(Form *form, NamedValue named, Box bar, size_t index) {
    const CurveKey key = named.value->keys[index].key;
    const Grip grip = {GRIP_KEY, named.id, index};
    const Box stop = stop_box(bar, key.at);
    const Box area = {stop.x - 1, bar.y, stop.width + 2, box_bottom(stop) + 2 - bar.y};
    const bool is_lit = form_add_grip(form, grip, area, bar) || form_holds(form, grip);
    if (is_lit) form->hint = key_hint(form, named, index);
    const bool is_open = form_has_picker(form, named) && form->ui->inspector.picker.part == index;
    const bool is_chosen = is_open || form_holds(form, grip);
    const Rgba edge = literal_key(named.value, index) ? COLOR_DIM : COLOR_EXPRESSION;
    if (is_chosen)
        canvas_box(form->ui->canvas, box_inset(stop, -2, -2), FIELD_CORNER + 2, COLOR_ACCENT);
    draw_stop(form->ui->canvas, bar, key, is_chosen || is_lit ? COLOR_TEXT : edge);
}

void form_draw_gradient(Form *form, NamedValue named, bool is_locked) {
    Canvas *canvas = form->ui->canvas;
    const Box area = box_cut_top(&form->rest, BAR_HEIGHT + (is_locked ? 0 : STOP_SIDE + 3));
    box_cut_top(&form->rest, GAP_BELOW);
    if (!form_sees(form, area)) return;
    const Box bar = {area.x + PLOT_INSET, area.y, area.width - 2 * PLOT_INSET, BAR_HEIGHT};
    if (named.value->curve->has_alpha) form_draw_checker(canvas, bar);
    canvas_ramp(canvas, bar, false, gradient_color, named.value);
    canvas_outline(canvas, bar, 0, COLOR_EDGE);
    if (is_locked) return;
    CurveKey offered;
    if (offers_key(form, named, area, bar, &offered)) draw_stop(canvas, bar, offered, COLOR_RAISED);
    for (size_t turn = 0; turn < named.value->key_count; turn++)
        draw_gradient_key(form, named, bar, key_in_turn(named.value, turn));
}
