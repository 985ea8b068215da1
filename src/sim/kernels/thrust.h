/* The accelerations that an emitter's own keys give: about its centre, and along the launch. */
#ifndef MOTE_SIM_KERNELS_THRUST_H
#define MOTE_SIM_KERNELS_THRUST_H

#include "sim/kernels/lanes.h"

/* What counts of a vector for radial_accel: in 2D, the part in the plane. */
WIDE_INLINE Wide3 thrust_flatten(Lanes lanes, Wide3 vector) {
    return lanes.emitter->plan->is_2d ? wide3_across(vector, lanes_load3(lanes, COLUMN_AXIS))
                                      : vector;
}

/* radial_accel and tangential_accel, at an offset from the centre. The first acts along `outward`.
 */
WIDE_INLINE Wide3 thrust_about_centre(Lanes lanes, Wide3 offset, Wide3 outward) {
    const Wide3 around = wide3_cross(lanes_load3(lanes, COLUMN_AXIS), offset);
    return wide3_add_scaled(wide3_scale(outward, lanes_load(lanes, COLUMN_RADIAL_ACCEL)),
                            wide3_unit(around, wide3_zero()),
                            lanes_load(lanes, COLUMN_TANGENTIAL_ACCEL));
}

/* The launch direction, once `angle` has come to some degrees. */
WIDE_INLINE Wide3 thrust_heading_at_angle(Lanes lanes, Wide degrees) {
    const Wide3 heading = lanes_load3(lanes, COLUMN_HEADING);
    if (!track_has_end(&lanes.emitter->plan->attributes.angle)) return heading;
    return wide3_turn(heading, wide3_rotate_back(&lanes.emitter->to_file, wide3_make(0, 0, 1)),
                      wide_turn_by(degrees - lanes_eased(lanes, ATTRIBUTE_ANGLE, WIDE_ZERO)));
}

/* The launch direction, as `angle_end` has turned it. */
WIDE_INLINE Wide3 thrust_heading(Lanes lanes, Wide share) {
    return thrust_heading_at_angle(lanes, lanes_eased(lanes, ATTRIBUTE_ANGLE, share));
}

WIDE_CALLED Wide3 thrust_launch_velocity(Lanes lanes, Wide age) {
    const Wide share = lanes_life_share(lanes, age);
    return wide3_scale(thrust_heading(lanes, share), lanes_eased(lanes, ATTRIBUTE_SPEED, share));
}

/* The mean acceleration over a step that a change of the launch speed or angle comes to. */
WIDE_INLINE Wide3 thrust_during(Lanes lanes, Wide age, Wide seconds) {
    const Wide3 change = wide3_subtract(thrust_launch_velocity(lanes, age + seconds),
                                        thrust_launch_velocity(lanes, age));
    return wide3_scale(change, 1.0F / wide_max(seconds, wide_splat(1e-9F)));
}

/* An eased launch moves the particle at its mean velocity through a step. So the velocity changes
 * twice: to that mean before the step, and from it afterwards. */
typedef struct Kicks {
    Wide3 before, after;
} Kicks;

/* A step's end and the next one's start round differently, and a jump between them would be lost or
 * made twice. This gives both the same age. */
WIDE_INLINE Wide thrust_snap_age(Lanes lanes, Wide age) {
    const Wide tick_end = lanes_age_at_tick(lanes, lanes.emitter->anchor_tick + 1);
    const Wide slack = wide_min(3e-7F * tick_end, wide_splat(0.25F / lanes.emitter->tick_rate));
    return wide_select(wide_less(tick_end - slack, age), tick_end, age);
}

WIDE_CALLED Kicks thrust_kicks(Lanes lanes, Wide age, Wide seconds) {
    const CurveSpan span = lanes_life_span(lanes, age, seconds);
    const Wide3 mean =
        wide3_scale(thrust_heading_at_angle(lanes, lanes_mean_eased(lanes, ATTRIBUTE_ANGLE, span)),
                    lanes_mean_eased(lanes, ATTRIBUTE_SPEED, span));
    const Wide3 first = thrust_launch_velocity(lanes, thrust_snap_age(lanes, age)),
                last = thrust_launch_velocity(lanes, thrust_snap_age(lanes, age + seconds));
    return (Kicks){wide3_subtract(mean, first), wide3_subtract(last, mean)};
}

#endif
