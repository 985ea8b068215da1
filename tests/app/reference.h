/* Small steppers that play other tools' files as their runtimes do, and the comparison of their
 * particles with those of a converted effect. They share no code with the importer: each reads the
 * file's text itself, so that must be as its editor wrote it. */
#ifndef MOTE_TESTS_REFERENCE_H
#define MOTE_TESTS_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define REFERENCE_STEP_MILLISECONDS 2
#define REFERENCE_RADIANS 0.017453292519943295 /* in a degree */

/* As seen on a screen whose y points up. */
typedef struct ReferenceSprite {
    double x, y, width, height;
    double rotation; /* degrees counter-clockwise */
    double color[4];
} ReferenceSprite;

/* Gathers the sprites of one moment, over many runs. */
typedef struct ReferenceSample ReferenceSample;
void reference_add(ReferenceSample *sample, ReferenceSprite sprite);

/* Uniform from `low` to `high`. */
double reference_draw(uint64_t *random, double low, double high);

/* A stepper plays a file `runs` times, with a square texture, and adds each live particle at
 * milliseconds[i] to samples[i]. The times rise, and end with 0. */
typedef void ReferenceStepper(const char *text, unsigned runs, const int *milliseconds,
                              ReferenceSample *const *samples);
ReferenceStepper reference_designer, reference_gdx;

#define TIMES(...) ((const int[]){__VA_ARGS__, 0})

typedef struct ReferenceTrial {
    const char *source;    /* the other tool's file */
    const char *converted; /* and the .ini text to hold against it */
    const int *milliseconds;
    size_t particles;  /* the effect is run until about this many have been seen */
    double tolerance;  /* of a distribution's distance, in standard deviations, beyond chance */
    bool skips_color;  /* where the conversion says that it differs */
    bool skips_height; /* where the texture is not square */
} ReferenceTrial;

/* Gives a line for each count and distribution that differs; "" if all agree. */
const char *reference_compare(ReferenceTrial trial);

#endif
