/* A tracer gathers the points of an emitter's ribbons in a spine, and has that drawn whenever it is
 * full. It allocates nothing, and lives on the stack of any thread. */
#ifndef MOTE_BATCH_RIBBONS_TRACER_H
#define MOTE_BATCH_RIBBONS_TRACER_H

#include "batch/ribbons/quads.h"

/* Where strips go; mote.h describes them. */
typedef struct StripWriter {
    float *arrays; /* one for each StripArray, `stride` apart; null if there are only quads */
    size_t stride, room;
    size_t count;      /* it goes on past `room`, to tell how much is needed */
    uint32_t is_going; /* 1 if the last segment was part of a strip */
    bool has_intensity, has_rgb;
} StripWriter;

/* The floats that a trail has for each knot, each segment, and each point on its way to the spine.
 */
enum { KNOT_FLOATS = 8, CUBIC_FLOATS = 7, TRAIL_POINT_FLOATS = 5 };

/* The knots of a trail, its head included, and some spare ones that are read but not used. */
enum { SPARE_KNOTS = 3, MOST_KNOTS = MOST_TRAIL_POINTS + SPARE_TRAIL_POINTS + SPARE_KNOTS };

/* Aligned room for the widest vector of trails. */
typedef struct TrailScratch {
    void *knots, *cubics, *points;
    uint32_t point_room; /* a multiple of WIDE_PADDING */
    bool is_too_small;   /* some points were lost */
} TrailScratch;

typedef struct Tracer Tracer;

/* Dresses and joins the points of a tracer's window, and writes those up to `end`. */
typedef void SpineKernel(Tracer *tracer, uint32_t end);

struct Tracer {
    Spine spine;
    const RibbonView *ribbons;
    SpineKernel *draw;
    QuadWriter quads;
    StripWriter strips;
    TrailScratch scratch;
};

/* The floats of scratch that a tracer needs, which must start as numbers. */
size_t tracer_scratch_floats(const RibbonView *ribbons, uint32_t point_room);

/* Opens a tracer whose writers have no room yet. `scratch` is aligned for any vector. */
void tracer_open(Tracer *tracer, const RibbonView *ribbons, SpineKernel *draw, float *scratch,
                 uint32_t point_room);

/* Draws most of a full spine, and moves the rest to its front. */
void tracer_move_on(Tracer *tracer);

/* The number of the next point, where there is now room for a whole vector of them. */
WIDE_INLINE uint32_t tracer_make_room(Tracer *tracer) {
    if (RARELY(tracer->spine.end >= SPINE_END)) tracer_move_on(tracer);
    return tracer->spine.end;
}

/* Gives a vector of points, from number `at` on, the columns of the particle at `data`. */
WIDE_INLINE void tracer_copy_columns(Tracer *tracer, uint32_t at, const float *data) {
    const StandIns *stand_ins = &tracer->ribbons->stand_ins;
    for (uint32_t i = 0; i < stand_ins->count; i++) {
        uint32_t bits; /* some columns hold integers */
        memcpy(&bits, &data[stand_ins->sources[i]], sizeof bits);
        wide_store(&tracer->spine.columns[i][at], wide_from_bits(bits_splat(bits)));
    }
}

/* The next point starts another ribbon. */
WIDE_INLINE void tracer_end_ribbon(Tracer *tracer) {
    tracer->spine.goes_on[tracer->spine.end - 1] = 0;
}

/* Draws all that is left. The last ribbon must have been ended. */
void tracer_close(Tracer *tracer);

#endif
