/* Where particles are at a moment of the present tick, in particle space. Steps and views share
 * this code. */
#ifndef MOTE_SIM_KERNELS_MOTION_H
#define MOTE_SIM_KERNELS_MOTION_H

#include "sim/kernels/contacts.h"
#include "sim/kernels/thrust.h"

/* The part of a life from the anchor to a moment. */
typedef struct Step {
    Wide first_age, seconds;
} Step;

/* It ends at `last_age` at the latest. Its length comes from the ticks where it can, since a
 * difference of old ages is coarse. */
WIDE_INLINE Step step_from_anchor(Lanes lanes, Moment when, Wide age, Wide last_age) {
    const Emitter *emitter = lanes.emitter;
    const float window =
        ((float)(when.tick - emitter->anchor_tick) - when.lead) / emitter->tick_rate;
    const Wide first_age = wide_max(lanes_age_at_tick(lanes, emitter->anchor_tick), WIDE_ZERO);
    return (Step){
        first_age,
        wide_max(wide_min(wide_min(age, wide_splat(window)), last_age - first_age), WIDE_ZERO)};
}

/* A stepped particle's step has no length if it was dead before the tick. A collider may yet cut it
 * short. */
WIDE_INLINE Step step_until(Lanes lanes, Moment when, Wide age) {
    Step step = step_from_anchor(lanes, when, age, lanes_load(lanes, COLUMN_LIFE));
    step.seconds =
        wide_select(lanes_are_dead(lanes, lanes.emitter->anchor_tick), WIDE_ZERO, step.seconds);
    return step;
}

/* Gravity, the host's steering, and the wind's pull through drag. */
WIDE_INLINE Wide3 motion_acceleration_under(Lanes lanes, Wide3 gravity, Wide drag) {
    const Emitter *emitter = lanes.emitter;
    Wide3 sum = gravity;
    if (emitter->is_steered) sum = wide3_add(sum, wide3_splat(emitter->steer_gravity));
    return emitter->plan->motion.has_wind
               ? wide3_add_scaled(sum, lanes_load3(lanes, COLUMN_WIND), drag)
               : sum;
}

WIDE_INLINE Wide3 motion_steady_acceleration(Lanes lanes, Wide drag) {
    return motion_acceleration_under(lanes, lanes_load3(lanes, COLUMN_GRAVITY), drag);
}

/* That and the push, with gravity_over_life and forces_over_life at their means over a span. */
WIDE_INLINE Wide3 motion_mean_acceleration(Lanes lanes, Wide3 push, Wide drag, CurveSpan span) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
    Wide3 gravity = lanes_load3(lanes, COLUMN_GRAVITY);
    if (RARELY(motion->gravity_over_life))
        gravity = wide3_scale(gravity, curve_mean(motion->gravity_over_life, span));
    if (RARELY(motion->forces_over_life)) {
        const Wide3 force = lanes_load3(lanes, COLUMN_FORCE);
        push = wide3_add_scaled(wide3_subtract(push, force), force,
                                curve_mean(motion->forces_over_life, span));
    }
    return wide3_add(motion_acceleration_under(lanes, gravity, drag), push);
}

WIDE_CALLED Wide3 motion_drift(Lanes lanes, Wide share) {
    const Wide3 in_file = {lanes_attribute(lanes, ATTRIBUTE_DRIFT_X, share),
                           lanes_attribute(lanes, ATTRIBUTE_DRIFT_Y, share),
                           lanes_attribute(lanes, ATTRIBUTE_DRIFT_Z, share)};
    return wide3_rotate_back(&lanes.emitter->to_file, in_file);
}

WIDE_CALLED Wide3 motion_mean_drift(Lanes lanes, CurveSpan span) {
    const Wide3 in_file = {lanes_mean(lanes, ATTRIBUTE_DRIFT_X, span),
                           lanes_mean(lanes, ATTRIBUTE_DRIFT_Y, span),
                           lanes_mean(lanes, ATTRIBUTE_DRIFT_Z, span)};
    return wide3_rotate_back(&lanes.emitter->to_file, in_file);
}

