/* An effect's activity is when each of its emitters really has births and live particles.
 *
 * No key says when a child will be triggered, or a collider will kill. So a meter plays a thinned
 * copy of the effect through the timeline's page, on a thread that the window never waits for. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_ACTIVITY_H
#define MOTE_APP_PLAYER_PLAYBACK_ACTIVITY_H

#include "app/player/playback/playback.h"

typedef enum ActivityKind { ACTIVITY_ALIVE = 1, ACTIVITY_BIRTHS = 2 } ActivityKind;

/* Time is cut into equal bins. A zeroed activity has none. */
typedef struct Activity {
    double from, bin_seconds;
    size_t emitter_count, bin_count;
    size_t measured;      /* bins; fewer than all if the effect took too long to play */
    unsigned char *kinds; /* the bits of ActivityKind, for each bin of each emitter in turn */
} Activity;

/* The times that have been measured. */
TimeRange activity_reach(const Activity *activity);

/* Finds an emitter's next stretch of one kind, from `*bin` on, and moves `*bin` past it. False if
 * there is no more. Births are measured only in an effect that has children. */
bool activity_next(const Activity *activity, size_t emitter, ActivityKind kind, size_t *bin,
                   TimeRange *times);

/* Starts zeroed. */
typedef struct ActivityMeter {
    Activity activity; /* the last result, which stands in until the next is whole */
    uint64_t variant;  /* the playback's, and its page, when the latest measurement began */
    TimeRange page;
    Task *task;                      /* or null */
    struct Measurement *measurement; /* the task's */
} ActivityMeter;

/* Takes a result that is ready, and starts to measure if the effect, its tuning or the page has
 * changed. Returns whether the activity is new. */
bool activity_meter_poll(ActivityMeter *meter, const Playback *playback);

/* Stops any measurement, and leaves the meter zeroed. */
void activity_meter_free(ActivityMeter *meter);

#endif
