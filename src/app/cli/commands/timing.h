/* Times an effect at 60 frames a second, for `mote bench`.
 *
 * Frames are timed in rounds, and each figure is the median of the rounds' means: a mean keeps work
 * that only some frames do, and a median drops the rounds that the machine disturbed. A round is
 * half a second of an endless effect, or one whole run of a finite one. */
#ifndef MOTE_APP_CLI_COMMANDS_TIMING_H
#define MOTE_APP_CLI_COMMANDS_TIMING_H

#include "mote.h"

typedef struct TimingJob {
    mote_instance *instance;
    mote_view view;
    double seconds; /* about how long to measure for */

    /* Puts a frame's batches on a picture, and waits until it is done. May be null. */
    bool (*paint)(void *user, const mote_batch *batches);
    void *user;
} TimingJob;

typedef enum TimingFigure {
    TIMING_PARTICLES, /* alive in a frame */
    TIMING_NS_PER_PARTICLE,
    TIMING_STEP_NS_PER_PARTICLE,
    TIMING_BATCH_NS_PER_PARTICLE,
    TIMING_MS_PER_FRAME, /* all of it, painting included */
    TIMING_FIGURE_COUNT
} TimingFigure;

typedef struct Timing {
    double figures[TIMING_FIGURE_COUNT];
    size_t frames;
} Timing;

/* Seconds on a clock that only runs forward. */
double timing_now(void);

/* Brings an endless effect to its full population. */
mote_status timing_settle(mote_instance *instance);

/* Plays on from the instance's time. A failure to paint gives MOTE_ERROR_MEMORY. */
mote_status timing_measure(const TimingJob *job, Timing *result);

#endif
