/* Reads pictures with outside programs, and compares them. Nothing here needs freeing. */
#ifndef MOTE_TESTS_PIXELS_H
#define MOTE_TESTS_PIXELS_H

#include "app/run.h"
#include "assets/image.h"

/* Every frame of a file, one below the other. */
typedef struct Film {
    int width, height, count;
    uint8_t *pixels;
} Film;

/* Decodes with Pillow, or a video with ffmpeg. */
Film pixels_decode(const char *path);

/* Runs `mote render ... -o -`, which must succeed in silence. The words must not hold --size. */
Film pixels_render_words(int width, int height, const char *const *words);
#define pixels_render(width, height, ...) pixels_render_words(width, height, WORDS(__VA_ARGS__))

Image film_frame(Film frames, int index);

/* The largest, and the mean, difference between any two bytes of two pictures of one size. */
int pixels_worst_difference(Image first, Image second);
double pixels_mean_difference(Image first, Image second);

double pixels_sum(Image picture, int channel);

/* A picture with straight alpha, laid over a colour 0xRRGGBB. */
Image pixels_over(Image picture, uint32_t color);

/* `rgba` is 0xRRGGBBAA. */
#define assert_pixel(picture, x, y, rgba, tolerance)                                               \
    check_pixel(picture, x, y, rgba, tolerance, __FILE__, __LINE__)
void check_pixel(Image picture, int x, int y, uint32_t rgba, int tolerance, const char *file,
                 int line);

#define assert_same_picture(first, second, tolerance)                                              \
    assert_in_range(pixels_worst_difference(first, second), 0, tolerance)

/* The Python that has the system's packages, which the one on the PATH may not. */
#define SYSTEM_PYTHON "/usr/bin/python3"

#endif
