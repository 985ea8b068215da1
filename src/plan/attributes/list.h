/* The attribute table: every value that a particle draws at random when it is born.
 *
 * A row is X(ID, key, FORM, rules...). It gives the attribute its identifier ATTRIBUTE_ID, its
 * field in a plan's Attributes, its sampling at birth and, if it is kept, its columns from
 * COLUMN_ID on. attributes.h explains the forms and the rules. Rows may stand in any order.
 *
 * A slot keeps an attribute's random numbers apart from all the others', so a new row changes no
 * existing effect. Give it any slot above 0 that is not taken, and never change one. */
#ifndef MOTE_PLAN_ATTRIBUTES_LIST_H
#define MOTE_PLAN_ATTRIBUTES_LIST_H

/* clang-format off */

/* These are used up at birth, in working out a particle's life, position and velocity. */
#define EACH_BIRTH_ATTRIBUTE(X) \
    X(LIFE, life, NUMBER, .slot = -1, .per_cycle = PER_CYCLE_LIFE) \
    X(DECAY, decay, NUMBER, .slot = -1, /* it stands instead of life */ \
      .per_cycle = PER_CYCLE_LIFE, \
      .clamp = CLAMP_FROM_0) \
    X(POSITION, position, VECTOR, .slot = -2, .per_cycle = PER_CYCLE_POSITION) \
    X(AXIS, axis, VECTOR, .slot = -3, .per_cycle = PER_CYCLE_AXIS) \
    X(RADIUS, radius, NUMBER, .slot = -5, .per_cycle = PER_CYCLE_RADIUS, .clamp = CLAMP_FROM_0) \
    X(INNER_RADIUS, inner_radius, NUMBER, .slot = -6, .clamp = CLAMP_FROM_0) \
    X(RADIUS_END, radius_end, NUMBER, .slot = -7, \
      .per_cycle = PER_CYCLE_RADIUS, \
      .clamp = CLAMP_FROM_0) \
    X(ARC, arc, NUMBER, .slot = -8) \
    X(ARC_START, arc_start, NUMBER, .slot = -9) \
    X(LENGTH, length, NUMBER, .slot = -10, .per_cycle = PER_CYCLE_LENGTH) \
    X(BOX_SIZE, box_size, VECTOR, .slot = -11, .per_cycle = PER_CYCLE_BOX_SIZE) \
    X(SHAPE_SCALE, shape_scale, VECTOR, .slot = -12, .per_cycle = PER_CYCLE_SHAPE_SCALE) \
    X(DIRECTION, direction, VECTOR, .slot = -13, .per_cycle = PER_CYCLE_DIRECTION) \
    X(SPREAD, spread, NUMBER, .slot = -14) \
    X(VELOCITY, velocity, VECTOR, .slot = -16, .loop = LOOP_NEVER) \
    X(INHERIT_VELOCITY, inherit_velocity, NUMBER, .slot = -17, .loop = LOOP_NEVER) \
    X(SCATTER, scatter, VECTOR, .slot = 130) \
    X(GOAL, goal, VECTOR, .slot = 131) /* drawn again whenever it is needed */ \
    X(NORMAL, normal, VECTOR, .slot = -18) \
    X(TUMBLE_AXIS, tumble_axis, VECTOR, .slot = 121) \
    X(TRAIL_NORMAL, trail_normal, VECTOR, .slot = 99)

