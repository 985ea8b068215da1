#include "sim/motion/stance.h"

#include "sim/kernels/course.h"
#include "sim/kernels/look.h"
#include "sim/motion/spaces.h"

#define RADIANS_PER_DEGREE ((float)(PI / 180))

/* A facing's swing is measured over this many ticks to either side of a moment. A turn there of
 * over 30 degrees, whose cosine this is, is a bounce or a reversal, and has no rate. */
#define SWING_TICKS 0.125F
#define SMOOTH_SWING 0.866F

/* Three axes, and the radians a second that they turn about a vector. */
typedef struct Turn {
    WideFrame axes;
    Wide3 turning;
} Turn;

Sighting sighting_at(Lanes particle, Moment when) {
    const float age = lanes_age(particle, when);
    return (Sighting){particle, when, age, motion_at(particle, when, age)};
}

/* A local emitter's particles also move with their particle space. */
static Wide3 velocity_in_scope(const Sighting *seen, Wide3 velocity) {
    const Emitter *emitter = seen->particle.emitter;
    if (!emitter->plan->is_local) return velocity;
    const Pose to_scope = space_particle_pose(emitter, seen->when), back = pose_inverse(&to_scope);
    const Motion own = {VECTOR_ZERO, vector_of_lane(velocity)};
    const Vector whole =
        pose_rotate(&back, space_from_particles(emitter, seen->when, own).velocity);
    return wide3_clamp(wide3_of_public(vector_public(whole)), FARTHEST);
}

/* Where `facing = velocity` or `launch` points, by the rules that its sprite follows. */
static Wide3 find_heading(const Sighting *seen, Wide3 velocity, float share, Wide3 otherwise) {
    const Lanes particle = seen->particle;
    const Wide3 heading =
        particle.emitter->plan->look.facing == FACING_LAUNCH
            ? inherited_direction(particle, thrust_heading(particle, share))
            : velocity_in_scope(seen, course_is_kept(particle) ? wide3_zero() : velocity);
    const RestingWays ways = course_resting_ways(particle, seen->when);
    if (particle.emitter->plan->is_local) {
        const Vector course = path_course(particle.emitter, seen->when);
        otherwise = wide3_unit(wide3_of_public(vector_public(course)), otherwise);
    }
    return wide3_unit(heading, wide3_unit(ways.first, wide3_unit(ways.second, otherwise)));
}

static bool has_heading(Lanes particle) {
    const EmitterFacing facing = particle.emitter->plan->look.facing;
    return facing == FACING_VELOCITY || facing == FACING_LAUNCH;
}

static Wide3 find_velocity(const Sighting *seen, float share) {
    return wide3_clamp(place_velocity(seen->particle, seen->flight, seen->when, share), FARTHEST);
}

static WideFrame find_facing(const Sighting *seen, Wide3 velocity, float share) {
    const WideFrame born = look_axes_at_birth(seen->particle);
    if (!has_heading(seen->particle)) return born;
    const Wide3 up = find_heading(seen, velocity, share, born.second);
    return wide_frame_of(wide3_carry(born.first, born.second, up), up);
}

static WideFrame find_facing_at(Lanes particle, Moment when) {
    const Sighting seen = sighting_at(particle, when);
    const float share = lanes_life_share(particle, seen.age);
    return find_facing(&seen, find_velocity(&seen, share), share);
}

/* The radians a second that a heading turns the particle's axes, about the vector's direction. */
static Wide3 find_swing(const Sighting *seen) {
    const Lanes particle = seen->particle;
    if (!has_heading(particle)) return wide3_zero();
    const float rate = particle.emitter->tick_rate, lead = seen->when.lead;
    const float early = wide_min(lead + wide_min(SWING_TICKS, seen->age * rate), 1),
                late = wide_max(lead - SWING_TICKS, 0);
    if (early - late < SWING_TICKS / 2) return wide3_zero();
    const WideFrame from = find_facing_at(particle, (Moment){seen->when.tick, early}),
                    to = find_facing_at(particle, (Moment){seen->when.tick, late});
    if (wide_min(wide3_dot(from.first, to.first), wide3_dot(from.second, to.second)) < SMOOTH_SWING)
        return wide3_zero();
    const Wide3 twice_the_turn =
        wide3_add(wide3_add(wide3_cross(from.first, to.first), wide3_cross(from.second, to.second)),
                  wide3_cross(from.axis, to.axis));
    return wide3_scale(twice_the_turn, rate / (2 * (early - late)));
}

