/* A value as it is written, with a field for each of its numbers and a swatch for each colour. */
#include "app/player/panels/form/form.h"

enum { FIELD_PADDING = 4, WORD_GAP = 4 };

/* Fields and the marks between them fill lines, which all start at the same indent. */
typedef struct Flow {
    Form *form;
    NamedValue named;
    Box line;         /* what is left of the present one */
    const char *next; /* the first byte of the value that has not been shown */
    float indent;
} Flow;

static void start_line(Flow *flow) {
    flow->line = box_cut_top(&flow->form->rest, FORM_LINE);
    box_cut_left(&flow->line, flow->indent);
}

static Box next_cell(Flow *flow, float width, float reserve) {
    const bool is_begun = flow->line.width < flow->form->rest.width - flow->indent;
    if (is_begun && width + reserve > flow->line.width) start_line(flow);
    const Box cell = box_cut_left(&flow->line, fminf(width, fmaxf(flow->line.width, 0)));
    box_cut_left(&flow->line, WORD_GAP);
    return box_inset(cell, 0, (FORM_LINE - FIELD_HEIGHT) / 2.0F);
}

static float field_width(Canvas *canvas, Span text) {
    const float width = ceilf(text_width(canvas, SMALL(0), form_text(text).text));
    return fmaxf(width + 2 * FIELD_PADDING, LEAST_FIELD);
}

/* Fields side by side need no commas, unless these part ranges or choices. */
static bool is_plain_list(const IndexValue *value) {
    for (size_t i = 0; i < value->number_count; i++) {
        const NumberRole role = value->numbers[i].role;
        if (role != NUMBER_PLAIN && (role != NUMBER_POSITION || value->key_count == 0))
            return false;
    }
    return span_find(value->text, '|') == value->text.end;
}

/* A comma stays with the field before it. */
static void draw_marks(Flow *flow, const char *start, const char *end) {
    Canvas *canvas = flow->form->ui->canvas;
    const Label marks = text_on_one_line(start, end);
    if (!*marks.text || (strcmp(marks.text, ",") == 0 && is_plain_list(flow->named.value))) return;
    const bool clings = strchr(",:", *marks.text) != NULL;
    const float width = ceilf(text_width(canvas, SMALL(0), marks.text));
    if (clings) box_cut_left(&flow->line, 1 - WORD_GAP);
    Box cell = next_cell(flow, width, clings ? -width : 0);
    if (form_sees(flow->form, cell)) text_left(canvas, &cell, SMALL(COLOR_FAINT), marks.text);
}

/* Shows what lies before the next field, such as `..`. Each point in parentheses gets a line of its
 * own in their place. */
static void draw_gap(Flow *flow, const char *end) {
    const Span whole = flow->named.value->text, gap = span_part(whole, flow->next, end);
    const char *close = span_find(gap, ')'), *open = span_find(gap, '(');
    const bool has_words =
        gap.start == whole.start && open > gap.start && span_find(whole, '(') < whole.end;
    draw_marks(flow, gap.start, close < open ? close : open);
    if (close < open) draw_marks(flow, close + 1, open);
    if ((close < end && end < whole.end) || has_words) start_line(flow);
    if (open < end) draw_marks(flow, open + 1, end);
}

/* The room that a field or a swatch keeps for the number that follows it, if they belong together.
 * So a range stays on one line, as does a choice with its weight and a time with its count. */
static float room_for(const Flow *flow, size_t index) {
    const IndexValue *value = flow->named.value;
    if (index == value->number_count) return 0;
    const NumberPart *next = &value->numbers[index];
    const bool follows_time = index > 0 && next[-1].role == NUMBER_POSITION;
    if (!follows_time && (next->role == NUMBER_PLAIN || next->role == NUMBER_POSITION))
        return WORD_GAP;
    return 4 * WORD_GAP + field_width(flow->form->ui->canvas, next->text);
}

