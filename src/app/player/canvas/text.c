#include "app/player/canvas/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

enum { ELLIPSIS = 0x2026 };

/* A box made to a text's measured width must hold it, whatever the rounding on the way. */
#define FIT_SLACK 0.05F

Label text_format(const char *format, ...) {
    Label label;
    va_list values;
    va_start(values, format);
    vsnprintf(label.text, sizeof label.text, format, values);
    va_end(values);
    return label;
}

Label text_on_one_line(const char *start, const char *end) {
    Label label = {""};
    size_t size = 0;
    for (bool owes_space = false; start < end && size + 2 < sizeof label.text; start++) {
        const bool is_space = (unsigned char)*start <= ' ';
        if (!is_space && owes_space) label.text[size++] = ' ';
        if (!is_space) label.text[size++] = *start;
        owes_space = is_space && size > 0;
    }
    return label;
}

/* Reads a character and moves past it. A stray byte counts as one UNICODE_REPLACEMENT. */
static uint32_t next_character(const char **text) {
    const uint32_t code = unicode_next(text, *text + strnlen(*text, UNICODE_LONGEST));
    return code < UNICODE_STRAY ? code : UNICODE_REPLACEMENT;
}

const char *text_skip(const char *text, size_t count) {
    for (; count > 0 && *text; count--) next_character(&text);
    return text;
}

float text_width_until(Canvas *canvas, TextStyle style, const char *text, const char *end) {
    float width = 0;
    while (text < end) width += canvas_advance(canvas, style, next_character(&text));
    return width;
}

float text_width(Canvas *canvas, TextStyle style, const char *text) {
    return text_width_until(canvas, style, text, text + strlen(text));
}

/* The first character that does not fit, or else the text's end. */
static const char *overflow_of(Canvas *canvas, TextStyle style, const char *text, float width) {
    for (const char *next = text; *text; text = next) {
        width -= canvas_advance(canvas, style, next_character(&next));
        if (width < -FIT_SLACK) break;
    }
    return text;
}

/* Returns where the pen ends. */
static Point draw_until(Canvas *canvas, Point pen, TextStyle style, const char *text,
                        const char *end) {
    while (text < end) {
        const uint32_t code = next_character(&text);
        canvas_glyph(canvas, pen, style, code);
        pen.x += canvas_advance(canvas, style, code);
    }
    return pen;
}

void text_left(Canvas *canvas, Box *room, TextStyle style, const char *text) {
    const char *end = overflow_of(canvas, style, text, room->width);
    float ellipsis = 0;
    if (*end) {
        ellipsis = canvas_advance(canvas, style, ELLIPSIS);
        end = overflow_of(canvas, style, text, room->width - ellipsis);
        if (end == text) return;
    }
    const Point pen = draw_until(canvas, (Point){room->x, box_center(*room).y}, style, text, end);
    if (*end) canvas_glyph(canvas, pen, style, ELLIPSIS);
    box_cut_left(room, pen.x + ellipsis - room->x);
}

void text_right(Canvas *canvas, Box *room, TextStyle style, const char *text) {
    Box taken = box_cut_right(room, fminf(text_width(canvas, style, text), fmaxf(room->width, 0)));
    text_left(canvas, &taken, style, text);
}

void text_centered(Canvas *canvas, Box room, TextStyle style, const char *text) {
    room = box_inset(room, fmaxf(room.width - text_width(canvas, style, text), 0) / 2, 0);
    text_left(canvas, &room, style, text);
}

/* Where the next line starts: after the last space that fits, or else within the word. */
static const char *line_break(Canvas *canvas, TextStyle style, const char *text, float width) {
    const char *overflow = overflow_of(canvas, style, text, width);
    if (!*overflow) return overflow;
    for (const char *space = overflow; space > text; space--) {
        if (*space == ' ') return space + 1;
    }
    return overflow > text ? overflow : text_skip(text, 1);
}

int text_count_lines(Canvas *canvas, Box first_line, int most_lines, TextStyle style,
                     const char *text) {
    int count = 0;
    for (; *text && count < most_lines; count++) {
        text = line_break(canvas, style, text, first_line.width);
    }
    return count;
}

void text_wrapped(Canvas *canvas, Box first_line, int most_lines, TextStyle style,
                  const char *text) {
    const int count = text_count_lines(canvas, first_line, most_lines, style, text);
    Box line = first_line;
    for (int i = 1; i < count; i++) {
        const char *next = line_break(canvas, style, text, line.width);
        draw_until(canvas, (Point){line.x, box_center(line).y}, style, text, next);
        text = next;
        line.y += line.height;
    }
    text_left(canvas, &line, style, text);
}
