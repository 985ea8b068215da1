/* Where particles are at a moment of the present tick. Steps and views share this code. */
#ifndef MOTE_SIM_KERNELS_MOTION_H
#define MOTE_SIM_KERNELS_MOTION_H

#include "plan/attributes/curves.h"
#include "sim/kernels/contacts.h"

/* The part of a life from the anchor to a moment. */
typedef struct Stretch {
    Wide first_age, seconds;
} Stretch;

/* Its length comes from the ticks where it can, since a difference of old ages is coarse. */
WIDE_INLINE Stretch stretch_until(Lanes these, Moment when, Wide age, Wide last_age) {
    const Emitter *source = these.source;
    const float window = ((float)(when.tick - source->anchor_tick) - when.lead) / source->tick_rate;
    const Wide first_age = wide_max(age_at_tick(these, source->anchor_tick), WIDE_ZERO);
    return (Stretch){
        first_age,
        wide_max(wide_min(wide_min(age, wide_splat(window)), last_age - first_age), WIDE_ZERO)};
}

/* For a stepped particle: nothing if it was dead before the tick. A collider may cut it short. */
WIDE_INLINE Stretch step_until(Lanes these, Moment when, Wide age) {
    Stretch step = stretch_until(these, when, age, get(these, COLUMN_LIFE));
    step.seconds =
        wide_select(has_reached(age_at_tick(these, these.source->anchor_tick), death_age(these)),
                    WIDE_ZERO, step.seconds);
    return step;
}

WIDE_INLINE Wide3 steady_acceleration(Lanes these, Wide drag) {
    Wide3 sum = get3(these, COLUMN_GRAVITY);
    if (these.source->is_steered) sum = wide3_add(sum, wide3_splat(these.source->steer_gravity));
    return these.source->plan->has_wind ? wide3_add_scaled(sum, get3(these, COLUMN_WIND), drag)
                                        : sum;
}

WIDE_CALLED Wide3 drift_at(Lanes these, Wide share) {
    const Track *drift = these.source->model->drift;
    const Wide3 own = {track_at(these, &drift[0], COLUMN_DRIFT, share),
                       track_at(these, &drift[1], COLUMN_DRIFT + 2, share),
                       track_at(these, &drift[2], COLUMN_DRIFT + 4, share)};
    return wide3_rotate_back(&these.source->to_file, own);
}

WIDE_INLINE Flight flight_during(Lanes these, State start, Wide3 push, Wide share) {
    const Plan *design = these.source->plan;
    Flight result = {
        .now = start, .carry = wide3_zero(), .drag = WIDE_ZERO, .has_drag = design->has_drag};
    if (design->has_drag)
        result.drag =
            wide_max(track_at(these, &design->model->drag, COLUMN_DRAG, share), WIDE_ZERO);
    if (design->drifts) result.carry = drift_at(these, share);
    result.acceleration = wide3_add(steady_acceleration(these, result.drag), push);
    result.pace = scale_by(WIDE_ONE, design->model->speed.over_life, share);
    return result;
}

WIDE_INLINE State clamp_state(State of) {
    return (State){wide3_clamp(of.position, FARTHEST), wide3_clamp(of.velocity, FARTHEST)};
}

/* Times the seconds between two states, this bounds how far the path strays from their chord. */
WIDE_INLINE Wide swerve_of(State from, State to) {
    return wide3_extent(wide3_subtract(to.velocity, from.velocity));
}

/* Takes stepped particles through a stretch of one tick. Curves are read at its middle. An orbit
 * turns the velocity with the position, so that motion away from the centre stays so. */
