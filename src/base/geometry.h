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

typedef struct vector {
    double x, y, z;
} vector;

static inline vector vector_add(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vector vector_subtract(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline vector vector_scale(vector a, double by) {
    return (vector){a.x * by, a.y * by, a.z * by};
}
static inline vector vector_add_scaled(vector a, vector b, double by) {
    return vector_add(a, vector_scale(b, by));
}
static inline vector vector_mix(vector from, vector to, double share) {
    return vector_add_scaled(from, vector_subtract(to, from), share);
}
static inline double vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double vector_length(vector a) {
    return sqrt(vector_dot(a, a));
}
static inline bool vector_equal(vector a, vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline vector vector_cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* `a` at length 1, or `fallback` if it has no direction. */
static inline vector vector_unit(vector a, vector fallback) {
    const double length = vector_length(a);
    return length > 1e-150 ? vector_scale(a, 1 / length) : fallback;
}

static inline vector vector_of(const double *v) {
    return (vector){v[0], v[1], v[2]};
}
static inline vector vector_of_floats(const float *v) {
    return (vector){v[0], v[1], v[2]};
}
static inline vector vector_of_public(mote_vector v) {
    return (vector){v.x, v.y, v.z};
}

/* Narrowing saturates, so that sums and products of the results stay finite. */
static inline float narrow(double a) {
    return (float)clamp(a, -1e30, 1e30);
}
static inline mote_vector vector_public(vector a) {
    return (mote_vector){narrow(a.x), narrow(a.y), narrow(a.z)};
}

static inline void vector_store(vector a, float *to) {
    to[0] = narrow(a.x);
    to[1] = narrow(a.y);
    to[2] = narrow(a.z);
}

/* Exact at every quarter turn. */
double sine_of_degrees(double degrees);
double cosine_of_degrees(double degrees);

/* A unit quaternion. */
typedef struct rotation {
    vector axis_part;
    double real_part;
} rotation;

/* Counter-clockwise about x, then y, then z. */
rotation rotation_of_degrees(vector degrees);

/* Takes a point to offset + scale * (the point, turned). */
typedef struct pose {
    rotation turn;
    vector offset;
    double scale;
} pose;

#define POSE_IDENTITY ((pose){.turn.real_part = 1, .scale = 1})

vector pose_rotate(const pose *by, vector direction);
vector pose_place(const pose *by, vector point);
pose pose_inverse(const pose *of);
bool pose_equal(const pose *a, const pose *b);

/* The pose that applies `inner`, then `outer`. */
pose pose_compose(const pose *outer, const pose *inner);

/* Part of the way between two poses, turning the short way round. */
pose pose_mix(const pose *from, const pose *to, double share);

/* A pose as the kernels take it. */
typedef struct float_pose {
    bool changes, turns; /* whether it is other than the identity, and whether it rotates */
    float scale;
    float offset[3];
    float rows[3][3];
} float_pose;

float_pose pose_narrow(const pose *of);

#endif
