#include "app/cli/commands/bench/rounds.h"

#include "app/system/os.h"

#include <stdlib.h>

enum { FEWEST_ROUNDS = 5, MOST_ROUNDS = 1024 };

/* Sums over the frames of one round. */
typedef struct Round {
    double frames, particles;
    double step_seconds, draw_seconds;
    size_t draw_calls, finishing_calls; /* the most in any frame */
} Round;

static mote_status make_batches(const Bench *bench, const mote_batch **batches) {
    const mote_view view = camera_view(&bench->camera);
    mote_status status = MOTE_OK;
    for (size_t i = 0; status == MOTE_OK && i < bench->crowd.count; i++)
        status = mote_draw(bench->crowd.instances[i], &view, batches);
    return status;
}

/* One instance is drawn as the player draws it. */
static mote_status draw_alone(const Bench *bench) {
    const mote_batch *batches = NULL;
    const mote_gl_look look =
        mote_gl_look_defaults(mote_instance_settings(bench->crowd.instances[0]));
    const mote_status status = make_batches(bench, &batches);
    if (status != MOTE_OK) return status;
    return shot_draw(bench->renderer, &bench->target, &bench->camera, batches, &look)
               ? MOTE_OK
               : MOTE_ERROR_GRAPHICS;
}

/* Several are drawn as a game draws them, over a picture of its own. */
static mote_status draw_together(const Bench *bench) {
    const mote_color color = mote_instance_settings(bench->crowd.instances[0])->background;
    mote_gl_frame frame = mote_gl_frame_defaults();
    camera_fill_frame(&bench->camera, (float)bench->target.width / (float)bench->target.height,
                      &frame);
    target_bind(&bench->target);
    glClearBufferfv(GL_COLOR, 0, (const float[]){color.red, color.green, color.blue, 1});
    return mote_gl_draw(bench->renderer, &frame, bench->crowd.instances, bench->crowd.count);
}

static mote_status draw_frame(const Bench *bench, Round *round) {
    const mote_status status = bench->crowd.count > 1 ? draw_together(bench) : draw_alone(bench);
    glFinish();
    const mote_gl_progress *drawn = mote_gl_drawn(bench->renderer);
    if (drawn->draw_calls > round->draw_calls) round->draw_calls = drawn->draw_calls;
    if (drawn->finishing_calls > round->finishing_calls)
        round->finishing_calls = drawn->finishing_calls;
    return status;
}

static mote_status play_frame(const Bench *bench, Round *round) {
    const mote_batch *batches = NULL;
    const double start = os_seconds();
    mote_status status = crowd_advance(&bench->crowd, 1.0 / BENCH_FRAME_RATE);
    const double stepped = os_seconds();
    if (status == MOTE_OK)
        status = bench->renderer ? draw_frame(bench, round) : make_batches(bench, &batches);
    round->draw_seconds += os_seconds() - stepped;
    round->step_seconds += stepped - start;
    round->particles += crowd_count_live(&bench->crowd);
    round->frames++;
    return status;
}

/* A slow effect cuts the round short, so that there is time for several. */
static mote_status play_round(const Bench *bench, size_t number, Round *round) {
    const bool endless = mote_instance_settings(bench->crowd.instances[0])->endless;
    mote_status status = crowd_rewind(&bench->crowd, number);
    const double deadline = os_seconds() + bench->seconds / FEWEST_ROUNDS;
    *round = (Round){0};
    while (status == MOTE_OK) {
        status = play_frame(bench, round);
        if (endless ? round->frames >= BENCH_ENDLESS_FRAMES : crowd_is_over(&bench->crowd)) break;
        if (os_seconds() > deadline) break;
    }
    return status;
}

static void compute_figures(const Round *round, double figures[FIGURE_COUNT]) {
    const double seconds = round->step_seconds + round->draw_seconds;
    const double to_ns_each = round->particles > 0 ? 1e9 / round->particles : 0;
    figures[PARTICLES] = round->particles / round->frames;
    figures[NS_PER_PARTICLE] = seconds * to_ns_each;
    figures[STEP_NS_PER_PARTICLE] = round->step_seconds * to_ns_each;
    figures[BATCH_NS_PER_PARTICLE] = round->draw_seconds * to_ns_each;
    figures[MS_PER_FRAME] = seconds * 1e3 / round->frames;
}

static int compare_doubles(const void *first, const void *second) {
    const double left = *(const double *)first;
    const double right = *(const double *)second;
    return (left > right) - (left < right);
}

/* Rounds in which nothing lived count only if there are no others. */
static double median(const Round *rounds, size_t count, Figure figure) {
    double values[MOST_ROUNDS];
    double figures[FIGURE_COUNT] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        compute_figures(&rounds[i], figures);
        if (rounds[i].particles > 0) values[kept++] = figures[figure];
    }
    if (kept == 0) return figures[figure];
    qsort(values, kept, sizeof *values, compare_doubles);
    return (values[(kept - 1) / 2] + values[kept / 2]) / 2;
}

mote_status rounds_measure(const Bench *bench, Measurement *measurement) {
    Round rounds[MOST_ROUNDS];
    size_t count = 0;
    *measurement = (Measurement){0};

    /* The first round fills caches, grows buffers and starts threads; it is thrown away. */
    mote_status status = play_round(bench, 0, &rounds[0]);
    const double deadline = os_seconds() + bench->seconds;
    while (status == MOTE_OK && count < MOST_ROUNDS &&
           (count < FEWEST_ROUNDS || os_seconds() < deadline)) {
        Round *round = &rounds[count++];
        status = play_round(bench, count, round);
        measurement->frames += (size_t)round->frames;
        if (round->draw_calls > measurement->draw_calls)
            measurement->draw_calls = round->draw_calls;
        if (round->finishing_calls > measurement->finishing_calls)
            measurement->finishing_calls = round->finishing_calls;
    }
    for (Figure figure = 0; status == MOTE_OK && figure < FIGURE_COUNT; figure++)
        measurement->figures[figure] = median(rounds, count, figure);
    return status;
}
