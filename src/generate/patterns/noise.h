/* Gradient noise that tiles, and has each value from 0 to 1 equally often. */
#ifndef MOTE_GENERATE_PATTERNS_NOISE_H
#define MOTE_GENERATE_PATTERNS_NOISE_H

#include "generate/patterns/pattern.h"

/* The pattern's `detail`, less the octaves that the largest texture could not show. */
uint32_t noise_octaves(const Pattern *pattern);

/* The pattern's width must be a multiple of 4. Returns false if memory ran out. */
bool noise_paint(const Pattern *pattern, const mote_allocator *allocator, float *values);

#endif