static void add_turn(Turn *turn, Wide3 axis, float degrees, float degrees_a_second) {
    const WideTurn by = wide_turn_by(degrees);
    turn->axes = wide_frame_turn(turn->axes, axis, by);
    turn->turning = wide3_add_scaled(wide3_turn(turn->turning, axis, by), axis,
                                     degrees_a_second * RADIANS_PER_DEGREE);
}

static Turn find_turn(const Sighting *seen, Wide3 velocity, float share) {
    const Lanes particle = seen->particle;
    const EmitterPlan *plan = particle.emitter->plan;
    Turn turn = {find_facing(seen, velocity, share), wide3_zero()};
    add_turn(&turn, facing_follows_eye(plan->look.facing) ? turn.axes.axis : turn.axes.second,
             look_rotation(particle, seen->when, seen->age, share),
             lanes_eased_rate(particle, ATTRIBUTE_ROTATION, share) +
                 turning_rate(particle, ATTRIBUTE_SPIN, seen->when, share));
    turn.turning = wide3_add(turn.turning, find_swing(seen));
    if (plan->uses[ATTRIBUTE_LEAN])
        add_turn(&turn, inherited_direction(particle, lanes_load3(particle, COLUMN_HINGE)),
                 look_lean(particle, share), lanes_rate(particle, ATTRIBUTE_LEAN, share));
    if (plan->uses[ATTRIBUTE_TUMBLE])
        add_turn(&turn, inherited_direction(particle, lanes_load3(particle, COLUMN_TUMBLE_AXIS)),
                 look_tumble(particle, seen->when, seen->age),
                 turning_rate(particle, ATTRIBUTE_TUMBLE, seen->when, share));
    if (plan_turns_with_parent(plan))
        turn.turning =
            wide3_add(turn.turning, mounts_load3(mounts_of(particle), offsetof(Stance, turning)));
    return turn;
}

static float find_growth(Lanes particle, float share) {
    const FamilyPlan *family = &particle.emitter->plan->family;
    const float size = lanes_clamped(particle, ATTRIBUTE_SIZE, share),
                rate = size > 0 || share == 0 ? lanes_rate(particle, ATTRIBUTE_SIZE, share) : 0;
    float growth = rate * inherited_size(particle, 1);
    if (family->rides && family->inherit_size)
        growth += size * mounts_load(mounts_of(particle), offsetof(Stance, growth));
    return wide_clamp(growth, -FARTHEST, FARTHEST);
}

Stance stance_of(const Sighting *seen) {
    const Lanes particle = seen->particle;
    const float share = lanes_life_share(particle, seen->age);
    const Wide3 velocity = find_velocity(seen, share);
    const Turn turn = particle.emitter->plan->family.passes_turn
                          ? find_turn(seen, velocity, share)
                          : (Turn){wide_frame_xyz(), wide3_zero()};
    Stance stance = {.size = look_size(particle, share),
                     .growth = find_growth(particle, share),
                     .alpha = look_color(particle, share).alpha};
    wide3_store(stance.position, 1,
                place_position(particle, seen->flight.position, seen->when, share));
    wide3_store(stance.velocity, 1, velocity);
    wide3_store(stance.axes[0], 1, turn.axes.first);
    wide3_store(stance.axes[1], 1, turn.axes.second);
    wide3_store(stance.axes[2], 1, turn.axes.axis);
    wide3_store(stance.turning, 1, wide3_clamp(turn.turning, FARTHEST));
    return stance;
}
