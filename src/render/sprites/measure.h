/* Finds which of a batch's entries are on screen, and how large they are there. Needs no OpenGL. */
#ifndef MOTE_RENDER_SPRITES_MEASURE_H
#define MOTE_RENDER_SPRITES_MEASURE_H

#include "render/sprites/entries.h"

/* The sizes, in pixels, of the entries on screen that have been measured so far. */
typedef struct Measures {
    size_t count;
    float area;          /* of all together */
    float coverage;      /* of all together; see measure_entries */
    float shortest[2];   /* the least width and height; 0 if unknown */
    float largest;       /* side of a square */
    bool between_frames; /* some sprite blends two cells of its flipbook */
} Measures;

static inline Measures measures_none(void) {
    return (Measures){.shortest = {INFINITY, INFINITY}};
}

enum { MEASURE_PADDING = 16 };

/* Gives each entry its coverage: 0 if it is off screen, or else a rough bound on the pixels that it
 * fills, which is never more than the target has. That array needs MEASURE_PADDING to spare.
 * `simd` is from simd_choose. */
void measure_entries(const Entries *entries, const Screen *screen, mote_simd simd, float *coverage,
                     Measures *measures);

#endif
