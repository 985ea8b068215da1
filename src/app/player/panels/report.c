/* The panel along the top: errors and warnings, each with its line, caret and hint. */
#include "app/player/panels/panel.h"
#include "app/system/files/path.h"

#include <math.h>

enum { HEADER_HEIGHT = 28, LINE_HEIGHT = 18, CODE_HEIGHT = 26, ENTRY_GAP = 8, MOST_LINES = 3 };

static Rgba severity_color(mote_severity severity) {
    return severity == MOTE_SEVERITY_ERROR ? COLOR_ERROR : COLOR_WARNING;
}

static Label count_of(int count, const char *noun) {
    return text_format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

ReportSummary report_summarize(const Reloader *reloader) {
    int errors = 0, warnings = 0;
    const mote_diagnostic *found;
    for (size_t i = 0; (found = reloader_diagnostic(reloader, i)); i++) {
        errors += found->severity == MOTE_SEVERITY_ERROR;
        warnings += found->severity == MOTE_SEVERITY_WARNING;
    }
    Label label = errors ? count_of(errors, "error") : count_of(warnings, "warning");
    if (errors && warnings)
        label = text_format("%s and %s", label.text, count_of(warnings, "warning").text);
    return (ReportSummary){errors, warnings, errors ? COLOR_ERROR : COLOR_WARNING, label};
}

/* Errors come first, as they are what stops the file. NULL past the last. */
static const mote_diagnostic *entry_at(const Reloader *reloader, int position) {
    for (int severity = MOTE_SEVERITY_ERROR; severity <= MOTE_SEVERITY_WARNING; severity++) {
        const mote_diagnostic *found;
        for (size_t i = 0; (found = reloader_diagnostic(reloader, i)); i++) {
            if ((int)found->severity == severity && position-- == 0) return found;
        }
    }
    return NULL;
}

/* A long line is shown from shortly before its mistake. */
static void draw_code(Canvas *canvas, const mote_diagnostic *entry, Box area) {
    const mote_place *place = &entry->place;
    const Rgba color = severity_color(entry->severity);
    canvas_box(canvas, area, 4, 0x00000066);
    Box line = box_inset(area, MARGIN, 0);
    line.height -= 4;
    const size_t columns = (size_t)fmaxf(line.width / canvas_advance(canvas, CODE(0), 'n'), 4);
    const size_t before = place->column > 0 ? place->column - 1 : 0;
    const size_t skipped = before > columns * 3 / 4 ? before - columns / 2 : 0;
    const char *start = text_skip(place->text, skipped);
    const char *mistake = text_skip(start, before - skipped);
    if (skipped > 0) text_left(canvas, &line, CODE(COLOR_FAINT), "…");
    if (place->column > 0) {
        const char *end = text_skip(mistake, SDL_min(place->length, columns));
        const float x = line.x + text_width_until(canvas, CODE(0), start, mistake);
        const float width = fmaxf(text_width_until(canvas, CODE(0), mistake, end), 7);
        const Box mark = {x, line.y + 3, fminf(width, box_right(line) - x), line.height - 5};
        const Point tip = {x + 3.5F, box_bottom(mark) + 1.5F};
        canvas_box(canvas, box_inset(mark, -1, 0), 2, rgba_fade(color, 0.24F));
        canvas_line(canvas, tip, (Point){tip.x - 3, tip.y + 3}, 1.5F, color);
        canvas_line(canvas, tip, (Point){tip.x + 3, tip.y + 3}, 1.5F, color);
    }
    text_left(canvas, &line, CODE(COLOR_TEXT), start);
}

/* Returns the height that a diagnostic takes at the top of `room`, and draws it there if asked. */
static float lay_out_entry(Canvas *canvas, const mote_diagnostic *entry, Box room, bool draws) {
    const mote_place *place = &entry->place;
    const char *file = path_file_name(place->file);
    const Label where =
        place->line > 0 ? text_format("%s:%zu", file, place->line) : text_format("%s", file);
    Box message = {room.x, room.y, room.width, LINE_HEIGHT}, hint = message;
    const float where_width = text_width(canvas, PLAIN(0), where.text) + PADDING;
    Box where_line = box_cut_left(&message, fminf(where_width, room.width / 2));
    hint.y += LINE_HEIGHT *
              (float)text_count_lines(canvas, message, MOST_LINES, PLAIN(0), entry->message);
    const Box code = {room.x, hint.y + 3, room.width, CODE_HEIGHT};
    if (*place->text) hint.y += CODE_HEIGHT + 6;
    if (draws) {
        text_left(canvas, &where_line, PLAIN(severity_color(entry->severity)), where.text);
        text_wrapped(canvas, message, MOST_LINES, PLAIN(COLOR_TEXT), entry->message);
        if (*place->text) draw_code(canvas, entry, code);
        text_wrapped(canvas, hint, MOST_LINES, PLAIN(COLOR_GOOD), entry->hint);
    }
    const int hint_lines = text_count_lines(canvas, hint, MOST_LINES, PLAIN(0), entry->hint);
    return hint.y + LINE_HEIGHT * (float)hint_lines - room.y + ENTRY_GAP;
}

static void draw_header(Ui *ui, Box header, const ReportSummary *summary, int hidden,
                        bool has_effect) {
    canvas_disc(ui->canvas, box_center(box_cut_left(&header, 7)), 3.5F, summary->color);
    box_cut_left(&header, 7);
    const float width =
        panel_key_cap_width(ui->canvas, "W") + text_width(ui->canvas, SMALL(0), " hide");
    Box hide = box_cut_right(&header, width + 2);
    panel_button(ui, box_inset(hide, -5, 3), (Action){ACTION_TOGGLE, TOGGLE_REPORT}, NULL);
    panel_key_cap(ui->canvas, &hide, "W", COLOR_DIM);
    text_right(ui->canvas, &hide, SMALL(COLOR_FAINT), "hide");
    box_cut_right(&header, 14);

    text_left(ui->canvas, &header, HEADING(COLOR_TEXT), summary->label.text);
    box_cut_left(&header, PADDING);
    if (hidden > 0) {
        text_right(ui->canvas, &header, SMALL(COLOR_FAINT),
                   text_format("scroll for %d more", hidden).text);
    }
    if (!summary->errors) return;
    text_left(ui->canvas, &header, SMALL(COLOR_DIM),
              has_effect ? "showing the last good version" : "waiting for a fix");
}

void report_draw(Ui *ui, Box *room, const Reloader *reloader) {
    const ReportSummary summary = report_summarize(reloader);
    const int errors = summary.errors, count = errors + summary.warnings;
    const bool has_effect = reloader->playing.scene.effect != NULL;
    if (count == 0) return;
    Box area = *room;
    const Box inside = box_inset(area, PADDING + 2, 0);

    /* The effect stays in view, if there is one. */
    const float most_height = room->height * (!has_effect ? 0.9F : errors ? 0.45F : 0.25F);
    const int first = ui->view.report_scroll = SDL_clamp(ui->view.report_scroll, 0, count - 1);
    int shown = 0;
    for (area.height = HEADER_HEIGHT; first + shown < count; shown++) {
        const float height =
            lay_out_entry(ui->canvas, entry_at(reloader, first + shown), inside, false);
        if (shown > 0 && area.height + height > most_height) break;
        area.height += height;
    }

    panel_background(ui, area, &ui->view.report_scroll);
    canvas_outline(ui->canvas, area, CORNER, rgba_fade(summary.color, 0.45F));
    Box rest = {inside.x, area.y, inside.width, area.height};
    draw_header(ui, box_cut_top(&rest, HEADER_HEIGHT), &summary, count - shown, has_effect);
    panel_scroll(ui->canvas, (Box){rest.x, rest.y, rest.width + 2, rest.height - ENTRY_GAP},
                 &ui->view.report_scroll, shown, count);
    for (int i = 0; i < shown; i++) {
        box_cut_top(&rest, lay_out_entry(ui->canvas, entry_at(reloader, first + i), rest, true));
    }
    box_cut_top(room, area.height + MARGIN);
}
