/* The panel at the left: each emitter's counts, solo and mute, and what a frame costs. */
#include "app/player/panels/panel.h"

#include <inttypes.h>
#include <math.h>

enum { PANEL_WIDTH = 284, DROPPED_WIDTH = 56, SOLO_WIDTH = 22, FOOTER_HEIGHT = 26 };
enum { KEYED_EMITTERS = 9, COUNT_BYTES = 32 };

/* With its thousands parted, or in millions or billions where that would not fit. */
static void format_count(uint64_t count, uint64_t most_in_full, char text[COUNT_BYTES]) {
    const unsigned units = (unsigned)(count % 1000), thousands = (unsigned)(count / 1000 % 1000);
    if (count >= 1000000000) {
        snprintf(text, COUNT_BYTES, "%.3g G", (double)count / 1e9);
    } else if (count > most_in_full) {
        snprintf(text, COUNT_BYTES, "%.1f M", (double)count / 1e6);
    } else if (count >= 1000000) {
        snprintf(text, COUNT_BYTES, "%" PRIu64 ",%03u,%03u", count / 1000000, thousands, units);
    } else if (count >= 1000) {
        snprintf(text, COUNT_BYTES, "%u,%03u", thousands, units);
    } else {
        snprintf(text, COUNT_BYTES, "%u", units);
    }
}

static void draw_counts(Canvas *sheet, Box *row, mote_counts counts, Paint color) {
    char text[COUNT_BYTES];
    Box cell = box_cut_right(row, DROPPED_WIDTH);
    format_count(counts.dropped, 999999, text);
    text_right(sheet, &cell, SMALL(counts.dropped ? PAINT_WARNING : PAINT_FAINT), text);
    format_count(counts.live, 9999999, text);
    text_right(sheet, row, SMALL(color), text);
    box_cut_right(row, 6);
}

static void draw_emitter(Player *self, Box row, int index, int *scroll) {
    const size_t emitter = (size_t)index;
    const char *name = mote_effect_emitter(self->playing.loaded.effect, emitter);
    const Paint color = tuning_shows(&self->live, name) ? PAINT_TEXT : PAINT_FAINT;
    Box key = box_cut_left(&row, SOLO_WIDTH - 2);
    panel_button(self, (Box){key.x - 3, key.y, key.width + 1, ROW}, (Action){ACTION_SOLO, index},
                 scroll);
    panel_button(self, (Box){row.x - 2, row.y, row.width + 6, ROW}, (Action){ACTION_MUTE, index},
                 scroll);

    const bool is_solo = self->live.solo && strcmp(self->live.solo, name) == 0;
    const char digit[] = {(char)(index < KEYED_EMITTERS ? '1' + index : ' '), '\0'};
    panel_key_cap(self, &key, digit, is_solo ? PAINT_WARNING : PAINT_DIM);
    canvas_disc(self->sheet, box_center(box_cut_left(&row, 11)), 3.5F,
                emitter_paint(self, emitter));
    box_cut_left(&row, 4);
    draw_counts(self->sheet, &row, mote_count(self->instance, emitter), color);
    text_left(self->sheet, &row, SMALL(color), name);
}

static void draw_header(Canvas *sheet, Box row) {
    Box cell = box_cut_right(&row, DROPPED_WIDTH);
    text_right(sheet, &cell, SMALL(PAINT_FAINT), "dropped");
    text_right(sheet, &row, SMALL(PAINT_FAINT), "live");
    text_left(sheet, &row, HEADING(PAINT_TEXT), "Emitters");
}

static void draw_cost(Canvas *sheet, Box cell, const char *label, double seconds) {
    char text[COUNT_BYTES] = "–";
    const double milliseconds = seconds * 1000;
    const int decimals = milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0;
    if (seconds > 0) snprintf(text, sizeof text, "%.*f ms", decimals, milliseconds);
    text_left(sheet, &cell, SMALL(PAINT_FAINT), label);
    text_left(sheet, &cell, SMALL(PAINT_DIM), text);
}

static void draw_footer(const Player *self, Box row) {
    canvas_box(self->sheet, (Box){row.x, row.y + 3, row.width, 1}, 0, PAINT_WELL);
    box_cut_top(&row, 6);
    const float width = row.width * 0.37F;
    draw_cost(self->sheet, box_cut_left(&row, width), "step ", self->costs.step);
    draw_cost(self->sheet, box_cut_left(&row, width), "draw ", self->costs.draw);
    char rate[COUNT_BYTES] = "paused";
    if (!self->head.paused && self->costs.interval > 0) {
        snprintf(rate, sizeof rate, "%.0f fps", 1 / self->costs.interval);
    }
    text_right(self->sheet, &row, SMALL(PAINT_DIM), rate);
}

void emitters_draw(Player *self, Box *room) {
    const int count = (int)emitter_count(self);
    const float fixed = PADDING + ROW + FOOTER_HEIGHT + (count > 1 ? ROW : 0);
    const int shown = SDL_min((int)((room->height - fixed) / ROW), count);
    if (shown < 1 || room->width < PANEL_WIDTH * 0.7F) return;
    Box area = box_cut_left(room, fminf(PANEL_WIDTH, room->width));
    area.height = fixed + (float)(shown * ROW);
    int *scroll = shown < count ? &self->emitter_scroll : NULL;
    panel_ground(self, area, scroll);

    Box rest = box_inset(area, PADDING, PADDING / 2.0F);
    draw_header(self->sheet, box_cut_top(&rest, ROW));
    draw_footer(self, box_cut_bottom(&rest, FOOTER_HEIGHT));
    if (count > 1) {
        Box total = box_cut_bottom(&rest, ROW);
        draw_counts(self->sheet, &total, mote_count(self->instance, MOTE_ALL_EMITTERS), PAINT_DIM);
        box_cut_left(&total, SOLO_WIDTH + 13);
        text_left(self->sheet, &total, SMALL(PAINT_DIM), "all");
    }
    panel_scroll(self, rest, &self->emitter_scroll, shown, count);
    for (int i = 0; i < shown; i++) {
        draw_emitter(self, box_cut_top(&rest, ROW), self->emitter_scroll + i, scroll);
    }
}
