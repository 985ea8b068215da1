#include "app/cli/commands/bench/breakdown.h"

#include "app/system/os.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 40, MOST_DRAWN = 200, MOST_FRAMES = 600, MOMENTS_DRAWN = 6 };

typedef enum Stage { STAGE_STEP, STAGE_BATCHES, STAGE_DRAWING, STAGE_COUNT } Stage;

/* These are sums at first, and then means for a frame. */
typedef struct Cost {
    size_t emitter;
    double live, seconds[STAGE_COUNT];
} Cost;

typedef struct Breakdown {
    const Bench *bench;
    mote_instance *instance;
    Cost *costs; /* by emitter, until they are sorted */
    size_t count;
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
    for (size_t i = 0; i < breakdown->count; i++)
        breakdown->costs[i].live += (double)mote_count(breakdown->instance, i).live;
    return status;
}

/* Plays a finite effect from its start, and leaves out no part of it unless time runs short. */
static mote_status time_frames(Breakdown *breakdown) {
    const Crowd *crowd = &breakdown->bench->crowd;
    const bool endless = mote_instance_settings(breakdown->instance)->endless;
    const double deadline = os_seconds() + breakdown->bench->seconds / 2;
    mote_status status = endless ? MOTE_OK : mote_seek(breakdown->instance, 0);
    mote_set_profiler(breakdown->instance, turn_to, breakdown);
    double frames = 0;
    do {
        if (status == MOTE_OK) status = time_frame(breakdown);
    } while (++frames < MOST_FRAMES && !crowd_is_over(crowd) && os_seconds() < deadline);
    mote_set_profiler(breakdown->instance, NULL, NULL);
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

/* Adds a moment's share to the means of the first emitters, which are the dearest so far. */
static mote_status time_moment(Breakdown *breakdown) {
    PictureSeconds seconds;
    mote_status status = time_picture(breakdown, true, &seconds);
    breakdown->finishing_seconds += seconds.rest / MOMENTS_DRAWN;
    show_all(breakdown, false);
    for (size_t i = 0; status == MOTE_OK && i < breakdown->count && i < MOST_DRAWN; i++) {
        Cost *cost = &breakdown->costs[i];
        mote_set_visible(breakdown->instance, cost->emitter, true);
        status = time_picture(breakdown, false, &seconds);
        mote_set_visible(breakdown->instance, cost->emitter, false);
        cost->seconds[STAGE_DRAWING] += seconds.drawing / MOMENTS_DRAWN;
    }
    show_all(breakdown, true);
    return status;
}

static mote_status time_drawing(Breakdown *breakdown) {
    const mote_settings *settings = mote_instance_settings(breakdown->instance);
    const double start = settings->endless ? mote_time(breakdown->instance) : 0;
    const double length = settings->endless ? fmin(settings->duration, 3) : settings->duration;
    mote_status status = MOTE_OK;
    for (int moment = 0; status == MOTE_OK && moment < MOMENTS_DRAWN; moment++) {
        status = mote_seek(breakdown->instance, start + length * (moment + 0.25) / MOMENTS_DRAWN);
        if (status == MOTE_OK) status = time_moment(breakdown);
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
