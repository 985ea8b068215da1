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

bool form_has_picker(const Form *form, NamedValue named) {
    const Picker *picker = &form->ui->inspector.picker;
    return picker->id == named.id && picker->part < named.value->color_count &&
           !inspector_obstacle(form->preview, named);
}

void form_draw_swatch(Form *form, Box area, NamedValue named, size_t part) {
    Canvas *canvas = form->ui->canvas;
    if (!form_sees(form, area)) return;
    const bool is_open = form_has_picker(form, named) && form->ui->inspector.picker.part == part;
    const bool is_lit =
        form_add_grip(form, (Grip){GRIP_SWATCH, named.id, part}, box_inset(area, -2, -2), area);
    if (is_lit)
        form->hint =
            text_format(is_open ? "Click to close the picker." : "Click to pick a colour.");
    const Rgba color = rgba_pack(named.value->colors[part].value);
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
static void draw_knob(Form *form, GripKind kind, Box rail, Point place, Rgba color) {
    static const char *const hints[] = {[GRIP_SHADE] = "Drag for saturation and brightness.",
                                        [GRIP_HUE] = "Drag for the hue.",
                                        [GRIP_ALPHA] = "Drag for the opacity."};
    Canvas *canvas = form->ui->canvas;
    const Picker *picker = &form->ui->inspector.picker;
    const bool is_lit = form_add_grip(form, (Grip){kind, picker->id, picker->part},
                                      box_inset(rail, -PICKER_INSET, -STRIP_GAP / 2.0F), rail);
    if (is_lit) form->hint = text_format("%s", hints[kind]);
    const Point at = {rail.x + rail.width * place.x, box_bottom(rail) - rail.height * place.y};
    const float radius = is_lit ? 6.5F : 5.5F;
    canvas_outline(canvas, rail, 0, COLOR_EDGE);
    canvas_disc(canvas, at, radius + 1, 0x00000090);
    canvas_disc(canvas, at, radius, 0xffffffff);
    canvas_disc(canvas, at, radius - 1.75F, color | 0xff);
}

void form_draw_picker(Form *form, NamedValue named) {
    if (!form_has_picker(form, named)) return;
    Canvas *canvas = form->ui->canvas;
    const Picker *picker = &form->ui->inspector.picker;
    Box area = box_cut_top(&form->rest, PICKER_HEIGHT);
    form->picker_bottom = box_bottom(area);
    if (!form_sees(form, area)) return;
    const ColorPart *part = &named.value->colors[picker->part];
    const Hsva hsva = hsva_from_color(part->value, picker->last);
    area = box_inset(area, PICKER_INSET, 4);

    Box caption = box_cut_bottom(&area, CAPTION_HEIGHT);
    text_right(canvas, &caption, SMALL(COLOR_FAINT), text_format("%.0f%%", 100 * hsva.alpha).text);
    text_left(canvas, &caption, SMALL(COLOR_DIM),
              text_format("%.*s", (int)span_length(part->text), part->text.start).text);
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
    draw_knob(form, GRIP_ALPHA, alpha, (Point){(float)hsva.alpha, 0.5F}, pack(hsva));
    draw_knob(form, GRIP_HUE, hue, (Point){(float)hsva.hue, 0.5F}, by_hue(NULL, (float)hsva.hue));
    draw_knob(form, GRIP_SHADE, area, (Point){(float)hsva.saturation, (float)hsva.brightness},
              pack(hsva));
}
