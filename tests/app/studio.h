/* Draws effects from their text with the real loader and renderer, for tests of pixels against
 * geometry. Unless the text has its own, the camera is orthographic and looks along -z at a black
 * square from -2 to 2. Pictures last until the program ends. */
#ifndef MOTE_TESTS_STUDIO_H
#define MOTE_TESTS_STUDIO_H

#include "app/pixels.h"
#include "app/system/graphics/shot.h"

enum { STUDIO_PIXELS = 256, STUDIO_SPAN = 4 };

/* Group set-up and tear-down for cmocka. */
int studio_open(void **state);
int studio_close(void **state);

/* One white particle at the origin, which lives for a second. Its keys follow. */
#define ONE(name) "[emitter " name "]\nburst = 1\nlife = 1\n"

/* The same, as a plain square from -1 to 1. */
#define SQUARE(name) ONE(name) "size = 2\ntexture = none\n"

typedef struct Shot {
    const char *text;
    double time;
    int pixels;        /* 0: STUDIO_PIXELS */
    int slices;        /* above 0: draw it in about this many */
    mote_gl_look more; /* its backdrop, `overdraw`, `precise` and `premultiplied` are taken */
} Shot;

Image studio_shoot(Shot shot);
#define studio_draw(...) studio_shoot((Shot){scratch_text(__VA_ARGS__)})

/* Files that the text may name. */
void studio_write(const char *name, const char *text);
void studio_write_image(const char *name, int width, int height, const uint32_t *rgba);

/* A channel at a point of the world, from 0 to 1, filtered between pixels. */
double studio_channel(Image picture, double x, double y, int channel);
#define studio_red(picture, x, y) studio_channel(picture, x, y, 0)

/* The sum of a channel, as the square units that it would cover at full strength. */
double studio_area(Image picture, int channel);

#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);

#endif
