/* A tracer takes the points of an emitter's ribbons one by one, gathers them in a spine, and hands
 * that on whenever it is full. It allocates nothing, and lives on the stack of any thread. */
#ifndef MOTE_BATCH_RIBBONS_TRACER_H
#define MOTE_BATCH_RIBBONS_TRACER_H

#include "batch/kernels/kernels.h"

/* What every tracer of one emitter's ribbons goes by. */
typedef struct RibbonView {
    const EmitterView *view;
    const BatchKernels *kernels;
    FloatPose scope_to_world;
    uint32_t most_pieces; /* that a curved segment or a round join may be drawn in */
} RibbonView;

/* Gets a spine with its looks. Points `first` up to `end` are new, and have enough of their
 * neighbours around them for kernel_join_spine. Each point comes once, and in order. */
typedef void SpineVisitor(void *context, Spine *spine, uint32_t first, uint32_t end);

typedef struct Tracer {
    const RibbonView *ribbons;
    SpineVisitor *visit;
    void *context;
    uint32_t first_new; /* in the spine */
    uint32_t points;    /* so far in the present ribbon */
    Spine spine;
} Tracer;

/* What a Spine is given of a point. */
typedef struct RibbonPoint {
    const float *particle;
    Wide3 position;
    float age, along, repeats;
} RibbonPoint;

/* How far apart two of a particle's points must be for the step between them to have a direction
 * that is not made of rounding, or to matter beside the ribbon's width. */
static inline float ribbon_least_step(Lanes particle, Wide3 position, float scale) {
    const bool has_own_width = particle.emitter->plan->attributes.trail_width.count > 0;
    const float width = inherited_size(
        particle, lanes_load(particle, has_own_width ? COLUMN_TRAIL_WIDTH : COLUMN_SIZE));
    return wide_max(wide3_extent(position) * 2e-6F, width * scale * (1.0F / 1024));
}

/* How many times `trail_repeat` it is between two places in the world. */
static inline float ribbon_repeats_between(Lanes particle, Wide3 from, Wide3 to, float scale) {
    return lanes_trail_repeats(particle, wide3_length(wide3_subtract(to, from)) / scale);
}

/* Where a particle is shown, in the world. The dead stay where they died. */
static inline Wide3 ribbon_locate(const EmitterView *view, Lanes particle, float age) {
    return wide3_transform(&view->to_world, place_at(particle, view->when, age));
}

void tracer_open(Tracer *tracer, const RibbonView *ribbons, SpineVisitor *visit, void *context);

/* Adds a point to the present ribbon, unless it is within `least_step` of the one before. A point
 * too far out for floats ends the ribbon instead. */
void tracer_add(Tracer *tracer, RibbonPoint point, float least_step);

/* Hands on most of a full spine, for tracer_append. */
void tracer_make_room(Tracer *tracer);

/* Adds a point that is known to pass tracer_add's checks. */
static inline void tracer_append(Tracer *tracer, RibbonPoint point) {
    Spine *spine = &tracer->spine;
    if (RARELY(spine->count == SPINE_POINTS)) tracer_make_room(tracer);
    const uint32_t at = spine->count++;
    spine->particle[at] = point.particle;
    spine_store_vector(spine->position, at, point.position);
    spine->age[at] = point.age;
    spine->along[at] = point.along;
    spine->repeats[at] = point.repeats;
    spine->goes_on[at] = 1;
    tracer->points++;
}

/* The next point starts another ribbon. A ribbon of one point is dropped. */
void tracer_end_ribbon(Tracer *tracer);

/* Hands on all that is left. The last ribbon must have been ended. */
void tracer_close(Tracer *tracer);

#endif
