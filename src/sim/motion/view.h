/* An emitter's particles as they are shown: at one moment, in the world, from one camera. */
#ifndef MOTE_SIM_MOTION_VIEW_H
#define MOTE_SIM_MOTION_VIEW_H

#include "sim/kernels/place.h"
#include "sim/motion/host.h"

typedef struct EmitterView {
    const Emitter *emitter;
    Moment when;
    FloatPose to_world;        /* from particle space */
    float carried_velocity[3]; /* of a local emitter, in the world */
    float carried_course[3];   /* the way that it last moved, with `facing = velocity` */
    mote_view camera;
} EmitterView;

/* Orthographic, along -z, with y up. */
extern const mote_view view_from_the_front;

/* `when` must be in the latest tick. */
void view_open(EmitterView *view, const Host *host, const Emitter *emitter, Moment when,
               const mote_view *camera);

/* Where particles with this flight are shown, in the world. */
WIDE_INLINE Wide3 view_position(const EmitterView *view, Lanes lanes, Wide3 flight, Wide share) {
    return wide3_transform(&view->to_world, place_position(lanes, flight, view->when, share));
}

/* A direction that they store, in the world. */
WIDE_INLINE Wide3 view_direction(const EmitterView *view, Lanes lanes, Wide3 stored) {
    return wide3_rotate(&view->to_world, inherited_direction(lanes, stored));
}

/* How particles really move, in the world. */
WIDE_INLINE Wide3 view_velocity(const EmitterView *view, Lanes lanes, WideMotion now, Wide share) {
    const Wide3 own = wide3_rotate(
        &view->to_world, wide3_clamp(place_velocity(lanes, now, view->when, share), FARTHEST));
    return wide3_add_scaled(wide3_splat(view->carried_velocity), own,
                            wide_splat(view->to_world.scale));
}

#endif
