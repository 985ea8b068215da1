/* The knots of one trail: its head and the points that it has stored, as arrays. Segment i leads
 * from knot i to the next, which is older. */
#ifndef MOTE_BATCH_KERNELS_KNOTS_H
#define MOTE_BATCH_KERNELS_KNOTS_H

#include "batch/kernels/spine.h"

_Static_assert(MOST_TRAIL_POINTS + SPARE_TRAIL_POINTS < SPINE_POINTS, "knots take a spine's room");

/* A segment that turns by less than 5 degrees is not divided. This is its sagitta over its length.
 */
#define LEAST_SAGITTA 0.011F

/* Every array must hold numbers, even past the last knot. */
typedef struct Knots {
    /* These are given. */
    uint32_t count;
    float least_step; /* see ribbon_least_step */
    float position[3][SPINE_ROOM];
    float ticks_ago[SPINE_ROOM]; /* before the head; it rises from each knot to the next */

    /* kernel_survey_knots finds these. */
    float tolerance;            /* how far the trail may stray from its true curve */
    float bend[3][SPINE_ROOM];  /* half of the second derivative in time; 0 at both ends */
    float is_plain[SPINE_ROOM]; /* 1 for a segment that surely needs no dividing or merging */
} Knots;

typedef void SurveyKernel(Knots *knots);

SurveyKernel WIDE_NAME(kernel_survey_knots);

#endif