/* They show which way a field is dragged, if its text leaves them room. */
static void draw_arrows(Canvas *canvas, Box field, const char *text) {
    if (text_width(canvas, SMALL(0), text) > field.width - 14) return;
    const Point middle = box_center(field);
    for (int side = -1; side <= 1; side += 2) {
        const Point tip = {middle.x + (float)side * (field.width / 2 - 3), middle.y};
        const float x = tip.x - (float)side * 2.5F;
        canvas_line(canvas, (Point){x, tip.y - 3}, tip, 1, COLOR_DIM);
        canvas_line(canvas, (Point){x, tip.y + 3}, tip, 1, COLOR_DIM);
    }
}

static void draw_number(Flow *flow, size_t index) {
    Form *form = flow->form;
    Canvas *canvas = form->ui->canvas;
    const NumberPart *number = &flow->named.value->numbers[index];
    const Box field = next_cell(flow, field_width(canvas, number->text), room_for(flow, index + 1));
    if (!form_sees(form, field)) return;
    const Grip grip = {GRIP_NUMBER, flow->named.id, index};
    const bool is_lit = form_add_grip(form, grip, box_inset(field, -2, -2), field);
    const Label text = form_text(number->text);
    canvas_box(canvas, field, FIELD_CORNER, is_lit ? COLOR_RAISED : COLOR_INSET);
    if (form_holds(form, grip)) canvas_outline(canvas, field, FIELD_CORNER, COLOR_ACCENT);
    text_centered(canvas, field, SMALL(COLOR_TEXT), text.text);
    if (!is_lit) return;
    draw_arrows(canvas, field, text.text);
    form->hint = text_format("Drag left or right, with Shift for finer steps. A right-click "
                             "goes back to the file's value.");
}

static Label unit_text(const char *unit) {
    const char *power = strstr(unit, "^2");
    return power ? text_format("%.*s²%s", (int)(power - unit), unit, power + 2)
                 : text_format("%s", unit);
}

/* A lone colour is followed by its text, and numbers by their unit if there is room. */
static void draw_trailer(Flow *flow) {
    const IndexValue *value = flow->named.value;
    Canvas *canvas = flow->form->ui->canvas;
    if (!form_sees(flow->form, flow->line)) return;
    box_cut_left(&flow->line, 1);
    const Label unit = unit_text(flow->named.row->about.unit);
    if (value->color_count == 1 && value->number_count == 0) {
        text_left(canvas, &flow->line, SMALL(COLOR_DIM), form_text(value->colors[0].text).text);
    } else if (text_width(canvas, SMALL(0), unit.text) <= flow->line.width) {
        text_left(canvas, &flow->line, SMALL(COLOR_FAINT), unit.text);
    }
}

void form_draw_fields(Form *form, NamedValue named, Box line) {
    const IndexValue *value = named.value;
    /* A position and a point need more than the usual room beside the name. */
    const bool is_wide = value->key_count > 0 && value->keys[0].position.start;
    Flow flow = {form, named, line, value->text.start, is_wide ? NAME_WIDTH / 2.0F : NAME_WIDTH};
    if (is_wide && text_width(form->ui->canvas, SMALL(0), named.name) >= flow.indent) {
        start_line(&flow);
    } else if (is_wide) {
        box_cut_left(&flow.line, flow.indent - NAME_WIDTH);
    }
    for (size_t number = 0, color = 0;
         number < value->number_count || color < value->color_count;) {
        const bool is_color = color < value->color_count &&
                              (number == value->number_count ||
                               value->colors[color].text.start < value->numbers[number].text.start);
        const Span text = is_color ? value->colors[color].text : value->numbers[number].text;
        draw_gap(&flow, text.start);
        if (is_color) {
            const Box swatch = next_cell(&flow, LEAST_FIELD, room_for(&flow, number));
            form_draw_swatch(form, swatch, named, color++);
        } else {
            draw_number(&flow, number++);
        }
        flow.next = text.end;
    }
    draw_gap(&flow, value->text.end);
    draw_trailer(&flow);
}
