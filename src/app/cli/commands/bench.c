/* mote bench: what an effect costs to simulate, and to draw. */
#include "app/cli/arguments/effect_options.h"
#include "app/cli/commands/timing.h"
#include "app/system/gl_context.h"
#include "base/limits.h"
#include "render/framing.h"
#include "render/renderer.h"

enum { RENDER, SIZE, SECONDS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [RENDER] = {.name = "--render", .help = "also time whole frames, drawn with no display"},
    [SIZE] = {.name = "--size",
              .kind = FLAG_SIZE,
              .value_name = "WxH",
              .low = 1,
              .high = LIMIT_IMAGE_SIDE,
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

typedef struct Bench {
    const Arguments *given;
    Scene loaded;
    mote_instance_options options;
    mote_instance *instance;
    Camera eye;

    /* For --render. */
    Renderer *painter;
    RenderTarget surface;
} Bench;

static bool paint_frame(void *user, const mote_batch *batches) {
    const Bench *run = user;
    const RenderLook look = render_look_from_settings(mote_instance_settings(run->instance));
    const bool drawn = renderer_draw(run->painter, &run->surface, &run->eye, batches, &look);
    glFinish();
    return drawn;
}

static ExitStatus measure(Bench *run, Timing *result) {
    const TimingJob job = {.instance = run->instance,
                           .view = camera_view(&run->eye),
                           .seconds = run->given->values[SECONDS].number,
                           .paint = run->painter ? paint_frame : NULL,
                           .user = run};
    return say_failure(run->given->operands[0], timing_measure(&job, result));
}

static ExitStatus bench_simulation(Bench *run) {
    Timing result;
    const ExitStatus status = measure(run, &result);
    if (status != EXIT_DONE) return status;
    say_dropped_births(run->loaded.effect, run->instance);
    if (result.figures[TIMING_PARTICLES] == 0) say_warning("no particle was alive to be timed");

    printf("simd: %s\n", mote_instance_simd(run->instance));
    printf("threads: %u\n", run->options.threads);
    printf("frames: %zu\n", result.frames);
    printf("particles: %.0f\n", result.figures[TIMING_PARTICLES]);
    printf("ns_per_particle: %.3f\n", result.figures[TIMING_NS_PER_PARTICLE]);
    printf("step_ns_per_particle: %.3f\n", result.figures[TIMING_STEP_NS_PER_PARTICLE]);
    printf("batch_ns_per_particle: %.3f\n", result.figures[TIMING_BATCH_NS_PER_PARTICLE]);
    printf("ms_per_step: %.5f\n", result.figures[TIMING_MS_PER_FRAME]);
    return EXIT_DONE;
}

/* Returns NULL, or else the cause of failure. */
static const char *prepare_picture(Bench *run) {
    const FlagValue *size = &run->given->values[SIZE];
    const FramingRequest request = {.aspect = (float)size->width / (float)size->height};
    run->eye = framing_choose(run->loaded.effect, &run->options, &request);
    run->painter = renderer_create();
    if (!run->painter) return "out of memory";
    if (!target_resize(&run->surface, size->width, size->height, GL_RGBA8)) {
        return "the picture is too large for the graphics driver";
    }
    return renderer_set_scene(run->painter, &run->loaded);
}

static ExitStatus bench_frames(Bench *run) {
    GlContext offscreen;
    const char *cause = gl_context_open_offscreen(&offscreen);
    if (cause) return say_error(EXIT_ENVIRONMENT, "cannot start OpenGL 3.3: %s", cause);

    Timing result = {0};
    cause = prepare_picture(run);
    const ExitStatus status =
        cause ? say_error(EXIT_ENVIRONMENT, "cannot draw: %s", cause) : measure(run, &result);
    if (status == EXIT_DONE) {
        printf("renderer: %s\n", (const char *)glGetString(GL_RENDERER));
        printf("size: %dx%d\n", run->surface.width, run->surface.height);
        printf("ms_per_frame: %.3f\n", result.figures[TIMING_MS_PER_FRAME]);
    }
    target_free(&run->surface);
    renderer_free(run->painter);
    gl_context_close(&offscreen);
    return status;
}

static ExitStatus start(Bench *run) {
    const mote_effect *effect = run->loaded.effect;
    run->options = effect_instance_options(run->given);
    run->eye = camera_from_settings(mote_effect_settings(effect));
    mote_status status = mote_instance_create(effect, &run->options, &run->instance);
    if (status == MOTE_OK) status = timing_settle(run->instance);
    return say_failure(run->given->operands[0], status);
}

static ExitStatus run_bench(const Arguments *given) {
    const bool rendering = given->values[RENDER].given;
    if (given->values[SIZE].given && !rendering) {
        return say_error(EXIT_BAD_USAGE, "--size needs --render");
    }
    Bench run = {.given = given};
    ExitStatus status = effect_load_scene(given->operands[0], given, &run.loaded);
    if (status == EXIT_DONE) status = start(&run);
    if (status == EXIT_DONE) status = bench_simulation(&run);
    if (status == EXIT_DONE && rendering) status = bench_frames(&run);
    mote_instance_free(run.instance);
    scene_free(&run.loaded);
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
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .loads_effects = true,
    .run = run_bench,
};
