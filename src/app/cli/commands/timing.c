#include "app/cli/commands/timing.h"

#include "base/limits.h"

#include <stdlib.h>
#include <time.h>

enum { FRAME_RATE = 60, ENDLESS_ROUND_FRAMES = 30, FEWEST_ROUNDS = 5, MOST_ROUNDS = 1024 };

/* Sums over the frames of one round. */
typedef struct Tally {
    double frames, particles;
    double step_seconds, batch_seconds, paint_seconds;
} Tally;

double timing_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

mote_status timing_settle(mote_instance *instance) {
    const mote_settings *settings = mote_instance_settings(instance);
    if (!settings->endless) return MOTE_OK;
    /* A population that never stops growing is measured at the end of its timeline. */
    const double time = settings->settled < LIMIT_NUMBER ? settings->settled : settings->duration;
    return mote_seek(instance, time);
}

static mote_status play_frame(const TimingJob *job, Tally *round) {
    const mote_batch *batches = NULL;
    const double start = timing_now();
    mote_status status = mote_advance(job->instance, 1.0 / FRAME_RATE);
    const double stepped = timing_now();
    if (status == MOTE_OK) status = mote_draw(job->instance, &job->view, &batches);
    const double batched = timing_now();
    if (status == MOTE_OK && job->paint) {
        if (!job->paint(job->user, batches)) status = MOTE_ERROR_MEMORY;
        round->paint_seconds += timing_now() - batched;
    }
    round->step_seconds += stepped - start;
    round->batch_seconds += batched - stepped;
    round->particles += (double)mote_count(job->instance, MOTE_ALL_EMITTERS).live;
    round->frames++;
    return status;
}

static bool is_over(const mote_instance *instance) {
    const mote_settings *settings = mote_instance_settings(instance);
    return !settings->endless && mote_time(instance) >= settings->duration;
}

/* A slow effect cuts the round short, so that there is time for several. */
static mote_status play_round(const TimingJob *job, Tally *round) {
    const bool endless = mote_instance_settings(job->instance)->endless;
    mote_status status = is_over(job->instance) ? mote_seek(job->instance, 0) : MOTE_OK;
    const double deadline = timing_now() + job->seconds / FEWEST_ROUNDS;
    *round = (Tally){0};
    while (status == MOTE_OK) {
        status = play_frame(job, round);
        if (endless ? round->frames >= ENDLESS_ROUND_FRAMES : is_over(job->instance)) break;
        if (timing_now() > deadline) break;
    }
    return status;
}

static void compute_figures(const Tally *round, double figures[TIMING_FIGURE_COUNT]) {
    const double simulating = round->step_seconds + round->batch_seconds;
    const double to_ns_each = round->particles > 0 ? 1e9 / round->particles : 0;
    figures[TIMING_PARTICLES] = round->particles / round->frames;
    figures[TIMING_NS_PER_PARTICLE] = simulating * to_ns_each;
    figures[TIMING_STEP_NS_PER_PARTICLE] = round->step_seconds * to_ns_each;
    figures[TIMING_BATCH_NS_PER_PARTICLE] = round->batch_seconds * to_ns_each;
    figures[TIMING_MS_PER_FRAME] = (simulating + round->paint_seconds) * 1e3 / round->frames;
}

static int compare_doubles(const void *first, const void *second) {
    const double left = *(const double *)first;
    const double right = *(const double *)second;
    return (left > right) - (left < right);
}

/* Rounds in which nothing lived count only if there are no others. */
static double median(const Tally *rounds, size_t count, TimingFigure figure) {
    double values[MOST_ROUNDS];
    double figures[TIMING_FIGURE_COUNT] = {0};
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        compute_figures(&rounds[index], figures);
        if (rounds[index].particles > 0) values[kept++] = figures[figure];
    }
    if (kept == 0) return figures[figure];
    qsort(values, kept, sizeof *values, compare_doubles);
    return (values[(kept - 1) / 2] + values[kept / 2]) / 2;
}

mote_status timing_measure(const TimingJob *job, Timing *result) {
    Tally rounds[MOST_ROUNDS];
    size_t count = 0;
    *result = (Timing){0};

    /* The first round fills caches, grows buffers and starts threads; it is thrown away. */
    mote_status status = play_round(job, &rounds[0]);
    const double deadline = timing_now() + job->seconds;
    while (status == MOTE_OK && count < MOST_ROUNDS &&
           (count < FEWEST_ROUNDS || timing_now() < deadline)) {
        status = play_round(job, &rounds[count]);
        result->frames += (size_t)rounds[count++].frames;
    }
    for (TimingFigure figure = 0; status == MOTE_OK && figure < TIMING_FIGURE_COUNT; figure++) {
        result->figures[figure] = median(rounds, count, figure);
    }
    return status;
}
