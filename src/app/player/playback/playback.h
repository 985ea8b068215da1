/* Keeps an instance of the effect at the playhead's time and in step with the tuning, by playing on
 * or by seeking a slice at a time. It needs no window or OpenGL, and no call of it waits long. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_PLAYBACK_H
#define MOTE_APP_PLAYER_PLAYBACK_PLAYBACK_H

#include "app/player/playback/notice.h"
#include "app/player/playback/playhead.h"
#include "app/player/playback/seeker.h"

/* Smoothed seconds of real time, or 0 before the first measurement. */
typedef struct FrameTimings {
    double step, draw, frame;
} FrameTimings;

/* The counts at the moment that was last reached. */
typedef struct Census {
    double time;
    mote_counts emitters[LIMIT_EMITTERS], total;
} Census;

/* While a job that outlasts its frame has the instance, `instance` is a stand-in: it has the same
 * effect, tuning and time, but no particles. So it can always be asked and tuned. */
typedef struct Playback {
    Notice *notice;            /* borrowed */
    const mote_effect *effect; /* borrowed; it and the instance are null until a file is good */
    mote_instance *instance;
    mote_instance_options first_options, options; /* as given, and with any seed picked since */
    Playhead playhead;
    Tuning tuning;
    Seeker seek;
    bool is_scrubbed, is_hidden; /* time stands still in a scrub, and in a hidden window */
    bool awaits_screenshot;      /* and for a screenshot, until its picture is whole */
    TimeRange held_page;         /* keeps the timeline still during a drag on it; else empty */
    double seconds_finished;     /* real time since a finite effect finished */
    double seconds_owed, seconds_played; /* real time: not yet played, and in the last JOB_PLAY */
    bool is_lagging; /* the effect cannot be simulated as fast as it should play */
    bool has_warned_of_drops;

    Task *task;           /* the job that has the real instance, or null */
    int frames_late;      /* that have gone by without its result */
    bool has_late_inputs; /* only the stand-in has had the latest steering or move */

    uint64_t variant;  /* changes with the effect, its seed and its tuning, but not with time */
    uint64_t revision; /* changes with what there is to draw */
    Job drawing;       /* the last JOB_DRAW */
    bool has_drawing;  /* it has not been handed out, and its batches still hold */
    Census census;
    FrameTimings timings;
} Playback;

/* Frees the instances and the tuning, and goes back to time 0. The pause and the speed stay. */
void playback_reset(Playback *playback);

bool playback_is_running(const Playback *playback);
bool playback_is_seeking(const Playback *playback);

/* Whether the user is holding the effect at one moment: in a pause, a scrub or a screenshot. */
bool playback_is_still(const Playback *playback);

/* Lets real time pass, and looks for a late job's result. Returns whether anything changed. */
bool playback_advance(Playback *playback, double seconds);

/* These only ask for a seek: to `time`, or to the present time in order to show a change. */
void playback_seek(Playback *playback, double time);
void playback_replay(Playback *playback);

/* Works on the seek for one frame's share of time. After a failure, abandon the seek, which puts
 * the playhead back. Once the seeker has arrived, finish it to swap the instances. */
mote_status playback_continue_seek(Playback *playback, const mote_effect *effect);
void playback_abandon_seek(Playback *playback);
void playback_finish_seek(Playback *playback, const mote_effect *effect);

void playback_record_timing(double *smoothed, double seconds);

/* All that follows needs an instance. */

/* Gives the JOB_DRAW that has made batches, or NULL if they are not ready yet: then ask again. They
 * last until the next call, or until the revision changes. */
const Job *playback_draw(Playback *playback, const Camera *camera);

/* The timeline's page: the range of times that it shows. */
TimeRange playback_page(const Playback *playback);

/* Pauses, and goes some ticks on, or back if negative. */
void playback_step(Playback *playback, int ticks);

/* Moves the start or the end of the loop region to the present time. */
void playback_mark_loop(Playback *playback, bool is_start);

/* Changes the revision. Call it after changing which emitters the tuning shows. */
void playback_outdate_picture(Playback *playback);

/* Each of these changes the tuning or the seed, and makes the instance show that. */
void playback_pick_seed(Playback *playback);
void playback_slide(Playback *playback, SliderTarget target, double value);
bool playback_put_slider(Playback *playback, SliderTarget target, double value); /* if it fits */
void playback_steer(Playback *playback, Steering *steering, Arrow arrow);
void playback_move_effect(Playback *playback, mote_vector offset);
void playback_undo_tuning(Playback *playback);

#endif
