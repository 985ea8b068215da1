/* The panel that lists every control, from the table of bindings. */
#include "app/player/panels/panel.h"

#include <math.h>

enum { LINE_HEIGHT = 17, TOPIC_GAP = 7, COLUMN_GAP = 20, LABEL_GAP = 12, INSET = 14 };

/* A column shows a range of bindings, with a heading for each topic. */
typedef struct Column {
    size_t first, end;
    float label_width, width, height;
} Column;

/* Returns the label's width, and draws it if `room` is not null. */
static float lay_out_label(Canvas *canvas, const char *label, Box *room) {
    float width = 0;
    for (bool is_key = false; *label; is_key = !is_key) {
        const size_t length = strcspn(label, "`");
        const Label part = text_format("%.*s", (int)length, label);
        label += length + (label[length] != '\0');
        width += is_key ? panel_key_cap_width(canvas, part.text)
                        : text_width(canvas, SMALL(0), part.text);
        if (room && is_key) panel_key_cap(canvas, room, part.text, COLOR_TEXT);
        if (room && !is_key) text_left(canvas, room, SMALL(COLOR_TEXT), part.text);
    }
    return width;
}

static Column measure(Canvas *canvas, size_t first, size_t end) {
    Column column = {.first = first, .end = end, .height = -TOPIC_GAP};
    float help_width = 0;
    for (size_t i = first; i < end; i++) {
        const Binding *row = binding_at(i);
        column.label_width =
            fmaxf(column.label_width, ceilf(lay_out_label(canvas, row->label, NULL)));
        help_width = fmaxf(help_width, ceilf(text_width(canvas, SMALL(0), row->help)));
        column.height += row->topic ? 2 * LINE_HEIGHT + TOPIC_GAP : LINE_HEIGHT;
    }
    column.width = column.label_width + LABEL_GAP + help_width;
    return column;
}

/* The start of the topic that parts the table most evenly. */
static size_t middle_topic(size_t count) {
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_nearer = SDL_abs((int)(2 * i - count)) < SDL_abs((int)(2 * best - count));
        if (binding_at(i)->topic && is_nearer) best = i;
    }
    return best;
}

/* Leaves out the lines that lie outside `area` when the list is scrolled by `lines`. */
static void draw_column(Canvas *canvas, Column column, Box area, int lines) {
    Box rest = area;
    rest.y -= (float)(lines * LINE_HEIGHT + TOPIC_GAP);
    const Box seen = {area.x - 1, area.y + LINE_HEIGHT / 3.0F, 2, area.height - LINE_HEIGHT / 1.5F};
    for (size_t i = column.first; i < column.end; i++) {
        const Binding *row = binding_at(i);
        if (row->topic) {
            box_cut_top(&rest, TOPIC_GAP);
            Box line = box_cut_top(&rest, LINE_HEIGHT);
            if (box_contains(seen, (Point){line.x, box_center(line).y})) {
                text_left(canvas, &line, HEADING(COLOR_ACCENT), row->topic);
            }
        }
        Box line = box_cut_top(&rest, LINE_HEIGHT);
        if (!box_contains(seen, (Point){line.x, box_center(line).y})) continue;
        Box label = box_cut_left(&line, column.label_width + LABEL_GAP);
        lay_out_label(canvas, row->label, &label);
        text_left(canvas, &line, SMALL(COLOR_DIM), row->help);
    }
}

void keys_draw(Ui *ui, Box room) {
    size_t count = 0;
    while (binding_at(count)) count++;
    Column left = measure(ui->canvas, 0, middle_topic(count));
    Column right = measure(ui->canvas, left.end, count);
    float width = left.width + COLUMN_GAP + right.width;
    if (width + 2 * INSET > room.width) {
        left = measure(ui->canvas, 0, count);
        right = (Column){0};
        width = left.width;
    }
    const float height = fmaxf(left.height, right.height);
    const Box area = box_inset(room, floorf(fmaxf(room.width - width - 2 * INSET, 0) / 2),
                               floorf(fmaxf(room.height - height - 2 * PADDING, 0) / 2));
    canvas_box(ui->canvas, area, CORNER, COLOR_PANEL); /* twice, as it lies over the effect */
    panel_background(ui, area, &ui->view.key_scroll);

    Box inside = box_inset(area, INSET, PADDING);
    const int shown = (int)(inside.height / LINE_HEIGHT);
    const int hidden = (int)ceilf(fmaxf(height - inside.height - 1, 0) / LINE_HEIGHT);
    panel_scroll(ui->canvas, inside, &ui->view.key_scroll, shown, shown + hidden);
    draw_column(ui->canvas, right, box_cut_right(&inside, right.width), ui->view.key_scroll);
    draw_column(ui->canvas, left, inside, ui->view.key_scroll);
}
