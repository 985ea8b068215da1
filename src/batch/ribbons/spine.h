/* The spines of ribbons: their middle lines, as arrays with an entry for each point.
 *
 * A Spine holds a window of points, from any number of one emitter's ribbons, each from its head to
 * its tail. A tracer fills in where the points are, and the kernels work out the rest for many at
 * once. Segment i leads from point i to the next. Its two edges are LEFT and RIGHT as the camera
 * sees them, and all lengths and turns are those that the camera sees too. A ribbon with
 * `trail_facing` is seen instead from far along that vector. */
#ifndef MOTE_BATCH_RIBBONS_SPINE_H
#define MOTE_BATCH_RIBBONS_SPINE_H

#include "sim/motion/view.h"

/* The window's points are numbered from SPINE_FIRST up to SPINE_END, so that its vectors are
 * aligned. The segment before it is the last of the window before. A few points may wait after it.
 */
enum {
    SPINE_POINTS = 256,
    SPINE_FIRST = WIDE_PADDING,
    SPINE_END = SPINE_FIRST + SPINE_POINTS,
    SPINE_ROOM = SPINE_END + 2 * WIDE_PADDING
};

typedef enum Edge { EDGE_LEFT, EDGE_RIGHT, EDGE_COUNT } Edge;

/* How two segments meet. */
typedef enum JoinKind {
    JOIN_MITRE, /* their edges run on until they meet; a ribbon's ends are of this kind too */
    JOIN_FOLD,  /* a corner past a right angle, where the ribbon folds over as paper would */
    JOIN_ROUND  /* a turn that is tight for the width, whose outside is filled with a fan */
} JoinKind;

typedef struct Spine {
    /* These are given. */
    _Alignas(WIDE_PADDING * sizeof(float)) float position[3][SPINE_ROOM]; /* in the world */
    float age[SPINE_ROOM];     /* of the point's particle when it was there */
    float along[SPINE_ROOM];   /* 0 at the head, 1 at the tail */
    float repeats[SPINE_ROOM]; /* MOTE_VALUE_REPEATS, or 0 */
    float goes_on[SPINE_ROOM]; /* 0 at a ribbon's last point, and otherwise 1 */

    /* spine_dress finds these. */
    float half_width[SPINE_ROOM], color[4][SPINE_ROOM], intensity[SPINE_ROOM];

    /* spine_join finds these for each segment, */
    float right[3][SPINE_ROOM], ahead[3][SPINE_ROOM]; /* unit vectors across it and along it */
    float length[SPINE_ROOM];
    float reach[EDGE_COUNT][SPINE_ROOM]; /* how far out the cuts at its two ends cross, if ever */

    /* and these for each point. */
    float join[SPINE_ROOM];             /* a JoinKind */
    float rib[3][SPINE_ROOM];           /* to where the right edge arrives, for a half width of 1 */
    float trim[EDGE_COUNT][SPINE_ROOM]; /* how much the join shortens each such edge */
    float is_plain[SPINE_ROOM]; /* 1 at a mitre or a fold whose edges all reach the full width */
    float side[SPINE_ROOM];     /* -1 if the ribbon arrives folded over, showing its back; else 1 */

    float (*columns)[SPINE_ROOM]; /* given too: each point's copy of some of its particle's */
    uint32_t end;                 /* the number after the last point */
} Spine;

/* The values of the ribbons' material, with a row for each. */
typedef struct SpineValues {
    float rows[MOTE_VALUE_COUNT][SPINE_ROOM];
} SpineValues;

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
