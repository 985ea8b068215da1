#include "app/player/preview/framer.h"

#include "app/player/playback/job.h"

typedef struct FramingJob {
    const mote_effect *effect;
    mote_instance *holder; /* it is never run, and only keeps the effect alive */
    mote_instance_options options;
    FramingRequest request;
    Camera camera;
} FramingJob;

static void frame(void *data) {
    FramingJob *job = data;
    job->camera = framing_choose(job->effect, &job->options, &job->request);
    mote_instance_free(job->holder);
}

void framer_start(Framer *framer, const mote_effect *effect, const mote_instance_options *options,
                  FramingRequest request) {
    FramingJob job = {.effect = effect, .options = *options, .request = request};
    job.options.defers_replays = true;
    if (framer->task || mote_instance_create(effect, &job.options, &job.holder) != MOTE_OK) return;
    framer->task = task_start(frame, &job, sizeof job);
    if (!framer->task) mote_instance_free(job.holder);
}

bool framer_collect(Framer *framer, Camera *camera) {
    if (!framer->task) return true;
    const FramingJob *job = task_wait(framer->task, JOB_PATIENCE_SECONDS);
    if (!job) return false;
    *camera = job->camera;
    framer_cancel(framer);
    return true;
}

void framer_cancel(Framer *framer) {
    task_release(framer->task);
    framer->task = NULL;
}
