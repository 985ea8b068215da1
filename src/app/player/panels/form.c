/* A key's row: its name, and its value as it is written, with a field for each number and colour.
 */
#include "app/player/panels/form.h"

enum { NAME_WIDTH = 92, LINE_HEIGHT = 21, FIELD_PADDING = 5, LEAST_FIELD = 24, SWATCH_WIDTH = 34 };
enum { WORD_GAP = 4, MOST_TEXT_LINES = 3, TEXT_LINE = 15 };

bool form_add_grip(Form *form, Grip grip, Box area, Box rail) {
    if (!form_sees(form, area)) return false;
    return mouse_add_hotspot(&form->ui->mouse, (Hotspot){.kind = HOTSPOT_GRIP,
                                                         .area = box_overlap(area, form->seen),
                                                         .rail = rail,
                                                         .scroll = form->scroll,
                                                         .grip = grip});
}

bool form_holds(const Form *form, Grip grip) {
    const Drag *drag = &form->ui->inspector.drag;
    return drag->start && grip_equals(drag->grip, grip);
}

/* A span's comments are blank already. */
static Label one_line(Span text) {
    return text_on_one_line(text.start, text.end);
}

static bool is_edited(const Form *form, NamedValue named) {
    return edits_find(&form->preview->reloader.edits, named.id) != NULL;
}

/* Returns the room that is left for the value. */
static Box draw_name(Form *form, const IndexKey *key, NamedValue named) {
    Canvas *canvas = form->ui->canvas;
    Box row = box_cut_top(&form->rest, LINE_HEIGHT);
    const float width = ceilf(text_width(canvas, SMALL(0), named.name)) + MARGIN;
    Box cell = box_cut_left(&row, fminf(fmaxf(width, NAME_WIDTH), row.width));
    if (!form_sees(form, cell)) return row;
    const bool is_lit = form_add_grip(form, (Grip){GRIP_NAME, named.id, 0}, cell, cell);
    if (is_lit) {
        const unsigned line = span_line(key->name);
        const Label place = line ? text_format("Line %u. ", line) : (Label){""};
        form->hint = is_edited(form, named)
                         ? text_format("%sNot saved. Right-click to put it back.", place.text)
                         : text_format("%s%s", place.text, named.row->about.help);
    }
    if (is_edited(form, named))
        canvas_disc(canvas, (Point){cell.x - 5, box_center(cell).y}, 2, COLOR_WARNING);
    text_left(canvas, &cell,
              SMALL(is_edited(form, named) ? COLOR_WARNING
                    : is_lit               ? COLOR_TEXT
                                           : COLOR_DIM),
              named.name);
    return row;
}

/* ---- Fields ---- */

/* Fields and the marks between them fill lines, which all start at the same indent. */
typedef struct Flow {
    Form *form;
    NamedValue named;
    Box line;         /* what is left of the present one */
    const char *next; /* the first byte of the value that has not been shown */
} Flow;

static Box next_cell(Flow *flow, float width, float reserve) {
    Form *form = flow->form;
    if (width + reserve > flow->line.width && flow->line.width < form->rest.width - NAME_WIDTH) {
        flow->line = box_cut_top(&form->rest, LINE_HEIGHT);
        box_cut_left(&flow->line, NAME_WIDTH);
    }
    const Box cell = box_cut_left(&flow->line, fminf(width, fmaxf(flow->line.width, 0)));
    box_cut_left(&flow->line, WORD_GAP);
    return box_inset(cell, 0, (LINE_HEIGHT - FIELD_HEIGHT) / 2.0F);
}

static float field_width(Canvas *canvas, Span text) {
    return fmaxf(ceilf(text_width(canvas, SMALL(0), one_line(text).text)) + 2 * FIELD_PADDING,
                 LEAST_FIELD);
}

/* What lies before the next field, such as `..`. A comma stays with the field before it. */
static void draw_marks(Flow *flow, const char *end) {
    Canvas *canvas = flow->form->ui->canvas;
    const Label marks = one_line(span_part(flow->named.value->text, flow->next, end));
    if (!*marks.text) return;
    const bool clings = strchr(",:)", *marks.text) != NULL;
    const float width = ceilf(text_width(canvas, SMALL(0), marks.text));
    if (clings) box_cut_left(&flow->line, 1 - WORD_GAP);
    Box cell = next_cell(flow, width, clings ? -width : 0);
    if (form_sees(flow->form, cell)) text_left(canvas, &cell, SMALL(COLOR_FAINT), marks.text);
}

/* The room that a field keeps after it: a burst's time stays on one line with its count. */
static float reserve_after(const Flow *flow, size_t index) {
    const IndexValue *value = flow->named.value;
    if (index + 1 == value->number_count) return 0;
    if (value->numbers[index].role != NUMBER_POSITION) return WORD_GAP;
    return 3 * WORD_GAP + field_width(flow->form->ui->canvas, value->numbers[index + 1].text);
}

