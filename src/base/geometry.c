#include "base/geometry.h"

enum { SERIES_TERMS = 11 }; /* enough for a double up to a quarter turn */

double sine_of_degrees(double degrees) {
    const double half_turns = floor(degrees / 180 + 0.5);
    const double rest = degrees - 180 * half_turns;
    const double sign = half_turns == 2 * floor(half_turns / 2) ? 1 : -1;
    if (fabs(rest) == 90) return sign * rest / 90;
    const double x = rest * (PI / 180);
    double sum = 1;
    for (int term = SERIES_TERMS; term > 0; term--) {
        sum = 1 - sum * x * x / (2 * term * (2 * term + 1));
    }
    return sign * x * sum;
}

double cosine_of_degrees(double degrees) {
    return sine_of_degrees(degrees + 90);
}

Vector vector_spoke(Vector first, Vector second, double degrees) {
    return vector_add_scaled(vector_scale(first, cosine_of_degrees(degrees)), second,
                             sine_of_degrees(degrees));
}

static Rotation rotation_compose(Rotation outer, Rotation inner) {
    Vector axis_part = vector_cross(outer.axis_part, inner.axis_part);
    axis_part = vector_add_scaled(axis_part, inner.axis_part, outer.real_part);
    axis_part = vector_add_scaled(axis_part, outer.axis_part, inner.real_part);
    return (Rotation){axis_part, outer.real_part * inner.real_part -
                                     vector_dot(outer.axis_part, inner.axis_part)};
}

static Rotation rotation_about(Vector axis, double degrees) {
    if (degrees == 0) return (Rotation){.real_part = 1};
    return (Rotation){vector_scale(axis, sine_of_degrees(degrees / 2)),
                      cosine_of_degrees(degrees / 2)};
}

Rotation rotation_of_degrees(Vector degrees) {
    const Rotation about_x = rotation_about(VECTOR_X, degrees.x);
    const Rotation about_y = rotation_about(VECTOR_Y, degrees.y);
    const Rotation about_z = rotation_about(VECTOR_Z, degrees.z);
    return rotation_compose(about_z, rotation_compose(about_y, about_x));
}

Vector pose_rotate(const Pose *pose, Vector direction) {
    if (vector_equal(pose->turn.axis_part, VECTOR_ZERO)) return direction;
    const Vector twice = vector_scale(vector_cross(pose->turn.axis_part, direction), 2);
    return vector_add(vector_add_scaled(direction, twice, pose->turn.real_part),
                      vector_cross(pose->turn.axis_part, twice));
}

Vector pose_transform(const Pose *pose, Vector point) {
    return vector_add_scaled(pose->offset, pose_rotate(pose, point), pose->scale);
}

Pose pose_inverse(const Pose *pose) {
    Pose inverse = {.turn = {vector_scale(pose->turn.axis_part, -1), pose->turn.real_part},
                    .scale = 1 / pose->scale};
    inverse.offset = vector_scale(pose_rotate(&inverse, pose->offset), -inverse.scale);
    return inverse;
}

bool pose_equal(const Pose *a, const Pose *b) {
    return vector_equal(a->offset, b->offset) && a->scale == b->scale &&
           vector_equal(a->turn.axis_part, b->turn.axis_part) &&
           a->turn.real_part == b->turn.real_part;
}

Pose pose_compose(const Pose *outer, const Pose *inner) {
    return (Pose){rotation_compose(outer->turn, inner->turn), pose_transform(outer, inner->offset),
                  outer->scale * inner->scale};
}

static Rotation rotation_mix(Rotation from, Rotation to, double share) {
    if (vector_equal(from.axis_part, to.axis_part) && from.real_part == to.real_part) return to;
    const double agreement =
        vector_dot(from.axis_part, to.axis_part) + from.real_part * to.real_part;
    const double weight = agreement < 0 ? share - 1 : 1 - share;
    const Vector axis_part =
        vector_add_scaled(vector_scale(to.axis_part, share), from.axis_part, weight);
    const double real_part = to.real_part * share + from.real_part * weight;
    const double length = sqrt(vector_dot(axis_part, axis_part) + real_part * real_part);
    return (Rotation){vector_scale(axis_part, 1 / length), real_part / length};
}

Pose pose_mix(const Pose *from, const Pose *to, double share) {
    if (share >= 1) return *to;
    return (Pose){rotation_mix(from->turn, to->turn, share),
                  vector_mix(from->offset, to->offset, share),
                  from->scale + (to->scale - from->scale) * share};
}

FloatPose pose_narrow(const Pose *pose) {
    FloatPose result = {.scale = narrow(pose->scale), .rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    result.turns = !vector_equal(pose->turn.axis_part, VECTOR_ZERO);
    result.changes = result.turns || pose->scale != 1 || !vector_equal(pose->offset, VECTOR_ZERO);
    vector_store(pose->offset, result.offset);
    if (result.turns) {
        const Pose back = pose_inverse(pose);
        for (int row = 0; row < 3; row++) {
            vector_store(pose_rotate(&back, vector_of_floats(result.rows[row])), result.rows[row]);
        }
    }
    return result;
}
