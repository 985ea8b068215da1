#include "sim/kernels/kernels.h"

#define AS_FORCE_KIND(type, word) [type] = &FORCE_KIND(type),
const ForceKind *const WIDE_NAME(force_kinds)[] = {FORCE_TYPES(AS_FORCE_KIND)};

const Kernels WIDE_NAME(sim_kernels) = {.lanes = WIDE_LANES,
                                        .spawn = WIDE_NAME(kernel_spawn),
                                        .move = WIDE_NAME(kernel_move),
                                        .anchor = WIDE_NAME(kernel_anchor),
                                        .lay_trail = WIDE_NAME(kernel_lay_trail),
                                        .find_deaths = WIDE_NAME(kernel_find_deaths),
                                        .count = WIDE_NAME(kernel_count),
                                        .sweep = WIDE_NAME(kernel_sweep),
                                        .forces = WIDE_NAME(force_kinds)};
