/* The panel along the top: errors and warnings, each with its line, caret and hint. */
#include "app/player/panels/panel.h"

#include <math.h>

#include "app/player/preview/preview.h"
#include "app/player/utf8.h"

enum { HEADER_HEIGHT = 28, LINE_HEIGHT = 18, CODE_HEIGHT = 26, ENTRY_GAP = 8, MOST_LINES = 3 };
enum { PLACE_BYTES = 320 };

int diagnostic_count(const Player *self, mote_severity severity) {
    int count = 0;
    const mote_diagnostic *found;
    for (size_t i = 0; (found = loading_diagnostic(self, i)); i++) {
        count += found->severity == severity;
    }
    return count;
}

void diagnostic_summary(const Player *self, char *text, size_t size) {
    const int errors = diagnostic_count(self, MOTE_SEVERITY_ERROR);
    const int warnings = diagnostic_count(self, MOTE_SEVERITY_WARNING);
    const char *error_word = errors == 1 ? "error" : "errors";
    const char *warning_word = warnings == 1 ? "warning" : "warnings";
    if (errors && warnings) {
        snprintf(text, size, "%d %s and %d %s", errors, error_word, warnings, warning_word);
    } else {
        snprintf(text, size, "%d %s", errors + warnings, errors ? error_word : warning_word);
    }
}

/* Errors come first, as they are what stops the file. NULL past the last. */
static const mote_diagnostic *entry_at(const Player *self, int position) {
    for (int severity = MOTE_SEVERITY_ERROR; severity <= MOTE_SEVERITY_WARNING; severity++) {
        const mote_diagnostic *found;
        for (size_t i = 0; (found = loading_diagnostic(self, i)); i++) {
            if ((int)found->severity == severity && position-- == 0) return found;
        }
    }
    return NULL;
}

static Paint severity_paint(mote_severity severity) {
    return severity == MOTE_SEVERITY_ERROR ? PAINT_ERROR : PAINT_WARNING;
}

/* Where an entry's parts go, with its top at y = 0. */
typedef struct EntryLayout {
    char place[PLACE_BYTES];
    Box place_line, message_line, code, hint_line;
    float height;
} EntryLayout;

static EntryLayout lay_out(Canvas *sheet, const mote_diagnostic *entry, Box room) {
    EntryLayout layout;
    const mote_place *place = &entry->place;
    const char *file = file_name_of(place->file);
    if (place->line > 0) {
        snprintf(layout.place, sizeof layout.place, "%s:%zu", file, place->line);
    } else {
        snprintf(layout.place, sizeof layout.place, "%s", file);
    }
    const float top = room.y;
    layout.message_line = (Box){room.x, room.y, room.width, LINE_HEIGHT};
    const float place_width = text_width(sheet, PLAIN(0), layout.place) + PADDING;
    layout.place_line = box_cut_left(&layout.message_line, fminf(place_width, room.width / 2));
    room.y += LINE_HEIGHT * (float)text_count_lines(sheet, layout.message_line, MOST_LINES,
                                                    PLAIN(0), entry->message);
    layout.code = (Box){room.x, room.y + 3, room.width, CODE_HEIGHT};
    if (*place->text) room.y += CODE_HEIGHT + 6;
    layout.hint_line = (Box){room.x, room.y, room.width, LINE_HEIGHT};
    room.y += LINE_HEIGHT *
              (float)text_count_lines(sheet, layout.hint_line, MOST_LINES, PLAIN(0), entry->hint);
    layout.height = room.y - top + ENTRY_GAP;
    return layout;
}

/* A long line is shown from shortly before its mistake. */
static void draw_code(Canvas *sheet, const mote_diagnostic *entry, Box area) {
    const mote_place *place = &entry->place;
    const Paint color = severity_paint(entry->severity);
    canvas_box(sheet, area, 4, 0x00000066);
    Box line = box_inset(area, MARGIN, 0);
    line.height -= 4;
    const size_t columns = (size_t)fmaxf(line.width / canvas_advance(sheet, CODE(0), 'n'), 4);
    const size_t before = place->column > 0 ? place->column - 1 : 0;
    const size_t skipped = before > columns * 3 / 4 ? before - columns / 2 : 0;
    const char *start = utf8_skip(place->text, skipped);
    const char *mistake = utf8_skip(start, before - skipped);
    if (skipped > 0) text_left(sheet, &line, CODE(PAINT_FAINT), "…");
    if (place->column > 0) {
        const char *end = utf8_skip(mistake, SDL_min(place->length, columns));
        const float x = line.x + text_width_until(sheet, CODE(0), start, mistake);
        const float width = fmaxf(text_width_until(sheet, CODE(0), mistake, end), 7);
        const Box mark = {x, line.y + 3, fminf(width, box_right(line) - x), line.height - 5};
        const Point tip = {x + 3.5F, box_bottom(mark) + 1.5F};
        canvas_box(sheet, box_inset(mark, -1, 0), 2, paint_faded(color, 0.24F));
        canvas_line(sheet, tip, (Point){tip.x - 3, tip.y + 3}, 1.5F, color);
        canvas_line(sheet, tip, (Point){tip.x + 3, tip.y + 3}, 1.5F, color);
    }
    text_left(sheet, &line, CODE(PAINT_TEXT), start);
}

