/* The loop of an export: seek, draw, read the pixels back, and hand them to a sink (sink.h). */
#include "app/export/export.h"

#include "app/system/files/atomic_file.h"
#include "app/system/graphics/gl_context.h"
#include "app/system/graphics/pace.h"
#include "app/system/interrupt.h"
#include "app/system/task.h"

#include <pthread.h>
#include <stdlib.h>

enum { MOST_ENCODERS = 8, MOST_PALETTE_FRAMES = 120 };

static const double seconds_between_interrupt_checks = 0.05;

/* The task that brings the instance to a frame's time and draws it. */
typedef struct FrameBatches {
    mote_instance *instance;
    double time;
    mote_view view;
    mote_status status;
    const mote_batch *batches;
} FrameBatches;

/* A thread that passes one frame to a sink. */
typedef struct Encoder {
    Sink *sink;
    Image frame;
    int64_t index;
    pthread_t thread;
    bool is_running;
    Failure failure; /* it has no text until a frame fails */
} Encoder;

typedef struct Exporter {
    ExportJob *job;
    mote_gl *renderer;
    RenderTarget target;
    Pace pace;
    AtomicFile palette; /* of a GIF; it is only ever a temporary file */
    GifPalette colors;
    Encoder encoders[MOST_ENCODERS];
    int64_t frames_done, frames_in_all; /* over every pass */
} Exporter;

static void *encode(void *argument) {
    Encoder *encoder = argument;
    encoder->sink->kind->take(encoder->sink, &encoder->frame, encoder->index, &encoder->failure);
    return NULL;
}

static bool await_encoder(Encoder *encoder, Failure *failure) {
    if (encoder->is_running) pthread_join(encoder->thread, NULL);
    encoder->is_running = false;
    if (!encoder->failure.text[0]) return true;
    if (!failure->text[0]) *failure = encoder->failure;
    return false;
}

static void make_batches(void *data) {
    FrameBatches *frame = data;
    mote_allow_strips(frame->instance, true);
    frame->status = mote_seek(frame->instance, frame->time);
    if (frame->status == MOTE_OK)
        frame->status = mote_draw(frame->instance, &frame->view, &frame->batches);
}

/* One tick or one sort can take seconds, so an interrupt leaves the task behind. */
static bool await_batches(ExportJob *job, int64_t index, const mote_batch **batches) {
    const FrameBatches request = {.instance = job->instance,
                                  .time = frames_time(&job->settings->frames, index),
                                  .view = camera_view(&job->settings->camera)};
    Task *task = task_start(make_batches, &request, sizeof request);
    if (!task) return failure_of_memory(&job->failure);
    const FrameBatches *made = NULL;
    while (!made && !interrupt_pending()) made = task_wait(task, seconds_between_interrupt_checks);
    if (made) {
        job->failure.status = made->status;
        *batches = made->batches;
    }
    task_release(task);
    return job->failure.status == MOTE_OK && !interrupt_pending();
}

static bool draw_frame(Exporter *exporter, int64_t index) {
    ExportJob *job = exporter->job;
    const ExportSettings *settings = job->settings;
    mote_gl *renderer = exporter->renderer;
    const mote_batch *batches = NULL;
    if (!await_batches(job, index, &batches)) return false;
    for (const mote_batch *batch = batches; batch; batch = batch->next)
        job->findings.covers |=
            batch->blend != MOTE_BLEND_ADDITIVE && batch->blend != MOTE_BLEND_SCREEN;
    bool drawn =
        shot_begin(renderer, &exporter->target, &settings->camera, batches, &settings->look);
    while (drawn && mote_gl_drawn(renderer)->share < 1) {
        drawn = pace_draw_slice(&exporter->pace, renderer);
        if (interrupt_pending()) return false;
    }
    return (drawn && mote_gl_resolve(renderer) == MOTE_OK) ||
           failure_set(&job->failure, "%s", shot_failure(renderer));
}

static bool start_encoder(Exporter *exporter, Encoder *encoder, Sink *sink, int64_t index) {
    const ExportSettings *settings = sink->settings;
    if (!await_encoder(encoder, &exporter->job->failure)) return false;
    if (!encoder->frame.pixels && !image_create(&encoder->frame, settings->width, settings->height))
        return failure_of_memory(&exporter->job->failure);
    target_read(&exporter->target, &encoder->frame);
    encoder->sink = sink;
    encoder->index = index;
    encoder->is_running = pthread_create(&encoder->thread, NULL, encode, encoder) == 0;
    if (!encoder->is_running) encode(encoder);
    return true;
}

