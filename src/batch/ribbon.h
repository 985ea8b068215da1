/* Ribbons: the trails of particles, and the strands that `connect` joins them into. ribbon.c finds
 * their points, and quads.c turns those into quads. */
#ifndef MOTE_BATCH_RIBBON_H
#define MOTE_BATCH_RIBBON_H

#include "sim/motion/view.h"

/* A point of a ribbon's middle line, in the world. */
typedef struct RibbonPoint {
    Vector position;
    double width;
    float along; /* 0 at the head, 1 at the tail */
    mote_color color;
    float intensity;
} RibbonPoint;

/* Gets each ribbon's points from its head on, and then a null to end it. */
typedef void RibbonVisitor(void *context, const RibbonPoint *point);

/* False for a ribbon's end, and for a point too far out for floats. */
static inline bool ribbon_point_is_drawn(const RibbonPoint *point) {
    return point && vector_length(point->position) + point->width < 1e29;
}

static inline bool emitter_has_ribbons(const Emitter *emitter) {
    return emitter->plan->material.connect || emitter->pool.layout->trail_points > 0;
}

/* Both of these use `sort_space` as scratch, and give false if out of memory. */
bool ribbon_each_point(const EmitterView *view, const Host *host, const mote_allocator *allocator,
                       Array *sort_space, RibbonVisitor *visit, void *context);

/* Replaces the contents of `quads` with quads that face the camera, each of four mote_vertex. */
bool ribbon_build_quads(const EmitterView *view, const Host *host, const mote_allocator *allocator,
                        Array *sort_space, Array *quads);

#endif