/* Each curve is held at its mean over the span. */
WIDE_INLINE Flight motion_flight(Lanes lanes, WideMotion start, Wide3 push, CurveSpan span) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const bool has_drag = plan->uses[ATTRIBUTE_DRAG];
    const Wide drag =
        has_drag ? wide_max(lanes_mean(lanes, ATTRIBUTE_DRAG, span), WIDE_ZERO) : WIDE_ZERO;
    const Wide3 carry = plan->motion.drifts ? motion_mean_drift(lanes, span) : wide3_zero();
    const Wide3 acceleration = motion_mean_acceleration(lanes, push, drag, span);
    const Wide pace = curve_scale_by_mean(WIDE_ONE, plan->attributes.speed.over_life, span);
    return (Flight){start, acceleration, carry, drag, pace, has_drag};
}

WIDE_INLINE WideMotion motion_clamp(WideMotion motion) {
    return (WideMotion){wide3_clamp(motion.position, FARTHEST),
                        wide3_clamp(motion.velocity, FARTHEST)};
}

/* Times the seconds between two motions, this bounds how far the path strays from their chord. */
WIDE_INLINE Wide motion_swerve(WideMotion from, WideMotion to) {
    return wide3_extent(wide3_subtract(to.velocity, from.velocity));
}

/* Takes stepped particles through a step, or through a part of one in which `grip` has acted so
 * far. An orbit turns the velocity with the position, so that motion away from the centre stays so.
 */
WIDE_INLINE StepResult motion_fly(Lanes lanes, WideMotion start, Wide3 push, Step step, Wide grip,
                                  ContactLog *log) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const CurveSpan span = plan->motion.has_curves
                               ? lanes_life_span(lanes, step.first_age, step.seconds)
                               : (CurveSpan){WIDE_ZERO, WIDE_ZERO};
    Flight flight = motion_flight(lanes, start, push, span);
    const WideMotion ahead = flight_ahead(&flight, step.seconds);
    const WideMotion end = {wide3_add(start.position, ahead.position), ahead.velocity};
    StepResult result = {end, mask_none(), mask_none(), step.seconds, grip};
    WideTurn turn = {WIDE_ONE, WIDE_ZERO};
    if (plan->uses[ATTRIBUTE_ORBIT]) {
        const Wide3 arm = wide3_subtract(result.end.position, lanes_load3(lanes, COLUMN_CENTRE));
        turn = wide_turn_by(lanes_mean(lanes, ATTRIBUTE_ORBIT, span) * step.seconds);
        const Wide3 chord =
            wide3_subtract(wide3_turn(arm, lanes_load3(lanes, COLUMN_AXIS), turn), arm);
        result.end.position = wide3_add(result.end.position, chord);
        flight.carry = wide3_add_scaled(flight.carry, chord,
                                        1.0F / wide_max(step.seconds, wide_splat(1e-12F)));
    }
    if (emitter_has_colliders(lanes.emitter)) {
        const Wide stray = motion_swerve(start, ahead) * wide_abs(flight.pace) * step.seconds;
        const ColliderSet set = contacts_colliders(lanes.emitter);
        const WideMask near =
            contacts_are_possible(&set, lanes, start.position,
                                  wide3_clamp(result.end.position, FARTHEST), stray, step.seconds);
        if (mask_any(near)) {
            StepResult touched = result; /* a copy, so that the usual path keeps to registers */
            WIDE_NAME(contacts_fly)(lanes, flight, step.seconds, near, &touched, log);
            result = touched;
        }
    }
    if (plan->uses[ATTRIBUTE_ORBIT])
        result.end.velocity =
            wide3_turn(result.end.velocity, lanes_load3(lanes, COLUMN_AXIS), turn);
    result.end = motion_clamp(result.end);
    return result;
}