/* These are kept for the particle's life, in columns. */
#define EACH_KEPT_ATTRIBUTE(X) \
    X(GRAVITY, gravity, VECTOR, .slot = 40, .loop = LOOP_NEVER) \
    X(WIND, wind, VECTOR, .slot = 43) \
    X(DRAG, drag, TRACK, .slot = 46, .end_slot = 47, .clamp = CLAMP_FROM_0) \
    X(SPEED, speed, TRACK, .slot = 48, .end_slot = 49, \
      .per_cycle = PER_CYCLE_SPEED, \
      .loop = LOOP_NEVER, \
      .is_kept_for_thrust = true) \
    X(ANGLE, angle, TRACK, .slot = 50, .end_slot = 51, \
      .per_cycle = PER_CYCLE_ANGLE, \
      .is_kept_for_thrust = true) \
    X(ORBIT, orbit, TRACK, .slot = 52, .end_slot = 53, \
      .needs = NEEDS_STEPS | NEEDS_CENTRE, \
      .loop = LOOP_WHOLE_TURNS) \
    X(DRIFT_X, drift_x, TRACK, .slot = 54, .end_slot = 55, \
      .needs = NEEDS_DRIFT, \
      .loop = LOOP_NEVER) \
    X(DRIFT_Y, drift_y, TRACK, .slot = 56, .end_slot = 57, \
      .needs = NEEDS_DRIFT, \
      .loop = LOOP_NEVER) \
    X(DRIFT_Z, drift_z, TRACK, .slot = 58, .end_slot = 59, \
      .needs = NEEDS_DRIFT, \
      .loop = LOOP_NEVER) \
    X(RADIAL_ACCEL, radial_accel, NUMBER, .slot = 60, .needs = NEEDS_PUSH | NEEDS_CENTRE) \
    X(TANGENTIAL_ACCEL, tangential_accel, NUMBER, .slot = 61, .needs = NEEDS_PUSH | NEEDS_CENTRE) \
    X(COLLISION_SIZE, collision_size, NUMBER, .slot = 122, .clamp = CLAMP_FROM_0) \
    X(SIZE, size, TRACK, .slot = 62, .end_slot = 63, \
      .per_cycle = PER_CYCLE_SIZE, \
      .clamp = CLAMP_FROM_0) \
    X(ASPECT, aspect, TRACK, .slot = 64, .end_slot = 65, .clamp = CLAMP_FROM_0) \
    X(HEIGHT, height, TRACK, .slot = 66, .end_slot = 67, .clamp = CLAMP_FROM_0) \
    X(ROTATION, rotation, TRACK, .slot = 68, .end_slot = 69, .needs = NEEDS_EDGES) \
    X(SPIN, spin, TRACK, .slot = 70, .end_slot = 71, \
      .needs = NEEDS_EDGES, \
      .loop = LOOP_WHOLE_TURNS) \
    X(ALPHA, alpha, TRACK, .slot = 72, .end_slot = 73, .clamp = CLAMP_0_TO_1) \
    X(INTENSITY, intensity, TRACK, .slot = 74, .end_slot = 75, .clamp = CLAMP_FROM_0) \
    X(COLOR, color, COLOR_TRACK, .slot = 76, .end_slot = 77, \
      .per_cycle = PER_CYCLE_COLOR, \
      .clamp = CLAMP_0_TO_1) \
    X(PIVOT, pivot, VECTOR, .slot = 84, .needs = NEEDS_EDGES) \
    X(TUMBLE, tumble, TRACK, .slot = 86, .end_slot = 120, \
      .needs = NEEDS_EDGES, \
      .loop = LOOP_WHOLE_TURNS) \
    X(LEAN, lean, TRACK, .slot = 140, .end_slot = 141, .needs = NEEDS_EDGES) \
    X(STRETCH, stretch, NUMBER, .slot = 87, .needs = NEEDS_EDGES) \
    X(FRAME, frame, WHOLE_NUMBER, .slot = 88, .clamp = CLAMP_FROM_0) \
    X(FRAME_RATE, frame_rate, NUMBER, .slot = 89, .loop = LOOP_WHOLE_FLIPBOOKS) \
    X(TRAIL, trail, NUMBER, .slot = 90, .clamp = CLAMP_FROM_0, .keeps_birth_value = true) \
    X(TRAIL_WIDTH, trail_width, NUMBER, .slot = 91, .clamp = CLAMP_FROM_0) \
    X(TRAIL_COLOR, trail_color, COLOR, .slot = 92, .clamp = CLAMP_0_TO_1) \
    X(TRAIL_REPEAT, trail_repeat, NUMBER, .slot = 98) \
    X(MESH_SCALE, mesh_scale, VECTOR, .slot = 93) \
    X(DISSOLVE, dissolve, TRACK, .slot = 94, .end_slot = 95, .clamp = CLAMP_0_TO_1) \
    X(TRAIL_DISSOLVE, trail_dissolve, TRACK, .slot = 96, .end_slot = 97, .clamp = CLAMP_0_TO_1)

/* The kept numbers that a stream of the batch carries to the sprite shader: X(ID, key, fallback).
 * mote_batch has an array named after the key, which is null if all have the fallback. */
#define EACH_STREAMED_ATTRIBUTE(X) \
    X(INTENSITY, intensity, 1)

/* The tracks that a step reads, by lanes_mean: X(ID). A curve on one makes an emitter stepped. */
#define EACH_MOTION_TRACK(X) X(DRAG) X(SPEED) X(ANGLE) X(ORBIT) X(DRIFT_X) X(DRIFT_Y) X(DRIFT_Z)

/* clang-format on */

/* The slots of the random numbers that are no attribute. */
enum {
    SLOT_MESH = 100,
    SLOT_MAP_OFFSET = 101,
    SLOT_MAP_SCROLL = 102,
    SLOT_SHADER_RANDOM = 103,
    SLOT_SCATTER_BALL = 132,
    SLOT_LEAN_WAY = 142,
    SLOT_SHAPE_POINT = -4,
    SLOT_FACING = 110,
    SLOT_CONE_DIRECTION = -15,
    SLOT_TUMBLE_AXIS = -19,
    SLOT_RATE = -20,
    SLOT_RATE_PER_DISTANCE = -21,
    SLOT_DELAY = -22,
    SLOT_DURATION = -23,
    SLOT_LOOP_GAP = -24,
    SLOT_MIRROR = -25,
    SLOT_BURST = -26 /* and downwards, one for each burst */
};

#endif
