/* The panel at the left: each emitter's counts, solo and mute, and what a frame costs. */
#include "app/player/panels/panel.h"

#include <math.h>

enum { PANEL_WIDTH = 284, DROPPED_WIDTH = 56, SOLO_WIDTH = 22, FOOTER_HEIGHT = 26 };
enum { KEYED_EMITTERS = 9 };

static void draw_counts(Canvas *canvas, Box *row, mote_counts counts, Rgba color) {
    Box cell = box_cut_right(row, DROPPED_WIDTH);
    text_right(canvas, &cell, SMALL(counts.dropped ? COLOR_WARNING : COLOR_FAINT),
               panel_format_count(counts.dropped, 999999).text);
    text_right(canvas, row, SMALL(color), panel_format_count(counts.live, 9999999).text);
    box_cut_right(row, 6);
}

static void draw_emitter(Ui *ui, const Playback *playback, Box row, int index, int *scroll) {
    const size_t emitter = (size_t)index;
    const Rgba color = tuning_shows(&playback->tuning, emitter) ? COLOR_TEXT : COLOR_FAINT;
    Box key = box_cut_left(&row, SOLO_WIDTH - 2);
    panel_button(ui, (Box){key.x - 3, key.y, key.width + 1, ROW}, (Action){ACTION_SOLO, index},
                 scroll);
    panel_button(ui, (Box){row.x - 2, row.y, row.width + 6, ROW}, (Action){ACTION_MUTE, index},
                 scroll);

    const bool is_solo = tuning_is_solo(&playback->tuning, emitter);
    const char digit[] = {(char)(index < KEYED_EMITTERS ? '1' + index : ' '), '\0'};
    panel_key_cap(ui->canvas, &key, digit, is_solo ? COLOR_WARNING : COLOR_DIM);
    canvas_disc(ui->canvas, box_center(box_cut_left(&row, 11)), 3.5F,
                panel_emitter_color(playback, emitter));
    box_cut_left(&row, 4);
    draw_counts(ui->canvas, &row, playback->census.emitters[emitter], color);
    text_left(ui->canvas, &row, SMALL(color), mote_effect_emitter(playback->effect, emitter));
}

static void draw_header(Canvas *canvas, Box row) {
    Box cell = box_cut_right(&row, DROPPED_WIDTH);
    text_right(canvas, &cell, SMALL(COLOR_FAINT), "dropped");
    text_right(canvas, &row, SMALL(COLOR_FAINT), "live");
    text_left(canvas, &row, HEADING(COLOR_TEXT), "Emitters");
}

static void draw_timing(Canvas *canvas, Box cell, const char *label, double seconds) {
    const double milliseconds = seconds * 1000;
    const int decimals = milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0;
    const Label time = text_format("%.*f ms", decimals, milliseconds);
    text_left(canvas, &cell, SMALL(COLOR_FAINT), label);
    text_left(canvas, &cell, SMALL(COLOR_DIM), seconds > 0 ? time.text : "–");
}

static void draw_footer(Canvas *canvas, const Playback *playback, Box row) {
    canvas_box(canvas, (Box){row.x, row.y + 3, row.width, 1}, 0, COLOR_INSET);
    box_cut_top(&row, 6);
    const float width = row.width * 0.37F;
    draw_timing(canvas, box_cut_left(&row, width), "step ", playback->timings.step);
    draw_timing(canvas, box_cut_left(&row, width), "draw ", playback->timings.draw);
    const double frame = playback->playhead.paused ? 0 : playback->timings.frame;
    text_right(canvas, &row, SMALL(COLOR_DIM),
               frame > 0 ? text_format("%.0f fps", 1 / frame).text : "paused");
}

void emitters_draw(Ui *ui, Box *room, const Playback *playback) {
    const int count = (int)panel_emitter_count(playback);
    const float fixed = PADDING + ROW + FOOTER_HEIGHT + (count > 1 ? ROW : 0);
    const int shown = SDL_min((int)((room->height - fixed) / ROW), count);
    if (shown < 1 || room->width < PANEL_WIDTH * 0.7F) return;
    Box area = box_cut_top(room, fixed + (float)(shown * ROW));
    box_cut_top(room, MARGIN);
    area.width = fminf(PANEL_WIDTH, room->width);
    int *scroll = shown < count ? &ui->view.emitter_scroll : NULL;
    panel_background(ui, area, scroll);

    Box rest = box_inset(area, PADDING, PADDING / 2.0F);
    draw_header(ui->canvas, box_cut_top(&rest, ROW));
    draw_footer(ui->canvas, playback, box_cut_bottom(&rest, FOOTER_HEIGHT));
    if (count > 1) {
        Box total = box_cut_bottom(&rest, ROW);
        draw_counts(ui->canvas, &total, playback->census.total, COLOR_DIM);
        box_cut_left(&total, SOLO_WIDTH + 13);
        text_left(ui->canvas, &total, SMALL(COLOR_DIM), "all");
    }
    panel_scroll(ui->canvas, rest, &ui->view.emitter_scroll, shown, count);
    for (int i = 0; i < shown; i++) {
        draw_emitter(ui, playback, box_cut_top(&rest, ROW), ui->view.emitter_scroll + i, scroll);
    }
}