/* How much of a step comes before the next key of a sharp curve. A key that is all but on an end of
 * the step is not worth a cut. */
WIDE_INLINE Wide step_before_key(Lanes lanes, Step step) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
    const float sliver = 1e-4F / lanes.emitter->tick_rate;
    const Wide from = step.first_age + (sliver + 4e-7F * step.first_age),
               share = lanes_life_share(lanes, from);
    Wide distance = WIDE_ONE;
    for (uint32_t i = 0; i < motion->sharp_curve_count; i++)
        distance = wide_min(curve_distance_to_key(motion->sharp_curves[i], share), distance);
    const Wide seconds = (from - step.first_age) + distance * lanes_load(lanes, COLUMN_LIFE);
    return wide_select(wide_less(WIDE_ZERO, seconds) & wide_less(seconds, step.seconds - sliver),
                       seconds, step.seconds);
}

/* Goes on from the result of a step's earlier parts through one more. */
WIDE_INLINE StepResult motion_fly_part(Lanes lanes, const StepResult *earlier, Wide3 push,
                                       Step part, ContactLog *log) {
    const Kicks kicks = lanes.emitter->plan->motion.eases_thrust
                            ? thrust_kicks(lanes, part.first_age, part.seconds)
                            : (Kicks){wide3_zero(), wide3_zero()};
    const WideMotion start = {earlier->end.position,
                              wide3_add(earlier->end.velocity, kicks.before)};
    if (log) log->earlier_seconds = earlier->seconds;
    StepResult result = motion_fly(lanes, start, push, part, earlier->grip, log);
    result.end.velocity = wide3_add(result.end.velocity, kicks.after);
    result.seconds += earlier->seconds;
    return result;
}

enum { MOST_STEP_PARTS = 4 }; /* the last takes the mean of however many keys are left */

/* A mean is exact for one curve alone. Cutting the step at the keys keeps it so where a jump in one
 * meets another curve, gravity, drag or a collider. */
WIDE_CALLED StepResult motion_step_in_parts(Lanes lanes, WideMotion start, Wide3 push, Step rest,
                                            ContactLog *log) {
    StepResult all = {start, mask_none(), mask_none(), WIDE_ZERO, WIDE_ZERO};
    WideMask goes_on = mask_not(mask_none());
    for (int count = 1; mask_any(goes_on); count++) {
        const Wide seconds = count < MOST_STEP_PARTS ? step_before_key(lanes, rest) : rest.seconds;
        const Step part = {rest.first_age, wide_select(goes_on, seconds, WIDE_ZERO)};
        const StepResult next = motion_fly_part(lanes, &all, push, part, log);
        all = (StepResult){motion_select(goes_on, next.end, all.end), all.collided | next.collided,
                           all.killed | next.killed, next.seconds, next.grip};
        rest = (Step){rest.first_age + seconds, rest.seconds - seconds};
        goes_on &= wide_less(WIDE_ZERO, rest.seconds) & mask_not(next.killed);
    }
    return all;
}

/* Takes stepped particles through a step, with any keys. */
WIDE_INLINE StepResult motion_step(Lanes lanes, WideMotion start, Wide3 push, Step step,
                                   ContactLog *log) {
    const MotionPlan *motion = &lanes.emitter->plan->motion;
#if WIDE_LANES == 1
    if (RARELY(level_facets(lanes).count > 0))
        step.seconds = wide_min(step.seconds, lanes_load(lanes, COLUMN_CLEAR_SECONDS));
#endif
    return motion->sharp_curve_count > 0 || motion->eases_thrust
               ? motion_step_in_parts(lanes, start, push, step, log)
               : motion_fly(lanes, start, push, step, WIDE_ZERO, log);
}

/* A stepped particle's motion at the start of the tick (COLUMN_POSITION) or at its end
 * (COLUMN_END_POSITION). */
