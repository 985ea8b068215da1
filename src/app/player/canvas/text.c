#include "app/player/canvas/text.h"

#include <math.h>
#include <string.h>

#include "app/player/utf8.h"

enum { ELLIPSIS = 0x2026 };

/* A box made to a text's measured width must hold it, whatever the rounding on the way. */
#define FIT_SLACK 0.05F

float text_width_until(Canvas *sheet, TextStyle style, const char *text, const char *end) {
    float width = 0;
    while (text < end) width += canvas_advance(sheet, style, utf8_next(&text));
    return width;
}

float text_width(Canvas *sheet, TextStyle style, const char *text) {
    return text_width_until(sheet, style, text, text + strlen(text));
}

/* The first letter that does not fit, or else the text's end. */
static const char *overflow_of(Canvas *sheet, TextStyle style, const char *text, float width) {
    for (const char *next = text; *text; text = next) {
        width -= canvas_advance(sheet, style, utf8_next(&next));
        if (width < -FIT_SLACK) break;
    }
    return text;
}

/* Returns where the pen ends. */
static Point draw_until(Canvas *sheet, Point pen, TextStyle style, const char *text,
                        const char *end) {
    while (text < end) {
        const uint32_t letter = utf8_next(&text);
        canvas_letter(sheet, pen, style, letter);
        pen.x += canvas_advance(sheet, style, letter);
    }
    return pen;
}

void text_left(Canvas *sheet, Box *room, TextStyle style, const char *text) {
    const char *end = overflow_of(sheet, style, text, room->width);
    float ellipsis = 0;
    if (*end) {
        ellipsis = canvas_advance(sheet, style, ELLIPSIS);
        end = overflow_of(sheet, style, text, room->width - ellipsis);
        if (end == text) return;
    }
    const Point pen = draw_until(sheet, (Point){room->x, box_center(*room).y}, style, text, end);
    if (*end) canvas_letter(sheet, pen, style, ELLIPSIS);
    box_cut_left(room, pen.x + ellipsis - room->x);
}

void text_right(Canvas *sheet, Box *room, TextStyle style, const char *text) {
    Box taken = box_cut_right(room, fminf(text_width(sheet, style, text), fmaxf(room->width, 0)));
    text_left(sheet, &taken, style, text);
}

void text_centered(Canvas *sheet, Box room, TextStyle style, const char *text) {
    room = box_inset(room, fmaxf(room.width - text_width(sheet, style, text), 0) / 2, 0);
    text_left(sheet, &room, style, text);
}

/* Where the next line starts: after the last space that fits, or else within the word. */
static const char *line_break(Canvas *sheet, TextStyle style, const char *text, float width) {
    const char *overflow = overflow_of(sheet, style, text, width);
    if (!*overflow) return overflow;
    for (const char *space = overflow; space > text; space--) {
        if (*space == ' ') return space + 1;
    }
    return overflow > text ? overflow : utf8_skip(text, 1);
}

int text_count_lines(Canvas *sheet, Box first_line, int most_lines, TextStyle style,
                     const char *text) {
    int count = 0;
    for (; *text && count < most_lines; count++) {
        text = line_break(sheet, style, text, first_line.width);
    }
    return count;
}

int text_wrapped(Canvas *sheet, Box first_line, int most_lines, TextStyle style, const char *text) {
    const int count = text_count_lines(sheet, first_line, most_lines, style, text);
    Box line = first_line;
    for (int i = 1; i < count; i++) {
        const char *next = line_break(sheet, style, text, line.width);
        draw_until(sheet, (Point){line.x, box_center(line).y}, style, text, next);
        text = next;
        line.y += line.height;
    }
    text_left(sheet, &line, style, text);
    return count;
}
