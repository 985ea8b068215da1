/* The same frames are played twice: first to time steps and batches, and then, if there is a
 * renderer, to draw each emitter alone in a few of the frames in which it has particles. */
#include "app/cli/commands/bench/breakdown.h"

#include "app/cli/print/say.h"
#include "app/system/os.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 40, MOST_DRAWN = 200, MOST_FRAMES = 600, FRAMES_DRAWN = 6 };

typedef enum Stage { STAGE_STEP, STAGE_BATCHES, STAGE_DRAWING, STAGE_COUNT } Stage;

/* Some frames, of which a few that lie evenly among them are drawn. */
typedef struct Sample {
    size_t frames, passed;
} Sample;

/* These are sums at first, and then means for a frame. */
typedef struct Cost {
    size_t emitter;
    double live, seconds[STAGE_COUNT];
    Sample lively; /* the frames in which it has particles */
} Cost;

typedef struct Breakdown {
    const Bench *bench;
    mote_instance *instance;
    Cost *costs; /* by emitter, until they are sorted */
    size_t count;
    double start; /* the time before the first frame */
    Sample played;
    double finishing_seconds;

    /* What the clock is running for. */
    Stage stage;
    size_t emitter;
    double since;
} Breakdown;

static double total_of(const Cost *cost) {
    return cost->seconds[STAGE_STEP] + cost->seconds[STAGE_BATCHES] + cost->seconds[STAGE_DRAWING];
}

static int compare_costs(const void *first, const void *second) {
    const double left = total_of(first), right = total_of(second);
    return (left < right) - (left > right);
}

/* ---- Steps and batches ----------------------------------------------------------------------- */

static void turn_to(void *user, size_t emitter) {
    Breakdown *breakdown = user;
    const double now = os_seconds();
    if (breakdown->emitter != MOTE_ALL_EMITTERS)
        breakdown->costs[breakdown->emitter].seconds[breakdown->stage] += now - breakdown->since;
    breakdown->emitter = emitter;
    breakdown->since = now;
}

static mote_status time_frame(Breakdown *breakdown) {
    const mote_view view = camera_view(&breakdown->bench->camera);
    const mote_batch *batches = NULL;
    breakdown->stage = STAGE_STEP;
    mote_status status = mote_advance(breakdown->instance, 1.0 / BENCH_FRAME_RATE);
    breakdown->stage = STAGE_BATCHES;
    if (status == MOTE_OK) status = mote_draw(breakdown->instance, &view, &batches);
    for (size_t i = 0; i < breakdown->count; i++) {
        const uint64_t live = mote_count(breakdown->instance, i).live;
        breakdown->costs[i].live += (double)live;
        breakdown->costs[i].lively.frames += live > 0;
    }
    return status;
}

