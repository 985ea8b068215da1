/* Times libmote through mote.h alone, and prints one number.
 *
 *   steps FILE frame THREADS INSTANCES [OVERRIDE...]   ns a particle for a step and its batches
 *   steps FILE bytes THREADS INSTANCES [OVERRIDE...]   the most memory held, a particle
 *   steps FILE seek  THREADS SECONDS   [OVERRIDE...]   ms for a new instance to seek that far
 *   steps FILE load  1       1         [OVERRIDE...]   ms to load the file
 *   steps FILE parameter THREADS NAME  [OVERRIDE...]   frames' work that one change of it adds
 *
 * The last loads the file for a host that draws surfaces. */
#include "core/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 15, WARM_FRAMES = 200, ROUND_PARTICLES = 5000000, MOST_INSTANCES = 10000 };
enum { FIRST_CHANGES = 5 };

static void check(mote_status status) {
    if (status == MOTE_OK) return;
    fprintf(stderr, "steps: %s\n", mote_status_text(status));
    exit(1);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *samples) {
    qsort(samples, ROUNDS, sizeof *samples, compare);
    return samples[ROUNDS / 2];
}

static void run_frames(mote_instance **instances, int count, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < count; i++) {
            const mote_batch *batch;
            check(mote_advance(instances[i], 1.0 / 60));
            check(mote_draw(instances[i], NULL, &batch));
        }
    }
}

static double count_live(mote_instance **instances, int count) {
    double live = 0;
    for (int i = 0; i < count; i++)
        live += (double)mote_count(instances[i], MOTE_ALL_EMITTERS).live;
    return live;
}

static double time_frames(const mote_effect *effect, mote_instance_options options, int count,
                          double *live) {
    static mote_instance *instances[MOST_INSTANCES];
    for (int i = 0; i < count; i++) {
        options.has_seed = true;
        options.seed = (uint64_t)i + 1;
        check(mote_instance_create(effect, &options, &instances[i]));
        /* Out of step with each other, as a game's would be. */
        check(mote_seek(instances[i], (double)(WARM_FRAMES + i % 61) / 60));
    }
    run_frames(instances, count, 20);
    *live = count_live(instances, count);
    const int frames = 2 + (int)(ROUND_PARTICLES / (*live + 1));
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const double start = seconds_now();
        run_frames(instances, count, frames);
        samples[round] = (seconds_now() - start) * 1e9 / frames / *live;
    }
    for (int i = 0; i < count; i++) mote_instance_free(instances[i]);
    return median(samples);
}

static double time_seek(const mote_effect *effect, const mote_instance_options *options,
                        double time) {
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        mote_instance *instance;
        check(mote_instance_create(effect, options, &instance));
        const double start = seconds_now();
        check(mote_seek(instance, time));
        samples[round] = (seconds_now() - start) * 1e3;
        mote_instance_free(instance);
    }
    return median(samples);
}

static double time_load(const char *path, const mote_load_options *options) {
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        mote_effect *effect;
        const double start = seconds_now();
        check(mote_effect_load(path, options, &effect, NULL));
        samples[round] = (seconds_now() - start) * 1e3;
        mote_effect_free(effect);
    }
    return median(samples);
}

/* A thousandth or two nearer the middle of its range, so that the effect does the same work. */
static void nudge(mote_instance *instance, const mote_parameter *parameter, int frame) {
    const double middle = parameter->has_range ? (parameter->low + parameter->high) / 2 : 0.5;
    double value[4];
    for (size_t i = 0; i < 4; i++) {
        const double step = (parameter->value[i] < middle ? 1e-3 : -1e-3) * (1 + frame % 2);
        value[i] = parameter->value[i] + (i < 3 ? step : 0);
    }
    check(mote_set_parameter(instance, parameter->name, value, parameter->component_count));
}

/* The seconds for an endless effect's frames once it is full, or for the first three quarters of
 * another's. With a parameter, each frame changes it. The first few changes take their memory. */
static double time_play(const mote_effect *effect, const mote_instance_options *options,
                        const mote_parameter *parameter) {
    const mote_settings *settings = mote_effect_settings(effect);
    const int frames =
        settings->endless ? WARM_FRAMES : FIRST_CHANGES + 1 + (int)(settings->duration * 45);
    mote_instance *instance;
    check(mote_instance_create(effect, options, &instance));
    check(mote_seek(instance, settings->endless ? settings->settled : 0));
    double start = 0;
    for (int frame = 0; frame < frames; frame++) {
        if (frame == FIRST_CHANGES) start = seconds_now();
        if (parameter) nudge(instance, parameter, frame);
        run_frames(&instance, 1, 1);
    }
    const double seconds = seconds_now() - start;
    mote_instance_free(instance);
    return seconds;
}

static double time_parameter(const mote_effect *effect, const mote_instance_options *options,
                             const char *name) {
    const mote_parameter *parameter = mote_effect_parameter(effect, 0);
    for (size_t i = 1; parameter && strcmp(parameter->name, name) != 0; i++)
        parameter = mote_effect_parameter(effect, i);
    check(parameter ? MOTE_OK : MOTE_ERROR_ARGUMENT);
    double samples[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        samples[round] =
            time_play(effect, options, parameter) / time_play(effect, options, NULL) - 1;
    return median(samples);
}

int main(int argc, char **argv) {
    const bool changes = argc >= 5 && strcmp(argv[2], "parameter") == 0;
    const double amount = changes ? 1 : argc >= 5 ? strtod(argv[4], NULL) : 0;
    const bool seeks = argc >= 5 && strcmp(argv[2], "seek") == 0;
    if (amount < 1 || (!seeks && amount > MOST_INSTANCES)) {
        fputs("usage: steps FILE frame|bytes|seek|load THREADS AMOUNT [OVERRIDE...]\n"
              "       steps FILE parameter THREADS NAME [OVERRIDE...]\n",
              stderr);
        return 2;
    }
    static Ledger book;
    mote_load_options loading = mote_load_defaults();
    loading.allocator = ledger_allocator(&book);
    loading.surfaces = changes;
    loading.overrides = (const char *const *)argv + 5;
    loading.override_count = (size_t)argc - 5;
    if (strcmp(argv[2], "load") == 0) {
        printf("%.4g\n", time_load(argv[1], &loading));
        return 0;
    }
    mote_instance_options options = mote_instance_defaults();
    options.threads = (unsigned)strtoul(argv[3], NULL, 10);
    mote_effect *effect;
    check(mote_effect_load(argv[1], &loading, &effect, NULL));

    double live = 1;
    const double cost = changes ? time_parameter(effect, &options, argv[4])
                        : seeks ? time_seek(effect, &options, amount)
                                : time_frames(effect, options, (int)amount, &live);
    printf("%.4g\n", strcmp(argv[2], "bytes") == 0 ? (double)book.peak / live : cost);
    mote_effect_free(effect);
    return 0;
}
