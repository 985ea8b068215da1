/* The loops of measure_entries that take a vector of entries at a time. */
#ifndef MOTE_RENDER_SPRITES_KERNELS_MEASURING_H
#define MOTE_RENDER_SPRITES_KERNELS_MEASURING_H

#include "base/wide/simd.h"
#include "render/sprites/measure.h"

/* It takes the screen by value, so that no store can change it. */
typedef void MeasureKernel(const Entries *entries, Screen screen, float *coverage,
                           Measures *measures);

typedef struct MeasuringKernels {
    MeasureKernel *squares, *oriented, *strip;
} MeasuringKernels;

SIMD_TABLE_LOOKUP(MeasuringKernels, measuring_kernels)

#endif
