/* The golden hashes: one for each built-in effect, in hashes.txt, which `make golden` rewrites.
 * They show that every path gives the same bits, not that the bits are right. */
#ifndef MOTE_TESTS_GOLDEN_H
#define MOTE_TESTS_GOLDEN_H

#include "golden/digest.h"
#include "plan/effect.h"
#include "sim/instance.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define GOLDEN_PATH "tests/golden/hashes.txt"

enum { GOLDEN_LEAST_SHARED = 25 }; /* of the built-ins; a few have only a handful of particles */

typedef struct GoldenWay {
    const char *name;
    mote_simd simd;
    unsigned threads;
    bool plays; /* in uneven steps, rather than seeking */
} GoldenWay;

static const GoldenWay golden_ways[] = {
    {"seeking", MOTE_SIMD_BEST, 1, false},  {"playing", MOTE_SIMD_BEST, 1, true},
    {"2 threads", MOTE_SIMD_BEST, 2, true}, {"7 threads", MOTE_SIMD_BEST, 7, false},
    {"SIMD off", MOTE_SIMD_OFF, 1, false},  {"baseline SIMD", MOTE_SIMD_BASELINE, 1, false},
    {"AVX2", MOTE_SIMD_AVX2, 1, false}};

static inline void golden_reach(mote_instance *instance, double time, bool plays) {
    for (int step = 0; plays && mote_time(instance) + 0.05 < time; step++)
        mote_advance(instance, 0.003 + 0.007 * (step % 7));
    if (plays) {
        mote_advance(instance, time - mote_time(instance));
    } else {
        mote_seek(instance, time);
    }
}

/* Threads take whole blocks, and hardly any built-in has enough particles to be worth sharing. So a
 * way with threads gets blocks of one vector, and shares any amount of work. */
static inline mote_instance *golden_start(mote_effect *effect, const GoldenWay *way) {
    for (uint32_t i = 0; way->threads > 1 && i < effect->plan->emitter_count; i++) {
        ColumnLayout *layout = &effect->plan->emitters[i].layout;
        layout->capacity = WIDE_PADDING;
        layout->stride = layout->capacity + WIDE_PADDING;
        layout_add(layout, COLUMN_VELOCITY, 3); /* to lay the columns out again */
    }
    mote_instance_options options = mote_instance_defaults();
    options.simd = way->simd;
    options.threads = way->threads;
    mote_instance *instance;
    if (mote_instance_create(effect, &options, &instance) == MOTE_OK)
        instance->simulation.threads.slice_items = 1;
    return instance;
}

/* Whether some emitter is now cut into slices of which more than one holds particles. */
static inline bool golden_shares_work(const mote_instance *instance) {
    const Simulation *simulation = &instance->simulation;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        const Pool *pool = &simulation->emitters[i].pool;
        if (pool->blocks.count > 1 && threads_slice_count(&simulation->threads, pool->stored) > 1)
            return true;
    }
    return false;
}

/* Of several moments, on ticks and between them, latest first when seeking. 0 on failure. */
static inline uint64_t golden_hash(const mote_builtin *file, const GoldenWay *way, bool *shared) {
    static const double times[] = {0.13, 0.5, 1.2345, 6.71};
    const size_t count = sizeof times / sizeof *times;
    mote_effect *effect;
    mote_effect_load(file->path, &(mote_load_options){.surfaces = true}, &effect, NULL);
    mote_instance *instance = effect ? golden_start(effect, way) : NULL;
    uint64_t hash = 0;
    for (size_t i = 0; instance && i < count; i++) {
        const size_t which = way->plays ? i : count - 1 - i;
        golden_reach(instance, times[which], way->plays);
        hash += digest(instance) * (2 * which + 1);
        *shared |= golden_shares_work(instance);
    }
    mote_instance_free(instance);
    mote_effect_free(effect);
    return hash;
}

/* Returns whether threads shared the effect's work. */
static inline bool golden_line(char *line, size_t size, const mote_builtin *file,
                               const GoldenWay *way) {
    bool shared = false;
    snprintf(line, size, "%016" PRIx64 " %s\n", golden_hash(file, way, &shared), file->name);
    return shared;
}

/* Prints each effect that differs from the file when run one way, and returns how many do. A way
 * with threads fails too if they shared the work of fewer than GOLDEN_LEAST_SHARED effects. */
static inline int golden_check(const GoldenWay *way) {
    FILE *hashes = fopen(GOLDEN_PATH, "r");
    if (!hashes) return 1;
    int failures = 0, shared = 0;
    const mote_builtin *file;
    for (size_t i = 0; (file = mote_builtin_at(i)); i++) {
        char expected[256] = "", found[256];
        if (file->kind != MOTE_BUILTIN_EFFECT) continue;
        shared += golden_line(found, sizeof found, file, way);
        if (fgets(expected, sizeof expected, hashes) && strcmp(expected, found) == 0) continue;
        fprintf(stderr, "%s, differs from " GOLDEN_PATH ": %s", way->name, found);
        failures++;
    }
    fclose(hashes);
    if (way->threads == 1 || shared >= GOLDEN_LEAST_SHARED) return failures;
    fprintf(stderr, "%s: only %d effects were shared among threads\n", way->name, shared);
    return failures + 1;
}

#endif
