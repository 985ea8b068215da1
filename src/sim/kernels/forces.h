/* The accelerations that change from place to place, or over a life. */
#ifndef MOTE_SIM_KERNELS_FORCES_H
#define MOTE_SIM_KERNELS_FORCES_H

#include "sim/kernels/curves.h"

WIDE_INLINE wide3 curl_noise(const turbulence *field, wide3 point) {
    wide3 sum = wide3_zero();
    point = wide3_clamp(point, 1e6F);
    for (int i = 0; i < TURBULENCE_WAVES; i++) {
        const wave *next = &field->waves[i];
        const wide turns = wide3_dot(point, wide3_splat(next->number)) + next->phase;
        const wide within = turns - wide_round(turns);
        /* Two parabolas stand for a sine: any profile at all keeps the field free of sources. */
        sum = wide3_add_scaled(sum, wide3_splat(next->push), within * (0.5F - wide_abs(within)));
    }
    return wide3_clamp(wide3_add(sum, sum), 100);
}

WIDE_INLINE wide3 force_at(const emitter *source, uint32_t index, wide3 point) {
    const force_plan *force = &source->plan->forces[index];
    wide3 away = wide3_subtract(point, wide3_splat(force->position)), push;
    if (source->plan->flat) away.z = WIDE_ZERO;
    if (force->type == FORCE_TURBULENCE) {
        push = curl_noise(&source->fields[index], away);
    } else if (force->type == FORCE_VORTEX) {
        away = wide3_across(away, wide3_splat(force->axis));
        push = wide3_unit(wide3_cross(wide3_splat(force->axis), away), wide3_zero());
    } else {
        push = wide3_scale(wide3_unit(away, wide3_zero()), -WIDE_ONE);
    }
    wide strength = wide_splat(force->strength);
    if (force->inverse_radius > 0)
        strength *= wide_max(1.0F - wide3_length(away) * force->inverse_radius, WIDE_ZERO);
    return wide3_scale(push, strength);
}

WIDE_INLINE wide3 named_forces(const emitter *source, wide3 position) {
    const index_list *forces = &source->model->forces;
    const wide3 point = wide3_place(&source->to_file, position);
    wide3 sum = wide3_zero();
    for (uint32_t i = 0; i < forces->count; i++)
        sum = wide3_add(sum, force_at(source, forces->items[i], point));
    return wide3_rotate_back(&source->to_file, sum);
}

WIDE_INLINE wide3 central_forces(lanes these, wide3 position) {
    wide3 away = wide3_subtract(position, get3(these, COLUMN_CENTRE));
    const wide3 axis = get3(these, COLUMN_AXIS);
    if (these.source->plan->flat) away = wide3_across(away, axis);
    const wide3 outward = wide3_scale(wide3_unit(away, wide3_zero()), get(these, COLUMN_RADIAL));
    return wide3_add_scaled(outward, wide3_unit(wide3_cross(axis, away), wide3_zero()),
                            get(these, COLUMN_TANGENTIAL));
}

/* The launch direction, as `angle_end` has turned it. */
WIDE_INLINE wide3 heading_at(lanes these, wide share) {
    const track *angle = &these.source->model->angle;
    const wide3 heading = get3(these, COLUMN_HEADING);
    if (!track_has_end(angle)) return heading;
    const wide turned = track_eased(these, angle, COLUMN_ANGLE, share) -
                        track_eased(these, angle, COLUMN_ANGLE, WIDE_ZERO);
    return wide3_turn(heading, wide3_rotate_back(&these.source->to_file, wide3_make(0, 0, 1)),
                      wide_turn_by(turned));
}

WIDE_CALLED wide3 launch_at(lanes these, wide age) {
    const wide share = life_share(these, age);
    return wide3_scale(heading_at(these, share),
                       track_eased(these, &these.source->model->speed, COLUMN_SPEED, share));
}

/* The mean acceleration over a step. Sampling at `midpoint` makes the step a leapfrog, which keeps
 * an orbit round an attractor from gaining energy. */
WIDE_INLINE wide3 push_during(lanes these, wide3 midpoint, wide age, wide seconds) {
    const emitter *source = these.source;
    wide3 push = source->model->forces.count > 0 ? named_forces(source, midpoint) : wide3_zero();
    if (source->plan->accelerates) push = wide3_add(push, central_forces(these, midpoint));
    if (source->plan->thrusts) {
        const wide3 change = wide3_subtract(launch_at(these, age + seconds), launch_at(these, age));
        push = wide3_add_scaled(push, change, 1.0F / wide_max(seconds, wide_splat(1e-9F)));
    }
    return push;
}

#endif
