/* What every texture is made of: a function from a spot to a shade, and the arithmetic of soft
 * edges that such functions share. */
#ifndef MOTE_TEXTURES_PAINT_H
#define MOTE_TEXTURES_PAINT_H

#include <math.h>

/* A place in one frame of a texture. */
typedef struct spot {
    double x, y;  /* -1 to 1 across the frame, y up */
    double phase; /* how far through a sheet the frame is, from 0 to just under 1 */
} spot;

/* sRGB with straight alpha. Components are clamped to 0..1 when they are stored. */
typedef struct shade {
    double red, green, blue, alpha;
} shade;

typedef shade painter(spot at);

static inline shade grey(double value, double alpha) {
    return (shade){value, value, value, alpha};
}

static inline shade white(double alpha) {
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

#endif
