/* A key's row: its name, and the widget that suits its value. */
#include "app/player/panels/form/form.h"

enum { MOST_TEXT_LINES = 3, TEXT_LINE = 15 };

static bool is_edited(const Form *form, NamedValue named) {
    return edits_find(&form->preview->reloader.edits, named.id) != NULL;
}

/* The start of a hint. What --set gives has no line. */
static Label place_of(Span text) {
    const unsigned line = text.source->is_override ? 0 : span_line(text);
    return line ? text_format("Line %u. ", line) : (Label){""};
}

/* Returns the room that is left for the value. */
static Box draw_name(Form *form, const IndexKey *key, NamedValue named) {
    Canvas *canvas = form->ui->canvas;
    Box row = box_cut_top(&form->rest, FORM_LINE);
    const float width = ceilf(text_width(canvas, SMALL(0), named.name)) + 4;
    Box cell = box_cut_left(&row, fminf(fmaxf(width, NAME_WIDTH), row.width));
    if (!form_sees(form, cell)) return row;
    const bool is_lit = form_add_grip(form, (Grip){GRIP_NAME, named.id, 0}, cell, cell);
    if (is_lit) {
        const Label place = place_of(key->name);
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

/* A value that has nothing to drag. `why` is null if it is only words. One that is too long for the
 * room beside its name starts below that. */
static void draw_text(Form *form, NamedValue named, Box line, const char *why) {
    Canvas *canvas = form->ui->canvas;
    const bool is_empty = span_length(named.value->text) == 0;
    const Label text = is_empty ? text_format("the default") : form_text(named.value->text);
    const TextStyle style = SMALL(named.value->has_expression ? COLOR_EXPRESSION
                                  : is_empty                  ? COLOR_FAINT
                                                              : COLOR_DIM);
    Box area = line;
    line = box_inset(line, 0, (FORM_LINE - TEXT_LINE) / 2.0F);
    if (text_width(canvas, style, text.text) > line.width) {
        line = (Box){form->rest.x + MARGIN, form->rest.y - 2, form->rest.width - MARGIN, TEXT_LINE};
        const int count = text_count_lines(canvas, line, MOST_TEXT_LINES, style, text.text);
        area = box_cut_top(&form->rest, (float)(count * TEXT_LINE + 2));
    }
    if (!form_sees(form, area)) return;
    if (form_add_grip(form, (Grip){GRIP_NAME, named.id, 1}, area, area)) {
        form->hint = text_format("%s%s", place_of(named.value->text).text,
                                 why ? why : "Words and names are changed in your editor.");
    }
    text_wrapped(canvas, line, MOST_TEXT_LINES, style, text.text);
}

static Label list_expressions(const IndexValue *curve) {
    Label list = {""};
    for (size_t i = 0; i < curve->key_count; i++) {
        if (literal_key(curve, i)) continue;
        list = text_format("%s%s%s", list.text, *list.text ? ", " : "",
                           form_text(curve->keys[i].text).text);
    }
    return list;
}

/* The words before the first key, such as `smooth` and `repeat 3`, the keys that are expressions,
 * and what the plot spans. */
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
    if (end > named.value->text.start) box_cut_left(&line, 4);
    text_left(canvas, &line, SMALL(COLOR_EXPRESSION), list_expressions(named.value).text);
}

void form_draw_key(Form *form, const IndexKey *key) {
    const NamedValue named = named_key(key);
    const IndexValue *value = named.value;
    Box line = draw_name(form, key, named);
    const char *obstacle = inspector_obstacle(form->preview, named);
    const KeyKind kind = named.row->kind;
    const bool is_drawn = value->curve && (kind == KIND_CURVE || kind == KIND_GRADIENT);
    SwatchColor color;
    if (obstacle && !is_drawn && form_find_color(form, named, 0, &color)) {
        form_draw_swatch(form, box_inset(box_cut_left(&line, LEAST_FIELD), 0, 2), named, 0);
        box_cut_left(&line, 5);
    }
    if (obstacle || (!is_drawn && value->number_count + value->color_count == 0)) {
        draw_text(form, named, line, obstacle);
    } else if (is_drawn) {
        draw_legend(form, named, line);
    } else {
        form_draw_fields(form, named, line);
    }
    if (is_drawn && kind == KIND_CURVE) form_draw_curve(form, named, obstacle != NULL);
    if (is_drawn && kind == KIND_GRADIENT) form_draw_gradient(form, named, obstacle != NULL);
    form_draw_picker(form, named);
}
