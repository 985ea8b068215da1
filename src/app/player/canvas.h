/* Flat, antialiased drawing over the picture: boxes, lines and letters, in the order given.
 *
 * Places and sizes are in points from the top left; a point is `scale` pixels. Box edges are moved
 * onto pixel edges. Every call needs the same OpenGL context to be current. */
#ifndef MOTE_APP_PLAYER_CANVAS_H
#define MOTE_APP_PLAYER_CANVAS_H

#include <stdbool.h>

#include "app/player/typeface.h"

typedef struct point {
    float x, y;
} point;

typedef struct box {
    float x, y, width, height;
} box;

typedef uint32_t paint; /* 0xRRGGBBAA, with straight alpha */

typedef struct text_style {
    typeface face;
    float x_height; /* about half of the font's nominal size */
    paint color;
} text_style;

typedef struct canvas canvas;

/* Null if memory runs out or the driver refuses the shader. Freeing null is allowed. */
canvas *canvas_create(void);
void canvas_free(canvas *sheet);

/* What lies between these is drawn into the bound target, which is this many pixels large. */
void canvas_begin(canvas *sheet, int width, int height, float scale);
void canvas_end(canvas *sheet);

void canvas_box(canvas *sheet, box area, float radius, paint color);
void canvas_outline(canvas *sheet, box area, float radius, paint color);
void canvas_disc(canvas *sheet, point center, float radius, paint color);
void canvas_line(canvas *sheet, point from, point to, float width, paint color);

/* A triangle that fills the box and points to the right. */
void canvas_triangle(canvas *sheet, box area, paint color);

/* Draws a letter from `pen.x` on, in a line whose middle is at `pen.y`. See text.h for more. */
void canvas_letter(canvas *sheet, point pen, text_style style, uint32_t letter);
float canvas_advance(canvas *sheet, text_style style, uint32_t letter);

static inline float box_right(box area) {
    return area.x + area.width;
}

static inline float box_bottom(box area) {
    return area.y + area.height;
}

static inline point box_center(box area) {
    return (point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline bool box_holds(box area, point spot) {
    return spot.x >= area.x && spot.x < box_right(area) && spot.y >= area.y &&
           spot.y < box_bottom(area);
}

static inline box box_inset(box area, float across, float down) {
    return (box){area.x + across, area.y + down, area.width - 2 * across, area.height - 2 * down};
}

/* Each removes a strip from one side of `area`, and returns the strip. */
static inline box box_cut_top(box *area, float height) {
    area->y += height;
    area->height -= height;
    return (box){area->x, area->y - height, area->width, height};
}

static inline box box_cut_bottom(box *area, float height) {
    area->height -= height;
    return (box){area->x, box_bottom(*area), area->width, height};
}

static inline box box_cut_left(box *area, float width) {
    area->x += width;
    area->width -= width;
    return (box){area->x - width, area->y, width, area->height};
}

static inline box box_cut_right(box *area, float width) {
    area->width -= width;
    return (box){box_right(*area), area->y, width, area->height};
}

/* The colour with its alpha multiplied by a share from 0 to 1. */
static inline paint paint_faded(paint color, float share) {
    return (color & 0xffffff00) | (paint)((float)(color & 0xff) * share);
}

#endif
