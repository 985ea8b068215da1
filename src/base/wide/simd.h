/* Choosing among the instruction sets that kernels are compiled for.
 *
 * The Makefile compiles each file of a kernels/ folder once for each set. A room lists its kernels
 * in a table called WIDE_NAME(name), and SIMD_TABLE_LOOKUP(Type, name) then defines a function
 * name(set) that finds the table for a set that simd_choose gave. */
#ifndef MOTE_BASE_WIDE_SIMD_H
#define MOTE_BASE_WIDE_SIMD_H

#include "mote.h"
#include "platform/traits.h"

#if defined(SIMD_BASELINE_ONLY)
#define SIMD_TABLES(name) NULL, NULL, &name##_baseline
#elif defined(__x86_64__) && PLATFORM_ALIGNS_WIDE_VECTORS
#define SIMD_HAS_AVX
#define SIMD_TABLES(name) NULL, &name##_plain, &name##_baseline, &name##_avx2, &name##_avx512
#else
#define SIMD_TABLES(name) NULL, &name##_plain, &name##_baseline
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type. */
#define SIMD_TABLE_LOOKUP(Type, name)                                                              \
    extern const Type name##_plain, name##_baseline, name##_avx2, name##_avx512;                   \
    static inline const Type *name(mote_simd set) {                                                \
        static const Type *const tables[] = {SIMD_TABLES(name)};                                   \
        return tables[set];                                                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* The widest set that is allowed, compiled and present. It is never MOTE_SIMD_BEST. */
mote_simd simd_choose(mote_simd widest);

/* The word that mote_instance_simd gives for a set that simd_choose gave. */
const char *simd_name(mote_simd set);

/* The widest set that the environment's MOTE_SIMD allows. */
mote_simd simd_from_environment(void);

#endif
