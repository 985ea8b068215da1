#include "app/export/export.h"

#include "app/system/atomic_file.h"
#include "app/system/gl_context.h"
#include "app/system/interrupt.h"

#include <pthread.h>

enum { MOST_ENCODERS = 8, MOST_PALETTE_FRAMES = 120 };

static const double seek_slice = 1e7; /* particle-steps between looks at interrupt_pending */

/* A frame on its way into a sink. */
typedef struct Encoder {
    Sink *destination;
    Image frame;
    int64_t index;
    pthread_t thread;
    bool is_running, failed;
    Failure why;
} Encoder;

typedef struct Studio {
    ExportJob *job;
    Renderer *painter;
    RenderTarget surface;
    Encoder encoders[MOST_ENCODERS];
    int64_t frames_done, frames_in_all; /* over every pass */
} Studio;

static void *encode(void *argument) {
    Encoder *worker = argument;
    Sink *destination = worker->destination;
    worker->failed = !destination->take(destination, &worker->frame, worker->index, &worker->why);
    return NULL;
}

static bool await_encoder(Encoder *worker, Failure *why) {
    if (worker->is_running) pthread_join(worker->thread, NULL);
    worker->is_running = false;
    if (worker->failed && !why->text[0]) *why = worker->why;
    return !worker->failed;
}

static mote_status seek(mote_instance *instance, double time) {
    mote_status status = mote_seek_begin(instance, time);
    for (double progress = 0; status == MOTE_OK && progress < 1 && !interrupt_pending();)
        status = mote_seek_continue(instance, seek_slice, &progress);
    return status;
}

static void note_batches(ExportFindings *findings, const mote_batch *batch) {
    for (; batch; batch = batch->next)
        findings->covers |=
            batch->blend != MOTE_BLEND_ADDITIVE && batch->blend != MOTE_BLEND_SCREEN;
}

static bool draw_frame(Studio *work, int64_t index) {
    ExportJob *job = work->job;
    const ExportPlan *plan = job->plan;
    mote_view view = camera_view(&plan->eye);
    const mote_batch *batches = NULL;
    job->why.playing = seek(job->instance, frames_time(&plan->frames, index));
    if (job->why.playing == MOTE_OK) job->why.playing = mote_draw(job->instance, &view, &batches);
    if (job->why.playing != MOTE_OK || interrupt_pending()) return false;
    note_batches(&job->findings, batches);
    return renderer_draw(work->painter, &work->surface, &plan->eye, batches, &plan->look) ||
           failure_set(&job->why, "the graphics driver cannot draw a picture this large");
}

static bool hand_over(Studio *work, Encoder *worker, Sink *destination, int64_t index) {
    const ExportPlan *plan = work->job->plan;
    if (!await_encoder(worker, &work->job->why)) return false;
    if (!worker->frame.pixels && !image_create(&worker->frame, plan->width, plan->height))
        return failure_of_memory(&work->job->why);
    target_read(&work->surface, &worker->frame);
    worker->destination = destination;
    worker->index = index;
    worker->is_running = pthread_create(&worker->thread, NULL, encode, worker) == 0;
    if (!worker->is_running) encode(worker);
    return true;
}

/* Sends every `stride`th frame to a sink, and closes it. The sink is null if it did not open. */
static bool run_pass(Studio *work, Sink *destination, int64_t stride) {
    if (!destination) return false;
    ExportJob *job = work->job;
    int64_t encoders = job->plan->threads < MOST_ENCODERS ? job->plan->threads : MOST_ENCODERS;
    if (!destination->any_order || encoders == 0) encoders = 1;
    bool going = true;
    for (int64_t index = 0; going && index < job->plan->frames.count; index += stride) {
        going = draw_frame(work, index) &&
                hand_over(work, &work->encoders[index / stride % encoders], destination, index);
        double share = (double)++work->frames_done / (double)work->frames_in_all;
        if (going && job->progress) job->progress(job->progress_user, share);
    }
    for (int64_t i = 0; i < encoders; i++)
        going = await_encoder(&work->encoders[i], &job->why) && going;
    going = going && !interrupt_pending() && destination->finish(destination, &job->why);
    destination->close(destination);
    return going;
}

/* The palette gets a pass of its own, or ffmpeg would hold every frame until the last. */
static bool run_gif_passes(Studio *work) {
    const ExportPlan *plan = work->job->plan;
    Failure *why = &work->job->why;
    int64_t stride = (plan->frames.count + MOST_PALETTE_FRAMES - 1) / MOST_PALETTE_FRAMES;
    work->frames_in_all += (plan->frames.count + stride - 1) / stride;
    AtomicFile palette; /* only ever a temporary file */
    bool done =
        failure_check_write(why, plan->name.text, atomic_file_begin(&palette, plan->name.text)) &&
        run_pass(work, sink_open_palette(plan, palette.temporary, why), stride) &&
        run_pass(work, sink_open_video(plan, palette.temporary, why), 1);
    atomic_file_abandon(&palette);
    return done;
}

static bool run_passes(Studio *work) {
    ExportJob *job = work->job;
    const ExportPlan *plan = job->plan;
    if (plan->columns > 0)
        return run_pass(work, sink_open_sheet(plan, &job->findings, &job->why), 1);
    switch (plan->name.format) {
    case EXPORT_PNG: return run_pass(work, sink_open_pictures(plan, &job->why), 1);
    case EXPORT_RAW: return run_pass(work, sink_open_raw(plan, &job->why), 1);
    case EXPORT_GIF: return run_gif_passes(work);
    default: return run_pass(work, sink_open_video(plan, NULL, &job->why), 1);
    }
}

static bool set_up(Studio *work) {
    ExportJob *job = work->job;
    work->painter = renderer_create();
    if (!work->painter) return failure_of_memory(&job->why);
    const char *cause = renderer_set_scene(work->painter, job->loaded);
    if (cause) return failure_set(&job->why, "%s", cause);
    return target_resize(&work->surface, job->plan->width, job->plan->height, GL_RGBA8) ||
           failure_set(&job->why, "the graphics driver cannot hold a picture this large");
}

bool export_run(ExportJob *job) {
    GlContext offscreen;
    const char *cause = gl_context_open_offscreen(&offscreen);
    if (cause) {
        failure_set(&job->why, "cannot start OpenGL: %s", cause);
        job->why.hint =
            "without a GPU, Mesa draws in software: install libegl1 and libgl1-mesa-dri";
        gl_context_close(&offscreen);
        return false;
    }
    Studio work = {.job = job, .frames_in_all = job->plan->frames.count};
    bool done = set_up(&work) && run_passes(&work);
    for (int i = 0; i < MOST_ENCODERS; i++) image_free(&work.encoders[i].frame);
    target_free(&work.surface);
    renderer_free(work.painter);
    gl_context_close(&offscreen);
    return done;
}
