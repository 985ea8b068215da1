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

static rotation rotation_compose(rotation outer, rotation inner) {
    vector axis_part = vector_cross(outer.axis_part, inner.axis_part);
    axis_part = vector_add_scaled(axis_part, inner.axis_part, outer.real_part);
    axis_part = vector_add_scaled(axis_part, outer.axis_part, inner.real_part);
    return (rotation){axis_part, outer.real_part * inner.real_part -
                                     vector_dot(outer.axis_part, inner.axis_part)};
}

static rotation rotation_about(vector axis, double degrees) {
    if (degrees == 0) return (rotation){.real_part = 1};
    return (rotation){vector_scale(axis, sine_of_degrees(degrees / 2)),
                      cosine_of_degrees(degrees / 2)};
}

rotation rotation_of_degrees(vector degrees) {
    const rotation about_x = rotation_about((vector){1, 0, 0}, degrees.x);
    const rotation about_y = rotation_about((vector){0, 1, 0}, degrees.y);
    const rotation about_z = rotation_about((vector){0, 0, 1}, degrees.z);
    return rotation_compose(about_z, rotation_compose(about_y, about_x));
}

vector pose_rotate(const pose *by, vector direction) {
    if (vector_equal(by->turn.axis_part, (vector){0, 0, 0})) return direction;
    const vector twice = vector_scale(vector_cross(by->turn.axis_part, direction), 2);
    return vector_add(vector_add_scaled(direction, twice, by->turn.real_part),
                      vector_cross(by->turn.axis_part, twice));
}

vector pose_place(const pose *by, vector point) {
    return vector_add_scaled(by->offset, pose_rotate(by, point), by->scale);
}

pose pose_inverse(const pose *of) {
    pose inverse = {.turn = {vector_scale(of->turn.axis_part, -1), of->turn.real_part},
                    .scale = 1 / of->scale};
    inverse.offset = vector_scale(pose_rotate(&inverse, of->offset), -inverse.scale);
    return inverse;
}

bool pose_equal(const pose *a, const pose *b) {
    return vector_equal(a->offset, b->offset) && a->scale == b->scale &&
           vector_equal(a->turn.axis_part, b->turn.axis_part) &&
           a->turn.real_part == b->turn.real_part;
}

pose pose_compose(const pose *outer, const pose *inner) {
    return (pose){rotation_compose(outer->turn, inner->turn), pose_place(outer, inner->offset),
                  outer->scale * inner->scale};
}

static rotation rotation_mix(rotation from, rotation to, double share) {
    if (vector_equal(from.axis_part, to.axis_part) && from.real_part == to.real_part) return to;
    const double agreement =
        vector_dot(from.axis_part, to.axis_part) + from.real_part * to.real_part;
    const double weight = agreement < 0 ? share - 1 : 1 - share;
    const vector axis_part =
        vector_add_scaled(vector_scale(to.axis_part, share), from.axis_part, weight);
    const double real_part = to.real_part * share + from.real_part * weight;
    const double length = sqrt(vector_dot(axis_part, axis_part) + real_part * real_part);
    return (rotation){vector_scale(axis_part, 1 / length), real_part / length};
}

pose pose_mix(const pose *from, const pose *to, double share) {
    if (share >= 1) return *to;
    return (pose){rotation_mix(from->turn, to->turn, share),
                  vector_mix(from->offset, to->offset, share),
                  from->scale + (to->scale - from->scale) * share};
}

float_pose pose_narrow(const pose *of) {
    const vector zero = {0, 0, 0};
    float_pose result = {.scale = narrow(of->scale), .rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    result.turns = !vector_equal(of->turn.axis_part, zero);
    result.changes = result.turns || of->scale != 1 || !vector_equal(of->offset, zero);
    vector_store(of->offset, result.offset);
    if (result.turns) {
        const pose back = pose_inverse(of);
        for (int row = 0; row < 3; row++) {
            vector_store(pose_rotate(&back, vector_of_floats(result.rows[row])), result.rows[row]);
        }
    }
    return result;
}