/* Plays a finite effect from its start, and leaves out no part of it unless time runs short. */
static mote_status time_frames(Breakdown *breakdown) {
    const Crowd *crowd = &breakdown->bench->crowd;
    const bool endless = mote_instance_settings(breakdown->instance)->endless;
    const double deadline = os_seconds() + breakdown->bench->seconds / 2;
    mote_status status = endless ? MOTE_OK : mote_seek(breakdown->instance, 0);
    breakdown->start = mote_time(breakdown->instance);
    mote_set_profiler(breakdown->instance, turn_to, breakdown);
    do {
        if (status == MOTE_OK) status = time_frame(breakdown);
    } while (++breakdown->played.frames < MOST_FRAMES && !crowd_is_over(crowd) &&
             os_seconds() < deadline);
    mote_set_profiler(breakdown->instance, NULL, NULL);
    const double frames = (double)breakdown->played.frames;
    for (Cost *cost = breakdown->costs; cost < breakdown->costs + breakdown->count; cost++) {
        cost->live /= frames;
        cost->seconds[STAGE_STEP] /= frames;
        cost->seconds[STAGE_BATCHES] /= frames;
    }
    return status;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef struct PictureSeconds {
    double drawing, rest; /* for its particles, and for all before and after them */
} PictureSeconds;

/* Draws some batches, and lowers `least` to what that took. The picture is left unfinished unless
 * it is `whole`. */
static mote_status try_picture(const Breakdown *breakdown, const mote_batch *batches, bool whole,
                               PictureSeconds *least) {
    const Bench *bench = breakdown->bench;
    const mote_gl_look look = mote_gl_look_defaults(mote_instance_settings(breakdown->instance));
    const double start = os_seconds();
    if (!shot_begin(bench->renderer, &bench->target, &bench->camera, batches, &look))
        return MOTE_ERROR_GRAPHICS;
    glFinish();
    const double begun = os_seconds();
    mote_status status = mote_gl_continue(bench->renderer, INFINITY);
    glFinish();
    const double drawing = os_seconds() - begun;
    if (status == MOTE_OK && whole) status = mote_gl_resolve(bench->renderer);
    glFinish();
    *least = (PictureSeconds){fmin(drawing, least->drawing),
                              fmin(os_seconds() - start - drawing, least->rest)};
    return status;
}

/* Times what is visible, by the better of two tries, since the first may compile a shader. */
static mote_status time_picture(const Breakdown *breakdown, bool whole, PictureSeconds *seconds) {
    const mote_view view = camera_view(&breakdown->bench->camera);
    const mote_batch *batches = NULL;
    mote_status status = mote_draw(breakdown->instance, &view, &batches);
    *seconds = (PictureSeconds){0};
    if (status != MOTE_OK || (!batches && !whole)) return status;
    *seconds = (PictureSeconds){INFINITY, INFINITY};
    for (int turn = 0; status == MOTE_OK && turn < 2; turn++)
        status = try_picture(breakdown, batches, whole, seconds);
    return status;
}

static void show_all(const Breakdown *breakdown, bool visible) {
    for (size_t i = 0; i < breakdown->count; i++) mote_set_visible(breakdown->instance, i, visible);
}

/* Passes one of a sample's frames, and returns how many it stands for: 0 if it is not drawn. */
static double sample_pass(Sample *sample) {
    if (sample->passed == sample->frames) return 0;
    const double frames = (double)sample->frames, each = fmax(frames / FRAMES_DRAWN, 1),
                 passed = (double)sample->passed++;
    return round((passed + 1) / each) > round(passed / each) ? each : 0;
}

static mote_status draw_emitter(Breakdown *breakdown, Cost *cost) {
    const bool is_lively = mote_count(breakdown->instance, cost->emitter).live > 0;
    const double frames = is_lively ? sample_pass(&cost->lively) : 0;
    if (frames == 0) return MOTE_OK;
    PictureSeconds seconds;
    show_all(breakdown, false);
    mote_set_visible(breakdown->instance, cost->emitter, true);
    const mote_status status = time_picture(breakdown, false, &seconds);
    show_all(breakdown, true);
    cost->seconds[STAGE_DRAWING] += seconds.drawing * frames / (double)breakdown->played.frames;
    return status;
}

static mote_status draw_whole(Breakdown *breakdown) {
    const double frames = sample_pass(&breakdown->played);
    if (frames == 0) return MOTE_OK;
    PictureSeconds seconds;
    const mote_status status = time_picture(breakdown, true, &seconds);
    breakdown->finishing_seconds += seconds.rest * frames / (double)breakdown->played.frames;
    return status;
}

/* It takes the first emitters, which are the dearest so far. */
static mote_status time_drawing(Breakdown *breakdown) {
    const size_t count = breakdown->count < MOST_DRAWN ? breakdown->count : MOST_DRAWN;
    if (count < breakdown->count) {
        say_warning(
            "of %zu emitters, only the %d with the dearest steps and batches are drawn alone",
            breakdown->count, MOST_DRAWN);
    }
    mote_status status = mote_seek(breakdown->instance, breakdown->start);
    for (size_t frame = 0; status == MOTE_OK && frame < breakdown->played.frames; frame++) {
        status = mote_advance(breakdown->instance, 1.0 / BENCH_FRAME_RATE);
        if (status == MOTE_OK) status = draw_whole(breakdown);
        for (size_t i = 0; status == MOTE_OK && i < count; i++)
            status = draw_emitter(breakdown, &breakdown->costs[i]);
    }
    return status;
}

/* ---- Printing -------------------------------------------------------------------------------- */

static void print_costs(const Breakdown *breakdown) {
    const mote_effect *effect = mote_instance_effect(breakdown->instance);
    double total = breakdown->finishing_seconds;
    size_t width = 0;
    for (size_t i = 0; i < breakdown->count; i++) {
        const size_t length = strlen(mote_effect_emitter(effect, breakdown->costs[i].emitter));
        if (i < MOST_LISTED && length > width) width = length;
        total += total_of(&breakdown->costs[i]);
    }
    if (breakdown->bench->renderer)
        printf("finishing_ms: %.3f\n", breakdown->finishing_seconds * 1e3);
    for (size_t i = 0; i < breakdown->count && i < MOST_LISTED; i++) {
        const Cost *cost = &breakdown->costs[i];
        char share[16];
        snprintf(share, sizeof share, "%.1f%%", total > 0 ? 100 * total_of(cost) / total : 0);
        printf("emitter: %-*s share=%-6s step_ms=%.4f batch_ms=%.4f", (int)width,
               mote_effect_emitter(effect, cost->emitter), share, cost->seconds[STAGE_STEP] * 1e3,
               cost->seconds[STAGE_BATCHES] * 1e3);
        if (breakdown->bench->renderer) printf(" draw_ms=%.3f", cost->seconds[STAGE_DRAWING] * 1e3);
        printf(" live=%.1f\n", cost->live);
    }
}

mote_status breakdown_print(const Bench *bench) {
    Breakdown breakdown = {
        .bench = bench, .instance = bench->crowd.instances[0], .emitter = MOTE_ALL_EMITTERS};
    while (mote_effect_emitter(mote_instance_effect(breakdown.instance), breakdown.count))
        breakdown.count++;
    breakdown.costs = calloc(breakdown.count + 1, sizeof *breakdown.costs);
    if (!breakdown.costs) return MOTE_ERROR_MEMORY;
    for (size_t i = 0; i < breakdown.count; i++) breakdown.costs[i].emitter = i;
    mote_status status = time_frames(&breakdown);
    qsort(breakdown.costs, breakdown.count, sizeof *breakdown.costs, compare_costs);
    if (status == MOTE_OK && bench->renderer) status = time_drawing(&breakdown);
    qsort(breakdown.costs, breakdown.count, sizeof *breakdown.costs, compare_costs);
    if (status == MOTE_OK) print_costs(&breakdown);
    free(breakdown.costs);
    return status;
}