static bool send_frames(Exporter *exporter, Sink *sink, int64_t stride) {
    ExportJob *job = exporter->job;
    int64_t count = job->settings->threads < MOST_ENCODERS ? job->settings->threads : MOST_ENCODERS;
    if (!sink->kind->any_order || count == 0) count = 1;
    bool going = true;
    for (int64_t index = 0; going && index < job->settings->frames.count; index += stride) {
        if (sink->kind->has_enough && sink->kind->has_enough(sink)) break;
        going = draw_frame(exporter, index) &&
                start_encoder(exporter, &exporter->encoders[index / stride % count], sink, index);
        double share = (double)++exporter->frames_done / (double)exporter->frames_in_all;
        if (going && job->progress) job->progress(job->progress_user, share);
    }
    for (int64_t i = 0; i < count; i++)
        going = await_encoder(&exporter->encoders[i], &job->failure) && going;
    return going && !interrupt_pending();
}

/* A pass sends every `stride`th frame to a new sink. */
static bool run_pass(Exporter *exporter, const SinkKind *kind, int64_t stride) {
    ExportJob *job = exporter->job;
    Sink *sink = calloc(1, kind->size);
    if (!sink) return failure_of_memory(&job->failure);
    *sink =
        (Sink){kind, job->settings, &job->findings, exporter->palette.temporary, &exporter->colors};
    const bool done = (!kind->open || kind->open(sink, &job->failure)) &&
                      send_frames(exporter, sink, stride) &&
                      (!kind->finish || kind->finish(sink, &job->failure));
    if (kind->close) kind->close(sink);
    free(sink);
    return done;
}

/* A first pass counts the colours, until they are too many to keep. A palette for those gets a pass
 * of its own, or ffmpeg would hold every frame until the last. */
static bool make_palette(Exporter *exporter) {
    const char *path = exporter->job->settings->name.text;
    const int64_t count = exporter->job->settings->frames.count;
    const int64_t stride = (count + MOST_PALETTE_FRAMES - 1) / MOST_PALETTE_FRAMES;
    exporter->frames_in_all = 2 * count;
    if (!run_pass(exporter, &census_sink, 1)) return false;
    if (!exporter->colors.overflows) return true;
    exporter->job->findings.lost_colors = true;
    exporter->frames_in_all = exporter->frames_done + (count + stride - 1) / stride + count;
    const int error = atomic_file_begin(&exporter->palette, path);
    return failure_check_write(&exporter->job->failure, path, error) &&
           run_pass(exporter, &palette_sink, stride);
}

static bool run_passes(Exporter *exporter) {
    const ExportSettings *settings = exporter->job->settings;
    switch (settings->name.format) {
    case EXPORT_PNG: return run_pass(exporter, settings->columns > 0 ? &sheet_sink : &png_sink, 1);
    case EXPORT_RAW: return run_pass(exporter, &raw_sink, 1);
    case EXPORT_GIF: return make_palette(exporter) && run_pass(exporter, &video_sink, 1);
    case EXPORT_APNG:
    case EXPORT_WEBP:
    case EXPORT_MP4:
    case EXPORT_WEBM: break;
    }
    return run_pass(exporter, &video_sink, 1);
}

static bool set_up(Exporter *exporter, const GlContext *context) {
    ExportJob *job = exporter->job;
    exporter->renderer = gl_context_make_renderer(context);
    if (!exporter->renderer) return failure_of_memory(&job->failure);
    const char *cause = shot_set_scene(exporter->renderer, job->scene);
    if (cause) return failure_set(&job->failure, "%s", cause);
    return target_resize(&exporter->target, job->settings->width, job->settings->height,
                         GL_RGBA8) ||
           failure_set(&job->failure, "the graphics driver cannot hold a picture this large");
}

bool export_run(ExportJob *job) {
    GlContext context;
    Exporter exporter = {.job = job, .frames_in_all = job->settings->frames.count};
    const char *cause = gl_context_open_offscreen(&context);
    if (cause) {
        failure_set(&job->failure, "cannot start OpenGL: %s", cause);
        job->failure.hint = GL_CONTEXT_HINT;
        gl_context_close(&context);
        return false;
    }
    const bool done = set_up(&exporter, &context) && run_passes(&exporter);
    for (int i = 0; i < MOST_ENCODERS; i++) image_free(&exporter.encoders[i].frame);
    atomic_file_abandon(&exporter.palette);
    target_free(&exporter.target);
    mote_gl_free(exporter.renderer);
    gl_context_close(&context);
    return done;
}
