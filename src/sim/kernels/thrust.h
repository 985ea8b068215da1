/* The accelerations that change from place to place, or over a life. */
#ifndef MOTE_SIM_KERNELS_THRUST_H
#define MOTE_SIM_KERNELS_THRUST_H

#include "plan/attributes/curves.h"

/* In turns, from -1/2 to 1/2. `point` must be within the field's reach. */
WIDE_INLINE Wide wave_phase(const Wave *of, Wide3 point) {
    return wide_off_whole((point.x * of->number[0] + point.y * of->number[1]) +
                          (point.z * of->number[2] + of->phase));
}

/* Two parabolas stand for a sine: any profile at all keeps the field free of sources. */
WIDE_INLINE Wide3 wave_push(const Wave *of, Wide phase) {
    return wide3_scale(wide3_splat(of->push), phase * (0.5F - wide_abs(phase)));
}

/* From a force's centre to a point in particle space, in file space. */
WIDE_INLINE Wide3 away_from(const Emitter *source, const ForcePlan *force, Wide3 point) {
    Wide3 away = wide3_subtract(wide3_place(&source->to_file, point), wide3_splat(force->position));
    if (source->plan->flat) away.z = WIDE_ZERO;
    return force->type == FORCE_VORTEX ? wide3_across(away, wide3_splat(force->axis)) : away;
}

WIDE_INLINE Wide strength_at(const ForcePlan *force, Wide3 away) {
    const Wide full = wide_splat(force->strength);
    if (force->inverse_radius == 0) return full;
    return full * wide_max(1.0F - wide3_length(away) * force->inverse_radius, WIDE_ZERO);
}

/* Which way an attractor or a vortex pushes. */
WIDE_INLINE Wide3 bearing_at(const ForcePlan *force, Wide3 away) {
    return force->type == FORCE_VORTEX
               ? wide3_unit(wide3_cross(wide3_splat(force->axis), away), wide3_zero())
               : wide3_scale(wide3_unit(away, wide3_zero()), -WIDE_ONE);
}

WIDE_INLINE Wide3 central_forces(Lanes these, Wide3 position) {
    Wide3 away = wide3_subtract(position, get3(these, COLUMN_CENTRE));
    const Wide3 axis = get3(these, COLUMN_AXIS);
    if (these.source->plan->flat) away = wide3_across(away, axis);
    const Wide3 outward = wide3_scale(wide3_unit(away, wide3_zero()), get(these, COLUMN_RADIAL));
    return wide3_add_scaled(outward, wide3_unit(wide3_cross(axis, away), wide3_zero()),
                            get(these, COLUMN_TANGENTIAL));
}

/* The launch direction, as `angle_end` has turned it. */
WIDE_INLINE Wide3 heading_at(Lanes these, Wide share) {
    const Track *angle = &these.source->model->angle;
    const Wide3 heading = get3(these, COLUMN_HEADING);
    if (!track_has_end(angle)) return heading;
    const Wide turned = track_eased(these, angle, COLUMN_ANGLE, share) -
                        track_eased(these, angle, COLUMN_ANGLE, WIDE_ZERO);
    return wide3_turn(heading, wide3_rotate_back(&these.source->to_file, wide3_make(0, 0, 1)),
                      wide_turn_by(turned));
}

WIDE_CALLED Wide3 launch_at(Lanes these, Wide age) {
    const Wide share = life_share(these, age);
    return wide3_scale(heading_at(these, share),
                       track_eased(these, &these.source->model->speed, COLUMN_SPEED, share));
}

/* The mean acceleration over a step that a change of the launch speed or angle comes to. */
WIDE_INLINE Wide3 thrust_during(Lanes these, Wide age, Wide seconds) {
    const Wide3 change = wide3_subtract(launch_at(these, age + seconds), launch_at(these, age));
    return wide3_scale(change, 1.0F / wide_max(seconds, wide_splat(1e-9F)));
}

#endif
