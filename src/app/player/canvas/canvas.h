/* Immediate, antialiased 2D drawing over the picture: boxes, lines and glyphs, in the order given.
 *
 * Places and sizes are in points from the top left; a point is `scale` pixels. Box edges are moved
 * onto pixel edges. Every call needs the same OpenGL context to be current. */
#ifndef MOTE_APP_PLAYER_CANVAS_CANVAS_H
#define MOTE_APP_PLAYER_CANVAS_CANVAS_H

#include <math.h>

#include "app/player/canvas/glyphs.h"
#include "render/driver/program.h"

typedef struct Point {
    float x, y;
} Point;

typedef struct Box {
    float x, y, width, height;
} Box;

typedef uint32_t Rgba; /* 0xRRGGBBAA, with straight alpha */

typedef struct TextStyle {
    Typeface face;
    float x_height; /* about half of the font's nominal size */
    Rgba color;
} TextStyle;

typedef struct Canvas Canvas;

/* Null if memory runs out or the driver refuses the shader, as `log` then says. Freeing null is
 * allowed. */
Canvas *canvas_create(char log[PROGRAM_LOG_BYTES]);
void canvas_free(Canvas *canvas);

/* What lies between these is drawn into the bound target, which is this many pixels large. */
void canvas_begin(Canvas *canvas, int width, int height, float scale);
void canvas_end(Canvas *canvas);

void canvas_box(Canvas *canvas, Box area, float radius, Rgba color);
void canvas_outline(Canvas *canvas, Box area, float radius, Rgba color);
void canvas_disc(Canvas *canvas, Point center, float radius, Rgba color);
void canvas_line(Canvas *canvas, Point from, Point to, float width, Rgba color);

/* Fills a box with lines of pixels, left to right or else top to bottom. Each takes the colour that
 * `color_at` gives for its share of the way, from 0 to 1. */
typedef Rgba RampColor(const void *user, float share);
void canvas_ramp(Canvas *canvas, Box area, bool goes_down, RampColor *color_at, const void *user);

/* How many points wide a pixel is. */
float canvas_pixel(const Canvas *canvas);

/* Leaves out what is drawn outside this box from now on, or nothing if it is null. */
void canvas_clip(Canvas *canvas, const Box *area);

/* A triangle that fills the box and points to the right. */
void canvas_triangle(Canvas *canvas, Box area, Rgba color);

/* Draws a character from `pen.x` on, in a line whose middle is at `pen.y`. See text.h for more. */
void canvas_glyph(Canvas *canvas, Point pen, TextStyle style, uint32_t code);
float canvas_advance(Canvas *canvas, TextStyle style, uint32_t code);

static inline float box_right(Box area) {
    return area.x + area.width;
}

static inline float box_bottom(Box area) {
    return area.y + area.height;
}

static inline Point box_center(Box area) {
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline bool box_contains(Box area, Point point) {
    return point.x >= area.x && point.x < box_right(area) && point.y >= area.y &&
           point.y < box_bottom(area);
}

static inline Box box_inset(Box area, float across, float down) {
    return (Box){area.x + across, area.y + down, area.width - 2 * across, area.height - 2 * down};
}

/* What two boxes share. Its width or height is 0 if that is nothing. */
static inline Box box_overlap(Box one, Box other) {
    const float x = fmaxf(one.x, other.x), y = fmaxf(one.y, other.y);
    return (Box){x, y, fmaxf(fminf(box_right(one), box_right(other)) - x, 0),
                 fmaxf(fminf(box_bottom(one), box_bottom(other)) - y, 0)};
}

/* Each removes a strip from one side of `area`, and returns the strip. */
static inline Box box_cut_top(Box *area, float height) {
    area->y += height;
    area->height -= height;
    return (Box){area->x, area->y - height, area->width, height};
}

static inline Box box_cut_bottom(Box *area, float height) {
    area->height -= height;
    return (Box){area->x, box_bottom(*area), area->width, height};
}

static inline Box box_cut_left(Box *area, float width) {
    area->x += width;
    area->width -= width;
    return (Box){area->x - width, area->y, width, area->height};
}

static inline Box box_cut_right(Box *area, float width) {
    area->width -= width;
    return (Box){box_right(*area), area->y, width, area->height};
}

/* From red, green, blue and alpha, each held to 0 to 1. */
static inline Rgba rgba_pack(const double color[4]) {
    Rgba packed = 0;
    for (int i = 0; i < 4; i++)
        packed = packed << 8 | (Rgba)lround(255 * fmin(fmax(color[i], 0), 1));
    return packed;
}

/* The colour with its alpha multiplied by a fraction from 0 to 1. */
static inline Rgba rgba_fade(Rgba color, float fraction) {
    return (color & 0xffffff00) | (Rgba)((float)(color & 0xff) * fraction);
}

#endif
