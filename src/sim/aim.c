/* mote_placement_aim: the rotation that points an effect's axis at a target. */
#include "base/geometry.h"
#include "base/limits.h"

/* The sine of an angle that is too small to say which way it lies, given floats. */
#define NEARLY_PARALLEL 1e-6

enum { ANGLE_STEPS = 4 }; /* each cubes the error, from an eighth of a turn down to rounding */

/* As atan2, but with the same bits on every platform, and exact at each quarter turn. */
static double degrees_of(double x, double y) {
    const Vector unit = vector_unit((Vector){x, y, 0}, VECTOR_X);
    double degrees = unit.x >= 0 ? 0 : copysign(180, unit.y + 0.0);
    if (fabs(unit.y) > fabs(unit.x)) degrees = copysign(90, unit.y);
    for (int i = 0; i < ANGLE_STEPS; i++)
        degrees +=
            (unit.y * cosine_of_degrees(degrees) - unit.x * sine_of_degrees(degrees)) * (180 / PI);
    return degrees;
}

/* A turn, as two pairs of unit vectors at right angles: it takes the first pair to the second. */
typedef struct Turn {
    Vector axis, axis_side;
    Vector aim, aim_side;
} Turn;

static Vector turned(const Turn *turn, Vector v) {
    const Vector along = vector_scale(turn->aim, vector_dot(v, turn->axis));
    return vector_add_scaled(
        vector_add_scaled(along, turn->aim_side, vector_dot(v, turn->axis_side)),
        vector_cross(turn->aim, turn->aim_side),
        vector_dot(v, vector_cross(turn->axis, turn->axis_side)));
}

/* The turn about x comes last, from what the other two leave, so it is right even where those two
 * are not unique. */
static mote_vector rotation_of_turn(const Turn *turn) {
    const Vector x = turned(turn, VECTOR_X);
    const double about_z = degrees_of(x.x, x.y),
                 about_y = degrees_of(sqrt(x.x * x.x + x.y * x.y), -x.z);
    const Vector level = vector_spoke(VECTOR_X, VECTOR_Y, about_z + 90);
    const double about_x = degrees_of(vector_dot(level, turned(turn, VECTOR_Y)),
                                      -vector_dot(level, turned(turn, VECTOR_Z)));
    return vector_public((Vector){about_x, about_y, about_z});
}

/* Both have length 1. */
static bool are_parallel(Vector a, Vector b) {
    return vector_length(vector_cross(a, b)) < NEARLY_PARALLEL;
}

static Vector side_of(Vector direction, Vector up) {
    return vector_unit(vector_cross(direction, up), VECTOR_ZERO);
}

/* The shortest turn keeps its own hinge in place. Of the half turns, the one about z suits 2D. */
static Vector hinge_between(Vector axis, Vector aim) {
    if (!are_parallel(axis, aim)) return side_of(axis, aim);
    return fabs(axis.z) < 0.9 ? VECTOR_Z : VECTOR_Y;
}

static Turn turn_between(Vector axis, Vector aim, Vector up) {
    if (are_parallel(axis, up) || are_parallel(aim, up)) up = hinge_between(axis, aim);
    return (Turn){axis, side_of(axis, up), aim, side_of(aim, up)};
}

static bool is_point(const mote_vector *v) {
    return v && fabsf(v->x) <= LIMIT_NUMBER && fabsf(v->y) <= LIMIT_NUMBER &&
           fabsf(v->z) <= LIMIT_NUMBER;
}

static bool is_direction_or_null(const mote_vector *v) {
    return !v || (is_point(v) && vector_length(vector_of_public(*v)) > 0);
}

static Vector direction_or_y(const mote_vector *v) {
    return v ? vector_unit(vector_of_public(*v), VECTOR_Y) : VECTOR_Y;
}

mote_status mote_placement_aim(mote_placement *placement, const mote_vector *from,
                               const mote_vector *to, const mote_vector *axis,
                               const mote_vector *up) {
    if (!placement || !is_point(from) || !is_point(to) || !is_direction_or_null(axis) ||
        !is_direction_or_null(up))
        return MOTE_ERROR_ARGUMENT;
    const Vector way = vector_subtract(vector_of_public(*to), vector_of_public(*from));
    const Turn turn =
        turn_between(direction_or_y(axis), vector_unit(way, VECTOR_Y), direction_or_y(up));
    placement->position = *from;
    if (vector_length(way) > 0) placement->rotation = rotation_of_turn(&turn);
    return MOTE_OK;
}
