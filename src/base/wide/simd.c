#include "base/wide/simd.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define BASELINE_NAME "sse2"
#elif defined(__aarch64__)
#define BASELINE_NAME "neon"
#else
#define BASELINE_NAME "baseline"
#endif

mote_simd simd_choose(mote_simd widest) {
#ifdef SIMD_BASELINE_ONLY
    (void)widest;
#else
    if (widest == MOTE_SIMD_OFF || widest == MOTE_SIMD_BASELINE) return widest;
#endif
#ifdef SIMD_HAS_AVX
    __builtin_cpu_init();
    const bool has_avx512 = __builtin_cpu_supports("avx512f") &&
                            __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw");
    if (widest != MOTE_SIMD_AVX2 && has_avx512) return MOTE_SIMD_AVX512;
    if (__builtin_cpu_supports("avx2")) return MOTE_SIMD_AVX2;
#endif
    return MOTE_SIMD_BASELINE;
}

const char *simd_name(mote_simd set) {
    static const char *const names[] = {[MOTE_SIMD_OFF] = "off",
                                        [MOTE_SIMD_BASELINE] = BASELINE_NAME,
                                        [MOTE_SIMD_AVX2] = "avx2",
                                        [MOTE_SIMD_AVX512] = "avx512"};
    return names[set];
}

mote_simd simd_from_environment(void) {
    const char *name = getenv("MOTE_SIMD"); // NOLINT(concurrency-mt-unsafe): nothing here sets one
    if (!name) return MOTE_SIMD_BEST;
    if (strcmp(name, "off") == 0) return MOTE_SIMD_OFF;
    if (strcmp(name, "baseline") == 0) return MOTE_SIMD_BASELINE;
    return strcmp(name, "avx2") == 0 ? MOTE_SIMD_AVX2 : MOTE_SIMD_BEST;
}