WIDE_INLINE WideMotion motion_load(Lanes lanes, Column position) {
    return (WideMotion){lanes_load_varying3(lanes, position),
                        lanes_load_varying3(lanes, position + 3)};
}

WIDE_INLINE WideMotion motion_in_closed_form(Lanes lanes, Moment when, Wide age) {
    const Wide seconds = lanes.emitter->is_anchored
                             ? step_from_anchor(lanes, when, age, lanes_death_age(lanes)).seconds
                             : wide_max(wide_min(age, lanes_death_age(lanes)), WIDE_ZERO);
    const Wide drag = lanes_load(lanes, COLUMN_DRAG);
    const DragTerms terms =
        drag_terms(lanes.emitter->plan->uses[ATTRIBUTE_DRAG], wide_max(drag, WIDE_ZERO), seconds);
    const WideMotion ahead = drag_solve(terms, lanes_load_varying3(lanes, COLUMN_VELOCITY),
                                        motion_steady_acceleration(lanes, drag));
    return (WideMotion){wide3_add(lanes_load3(lanes, COLUMN_POSITION), ahead.position),
                        ahead.velocity};
}

/* Replaces a motion within the step, in the lanes that have facets of the level. */
WIDE_CALLED WideMotion motion_beside_level(Lanes lanes, Moment when, Wide age, WideMotion clear) {
    float ages[WIDE_LANES], rows[6 * WIDE_LANES];
    float *velocities = rows + (size_t)3 * WIDE_LANES;
    wide_store(ages, age);
    wide3_store(rows, WIDE_LANES, clear.position);
    wide3_store(velocities, WIDE_LANES, clear.velocity);
    for (uint32_t left = mask_lanes(level_is_near(lanes)); left != 0; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        level_solver(lanes)->look_back(level_particle(lanes, (size_t)lane), when, ages[lane],
                                       rows + lane, WIDE_LANES);
    }
    return (WideMotion){wide3_load(rows, WIDE_LANES), wide3_load(velocities, WIDE_LANES)};
}

WIDE_CALLED WideMotion motion_within_step(Lanes lanes, Moment when, Wide age) {
    const WideMotion end =
        motion_step(lanes, motion_load(lanes, COLUMN_POSITION), lanes_load3(lanes, COLUMN_PUSH),
                    step_until(lanes, when, age), NULL)
            .end;
    if (WIDE_LANES == 1 || USUALLY(!emitter_meets_level(lanes.emitter))) return end;
    return motion_beside_level(lanes, when, age, end);
}

/* The position and the stored velocity, given the age at that moment. The dead stay where they
 * died. */
WIDE_INLINE WideMotion motion_at(Lanes lanes, Moment when, Wide age) {
    if (!layout_is_stepped(lanes.layout)) return motion_in_closed_form(lanes, when, age);
    return when.lead == 0 ? motion_load(lanes, COLUMN_END_POSITION)
                          : motion_within_step(lanes, when, age);
}

/* How a particle really moves: its stored velocity, with speed_over_life, drift and orbit. */
WIDE_CALLED Wide3 motion_total_velocity(Lanes lanes, WideMotion now, Wide share) {
    const EmitterPlan *plan = lanes.emitter->plan;
    Wide3 velocity =
        wide3_scale(now.velocity, curve_scale(WIDE_ONE, plan->attributes.speed.over_life, share));
    if (plan->motion.drifts) velocity = wide3_add(velocity, motion_drift(lanes, share));
    if (!plan->uses[ATTRIBUTE_ORBIT]) return velocity;
    const Wide3 arm = wide3_subtract(now.position, lanes_load3(lanes, COLUMN_CENTRE));
    return wide3_add_scaled(velocity, wide3_cross(lanes_load3(lanes, COLUMN_AXIS), arm),
                            lanes_attribute(lanes, ATTRIBUTE_ORBIT, share) * (float)(PI / 180));
}

#endif
