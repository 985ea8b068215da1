#include "app/player/playback/job.h"

#include <math.h>

#include "app/system/os.h"

/* Real seconds that one job may spend on a seek, and on catching up. An effect that is too heavy to
 * simulate in real time slows down rather than go unseen. */
#define SEEK_SLICE_SECONDS 0.03
#define ADVANCE_SLICE_SECONDS 0.2

#define SEEK_WORK 1e5    /* particle-steps between looks at the clock */
#define ADVANCE_STEP 0.1 /* effect seconds between looks at the clock */

static void play(Job *job, double deadline) {
    job->shortfall = fmax(job->time - mote_time(job->instance), 0);
    while (job->shortfall > 0 && job->status == MOTE_OK) {
        const double step = fmin(job->shortfall, ADVANCE_STEP);
        job->status = mote_advance(job->instance, step);
        job->shortfall -= step;
        if (os_seconds() > deadline) break;
    }
}

static void seek(Job *job, double deadline) {
    do {
        job->status = mote_seek_continue(job->instance, SEEK_WORK, &job->progress);
    } while (job->status == MOTE_OK && job->progress < 1 && os_seconds() < deadline);
}

static void draw(Job *job) {
    const mote_view view = camera_view(&job->camera);
    mote_allow_strips(job->instance, true);
    job->status = mote_draw(job->instance, &view, &job->batches);
}

static void run_job(void *data) {
    Job *job = data;
    const double start = os_seconds();
    switch (job->kind) {
    case JOB_PLAY:
    case JOB_STEP: play(job, start + ADVANCE_SLICE_SECONDS); break;
    case JOB_SEEK: seek(job, start + SEEK_SLICE_SECONDS); break;
    case JOB_DRAW: draw(job); break;
    }
    job->seconds = os_seconds() - start;
}

Task *job_start(const Job *job) {
    return task_start(run_job, job, sizeof *job);
}

bool job_collect(Task **task, double seconds, Job *job) {
    const Job *ended = task_wait(*task, seconds);
    if (!ended) return false;
    *job = *ended;
    task_release(*task);
    *task = NULL;
    return true;
}

typedef struct Disposal {
    mote_instance *instance;
    Task *unfinished;
} Disposal;

static void dispose(void *data) {
    Disposal *disposal = data;
    Job job = {0};
    mote_instance_free(disposal->instance);
    if (disposal->unfinished) job_collect(&disposal->unfinished, INFINITY, &job);
    mote_instance_free(job.instance);
}

/* Even freeing takes a while, if there are gigabytes to give back. */
Task *job_dispose(mote_instance *instance, Task *unfinished) {
    if (!instance && !unfinished) return NULL;
    Disposal disposal = {instance, unfinished};
    Task *task = task_start(dispose, &disposal, sizeof disposal);
    if (!task) dispose(&disposal);
    if (task && (unfinished || !task_wait(task, JOB_PATIENCE_SECONDS))) return task;
    task_release(task);
    return NULL;
}
