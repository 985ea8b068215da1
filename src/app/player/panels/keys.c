/* The list of every control, from the table of bindings. */
#include "app/player/panels/panel.h"

#include <math.h>

enum { LINE_HEIGHT = 17, TOPIC_GAP = 7, COLUMN_GAP = 20, LABEL_GAP = 12, INSET = 14 };

/* A run of bindings, with a line more for each topic. */
typedef struct Column {
    size_t first, end;
    float label_width, width, height;
} Column;

/* Returns the label's width, and draws it if `room` is not null. */
static float lay_out_label(Player *self, const char *label, Box *room) {
    float width = 0;
    for (bool is_key = false; *label; is_key = !is_key) {
        char part[32];
        const size_t length = strcspn(label, "`");
        snprintf(part, sizeof part, "%.*s", (int)length, label);
        label += length + (label[length] != '\0');
        width += is_key ? panel_key_cap_width(self, part) : text_width(self->sheet, SMALL(0), part);
        if (room && is_key) panel_key_cap(self, room, part, PAINT_TEXT);
        if (room && !is_key) text_left(self->sheet, room, SMALL(PAINT_TEXT), part);
    }
    return width;
}

static Column measure(Player *self, size_t first, size_t end) {
    Column list = {.first = first, .end = end, .height = -TOPIC_GAP};
    float help_width = 0;
    for (size_t i = first; i < end; i++) {
        const Binding *row = binding_at(i);
        list.label_width = fmaxf(list.label_width, ceilf(lay_out_label(self, row->label, NULL)));
        help_width = fmaxf(help_width, ceilf(text_width(self->sheet, SMALL(0), row->help)));
        list.height += row->topic ? 2 * LINE_HEIGHT + TOPIC_GAP : LINE_HEIGHT;
    }
    list.width = list.label_width + LABEL_GAP + help_width;
    return list;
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
static void draw_column(Player *self, Column list, Box area, int lines) {
    Box rest = area;
    rest.y -= (float)(lines * LINE_HEIGHT + TOPIC_GAP);
    const Box seen = {area.x - 1, area.y + LINE_HEIGHT / 3.0F, 2, area.height - LINE_HEIGHT / 1.5F};
    for (size_t i = list.first; i < list.end; i++) {
        const Binding *row = binding_at(i);
        if (row->topic) {
            box_cut_top(&rest, TOPIC_GAP);
            Box line = box_cut_top(&rest, LINE_HEIGHT);
            if (box_holds(seen, (Point){line.x, box_center(line).y})) {
                text_left(self->sheet, &line, HEADING(PAINT_ACCENT), row->topic);
            }
        }
        Box line = box_cut_top(&rest, LINE_HEIGHT);
        if (!box_holds(seen, (Point){line.x, box_center(line).y})) continue;
        Box label = box_cut_left(&line, list.label_width + LABEL_GAP);
        lay_out_label(self, row->label, &label);
        text_left(self->sheet, &line, SMALL(PAINT_DIM), row->help);
    }
}

void keys_draw(Player *self, Box room) {
    size_t count = 0;
    while (binding_at(count)) count++;
    Column left = measure(self, 0, middle_topic(count));
    Column right = measure(self, left.end, count);
    float width = left.width + COLUMN_GAP + right.width;
    if (width + 2 * INSET > room.width) {
        left = measure(self, 0, count);
        right = (Column){0};
        width = left.width;
    }
    const float height = fmaxf(left.height, right.height);
    const Box area = box_inset(room, floorf(fmaxf(room.width - width - 2 * INSET, 0) / 2),
                               floorf(fmaxf(room.height - height - 2 * PADDING, 0) / 2));
    canvas_box(self->sheet, area, CORNER, PAINT_PANEL); /* twice, as it lies over the effect */
    panel_ground(self, area, &self->key_scroll);

    Box inside = box_inset(area, INSET, PADDING);
    const int shown = (int)(inside.height / LINE_HEIGHT);
    const int hidden = (int)ceilf(fmaxf(height - inside.height - 1, 0) / LINE_HEIGHT);
    panel_scroll(self, inside, &self->key_scroll, shown, shown + hidden);
    draw_column(self, right, box_cut_right(&inside, right.width), self->key_scroll);
    draw_column(self, left, inside, self->key_scroll);
}