static float draw_entry(Canvas *sheet, const mote_diagnostic *entry, Box room) {
    EntryLayout layout = lay_out(sheet, entry, room);
    text_left(sheet, &layout.place_line, PLAIN(severity_paint(entry->severity)), layout.place);
    text_wrapped(sheet, layout.message_line, MOST_LINES, PLAIN(PAINT_TEXT), entry->message);
    if (*entry->place.text) draw_code(sheet, entry, layout.code);
    text_wrapped(sheet, layout.hint_line, MOST_LINES, PLAIN(PAINT_GOOD), entry->hint);
    return layout.height;
}

static void draw_header(Player *self, Box header, mote_severity worst, int hidden) {
    char text[96];
    canvas_disc(self->sheet, box_center(box_cut_left(&header, 7)), 3.5F, severity_paint(worst));
    box_cut_left(&header, 7);
    const float width = panel_key_cap_width(self, "W") + text_width(self->sheet, SMALL(0), " hide");
    Box hide = box_cut_right(&header, width + 2);
    panel_button(self, box_inset(hide, -5, 3), (Action){ACTION_TOGGLE, TOGGLE_REPORT}, NULL);
    panel_key_cap(self, &hide, "W", PAINT_DIM);
    text_right(self->sheet, &hide, SMALL(PAINT_FAINT), "hide");
    box_cut_right(&header, 14);

    diagnostic_summary(self, text, sizeof text);
    text_left(self->sheet, &header, HEADING(PAINT_TEXT), text);
    box_cut_left(&header, PADDING);
    if (hidden > 0) {
        snprintf(text, sizeof text, "scroll for %d more", hidden);
        text_right(self->sheet, &header, SMALL(PAINT_FAINT), text);
    }
    if (worst != MOTE_SEVERITY_ERROR) return;
    text_left(self->sheet, &header, SMALL(PAINT_DIM),
              self->instance ? "showing the last good version" : "waiting for a fix");
}

void report_draw(Player *self, Box *room) {
    const int errors = diagnostic_count(self, MOTE_SEVERITY_ERROR);
    const int count = errors + diagnostic_count(self, MOTE_SEVERITY_WARNING);
    if (count == 0) return;
    Box area = *room;
    const Box inside = box_inset(area, PADDING + 2, 0);

    /* The effect stays in view, if there is one. */
    const float most_height = room->height * (!self->instance ? 0.9F : errors ? 0.45F : 0.25F);
    const int first = self->report_scroll = SDL_clamp(self->report_scroll, 0, count - 1);
    int shown = 0;
    for (area.height = HEADER_HEIGHT; first + shown < count; shown++) {
        const float height = lay_out(self->sheet, entry_at(self, first + shown), inside).height;
        if (shown > 0 && area.height + height > most_height) break;
        area.height += height;
    }

    const mote_severity worst = errors ? MOTE_SEVERITY_ERROR : MOTE_SEVERITY_WARNING;
    panel_ground(self, area, &self->report_scroll);
    canvas_outline(self->sheet, area, CORNER, paint_faded(severity_paint(worst), 0.45F));
    Box rest = {inside.x, area.y, inside.width, area.height};
    draw_header(self, box_cut_top(&rest, HEADER_HEIGHT), worst, count - shown);
    panel_scroll(self, (Box){rest.x, rest.y, rest.width + 2, rest.height - ENTRY_GAP},
                 &self->report_scroll, shown, count);
    for (int i = 0; i < shown; i++) {
        box_cut_top(&rest, draw_entry(self->sheet, entry_at(self, first + i), rest));
    }
    box_cut_top(room, area.height + MARGIN);
}
