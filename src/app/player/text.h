/* Lines of UTF-8 text on a canvas. Each is centred between the top and bottom of its box. */
#ifndef MOTE_APP_PLAYER_TEXT_H
#define MOTE_APP_PLAYER_TEXT_H

#include "app/player/canvas.h"

float text_width(canvas *sheet, text_style style, const char *text);

/* The width of what lies from `text` up to `end`. */
float text_width_until(canvas *sheet, text_style style, const char *text, const char *end);

/* Draws at one side of `room`, ending in an ellipsis if it does not fit, and cuts off from `room`
 * the width that it took. */
void text_left(canvas *sheet, box *room, text_style style, const char *text);
void text_right(canvas *sheet, box *room, text_style style, const char *text);

void text_centered(canvas *sheet, box room, text_style style, const char *text);

/* Breaks the text at spaces into lines as wide as `first_line`, and returns how many, up to
 * `most_lines`. text_wrapped also draws them, each below the last. */
int text_count_lines(canvas *sheet, box first_line, int most_lines, text_style style,
                     const char *text);
int text_wrapped(canvas *sheet, box first_line, int most_lines, text_style style, const char *text);

#endif
