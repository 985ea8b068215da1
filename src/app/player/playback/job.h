/* The calls on an instance whose time a file decides: one tick can bear millions of particles, and
 * one draw can sort them. Each runs as a task, which has the instance to itself until it is
 * collected, so that the window never has to wait for it. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_JOB_H
#define MOTE_APP_PLAYER_PLAYBACK_JOB_H

#include "app/system/task.h"
#include "render/view/camera.h"

/* How long a frame waits for a task before it goes on without the result. */
#define JOB_PATIENCE_SECONDS 0.05

typedef enum JobKind {
    JOB_PLAY, /* advance to `time`, but stop short if that takes too long */
    JOB_STEP, /* the same, where the user has asked for that very time */
    JOB_SEEK, /* continue the instance's seek for one frame's share of time */
    JOB_DRAW  /* make batches for `camera` */
} JobKind;

typedef struct Job {
    JobKind kind;
    mote_instance *instance;
    double time;
    Camera camera;
    uint64_t revision; /* the owner's own; it comes back unchanged */

    /* The results. */
    mote_status status;
    double seconds;   /* of real time that it took */
    double shortfall; /* of playing: the effect's seconds still to go */
    double progress;  /* of a seek, from 0 to 1 */
    const mote_batch *batches;
} Job;

/* Null if memory runs out. */
Task *job_start(const Job *job);

/* Waits for at most `seconds`. If the job has ended, copies it out and nulls the task. */
bool job_collect(Task **task, double seconds, Job *job);

/* Frees an instance, and the task and instance of an unfinished job. Either may be null. Returns
 * the task that is still doing so, for the caller to release, or else NULL. */
Task *job_dispose(mote_instance *instance, Task *unfinished);

#endif
