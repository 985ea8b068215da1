/* A texture is painted by a function from a point to a colour, like a fragment shader. The helpers
 * here are the arithmetic of soft edges that those functions share. */
#ifndef MOTE_TOOLS_TEXTURES_PAINT_H
#define MOTE_TOOLS_TEXTURES_PAINT_H

#include <math.h>

#define TURN 6.283185307179586 /* radians */

/* A place in one frame of a texture. */
typedef struct Point {
    double x, y;  /* -1 to 1 across the frame, y up */
    double phase; /* how far through a sheet the frame is, from 0 to just under 1 */
} Point;

/* sRGB with straight alpha. Components are clamped to 0..1 when they are stored. */
typedef struct Color {
    double red, green, blue, alpha;
} Color;

typedef Color Painter(Point at);

Painter paint_dot, paint_glow, paint_ring, paint_shock, paint_spark, paint_star, paint_flare,
    paint_rays, paint_streak, paint_arc, paint_ribbon, paint_beam;        /* lights.c */
Painter paint_flame, paint_flame_sheet;                                   /* flames.c */
Painter paint_smoke, paint_smoke_sheet, paint_fireball_sheet, paint_wisp; /* clouds.c */
Painter paint_drop, paint_spray, paint_bubble, paint_snowflake, paint_leaf, paint_shard, paint_plus,
    paint_runes;                                          /* things.c */
Painter paint_moon, paint_rocket, paint_logs, paint_coin; /* props.c */

static inline Color grey(double value, double alpha) {
    return (Color){value, value, value, alpha};
}

static inline Color white(double alpha) {
    return grey(1, alpha);
}

static inline double square(double value) {
    return value * value;
}

static inline double saturate(double value) {
    return fmin(fmax(value, 0), 1);
}

static inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

/* Eases from 0 at `from` to 1 at `to`, which may come in either order. */
static inline double smoothstep(double from, double to, double value) {
    const double share = saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

/* 1 at no distance, 1/e at `width`. */
static inline double gaussian(double distance, double width) {
    return exp(-square(distance / width));
}

/* The screen blend: the coverage of two overlapping lights. It nears 1 without a crease. */
static inline double screen(double first, double second) {
    return first + second - first * second;
}

static inline double radius_of(Point at) {
    return sqrt(square(at.x) + square(at.y));
}

/* 1 in the middle, easing to 0 just inside the frame's inscribed circle. */
static inline double round_window(Point at, double from_radius) {
    return smoothstep(0.97, from_radius, radius_of(at));
}

/* 1 inside a shape and 0 outside, given the distance beyond its outline. */
static inline double inside(double distance, double softness) {
    return smoothstep(softness, -softness, distance);
}

static inline Point rotated(Point at, double angle) {
    const double cosine = cos(angle), sine = sin(angle);
    return (Point){at.x * cosine - at.y * sine, at.x * sine + at.y * cosine, at.phase};
}

/* Folds a picture with `count` mirror-symmetric arms onto the right half of the upward arm. */
static inline Point folded(Point at, int count) {
    const double angle = fabs(remainder(atan2(at.x, at.y), TURN / count));
    return (Point){radius_of(at) * sin(angle), radius_of(at) * cos(angle), at.phase};
}

static inline double distance_to_line(Point at, double from_x, double from_y, double to_x,
                                      double to_y) {
    const double run = to_x - from_x, rise = to_y - from_y;
    const double along =
        saturate(((at.x - from_x) * run + (at.y - from_y) * rise) / (square(run) + square(rise)));
    return hypot(at.x - from_x - along * run, at.y - from_y - along * rise);
}

static inline Color mix_colors(Color from, Color to, double share) {
    return (Color){mix(from.red, to.red, share), mix(from.green, to.green, share),
                   mix(from.blue, to.blue, share), mix(from.alpha, to.alpha, share)};
}

/* A colour, written 0xRRGGBB, under some light. */
static inline Color lit(unsigned color, double light, double alpha) {
    return (Color){light * (color >> 16) / 255, light * (color >> 8 & 255) / 255,
                   light * (color & 255) / 255, alpha};
}

/* Noise, from noise.c, is the same on every machine. Its features are about one unit across. */

/* An arbitrary number from 0 to 1 for each triple. */
double noise_hash(int first, int second, int third);

/* Gradient noise, about -1 to 1. */
double noise_smooth(double x, double y, double z);

/* Octaves of gradient noise, each half the size and strength of the last; about -1 to 1. */
double noise_fractal(double x, double y, double z, int octaves);

/* Packed domes, from 0 in the creases to 1 on the crowns. They churn as `time` passes. */
double noise_billows(double x, double y, double time);

#endif
