/* What every texture is made of: a function from a spot to a shade, and the arithmetic of soft
 * edges that such functions share. */
#ifndef MOTE_TOOLS_TEXTURES_PAINT_H
#define MOTE_TOOLS_TEXTURES_PAINT_H

#include <math.h>

#define TURN 6.283185307179586 /* radians */

/* A place in one frame of a texture. */
typedef struct Spot {
    double x, y;  /* -1 to 1 across the frame, y up */
    double phase; /* how far through a sheet the frame is, from 0 to just under 1 */
} Spot;

/* sRGB with straight alpha. Components are clamped to 0..1 when they are stored. */
typedef struct Shade {
    double red, green, blue, alpha;
} Shade;

typedef Shade Painter(Spot at);

static inline Shade grey(double value, double alpha) {
    return (Shade){value, value, value, alpha};
}

static inline Shade white(double alpha) {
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
static inline double ramp(double from, double to, double value) {
    const double share = saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

/* 1 at no distance, 1/e at `width`. */
static inline double bell(double distance, double width) {
    return exp(-square(distance / width));
}

/* The coverage of two overlapping lights or layers; it nears 1 without a crease. */
static inline double either(double first, double second) {
    return first + second - first * second;
}

static inline double radius_of(Spot at) {
    return sqrt(square(at.x) + square(at.y));
}

/* 1 in the middle, easing to 0 just inside the frame's inscribed circle. */
static inline double round_window(Spot at, double from_radius) {
    return ramp(0.97, from_radius, radius_of(at));
}

/* 1 inside a shape and 0 outside, given the distance beyond its outline. */
static inline double inside(double distance, double softness) {
    return ramp(softness, -softness, distance);
}

static inline Spot turned(Spot at, double angle) {
    const double cosine = cos(angle), sine = sin(angle);
    return (Spot){at.x * cosine - at.y * sine, at.x * sine + at.y * cosine, at.phase};
}

/* Folds a picture with `count` mirror-symmetric arms onto the right half of the upward arm. */
static inline Spot folded(Spot at, int count) {
    const double angle = fabs(remainder(atan2(at.x, at.y), TURN / count));
    return (Spot){radius_of(at) * sin(angle), radius_of(at) * cos(angle), at.phase};
}

static inline double distance_to_line(Spot at, double from_x, double from_y, double to_x,
                                      double to_y) {
    const double run = to_x - from_x, rise = to_y - from_y;
    const double along =
        saturate(((at.x - from_x) * run + (at.y - from_y) * rise) / (square(run) + square(rise)));
    return hypot(at.x - from_x - along * run, at.y - from_y - along * rise);
}

static inline Shade mix_shades(Shade from, Shade to, double share) {
    return (Shade){mix(from.red, to.red, share), mix(from.green, to.green, share),
                   mix(from.blue, to.blue, share), mix(from.alpha, to.alpha, share)};
}

/* A colour, written 0xRRGGBB, under some light. */
static inline Shade lit(unsigned color, double light, double alpha) {
    return (Shade){light * (color >> 16) / 255, light * (color >> 8 & 255) / 255,
                   light * (color & 255) / 255, alpha};
}

#endif
