/* Vectors, rotations and poses in double precision, with the same bits on every platform. */
#ifndef MOTE_BASE_GEOMETRY_H
#define MOTE_BASE_GEOMETRY_H

#include "mote.h"

#include <math.h>

#define PI 3.14159265358979323846

/* Unlike fmin and fmax these compile to one instruction. They give b if either is NaN. */
static inline double smaller(double a, double b) {
    return a < b ? a : b;
}
static inline double larger(double a, double b) {
    return a > b ? a : b;
}
static inline double clamp(double a, double low, double high) {
    return smaller(larger(a, low), high);
}

/* Division and remainder that round down, for a negative `a` too. `b` is above 0. */
static inline int64_t floor_remainder(int64_t a, int64_t b) {
    return a % b + (a % b < 0 ? b : 0);
}
static inline int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

typedef struct Vector {
    double x, y, z;
} Vector;

#define VECTOR_ZERO ((Vector){0, 0, 0})
#define VECTOR_X ((Vector){1, 0, 0})
#define VECTOR_Y ((Vector){0, 1, 0})
#define VECTOR_Z ((Vector){0, 0, 1})

static inline Vector vector_add(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vector vector_subtract(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vector vector_scale(Vector a, double by) {
    return (Vector){a.x * by, a.y * by, a.z * by};
}
static inline Vector vector_add_scaled(Vector a, Vector b, double by) {
    return vector_add(a, vector_scale(b, by));
}
static inline Vector vector_mix(Vector from, Vector to, double share) {
    return vector_add_scaled(from, vector_subtract(to, from), share);
}
static inline double vector_dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double vector_length(Vector a) {
    return sqrt(vector_dot(a, a));
}
static inline bool vector_equal(Vector a, Vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline Vector vector_cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* `a` turned a quarter clockwise in the xy plane. */
static inline Vector vector_clockwise(Vector a) {
    return (Vector){a.y, -a.x, 0};
}

/* `a` at length 1, or `fallback` if it has no direction. */
static inline Vector vector_unit(Vector a, Vector fallback) {
    const double length = vector_length(a);
    return length > 1e-150 ? vector_scale(a, 1 / length) : fallback;
}

static inline Vector vector_of(const double *v) {
    return (Vector){v[0], v[1], v[2]};
}
static inline Vector vector_of_floats(const float *v) {
    return (Vector){v[0], v[1], v[2]};
}
static inline Vector vector_of_public(mote_vector v) {
    return (Vector){v.x, v.y, v.z};
}

/* Narrowing saturates, so that sums and products of the results stay finite. */
static inline float narrow(double a) {
    return (float)clamp(a, -1e30, 1e30);
}
static inline mote_vector vector_public(Vector a) {
    return (mote_vector){narrow(a.x), narrow(a.y), narrow(a.z)};
}

static inline void vector_store(Vector a, float *to) {
    to[0] = narrow(a.x);
    to[1] = narrow(a.y);
    to[2] = narrow(a.z);
}

/* Exact at every quarter turn. */
double sine_of_degrees(double degrees);
double cosine_of_degrees(double degrees);

/* The direction so many degrees from `first` towards `second`. */
Vector vector_spoke(Vector first, Vector second, double degrees);

/* A unit quaternion. */
typedef struct Rotation {
    Vector axis_part;
    double real_part;
} Rotation;

/* Counter-clockwise about x, then y, then z. */
Rotation rotation_of_degrees(Vector degrees);

/* Takes a point to offset + scale * (the point, turned). */
typedef struct Pose {
    Rotation turn;
    Vector offset;
    double scale;
} Pose;

#define POSE_IDENTITY ((Pose){.turn.real_part = 1, .scale = 1})

Vector pose_rotate(const Pose *pose, Vector direction);
Vector pose_transform(const Pose *pose, Vector point);
Pose pose_inverse(const Pose *pose);
bool pose_equal(const Pose *a, const Pose *b);

/* The pose that applies `inner`, then `outer`. */
Pose pose_compose(const Pose *outer, const Pose *inner);

/* Part of the way between two poses, turning the short way round. */
Pose pose_mix(const Pose *from, const Pose *to, double share);

/* A pose as the kernels take it. */
typedef struct FloatPose {
    bool changes, turns; /* whether it is other than the identity, and whether it rotates */
    float scale;
    float offset[3];
    float rows[3][3];
} FloatPose;

FloatPose pose_narrow(const Pose *pose);

#endif
