/* Chooses how well to draw a playing effect, from what its frames have cost. It lowers the
 * resolution for 30 frames a second, as far as that helps. If pictures still cannot be finished, it
 * thins the largest batches. This is arithmetic only, and reads no clock. */
#ifndef MOTE_APP_PLAYER_VIEWPORT_QUALITY_H
#define MOTE_APP_PLAYER_VIEWPORT_QUALITY_H

#include <stdbool.h>
#include <stddef.h>

#define QUALITY_FRAME_SECONDS (1.0 / 30)

/* A picture's sprites may take this long. What is not drawn by then is cut off. */
#define QUALITY_LONGEST_SECONDS 0.15

enum { QUALITY_SAMPLES = 5 };

/* What one picture cost, in seconds, at the quality that was chosen for it. */
typedef struct FrameCost {
    double passes; /* over the whole picture, such as bloom */
    double fill;   /* the pixels of the sprites that were drawn */
    double setup;  /* the rest of drawing those sprites, which no resolution changes */
    double other;  /* all else: simulating, making batches, the overlay and the swap */
    double share;  /* of the kept entries that were drawn; below 1 if the picture was cut off */
    size_t entries, kept, largest_batch; /* as in mote_gl_progress */
} FrameCost;

/* A whole frame's seconds at full resolution: those that shrink with its area, and the others. */
typedef struct CostSample {
    double scaled, fixed;
} CostSample;

/* Zeroed, it is the full quality. Its seconds are the sum of the frames' costs. */
typedef struct Quality {
    bool keeps_resolution; /* the owner may set this at first */
    int step;              /* down the list of scales */
    size_t most_in_batch;  /* for mote_gl_look; 0 while nothing is thinned */

    CostSample samples[QUALITY_SAMPLES]; /* of the latest frames at this step */
    size_t sample_count;
    int cuts_in_a_row;
    double seconds_too_slow, seconds_with_room;
    double seconds_at_step;
    bool has_risen;  /* the last change of step was upwards */
    int false_rises; /* each doubles the wait before the next rise */
    bool is_fresh;   /* the effect is new, so a rise need not wait */
} Quality;

/* The picture's side over the window's, from 1 down to a quarter. */
double quality_scale(const Quality *quality);

/* Holds the full resolution from now on, or lets it fall again. */
void quality_keep_resolution(Quality *quality, bool keeps);

void quality_record(Quality *quality, const FrameCost *cost);

/* Lowers the quality at once to what a picture allows that was begun in full and cut off. */
void quality_fit(Quality *quality, const FrameCost *cost);

/* For a new version of the effect. The scale stays until its frames have been measured. */
void quality_forget(Quality *quality);

#endif
