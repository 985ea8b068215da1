/* The loops that turn particles into ribbons. Trails are found with one particle in each lane, and
 * their spines are then drawn with one point in each. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_KERNELS_H
#define MOTE_BATCH_KERNELS_RIBBONS_KERNELS_H

#include "batch/kernels/kernels.h"
#include "batch/ribbons/tracer.h"

/* Gives a tracer the trails of a block's particles from number `first` up to `end`. */
typedef void TraceKernel(Tracer *tracer, const Block *block, uint32_t first, uint32_t end);

/* Grows a box around the ribbons of a block's particles, from any view. */
typedef void RibbonBoundsKernel(const RibbonView *ribbons, const Block *block, Bounds *box);

TraceKernel WIDE_NAME(kernel_trace_trails);
RibbonBoundsKernel WIDE_NAME(kernel_bound_ribbons);

typedef struct RibbonKernels {
    TraceKernel *trace_trails;
    SpineKernel *draw_spine;
    RibbonBoundsKernel *bound;
} RibbonKernels;

SIMD_TABLE_LOOKUP(RibbonKernels, ribbon_kernels)

#endif