static void draw_number(Flow *flow, size_t index) {
    Form *form = flow->form;
    Canvas *canvas = form->ui->canvas;
    const NumberPart *number = &flow->named.value->numbers[index];
    const Box field =
        next_cell(flow, field_width(canvas, number->text), reserve_after(flow, index));
    if (!form_sees(form, field)) return;
    const Grip grip = {GRIP_NUMBER, flow->named.id, index};
    const bool is_lit = form_add_grip(form, grip, box_inset(field, -2, -2), field);
    if (is_lit) form->hint = text_format("Drag left or right to change it. Shift is finer.");
    canvas_box(canvas, field, FIELD_CORNER, is_lit ? COLOR_RAISED : COLOR_INSET);
    if (form_holds(form, grip)) canvas_outline(canvas, field, FIELD_CORNER, COLOR_ACCENT);
    text_centered(canvas, field, SMALL(COLOR_TEXT), one_line(number->text).text);
}

/* A lone colour has room for its text too, and a lone line for its unit. */
static void draw_trailer(Flow *flow, Box first_line) {
    const IndexValue *value = flow->named.value;
    Canvas *canvas = flow->form->ui->canvas;
    const bool is_one_color = value->color_count == 1 && value->number_count == 0;
    const Label text = is_one_color ? one_line(value->colors[0].text)
                                    : text_format("%s", flow->named.row->about.unit);
    const bool fits = text_width(canvas, SMALL(0), text.text) <= flow->line.width;
    if (flow->line.y != first_line.y || !form_sees(flow->form, flow->line)) return;
    if (is_one_color) text_left(canvas, &flow->line, SMALL(COLOR_DIM), text.text);
    if (!is_one_color && fits) text_right(canvas, &flow->line, SMALL(COLOR_FAINT), text.text);
}

static void draw_fields(Form *form, NamedValue named, Box line) {
    const IndexValue *value = named.value;
    Flow flow = {form, named, line, value->text.start};
    for (size_t number = 0, color = 0;
         number < value->number_count || color < value->color_count;) {
        const bool is_color = color < value->color_count &&
                              (number == value->number_count ||
                               value->colors[color].text.start < value->numbers[number].text.start);
        const Span text = is_color ? value->colors[color].text : value->numbers[number].text;
        draw_marks(&flow, text.start);
        if (is_color) form_draw_swatch(form, next_cell(&flow, SWATCH_WIDTH, 0), named, color++);
        if (!is_color) draw_number(&flow, number++);
        flow.next = text.end;
    }
    draw_marks(&flow, value->text.end);
    draw_trailer(&flow, line);
}

/* ---- Rows ---- */

/* A value that has nothing to drag. `why` is null if that goes without saying. */
static void draw_text(Form *form, NamedValue named, Box line, const char *why) {
    Canvas *canvas = form->ui->canvas;
    const bool is_empty = span_length(named.value->text) == 0;
    const Label text = is_empty ? text_format("the default") : one_line(named.value->text);
    const TextStyle style = SMALL(named.value->has_expression ? COLOR_EXPRESSION
                                  : is_empty                  ? COLOR_FAINT
                                                              : COLOR_DIM);
    Box area = line;
    line = box_inset(line, 0, (LINE_HEIGHT - TEXT_LINE) / 2.0F);
    const int more =
        SDL_max(text_count_lines(canvas, line, MOST_TEXT_LINES, style, text.text) - 1, 0);
    area.height += box_cut_top(&form->rest, (float)(more * TEXT_LINE)).height;
    if (!form_sees(form, area)) return;
    if (form_add_grip(form, (Grip){GRIP_NAME, named.id, 1}, area, area))
        form->hint = text_format("%s", why ? why : "This is changed in the file.");
    text_wrapped(canvas, line, MOST_TEXT_LINES, style, text.text);
}

/* The words before the first key, such as `smooth` and `repeat 3`, and what the plot spans. */
static void draw_legend(Form *form, NamedValue named, Box line) {
    Canvas *canvas = form->ui->canvas;
    if (!form_sees(form, line)) return;
    if (named.row->kind == KIND_CURVE) {
        const PlotRange range = form_plot_range(form, named);
        text_right(canvas, &line, SMALL(COLOR_FAINT),
                   text_format("%.4g to %.4g", range.low, range.high).text);
        box_cut_right(&line, MARGIN);
    }
    const CurvePart *first = &named.value->keys[0];
    const char *end = first->position.start ? first->position.start : first->text.start;
    text_left(canvas, &line, SMALL(COLOR_DIM), text_on_one_line(named.value->text.start, end).text);
}

void form_draw_key(Form *form, const IndexKey *key) {
    const NamedValue named = named_key(key);
    const IndexValue *value = named.value;
    const Box line = draw_name(form, key, named);
    const char *obstacle = inspector_obstacle(form->preview, named);
    const KeyKind kind = named.row->kind;
    const bool is_drawn = value->curve && (kind == KIND_CURVE || kind == KIND_GRADIENT);
    if (obstacle || (!is_drawn && value->number_count + value->color_count == 0)) {
        draw_text(form, named, line, obstacle);
    } else if (is_drawn) {
        draw_legend(form, named, line);
    } else {
        draw_fields(form, named, line);
    }
    if (is_drawn && kind == KIND_CURVE) form_draw_curve(form, named, obstacle != NULL);
    if (is_drawn && kind == KIND_GRADIENT) form_draw_gradient(form, named, obstacle != NULL);
    form_draw_picker(form, named);
}
