/* A seek builds a second instance, a job at a time, so the old picture stays up until the new one
 * is whole, and the result is what a new process would show. A reload is a seek with another
 * effect. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_SEEKER_H
#define MOTE_APP_PLAYER_PLAYBACK_SEEKER_H

#include "app/player/playback/job.h"
#include "app/player/playback/tuning.h"

/* All that makes an instance what it is. The pointers are borrowed. */
typedef struct SeekGoal {
    const mote_effect *effect;
    const mote_instance_options *options;
    const Tuning *tuning;
    double time;
} SeekGoal;

/* A zeroed seeker is idle. */
typedef struct Seeker {
    bool is_wanted;          /* a seek to the latest goal is to replace any that is under way */
    mote_instance *instance; /* null while `task` has it */
    Task *task;
    double progress; /* 0 to 1 */
    int slices;      /* frames that it has taken so far */
    bool was_slow;   /* the last seek took several frames */
    Task *disposal;  /* is freeing an instance that was given up in the middle of a job; or null */
} Seeker;

/* Makes an instance whose seek to the goal has only begun. After a failure it may still be there.
 */
mote_status seeker_create_instance(const SeekGoal *goal, mote_instance **instance);

bool seeker_is_busy(const Seeker *seeker);
bool seeker_has_arrived(const Seeker *seeker);

/* Works on the seek for one frame's share of time. After a failure, cancel it. */
mote_status seeker_continue(Seeker *seeker, const SeekGoal *goal);

/* Hands over the instance of a seek that has arrived, and leaves the seeker idle. */
mote_instance *seeker_finish(Seeker *seeker);

/* Drops the seek that is under way. One that is wanted stays so, and waits for no disposal. */
void seeker_cancel(Seeker *seeker);

/* Frees an instance and any job of it, and nulls both. No seek begins until that job has ended: a
 * scrub through a heavy effect would otherwise start work faster than the old work ends. */
void seeker_dispose(Seeker *seeker, mote_instance **instance, Task **task);

#endif