WIDE_INLINE Passage travel(Lanes these, State start, Wide3 push, Stretch step, ContactLog *log) {
    const Emitter *source = these.source;
    const Wide share = source->plan->motion_has_curves
                           ? life_share(these, step.first_age + 0.5F * step.seconds)
                           : WIDE_ZERO;
    Flight free = flight_during(these, start, push, share);
    const State ahead = flight_ahead(&free, step.seconds);
    Passage result = {{wide3_add(start.position, ahead.position), ahead.velocity},
                      mask_none(),
                      mask_none(),
                      step.seconds};
    WideTurn turn = {WIDE_ONE, WIDE_ZERO};
    if (source->plan->orbits) {
        const Wide3 away = wide3_subtract(result.end.position, get3(these, COLUMN_CENTRE));
        turn = wide_turn_by(track_at(these, &source->model->orbit, COLUMN_ORBIT, share) *
                            step.seconds);
        const Wide3 chord = wide3_subtract(wide3_turn(away, get3(these, COLUMN_AXIS), turn), away);
        result.end.position = wide3_add(result.end.position, chord);
        free.carry =
            wide3_add_scaled(free.carry, chord, 1.0F / wide_max(step.seconds, wide_splat(1e-12F)));
    }
    if (source->model->colliders.count > 0) {
        const Wide stray = swerve_of(start, ahead) * wide_abs(free.pace) * step.seconds;
        const WideMask near =
            is_near_collider(source, start.position, wide3_clamp(result.end.position, FARTHEST),
                             stray, step.seconds);
        if (mask_any(near)) {
            /* A copy, so that the usual path keeps its own in registers. */
            Passage touched = result;
            fly_among_colliders(source, free, step.seconds, near, &touched, log);
            result = touched;
        }
    }
    if (source->plan->orbits)
        result.end.velocity = wide3_turn(result.end.velocity, get3(these, COLUMN_AXIS), turn);
    result.end = clamp_state(result.end);
    return result;
}

WIDE_INLINE State anchor_state(Lanes these) {
    return (State){get3(these, COLUMN_POSITION), get_stored3(these, COLUMN_VELOCITY)};
}
WIDE_INLINE State stored_anchor_state(Lanes these) {
    return (State){get_stored3(these, COLUMN_POSITION), get_stored3(these, COLUMN_VELOCITY)};
}
WIDE_INLINE State end_state(Lanes these) {
    return (State){get_stored3(these, COLUMN_END_POSITION),
                   get_stored3(these, COLUMN_END_VELOCITY)};
}

WIDE_INLINE State state_in_closed_form(Lanes these, Moment when, Wide age) {
    const Wide seconds = these.source->is_anchored
                             ? stretch_until(these, when, age, death_age(these)).seconds
                             : wide_max(wide_min(age, death_age(these)), WIDE_ZERO);
    const Wide drag = get(these, COLUMN_DRAG), slowing = wide_max(drag, WIDE_ZERO);
    const Glide by =
        these.source->plan->has_drag ? glide_through(slowing, seconds) : glide_freely(seconds);
    const Wide3 acceleration = steady_acceleration(these, drag);
    const State start = anchor_state(these);
    return (State){wide3_add(start.position, glide_distance(by, start.velocity, acceleration)),
                   glide_velocity(by, start.velocity, acceleration)};
}

WIDE_CALLED State state_within_step(Lanes these, Moment when, Wide age) {
    return travel(these, anchor_state(these), get3(these, COLUMN_PUSH),
                  step_until(these, when, age), NULL)
        .end;
}

/* The position and the stored velocity, given the age at that moment. The dead stay where they
 * died. */
WIDE_INLINE State state_at(Lanes these, Moment when, Wide age) {
    if (!layout_is_stepped(these.layout)) return state_in_closed_form(these, when, age);
    return when.lead == 0 ? end_state(these) : state_within_step(these, when, age);
}

/* How it is really moving: the stored velocity, with what scales it and adds to it. */
WIDE_CALLED Wide3 movement_of(Lanes these, State now, Wide share) {
    const Plan *design = these.source->plan;
    Wide3 movement =
        wide3_scale(now.velocity, scale_by(WIDE_ONE, design->model->speed.over_life, share));
    if (design->drifts) movement = wide3_add(movement, drift_at(these, share));
    if (!design->orbits) return movement;
    const Wide3 round = wide3_cross(get3(these, COLUMN_AXIS),
                                    wide3_subtract(now.position, get3(these, COLUMN_CENTRE)));
    return wide3_add_scaled(movement, round,
                            track_at(these, &design->model->orbit, COLUMN_ORBIT, share) *
                                (float)(PI / 180));
}

#endif
