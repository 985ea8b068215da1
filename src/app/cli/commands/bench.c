/* mote bench: what an effect costs to simulate, and to draw, at 60 frames a second.
 *
 * Frames are timed in rounds, and each figure is the median of the rounds' means: a mean keeps work
 * that only some frames do, and a median drops the rounds that the machine disturbed. A round is
 * half a second of an endless effect, or the whole of a finite one. */
#include "app/cli/commands/drawable.h"
#include "app/system/gl_context.h"
#include "app/system/os.h"
#include "app/system/shot.h"
#include "render/view/framing.h"

#include <stdlib.h>

enum { RENDER, SIZE, SECONDS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [RENDER] = {.name = "--render", .help = "also time whole frames, drawn with no display"},
    [SIZE] = {.name = "--size",
              TAKES_PIXELS,
              .fallback = "1280x720",
              .help = "the picture's size, for --render"},
    [SECONDS] = {.name = "--seconds",
                 .kind = FLAG_NUMBER,
                 .value_name = "SECONDS",
                 .above_low = true,
                 .high = 3600,
                 .fallback = "1",
                 .help = "about how long to measure for"},
};

enum { FRAME_RATE = 60, ENDLESS_ROUND_FRAMES = 30, FEWEST_ROUNDS = 5, MOST_ROUNDS = 1024 };

typedef enum Figure {
    PARTICLES, /* alive in a frame */
    NS_PER_PARTICLE,
    STEP_NS_PER_PARTICLE,
    BATCH_NS_PER_PARTICLE,
    MS_PER_FRAME, /* all of it, drawing included */
    FIGURE_COUNT
} Figure;

typedef struct Bench {
    const Arguments *arguments;
    Scene scene;
    mote_instance_options options;
    mote_instance *instance;
    Camera camera;

    /* The latest measurement. */
    double figures[FIGURE_COUNT];
    size_t frames;

    /* For --render. */
    mote_gl *renderer;
    RenderTarget target;
} Bench;

/* Sums over the frames of one round. */
typedef struct Round {
    double frames, particles;
    double step_seconds, batch_seconds, draw_seconds;
} Round;

static mote_status play_frame(const Bench *bench, Round *round) {
    const mote_view view = camera_view(&bench->camera);
    const mote_batch *batches = NULL;
    const double start = os_seconds();
    mote_status status = mote_advance(bench->instance, 1.0 / FRAME_RATE);
    const double stepped = os_seconds();
    if (status == MOTE_OK) status = mote_draw(bench->instance, &view, &batches);
    const double batched = os_seconds();
    if (status == MOTE_OK && bench->renderer) {
        const mote_gl_look look = mote_gl_look_defaults(mote_instance_settings(bench->instance));
        if (!shot_draw(bench->renderer, &bench->target, &bench->camera, batches, &look))
            status = MOTE_ERROR_MEMORY;
        glFinish();
        round->draw_seconds += os_seconds() - batched;
    }
    round->step_seconds += stepped - start;
    round->batch_seconds += batched - stepped;
    round->particles += (double)mote_count(bench->instance, MOTE_ALL_EMITTERS).live;
    round->frames++;
    return status;
}

static bool is_over(const mote_instance *instance) {
    const mote_settings *settings = mote_instance_settings(instance);
    return !settings->endless && mote_time(instance) >= settings->duration;
}

/* A slow effect cuts the round short, so that there is time for several. */
static mote_status play_round(const Bench *bench, Round *round) {
    const bool endless = mote_instance_settings(bench->instance)->endless;
    mote_status status = is_over(bench->instance) ? mote_seek(bench->instance, 0) : MOTE_OK;
    const double deadline = os_seconds() + bench->arguments->values[SECONDS].number / FEWEST_ROUNDS;
    *round = (Round){0};
    while (status == MOTE_OK) {
        status = play_frame(bench, round);
        if (endless ? round->frames >= ENDLESS_ROUND_FRAMES : is_over(bench->instance)) break;
        if (os_seconds() > deadline) break;
    }
    return status;
}

