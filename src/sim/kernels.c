#include "sim/kernels/kernels.h"

#define KERNELS(name, lanes, set)                                                                  \
    {                                                                                              \
        name, lanes, spawn_##set, move_##set, anchor_##set, lay_trail_##set, reap_##set,           \
            count_##set, sweep_##set, sprites_##set, bound_##set                                   \
    }

#if defined(__x86_64__)
#define BASELINE_NAME "sse2"
#elif defined(__aarch64__)
#define BASELINE_NAME "neon"
#else
#define BASELINE_NAME "baseline"
#endif

const Kernels *kernels_choose(mote_simd widest) {
    static const Kernels baseline = KERNELS(BASELINE_NAME, 4, baseline);
#ifdef WIDE_BASELINE_ONLY
    (void)widest;
#else
    static const Kernels plain = KERNELS("off", 1, plain);
    if (widest == MOTE_SIMD_OFF) return &plain;
        /* MinGW's compiler does not align the stack for vectors wider than 16 bytes. */
#if defined(__x86_64__) && !defined(_WIN32)
    static const Kernels avx2 = KERNELS("avx2", 8, avx2);
    static const Kernels avx512 = KERNELS("avx512", 16, avx512);
    __builtin_cpu_init();
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    if ((widest == MOTE_SIMD_BEST || widest == MOTE_SIMD_AVX512) && has_avx512) return &avx512;
    if (widest != MOTE_SIMD_BASELINE && __builtin_cpu_supports("avx2")) return &avx2;
#endif
#endif
    return &baseline;
}
