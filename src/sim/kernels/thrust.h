/* The accelerations that an emitter's own keys give: about its centre, and along the launch. */
#ifndef MOTE_SIM_KERNELS_THRUST_H
#define MOTE_SIM_KERNELS_THRUST_H

#include "sim/kernels/lanes.h"

/* radial_accel and tangential_accel. */
WIDE_INLINE Wide3 thrust_about_centre(Lanes lanes, Wide3 position) {
    Wide3 offset = wide3_subtract(position, lanes_load3(lanes, COLUMN_CENTRE));
    const Wide3 axis = lanes_load3(lanes, COLUMN_AXIS);
    if (lanes.emitter->plan->is_2d) offset = wide3_across(offset, axis);
    const Wide3 outward =
        wide3_scale(wide3_unit(offset, wide3_zero()), lanes_load(lanes, COLUMN_RADIAL_ACCEL));
    return wide3_add_scaled(outward, wide3_unit(wide3_cross(axis, offset), wide3_zero()),
                            lanes_load(lanes, COLUMN_TANGENTIAL_ACCEL));
}

/* The launch direction, as `angle_end` has turned it. */
WIDE_INLINE Wide3 thrust_heading(Lanes lanes, Wide share) {
    const Wide3 heading = lanes_load3(lanes, COLUMN_HEADING);
    if (!track_has_end(&lanes.emitter->plan->attributes.angle)) return heading;
    const Wide turned =
        lanes_eased(lanes, ATTRIBUTE_ANGLE, share) - lanes_eased(lanes, ATTRIBUTE_ANGLE, WIDE_ZERO);
    return wide3_turn(heading, wide3_rotate_back(&lanes.emitter->to_file, wide3_make(0, 0, 1)),
                      wide_turn_by(turned));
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

#endif
