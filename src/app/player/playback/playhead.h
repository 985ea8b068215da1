/* The playhead: the player's place in the effect's time, its speed and its loop region. This is
 * arithmetic only, in seconds. playback.h makes an instance follow it. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_PLAYHEAD_H
#define MOTE_APP_PLAYER_PLAYBACK_PLAYHEAD_H

#include <stdbool.h>

enum { TICKS_PER_SECOND = 60 };

typedef struct TimeRange {
    double from, to;
} TimeRange;

/* A zeroed playhead plays from 0 at real speed. */
typedef struct Playhead {
    double time;
    bool paused;
    int speed_notch; /* 0 is real time */
    TimeRange loop;  /* empty without a loop region */
} Playhead;

double playhead_speed(const Playhead *playhead);

/* Goes up or down the scale of speeds, stopping at its ends. */
void playhead_change_speed(Playhead *playhead, int notches);

bool playhead_has_loop(const Playhead *playhead);

/* Takes the ends in either order, and snaps them to ticks. Ends that meet clear the region. */
void playhead_set_loop(Playhead *playhead, double one_end, double other_end);

/* The time that `seconds` of real time lead to. Reaching the end of the loop region wraps round,
 * and a time outside the region enters it at its start. */
double playhead_time_after(const Playhead *playhead, double seconds);

/* The number of the last tick that the playhead has reached. */
double playhead_tick(const Playhead *playhead);

/* The time of the tick that lies `ticks` ahead, or behind if negative. From between two ticks, the
 * first step goes to the next of them. */
double playhead_time_stepped(const Playhead *playhead, int ticks);

/* The nearest tick's time, within what an instance can reach. */
double playhead_snap(double time);

/* What the timeline shows: the page, `length` long, that holds the time, and those that the loop
 * region reaches. A time on the border counts as the end of the earlier page. */
TimeRange playhead_page(const Playhead *playhead, double length);

#endif
