/* The loops that turn particles into sprites and ribbons. Each file of this folder is compiled once
 * for each instruction set. None allocates, and calls on different blocks may run at once. */
#ifndef MOTE_BATCH_KERNELS_KERNELS_H
#define MOTE_BATCH_KERNELS_KERNELS_H

#include "base/wide/simd.h"
#include "sim/instance.h"
#include "sim/motion/view.h"

/* A sprite whose numbers add up to more than this, or to NaN, is left out. */
#define LARGEST_SPRITE 1e30F

typedef struct Bounds {
    float low[3], high[3];
} Bounds;

/* Writes the visible sprites of some blocks from place `at` on, a multiple of WIDE_PADDING, and
 * returns how many. It may write up to WIDE_PADDING places more. */
typedef size_t SpriteKernel(const EmitterView *view, const Block *blocks, size_t block_count,
                            const SpriteBuffer *buffer, size_t at);

/* Grows a box around a block's live sprites or meshes, however they may be turned. */
typedef void BoundsKernel(const EmitterView *view, const Block *block, Bounds *box);

BoundsKernel WIDE_NAME(kernel_bound);

typedef struct BatchKernels {
    SpriteKernel *sprites;
    BoundsKernel *bound;
} BatchKernels;

SIMD_TABLE_LOOKUP(BatchKernels, batch_kernels)

#endif
