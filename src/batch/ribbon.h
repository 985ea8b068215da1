/* Trails and connected ribbons: from particles to points, and from points to quads. */
#ifndef MOTE_BATCH_RIBBON_H
#define MOTE_BATCH_RIBBON_H

#include "sim/instance.h"

/* In the world. */
typedef struct RibbonPoint {
    Vector position;
    double width;
    float along; /* 0 at the head, 1 at the tail */
    mote_color color;
    float intensity;
} RibbonPoint;

/* Gets each ribbon's points from its head, and then a null to end it. */
typedef void RibbonVisitor(void *context, const RibbonPoint *point);

static inline bool emitter_has_ribbons(const Emitter *source) {
    return source->model->connect || source->particles.layout->trail_points > 0;
}

/* `scratch` is an array for sorting. False if out of memory. */
bool ribbon_each_point(const mote_instance *self, const Sight *seen, Array *scratch,
                       RibbonVisitor *visit, void *context);

/* Replaces an emitter's `ribbons` with quads that face the view. False if out of memory. */
bool ribbon_build_quads(mote_instance *self, Emitter *source, const Sight *seen);

#endif
