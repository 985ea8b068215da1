/* mote bench: what an effect costs to simulate, and to draw, at 60 frames a second. */
#include "app/cli/commands/bench/breakdown.h"
#include "app/cli/commands/drawable.h"
#include "app/system/graphics/gl_context.h"
#include "render/view/framing.h"

enum { RENDER, SIZE, INSTANCES, SECONDS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [RENDER] = {.name = "--render", .help = "also time whole frames, drawn with no display"},
    [SIZE] = {.name = "--size",
              TAKES_PIXELS,
              .fallback = "1280x720",
              .help = "the picture's size, for --render"},
    [INSTANCES] = {.name = "--instances",
                   TAKES_COUNT(10000),
                   .fallback = "1",
                   .help = "play so many together, in a grid, as a game would"},
    [SECONDS] = {.name = "--seconds",
                 .kind = FLAG_NUMBER,
                 .value_name = "SECONDS",
                 .above_low = true,
                 .high = 3600,
                 .fallback = "1",
                 .help = "about how long to measure for"},
};

static ExitStatus say_outcome(const Arguments *arguments, const Bench *bench, mote_status status) {
    if (status == MOTE_ERROR_GRAPHICS)
        return say_error(EXIT_ENVIRONMENT, "cannot draw: %s", mote_gl_message(bench->renderer));
    return say_failure(arguments->operands[0], status);
}

static mote_status bench_simulation(const Bench *bench, const mote_instance_options *options) {
    const mote_instance *first = bench->crowd.instances[0];
    Measurement found;
    const mote_status status = rounds_measure(bench, &found);
    if (status != MOTE_OK) return status;
    say_dropped_births(mote_instance_effect(first), first);
    if (found.figures[PARTICLES] == 0) say_warning("no particle was alive to be timed");

    printf("simd: %s\n", mote_instance_simd(first));
    printf("threads: %u\n", options->threads);
    printf("frames: %zu\n", found.frames);
    printf("particles: %.0f\n", found.figures[PARTICLES]);
    printf("ns_per_particle: %.3f\n", found.figures[NS_PER_PARTICLE]);
    printf("step_ns_per_particle: %.3f\n", found.figures[STEP_NS_PER_PARTICLE]);
    printf("batch_ns_per_particle: %.3f\n", found.figures[BATCH_NS_PER_PARTICLE]);
    printf("ms_per_step: %.5f\n", found.figures[MS_PER_FRAME]);
    printf("instances: %zu\n", bench->crowd.count);
    return MOTE_OK;
}

static mote_status bench_frames(const Bench *bench) {
    Measurement found;
    const mote_status status = rounds_measure(bench, &found);
    if (status != MOTE_OK) return status;
    printf("renderer: %s\n", (const char *)glGetString(GL_RENDERER));
    printf("size: %dx%d\n", bench->target.width, bench->target.height);
    printf("ms_per_frame: %.3f\n", found.figures[MS_PER_FRAME]);
    printf("draw_calls: %zu\n", found.draw_calls);
    printf("finishing_calls: %zu\n", found.finishing_calls);
    return MOTE_OK;
}

static mote_status bench_emitters(const Bench *bench) {
    return bench->crowd.count > 1 ? MOTE_OK : breakdown_print(bench);
}

/* Returns NULL, or else the cause of failure. */
static const char *prepare_picture(Bench *bench, const GlContext *context, const Scene *scene,
                                   const FlagValue *size) {
    bench->renderer = gl_context_make_renderer(context);
    if (!bench->renderer) return "out of memory";
    if (!target_resize(&bench->target, size->width, size->height, GL_RGBA8))
        return "the picture is too large for the graphics driver";
    return shot_set_scene(bench->renderer, scene);
}

static ExitStatus bench_drawing(const Arguments *arguments, Bench *bench, const Scene *scene) {
    GlContext context;
    const char *cause = gl_context_open_offscreen(&context);
    if (cause) return say_error(EXIT_ENVIRONMENT, "cannot start OpenGL 3.3: %s", cause);
    cause = prepare_picture(bench, &context, scene, &arguments->values[SIZE]);
    mote_status status = cause ? MOTE_OK : bench_frames(bench);
    if (!cause && status == MOTE_OK) status = bench_emitters(bench);
    const ExitStatus exit_status = cause ? say_error(EXIT_ENVIRONMENT, "cannot draw: %s", cause)
                                         : say_outcome(arguments, bench, status);
    target_free(&bench->target);
    mote_gl_free(bench->renderer);
    gl_context_close(&context);
    return exit_status;
}

static ExitStatus bench_scene(const Arguments *arguments, const Scene *scene) {
    const FlagValue *values = arguments->values;
    const size_t count = (size_t)values[INSTANCES].whole;
    mote_instance_options options = effect_instance_options(arguments);
    /* Each instance would start threads of its own. */
    if (count > 1) options.threads = 1;
    const FramingRequest request = {.aspect =
                                        (float)values[SIZE].width / (float)values[SIZE].height};
    Bench bench = {.camera = framing_choose(scene->effect, &options, &request),
                   .seconds = values[SECONDS].number};
    mote_status status = crowd_start(&bench.crowd, scene->effect, options, count, &bench.camera);
    if (status == MOTE_OK) status = bench_simulation(&bench, &options);
    if (status == MOTE_OK && !values[RENDER].given) status = bench_emitters(&bench);
    const ExitStatus exit_status = status == MOTE_OK && values[RENDER].given
                                       ? bench_drawing(arguments, &bench, scene)
                                       : say_outcome(arguments, &bench, status);
    crowd_free(&bench.crowd);
    return exit_status;
}

static ExitStatus run(const Arguments *arguments) {
    if (arguments->values[SIZE].given && !arguments->values[RENDER].given)
        return say_error(EXIT_BAD_USAGE, "--size needs --render");
    Scene scene = {0};
    ExitStatus status = drawable_load_scene(arguments->operands[0], arguments, &scene);
    if (status == EXIT_DONE) status = bench_scene(arguments, &scene);
    scene_free(&scene);
    return status;
}

const Command bench_command = {
    .name = "bench",
    .usage = "EFFECT",
    .summary = "measure what an effect costs",
    .description =
        "Plays the effect at 60 frames a second, as fast as it will go, and prints 'name: value' "
        "lines. An endless effect is first brought to its full population; a finite one is played "
        "over and over, or sampled along its timeline if it is slow. Each figure is the median of "
        "several rounds, so a slow and uneven effect needs more --seconds.\n"
        "ns_per_particle is the wall time of one step plus its draw batches, divided by the live "
        "particles. With --render, ms_per_frame is a step, its batches, the drawing and glFinish. "
        "draw_calls is the most that any timed frame took for its particles, and finishing_calls "
        "for bloom and the like.\n"
        "The 'emitter' lines give the 40 dearest emitters, dearest first, as means for a frame of "
        "up to ten seconds' play. With --render, each of up to 200 is also drawn alone in six of "
        "the frames in which it has particles, and finishing_ms is what the picture costs beyond "
        "them. An emitter's share is of all those costs together, finishing_ms included. There "
        "are no such lines with --instances, which uses one thread.",
    .examples = {"mote bench fire --threads 1", "mote bench fire.ini --render --size 1920x1080",
                 "mote bench explosion --instances 200 --render"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
