/* Keeps an instance of the effect at the playhead's time and in step with the tuning, by playing on
 * or by seeking a slice at a time. It needs no window or OpenGL. */
#ifndef MOTE_APP_PLAYER_PREVIEW_PLAYBACK_H
#define MOTE_APP_PLAYER_PREVIEW_PLAYBACK_H

#include "app/player/preview/notice.h"
#include "app/player/preview/playhead.h"
#include "app/player/preview/tuning.h"

/* A seek builds a second instance, so the old picture stays up until the new one is whole, and the
 * result is what a new process would show. A reload is a seek with another effect. */
typedef struct Seek {
    bool is_wanted; /* a seek to the playhead's time is to replace any that is under way */
    mote_instance *instance;
    double progress; /* 0 to 1 */
    int slices;      /* frames that it has taken so far */
    bool was_slow;   /* the last seek took several frames */
} Seek;

/* Smoothed seconds of real time, or 0 before the first measurement. */
typedef struct FrameTimings {
    double step, draw, frame;
} FrameTimings;

typedef struct Playback {
    Notice *notice;            /* borrowed */
    const mote_effect *effect; /* borrowed; it and the instance are null until a file is good */
    mote_instance *instance;
    mote_instance_options first_options, options; /* as given, and with any seed picked since */
    Playhead playhead;
    Tuning tuning;
    Seek seek;
    bool is_scrubbed, is_hidden; /* time stands still in a scrub, and in a hidden window */
    TimeRange held_page;         /* keeps the timeline still during a drag on it; else empty */
    double seconds_finished;     /* real time since a finite effect finished */
    bool has_warned_of_drops;
    FrameTimings timings;
} Playback;

/* Frees the instances and the tuning, and goes back to time 0. The pause and the speed stay. */
void playback_reset(Playback *playback);

bool playback_is_running(const Playback *playback);
bool playback_is_seeking(const Playback *playback);

/* Lets real time pass, and returns whether the effect's time passed with it. */
bool playback_advance(Playback *playback, double seconds);

/* These only ask for a seek: to `time`, or to the present time in order to show a change. */
void playback_seek(Playback *playback, double time);
void playback_replay(Playback *playback);

/* Works on the seek for one frame's share of time. After a failure, cancel or abandon the seek,
 * which also puts the playhead back. Once its progress is 1, finish it to swap the instances. */
mote_status playback_continue_seek(Playback *playback, const mote_effect *effect);
void playback_cancel_seek(Playback *playback);
void playback_abandon_seek(Playback *playback);
void playback_finish_seek(Playback *playback);

void playback_record_timing(double *smoothed, double seconds);

/* All that follows needs an instance. */

/* The timeline's page: the range of times that it shows. */
TimeRange playback_page(const Playback *playback);

/* Pauses, and goes some ticks on, or back if negative. */
void playback_step(Playback *playback, int ticks);

/* Moves the start or the end of the loop region to the present time. */
void playback_mark_loop(Playback *playback, bool is_start);

/* Makes the instance draw just the emitters that the tuning shows. */
void playback_apply_visibility(Playback *playback);

/* Each of these changes the tuning or the seed, and makes the instance show that. */
void playback_pick_seed(Playback *playback);
void playback_slide(Playback *playback, const mote_parameter *parameter, double value);
void playback_steer(Playback *playback, Steering *steering, Arrow arrow);
void playback_move_effect(Playback *playback, mote_vector offset);
void playback_undo_tuning(Playback *playback);

#endif
