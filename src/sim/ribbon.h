/* Trails and connected ribbons: from particles to points, and from points to quads. */
#ifndef MOTE_SIM_RIBBON_H
#define MOTE_SIM_RIBBON_H

#include "sim/instance.h"

/* In the world. */
typedef struct ribbon_point {
    vector position;
    double width;
    float along; /* 0 at the head, 1 at the tail */
    mote_color color;
    float intensity;
} ribbon_point;

/* Gets each ribbon's points from its head, and then a null to end it. */
typedef void ribbon_visitor(void *context, const ribbon_point *point);

static inline bool emitter_has_ribbons(const emitter *source) {
    return source->model->connect || source->particles.layout->trail_points > 0;
}

/* `scratch` is an array for sorting. False if out of memory. */
bool ribbon_each_point(const mote_instance *self, const sight *seen, array *scratch,
                       ribbon_visitor *visit, void *context);

/* Replaces an emitter's `ribbons` with quads that face the view. False if out of memory. */
bool ribbon_build_quads(mote_instance *self, emitter *source, const sight *seen);

#endif
