/* Lays the panels out, and holds the parts that they share. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/picture.h"

static const Paint emitter_paints[] = {0xffb061ff, 0x6cc5ffff, 0x8fdc8aff, 0xf78fb8ff,
                                       0xbba2ffff, 0xf0df72ff, 0x62d9ccff, 0xff8c78ff};

Paint emitter_paint(const Player *self, size_t emitter) {
    const Paint color = emitter_paints[emitter % (sizeof emitter_paints / sizeof *emitter_paints)];
    const char *name = mote_effect_emitter(self->playing.loaded.effect, emitter);
    return tuning_shows(&self->live, name) ? color : paint_faded(PAINT_FAINT, 0.6F);
}

size_t emitter_count(const Player *self) {
    size_t count = 0;
    while (mote_effect_emitter(self->playing.loaded.effect, count)) count++;
    return count;
}

bool panel_hotspot(Player *self, Hotspot spot) {
    Pointer *mouse = &self->mouse;
    if (mouse->hotspot_count < MOST_HOTSPOTS) mouse->hotspots[mouse->hotspot_count++] = spot;
    return hotspot_equal(pointer_hotspot(mouse), spot);
}

void panel_ground(Player *self, Box area, int *scroll) {
    canvas_box(self->sheet, area, CORNER, PAINT_PANEL);
    canvas_outline(self->sheet, area, CORNER, PAINT_EDGE);
    panel_hotspot(self, (Hotspot){.kind = HOTSPOT_PANEL, .area = area, .scroll = scroll});
}

bool panel_button(Player *self, Box area, Action does, int *scroll) {
    Hotspot spot = {.kind = HOTSPOT_BUTTON, .area = area, .does = does};
    spot.scroll = scroll;
    const bool is_lit = panel_hotspot(self, spot) && box_holds(area, self->mouse.at);
    if (is_lit) canvas_box(self->sheet, area, CORNER - 2, PAINT_WELL);
    return is_lit;
}

void panel_scroll(Player *self, Box area, int *scroll, int shown, int count) {
    *scroll = SDL_max(SDL_min(*scroll, count - shown), 0);
    if (shown >= count) return;
    const float length = fmaxf(area.height * (float)shown / (float)count, PADDING);
    const float top = area.y + (area.height - length) * (float)*scroll / (float)(count - shown);
    canvas_box(self->sheet, (Box){box_right(area) + 3, top, 3, length}, 2, PAINT_FAINT);
}

float panel_key_cap_width(Player *self, const char *name) {
    return fmaxf(ceilf(text_width(self->sheet, SMALL(0), name)) + 8, 15);
}

void panel_key_cap(Player *self, Box *room, const char *name, Paint color) {
    const Box cap =
        box_inset(box_cut_left(room, panel_key_cap_width(self, name)), 0, (room->height - 15) / 2);
    canvas_box(self->sheet, cap, 3, PAINT_WELL);
    canvas_outline(self->sheet, cap, 3, PAINT_WELL);
    text_centered(self->sheet, cap, SMALL(color), name);
}

void overlay_draw(Player *self, Box screen) {
    self->mouse.hotspot_count = 0;
    Box room = screen;
    if (!self->shows[TOGGLE_OVERLAY]) {
        /* A save that has no effect must never go unexplained. */
        room = box_inset(room, MARGIN, MARGIN);
        if (self->report_is_news) report_draw(self, &room);
        if (self->message.feel == MOOD_BAD) notice_draw(self, room, (Box){0});
        return;
    }
    if (self->instance) timeline_draw(self, &room);
    room = box_inset(room, MARGIN, MARGIN);
    if (self->shows[TOGGLE_KEYS]) {
        keys_draw(self, room);
        notice_draw(self, room, (Box){0});
        return;
    }
    if (self->shows[TOGGLE_REPORT]) report_draw(self, &room);
    const Box beside_chips = status_draw(self, &room);
    Box sides = room;
    if (self->instance && self->shows[TOGGLE_SLIDERS]) sliders_draw(self, &sides);
    if (self->instance && self->shows[TOGGLE_EMITTERS]) emitters_draw(self, &sides);
    notice_draw(self, room, beside_chips);
}
