#include "app/player/playback/seeker.h"

mote_status seeker_create_instance(const SeekGoal *goal, mote_instance **instance) {
    mote_instance_options options = *goal->options;
    options.defers_replays = true; /* a prewarm goes in slices too */
    const mote_status status = mote_instance_create(goal->effect, &options, instance);
    if (status != MOTE_OK) return status;
    tuning_apply(goal->tuning, goal->effect, *instance);
    return mote_seek_begin(*instance, goal->time);
}

bool seeker_is_busy(const Seeker *seeker) {
    return seeker->is_wanted || seeker->instance || seeker->task;
}

bool seeker_has_arrived(const Seeker *seeker) {
    return !seeker->is_wanted && seeker->progress >= 1;
}

/* A disposal that is replaced goes on by itself. */
static void set_disposal(Seeker *seeker, Task *disposal) {
    task_release(seeker->disposal);
    seeker->disposal = disposal;
}

void seeker_dispose(Seeker *seeker, mote_instance **instance, Task **task) {
    Task *disposal = job_dispose(*instance, *task);
    *instance = NULL;
    *task = NULL;
    if (disposal) set_disposal(seeker, disposal);
}

/* The count of slices goes on, so that the progress bar stays up in a scrub. */
static mote_status begin(Seeker *seeker, const SeekGoal *goal) {
    set_disposal(seeker, NULL);
    seeker_dispose(seeker, &seeker->instance, &seeker->task);
    seeker->is_wanted = false;
    seeker->progress = 0;
    return seeker_create_instance(goal, &seeker->instance);
}

static mote_status run_slice(Seeker *seeker) {
    Job job = {.kind = JOB_SEEK, .instance = seeker->instance};
    if (!seeker->task) seeker->task = job_start(&job);
    if (!seeker->task) return MOTE_ERROR_MEMORY;
    seeker->instance = NULL;
    if (!job_collect(&seeker->task, JOB_PATIENCE_SECONDS, &job)) return MOTE_OK;
    seeker->instance = job.instance;
    seeker->progress = job.progress;
    return job.status;
}

mote_status seeker_continue(Seeker *seeker, const SeekGoal *goal) {
    seeker->slices++;
    if (seeker->is_wanted && seeker->disposal && !task_wait(seeker->disposal, JOB_PATIENCE_SECONDS))
        return MOTE_OK;
    const mote_status status = seeker->is_wanted ? begin(seeker, goal) : MOTE_OK;
    return status == MOTE_OK && seeker->progress < 1 ? run_slice(seeker) : status;
}

mote_instance *seeker_finish(Seeker *seeker) {
    mote_instance *instance = seeker->instance;
    *seeker = (Seeker){.was_slow = seeker->slices > 1, .disposal = seeker->disposal};
    return instance;
}

void seeker_cancel(Seeker *seeker) {
    seeker_dispose(seeker, &seeker->instance, &seeker->task);
    set_disposal(seeker, NULL);
    *seeker = (Seeker){.is_wanted = seeker->is_wanted, .was_slow = seeker->was_slow};
}