static void compute_figures(const Round *round, double figures[FIGURE_COUNT]) {
    const double simulating = round->step_seconds + round->batch_seconds;
    const double to_ns_each = round->particles > 0 ? 1e9 / round->particles : 0;
    figures[PARTICLES] = round->particles / round->frames;
    figures[NS_PER_PARTICLE] = simulating * to_ns_each;
    figures[STEP_NS_PER_PARTICLE] = round->step_seconds * to_ns_each;
    figures[BATCH_NS_PER_PARTICLE] = round->batch_seconds * to_ns_each;
    figures[MS_PER_FRAME] = (simulating + round->draw_seconds) * 1e3 / round->frames;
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

static ExitStatus measure(Bench *bench) {
    Round rounds[MOST_ROUNDS];
    size_t count = 0;
    bench->frames = 0;

    /* The first round fills caches, grows buffers and starts threads; it is thrown away. */
    mote_status status = play_round(bench, &rounds[0]);
    const double deadline = os_seconds() + bench->arguments->values[SECONDS].number;
    while (status == MOTE_OK && count < MOST_ROUNDS &&
           (count < FEWEST_ROUNDS || os_seconds() < deadline)) {
        status = play_round(bench, &rounds[count]);
        bench->frames += (size_t)rounds[count++].frames;
    }
    for (Figure figure = 0; status == MOTE_OK && figure < FIGURE_COUNT; figure++)
        bench->figures[figure] = median(rounds, count, figure);
    return say_failure(bench->arguments->operands[0], status);
}

static ExitStatus bench_simulation(Bench *bench) {
    const ExitStatus status = measure(bench);
    if (status != EXIT_DONE) return status;
    say_dropped_births(bench->scene.effect, bench->instance);
    if (bench->figures[PARTICLES] == 0) say_warning("no particle was alive to be timed");

    printf("simd: %s\n", mote_instance_simd(bench->instance));
    printf("threads: %u\n", bench->options.threads);
    printf("frames: %zu\n", bench->frames);
    printf("particles: %.0f\n", bench->figures[PARTICLES]);
    printf("ns_per_particle: %.3f\n", bench->figures[NS_PER_PARTICLE]);
    printf("step_ns_per_particle: %.3f\n", bench->figures[STEP_NS_PER_PARTICLE]);
    printf("batch_ns_per_particle: %.3f\n", bench->figures[BATCH_NS_PER_PARTICLE]);
    printf("ms_per_step: %.5f\n", bench->figures[MS_PER_FRAME]);
    return EXIT_DONE;
}

/* Returns NULL, or else the cause of failure. */
static const char *prepare_picture(Bench *bench, const GlContext *context) {
    const FlagValue *size = &bench->arguments->values[SIZE];
    const FramingRequest request = {.aspect = (float)size->width / (float)size->height};
    bench->camera = framing_choose(bench->scene.effect, &bench->options, &request);
    bench->renderer = gl_context_make_renderer(context);
    if (!bench->renderer) return "out of memory";
    if (!target_resize(&bench->target, size->width, size->height, GL_RGBA8)) {
        return "the picture is too large for the graphics driver";
    }
    return shot_set_scene(bench->renderer, &bench->scene);
}

static ExitStatus bench_frames(Bench *bench) {
    GlContext context;
    const char *cause = gl_context_open_offscreen(&context);
    if (cause) return say_error(EXIT_ENVIRONMENT, "cannot start OpenGL 3.3: %s", cause);

    cause = prepare_picture(bench, &context);
    const ExitStatus status =
        cause ? say_error(EXIT_ENVIRONMENT, "cannot draw: %s", cause) : measure(bench);
    if (status == EXIT_DONE) {
        printf("renderer: %s\n", (const char *)glGetString(GL_RENDERER));
        printf("size: %dx%d\n", bench->target.width, bench->target.height);
        printf("ms_per_frame: %.3f\n", bench->figures[MS_PER_FRAME]);
    }
    target_free(&bench->target);
    mote_gl_free(bench->renderer);
    gl_context_close(&context);
    return status;
}

/* Makes the instance, and brings an endless effect to its full population. */
static ExitStatus start(Bench *bench) {
    const mote_effect *effect = bench->scene.effect;
    bench->options = effect_instance_options(bench->arguments);
    bench->camera = camera_from_settings(mote_effect_settings(effect));
    mote_status status = mote_instance_create(effect, &bench->options, &bench->instance);
    if (status != MOTE_OK) return say_failure(bench->arguments->operands[0], status);
    const mote_settings *settings = mote_instance_settings(bench->instance);
    /* A population that never stops growing is measured at the end of its timeline. */
    const double time = settings->settled < LIMIT_NUMBER ? settings->settled : settings->duration;
    if (settings->endless) status = mote_seek(bench->instance, time);
    return say_failure(bench->arguments->operands[0], status);
}

static ExitStatus run(const Arguments *arguments) {
    const bool rendering = arguments->values[RENDER].given;
    if (arguments->values[SIZE].given && !rendering) {
        return say_error(EXIT_BAD_USAGE, "--size needs --render");
    }
    Bench bench = {.arguments = arguments};
    ExitStatus status = drawable_load_scene(arguments->operands[0], arguments, &bench.scene);
    if (status == EXIT_DONE) status = start(&bench);
    if (status == EXIT_DONE) status = bench_simulation(&bench);
    if (status == EXIT_DONE && rendering) status = bench_frames(&bench);
    mote_instance_free(bench.instance);
    scene_free(&bench.scene);
    return status;
}

const Command bench_command = {
    .name = "bench",
    .usage = "EFFECT",
    .summary = "measure what an effect costs",
    .description =
        "Plays the effect at 60 frames a second, as fast as it will go, and prints 'name: value' "
        "lines. An endless effect is first brought to its full population; a finite one is played "
        "over and over. Each figure is the median of several rounds.\n"
        "ns_per_particle is the wall time of one step plus its draw batches, divided by the live "
        "particles. With --render, ms_per_frame is a step, its batches, the drawing and glFinish.",
    .examples = {"mote bench fire --threads 1", "mote bench fire.ini --render --size 1920x1080"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
