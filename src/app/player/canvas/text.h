/* Measures and draws lines of UTF-8 text on a canvas. Each line is centred between the top and
 * bottom of its box. The text may be damaged, as file names can be. */
#ifndef MOTE_APP_PLAYER_CANVAS_TEXT_H
#define MOTE_APP_PLAYER_CANVAS_TEXT_H

#include <stddef.h>

#include "app/player/canvas/canvas.h"

/* A short text that is passed by value, as in `text_width(canvas, style, text_format(...).text)`.
 */
typedef struct Label {
    char text[400];
} Label;

Label text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The text from `start` to `end`, trimmed, with one space for each run of spaces and line ends. */
Label text_on_one_line(const char *start, const char *end);

/* What follows the first `count` characters, or else the text's end. */
const char *text_skip(const char *text, size_t count);

float text_width(Canvas *canvas, TextStyle style, const char *text);

/* The width of what lies from `text` up to `end`. */
float text_width_until(Canvas *canvas, TextStyle style, const char *text, const char *end);

/* Draws at one side of `room`, ending in an ellipsis if it does not fit, and cuts off from `room`
 * the width that it took. */
void text_left(Canvas *canvas, Box *room, TextStyle style, const char *text);
void text_right(Canvas *canvas, Box *room, TextStyle style, const char *text);

void text_centered(Canvas *canvas, Box room, TextStyle style, const char *text);

/* Breaks the text at spaces into lines as wide as `first_line`, and returns how many, up to
 * `most_lines`. text_wrapped also draws them, each below the last. */
int text_count_lines(Canvas *canvas, Box first_line, int most_lines, TextStyle style,
                     const char *text);
void text_wrapped(Canvas *canvas, Box first_line, int most_lines, TextStyle style,
                  const char *text);

#endif
