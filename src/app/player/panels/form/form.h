/* A form is a column of values that the mouse can change, inside a panel that scrolls.
 *
 * Its widgets cut their room off the top of `rest`, and draw only what lies in `seen`. With an
 * empty `seen` they only measure. */
#ifndef MOTE_APP_PLAYER_PANELS_FORM_FORM_H
#define MOTE_APP_PLAYER_PANELS_FORM_FORM_H

#include "app/player/panels/panel.h"

enum { FORM_LINE = 21, NAME_WIDTH = 104, PICKER_HEIGHT = 126 };

/* Most numbers fit the least field, so a row holds still while one is dragged. */
enum { LEAST_FIELD = 40, FIELD_HEIGHT = 17, FIELD_CORNER = 3 };

#define COLOR_WELL 0x0b0c10ffU /* behind a plot */

typedef struct Form {
    Ui *ui;
    const Preview *preview;
    Box rest, seen;
    int *scroll;         /* for the hotspots, or null */
    Label hint;          /* about what the mouse is on; empty if that is nothing */
    float picker_bottom; /* of the open picker, or 0 if this form has none */
} Form;

static inline bool form_sees(const Form *form, Box area) {
    return box_overlap(form->seen, area).height > 0;
}

/* A span's comments are blank already. */
static inline Label form_text(Span text) {
    return text_on_one_line(text.start, text.end);
}

/* ---- grips.c ---- */

/* Adds a hotspot for a grip, and returns whether the mouse is on it or has hold of it. */
bool form_add_grip(Form *form, Grip grip, Box area, Box rail);

/* Whether this grip is being dragged. */
bool form_holds(const Form *form, Grip grip);

/* ---- rows.c ---- */

/* Draws a key with the widget that suits its kind. */
void form_draw_key(Form *form, const IndexKey *key);

/* ---- fields.c ---- */

/* Draws a value that has no expression, from `line` on, and takes more lines as it needs them. */
void form_draw_fields(Form *form, NamedValue named, Box line);

/* ---- curves.c: a valid curve or gradient. A locked one has no grips. ---- */

PlotRange form_plot_range(const Form *form, NamedValue named);
void form_draw_curve(Form *form, NamedValue named, bool is_locked);
void form_draw_gradient(Form *form, NamedValue named, bool is_locked);

/* ---- colors.c ---- */

/* Draws the squares that show through a colour that is not opaque. */
void form_draw_checker(Canvas *canvas, Box area);

/* Finds the colour that a swatch stands for. False if it has none that can be picked. */
bool form_find_color(const Form *form, NamedValue named, size_t swatch, SwatchColor *color);

/* A click on it opens its picker. */
void form_draw_swatch(Form *form, Box area, NamedValue named, size_t swatch);

/* Takes no room unless the picker is open on one of this value's swatches. */
bool form_has_picker(const Form *form, NamedValue named);
void form_draw_picker(Form *form, NamedValue named);

#endif
