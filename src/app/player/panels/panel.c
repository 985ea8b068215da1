/* The widgets that the panels share. */
#include "app/player/panels/panel.h"

#include <math.h>

static const Rgba emitter_colors[] = {0xffb061ff, 0x6cc5ffff, 0x8fdc8aff, 0xf78fb8ff,
                                      0xbba2ffff, 0xf0df72ff, 0x62d9ccff, 0xff8c78ff};

Rgba panel_emitter_color(const Playback *playback, size_t emitter) {
    const Rgba color = emitter_colors[emitter % COUNT_OF(emitter_colors)];
    return tuning_shows(&playback->tuning, emitter) ? color : rgba_fade(COLOR_FAINT, 0.6F);
}

size_t panel_emitter_count(const Playback *playback) {
    size_t count = 0;
    while (mote_effect_emitter(playback->effect, count)) count++;
    return count;
}

Label panel_format_count(uint64_t count, uint64_t most_in_full) {
    if (count >= 1000000000) return text_format("%.3g G", (double)count / 1e9);
    if (count > most_in_full) return text_format("%.1f M", (double)count / 1e6);
    if (count < 1000) return text_format("%d", (int)count);
    return text_format("%s,%03d", panel_format_count(count / 1000, count).text,
                       (int)(count % 1000));
}

void panel_background(Ui *ui, Box area, int *scroll) {
    canvas_box(ui->canvas, area, CORNER, COLOR_PANEL);
    canvas_outline(ui->canvas, area, CORNER, COLOR_EDGE);
    mouse_add_hotspot(&ui->mouse, (Hotspot){.kind = HOTSPOT_PANEL, .area = area, .scroll = scroll});
}

bool panel_button(Ui *ui, Box area, Action action, int *scroll) {
    Hotspot hotspot = {.kind = HOTSPOT_BUTTON, .area = area, .action = action};
    hotspot.scroll = scroll;
    const bool is_lit =
        mouse_add_hotspot(&ui->mouse, hotspot) && box_contains(area, ui->mouse.position);
    if (is_lit) canvas_box(ui->canvas, area, CORNER - 2, COLOR_INSET);
    return is_lit;
}

void panel_save_button(Ui *ui, Box *row) {
    Box save = box_cut_right(row, panel_key_cap_width(ui->canvas, "Ctrl+S"));
    panel_button(ui, box_inset(save, 0, 2.5F), (Action){ACTION_SAVE, 0}, NULL);
    panel_key_cap(ui->canvas, &save, "Ctrl+S", COLOR_WARNING);
    box_cut_right(row, 4);
}

void panel_scroll(Canvas *canvas, Box area, int *scroll, int shown, int count) {
    *scroll = SDL_max(SDL_min(*scroll, count - shown), 0);
    if (shown >= count) return;
    const float length = fmaxf(area.height * (float)shown / (float)count, PADDING);
    const float top = area.y + (area.height - length) * (float)*scroll / (float)(count - shown);
    canvas_box(canvas, (Box){box_right(area) + 3, top, 3, length}, 2, COLOR_FAINT);
}

float panel_key_cap_width(Canvas *canvas, const char *name) {
    return fmaxf(ceilf(text_width(canvas, SMALL(0), name)) + 8, 15);
}

void panel_key_cap(Canvas *canvas, Box *room, const char *name, Rgba color) {
    const Box cap = box_inset(box_cut_left(room, panel_key_cap_width(canvas, name)), 0,
                              (room->height - 15) / 2);
    canvas_box(canvas, cap, 3, COLOR_INSET);
    canvas_outline(canvas, cap, 3, COLOR_INSET);
    text_centered(canvas, cap, SMALL(color), name);
}
