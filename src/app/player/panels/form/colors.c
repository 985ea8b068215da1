/* Swatches, and the picker that opens under a colour's row. */
#include "app/player/panels/form/form.h"

enum { CHECK_SIDE = 5, STRIP_HEIGHT = 10, STRIP_GAP = 6, CAPTION_HEIGHT = 16, PICKER_INSET = 8 };

void form_draw_checker(Canvas *canvas, Box area) {
    canvas_box(canvas, area, 0, 0x3a3d44ff);
    for (int row = 0; (float)(row * CHECK_SIDE) < area.height; row++) {
        for (int column = row % 2; (float)(column * CHECK_SIDE) < area.width; column += 2) {
            const Box check = {area.x + (float)(column * CHECK_SIDE),
                               area.y + (float)(row * CHECK_SIDE), CHECK_SIDE, CHECK_SIDE};
            canvas_box(canvas, box_overlap(check, area), 0, 0x666a73ff);
        }
    }
}

bool form_find_color(const Form *form, NamedValue named, size_t swatch, SwatchColor *color) {
    return literal_swatch(form->preview->reloader.shown, named, swatch, color) &&
           !inspector_obstacle(form->preview, color->named);
}

static bool find_picked(const Form *form, NamedValue named, SwatchColor *color) {
    const Picker *picker = &form->ui->inspector.picker;
    return picker->id == named.id && form_find_color(form, named, picker->part, color);
}

bool form_has_picker(const Form *form, NamedValue named) {
    SwatchColor color;
    return find_picked(form, named, &color);
}

void form_draw_swatch(Form *form, Box area, NamedValue named, size_t swatch) {
    Canvas *canvas = form->ui->canvas;
    SwatchColor found;
    if (!form_sees(form, area) || !form_find_color(form, named, swatch, &found)) return;
    const bool is_open = form_has_picker(form, named) && form->ui->inspector.picker.part == swatch;
    const bool is_lit =
        form_add_grip(form, (Grip){GRIP_SWATCH, named.id, swatch}, box_inset(area, -2, -2), area);
    if (is_lit) {
        form->hint = is_open ? text_format("Click to close the picker.")
                     : found.named.id == named.id
                         ? text_format("Click to pick a colour.")
                         : text_format("Click to pick $%s, for all that use it.", found.named.name);
    }
    const Rgba color = rgba_pack(swatch_part(found)->value);
    if ((color & 0xff) < 0xff) form_draw_checker(canvas, box_inset(area, 1, 1));
    canvas_box(canvas, area, FIELD_CORNER, color);
    canvas_outline(canvas, area, FIELD_CORNER, COLOR_EDGE);
    if (is_open || is_lit)
        canvas_outline(canvas, box_inset(area, -2, -2), FIELD_CORNER + 2,
                       is_open ? COLOR_ACCENT : COLOR_DIM);
}

static Rgba pack(Hsva hsva) {
    double color[4];
    hsva_to_color(hsva, color);
    return rgba_pack(color);
}

/* Each of these ramps takes the picker's Hsva. */
static Rgba by_saturation(const void *user, float share) {
    return pack((Hsva){((const Hsva *)user)->hue, share, 1, 1});
}

static Rgba by_darkness(const void *user, float share) {
    (void)user;
    return pack((Hsva){0, 0, 0, share});
}

static Rgba by_hue(const void *user, float share) {
    (void)user;
    return pack((Hsva){share, 1, 1, 1});
}

static Rgba by_alpha(const void *user, float share) {
    return rgba_fade(pack(*(const Hsva *)user) | 0xff, share);
}

/* A part of the picker, with its knob `across` and `up` it as shares. */
static void draw_knob(Form *form, Grip grip, Box rail, Point place, Rgba color) {
    static const char *const hints[] = {[GRIP_SHADE] = "Drag for saturation and brightness.",
                                        [GRIP_HUE] = "Drag for the hue.",
                                        [GRIP_ALPHA] = "Drag for the opacity."};
    Canvas *canvas = form->ui->canvas;
    const bool is_lit =
        form_add_grip(form, grip, box_inset(rail, -PICKER_INSET, -STRIP_GAP / 2.0F), rail);
    if (is_lit) form->hint = text_format("%s", hints[grip.kind]);
    const Point at = {rail.x + rail.width * place.x, box_bottom(rail) - rail.height * place.y};
    const float radius = is_lit ? 6.5F : 5.5F;
    canvas_outline(canvas, rail, 0, COLOR_EDGE);
    canvas_disc(canvas, at, radius + 1, 0x00000090);
    canvas_disc(canvas, at, radius, 0xffffffff);
    canvas_disc(canvas, at, radius - 1.75F, color | 0xff);
}

/* It names the parameter if the colour is not the row's own. */
static void draw_caption(Canvas *canvas, Box line, NamedValue row, SwatchColor color) {
    const ColorPart *part = swatch_part(color);
    text_right(canvas, &line, SMALL(COLOR_FAINT), text_format("%.0f%%", 100 * part->value[3]).text);
    if (color.named.id != row.id)
        text_left(canvas, &line, SMALL(COLOR_EXPRESSION),
                  text_format("$%s = ", color.named.name).text);
    text_left(canvas, &line, SMALL(COLOR_DIM), form_text(part->text).text);
}

void form_draw_picker(Form *form, NamedValue named) {
    SwatchColor color;
    if (!find_picked(form, named, &color)) return;
    Canvas *canvas = form->ui->canvas;
    const Picker *picker = &form->ui->inspector.picker;
    Box area = box_cut_top(&form->rest, PICKER_HEIGHT);
    form->picker_bottom = box_bottom(area);
    if (!form_sees(form, area)) return;
    const Hsva hsva = hsva_from_color(swatch_part(color)->value, picker->last);
    area = box_inset(area, PICKER_INSET, 4);

    draw_caption(canvas, box_cut_bottom(&area, CAPTION_HEIGHT), named, color);
    box_cut_bottom(&area, 3);
    const Box alpha = box_cut_bottom(&area, STRIP_HEIGHT);
    box_cut_bottom(&area, STRIP_GAP);
    const Box hue = box_cut_bottom(&area, STRIP_HEIGHT);
    box_cut_bottom(&area, STRIP_GAP);

    canvas_ramp(canvas, area, false, by_saturation, &hsva);
    canvas_ramp(canvas, area, true, by_darkness, &hsva);
    canvas_ramp(canvas, hue, false, by_hue, &hsva);
    form_draw_checker(canvas, alpha);
    canvas_ramp(canvas, alpha, false, by_alpha, &hsva);
    draw_knob(form, (Grip){GRIP_ALPHA, color.named.id, color.part}, alpha,
              (Point){(float)hsva.alpha, 0.5F}, pack(hsva));
    draw_knob(form, (Grip){GRIP_HUE, color.named.id, color.part}, hue,
              (Point){(float)hsva.hue, 0.5F}, by_hue(NULL, (float)hsva.hue));
    draw_knob(form, (Grip){GRIP_SHADE, color.named.id, color.part}, area,
              (Point){(float)hsva.saturation, (float)hsva.brightness}, pack(hsva));
}
