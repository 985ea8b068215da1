/* The spines of ribbons: their middle lines, as arrays with an entry for each point.
 *
 * A Spine holds a window of points, from any number of one emitter's ribbons, each from its head to
 * its tail. ribbons/ fills in where the points are, and the kernels work out the rest for many at
 * once. Segment i leads from point i to the next. Its two edges are LEFT and RIGHT as the camera
 * sees them, and all lengths and turns are those that the camera sees too. A ribbon with
 * `trail_facing` is seen instead from far along that vector. */
#ifndef MOTE_BATCH_KERNELS_SPINE_H
#define MOTE_BATCH_KERNELS_SPINE_H

#include "sim/motion/view.h"

enum { SPINE_POINTS = 128, SPINE_ROOM = SPINE_POINTS + WIDE_PADDING + 1 };

typedef enum Edge { EDGE_LEFT, EDGE_RIGHT, EDGE_COUNT } Edge;

/* How two segments meet. */
typedef enum JoinKind {
    JOIN_MITRE, /* their edges run on until they meet; a ribbon's ends are of this kind too */
    JOIN_FOLD,  /* a corner past a right angle, where the ribbon folds over as paper would */
    JOIN_ROUND  /* a turn that is tight for the width, whose outside is filled with a fan */
} JoinKind;

typedef struct Spine {
    uint32_t count;

    /* These are given. */
    const float *particle[SPINE_ROOM]; /* Lanes.data of the particle whose looks the point has */
    float position[3][SPINE_ROOM];     /* in the world */
    float age[SPINE_ROOM];             /* of that particle when it was there */
    float along[SPINE_ROOM];           /* 0 at the head, 1 at the tail */
    float repeats[SPINE_ROOM];         /* MOTE_VALUE_REPEATS, or 0 */
    float goes_on[SPINE_ROOM];         /* 0 at a ribbon's last point, and otherwise 1 */

    /* kernel_dress_spine finds these. */
    float half_width[SPINE_ROOM], color[4][SPINE_ROOM], intensity[SPINE_ROOM];

    /* kernel_join_spine finds these for each segment, */
    float right[3][SPINE_ROOM], ahead[3][SPINE_ROOM]; /* unit vectors across it and along it */
    float length[SPINE_ROOM];
    float reach[EDGE_COUNT][SPINE_ROOM]; /* how far out the cuts at its two ends cross, if ever */

    /* and these for each point. */
    float join[SPINE_ROOM];             /* a JoinKind */
    float rib[3][SPINE_ROOM];           /* to where the right edge arrives, for a half width of 1 */
    float trim[EDGE_COUNT][SPINE_ROOM]; /* how much the join shortens each such edge */
    float is_plain[SPINE_ROOM];         /* 1 at a mitre whose edges both reach the full width */
    float corner[EDGE_COUNT][3][SPINE_ROOM]; /* of such a mitre */
} Spine;

/* Gives each point the width and colour that its particle had there. `scale` is the world's size
 * of a unit of width. */
typedef void DressKernel(const Emitter *emitter, float scale, Spine *spine);

/* Turns the segments to face the camera, and joins them. It needs the widths. What it finds for a
 * point depends on the two points before it and the two after it. */
typedef void JoinKernel(const EmitterView *view, Spine *spine);

/* The values of the ribbons' material, with a row for each. */
typedef struct SpineValues {
    float rows[MOTE_VALUE_COUNT][SPINE_ROOM];
} SpineValues;

/* Gives each point the values that its particle has now. */
typedef void ValueKernel(const EmitterView *view, const Spine *spine, SpineValues *values);

DressKernel WIDE_NAME(kernel_dress_spine);
JoinKernel WIDE_NAME(kernel_join_spine);
ValueKernel WIDE_NAME(kernel_value_spine);

/* One of a spine's vectors, from point `at` on. */
WIDE_INLINE Wide3 spine_vector(const float (*arrays)[SPINE_ROOM], size_t at) {
    return (Wide3){wide_load(&arrays[0][at]), wide_load(&arrays[1][at]), wide_load(&arrays[2][at])};
}

WIDE_INLINE void spine_store_vector(float (*arrays)[SPINE_ROOM], size_t at, Wide3 vector) {
    wide_store(&arrays[0][at], vector.x);
    wide_store(&arrays[1][at], vector.y);
    wide_store(&arrays[2][at], vector.z);
}

#endif
