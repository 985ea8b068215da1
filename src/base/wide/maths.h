/* Elementary functions and 3D vectors on the SIMD wrapper. libm's results vary by platform, so
 * these are our own, each good to a few units in the last place. */
#ifndef MOTE_BASE_WIDE_MATHS_H
#define MOTE_BASE_WIDE_MATHS_H

#include "base/geometry.h"
#include "base/wide/wide.h"

#define WIDE_ZERO wide_splat(0)
#define WIDE_ONE wide_splat(1)

WIDE_INLINE Wide wide_abs(Wide a) {
    return wide_from_bits(wide_to_bits(a) & 0x7FFFFFFFU);
}

/* `a`, which is not negative, with the sign of `sign`. */
WIDE_INLINE Wide wide_with_sign(Wide a, Wide sign) {
    return wide_from_bits(wide_to_bits(a) | (wide_to_bits(sign) & 0x80000000U));
}

/* NaN becomes `low`. */
WIDE_INLINE Wide wide_clamp(Wide a, float low, float high) {
    return wide_min(wide_max(a, wide_splat(low)), wide_splat(high));
}

WIDE_INLINE Wide wide_mix(Wide from, Wide to, Wide share) {
    return from + (to - from) * share;
}

/* To the nearest whole number, for magnitudes below 2^22. */
WIDE_INLINE Wide wide_round(Wide a) {
    return (a + 0x1.8p23F) - 0x1.8p23F;
}

/* `a` less its nearest whole number, for magnitudes below 2^22 and not -0. The two ways of rounding
 * differ only in the sign of a zero, which the subtraction then hides. */
WIDE_INLINE Wide wide_off_whole(Wide a) {
#ifdef WIDE_ROUNDS_NATIVELY
    return a - wide_round_natively(a);
#else
    return a - wide_round(a);
#endif
}

/* For magnitudes below 2^22. */
WIDE_INLINE Wide wide_floor(Wide a) {
    const Wide nearest = wide_round(a);
    return wide_select(wide_less(a, nearest), nearest - 1.0F, nearest);
}

typedef struct WideTurn {
    Wide cosine, sine;
} WideTurn;

/* An angle as whole quarter turns, and the radians that are left over. */
typedef struct WideAngle {
    WideBits quadrant;
    Wide rest;
} WideAngle;

WIDE_INLINE WideAngle wide_angle_of(Wide degrees) {
    const Wide quarters = wide_clamp(degrees / 90.0F, -0x1p21F, 0x1p21F);
    const Wide whole = wide_round(quarters);
    return (WideAngle){wide_to_int(whole), (quarters - whole) * (float)(PI / 2)};
}

WIDE_INLINE WideTurn wide_turn_of(WideAngle angle) {
    const Wide x = angle.rest, square = x * x;
    const Wide sine =
        x + x * square *
                (-1.0F / 6 +
                 square * (1.0F / 120 + square * (-1.0F / 5040 + square * (1.0F / 362880))));
    const Wide cosine =
        1.0F +
        square * (-0.5F + square * (1.0F / 24 + square * (-1.0F / 720 + square * (1.0F / 40320))));
    const WideBits quadrant = angle.quadrant;
    const WideMask odd = wide_less(WIDE_ZERO, wide_from_int(quadrant & 1U));
    return (WideTurn){
        wide_from_bits(wide_to_bits(wide_select(odd, sine, cosine)) ^
                       (((quadrant + 1U) & 2U) << 30)),
        wide_from_bits(wide_to_bits(wide_select(odd, cosine, sine)) ^ ((quadrant & 2U) << 30))};
}

/* Exact at every quarter turn. */
WIDE_CALLED WideTurn wide_turn_by(Wide degrees) {
    return wide_turn_of(wide_angle_of(degrees));
}

/* e to the minus x, for x from 0 on. It stops falling at 1e-26, well above the slow subnormals. */
WIDE_INLINE Wide wide_exp_minus(Wide x) {
    x = wide_min(x, wide_splat(60));
    const Wide halvings = wide_round(x * 1.44269504F);
    const Wide rest = (halvings * 0.693359375F - x) - halvings * 2.12194440e-4F; /* ln 2, in two */
    const Wide square = rest * rest;
    const Wide tail = (0.5F + rest * (1.0F / 6)) +
                      square * ((1.0F / 24 + rest * (1.0F / 120)) + square * (1.0F / 720));
    return (1.0F + (rest + square * tail)) * wide_from_bits((127U - wide_to_int(halvings)) << 23);
}

/* For a from 0 to 1. Dividing the exponent by three gives a first guess for Newton's method. */
WIDE_INLINE Wide wide_cube_root(Wide a) {
    a = wide_max(a, wide_splat(1e-30F));
    Wide root = wide_from_bits(wide_to_int(wide_from_int(wide_to_bits(a)) * (1.0F / 3)) +
                               (85U << 23) - (3U << 20));
    for (int i = 0; i < 3; i++) root = root + (a / (root * root) - root) * (1.0F / 3);
    return root;
}

typedef struct Wide3 {
    Wide x, y, z;
} Wide3;

WIDE_INLINE Wide3 wide3_splat(const float *v) {
    return (Wide3){wide_splat(v[0]), wide_splat(v[1]), wide_splat(v[2])};
}
WIDE_INLINE Wide3 wide3_load(const float *x, size_t stride) {
    return (Wide3){wide_load(x), wide_load(x + stride), wide_load(x + 2 * stride)};
}
WIDE_INLINE void wide3_store(float *x, size_t stride, Wide3 a) {
    wide_store(x, a.x);
    wide_store(x + stride, a.y);
    wide_store(x + 2 * stride, a.z);
}
WIDE_INLINE Wide3 wide3_make(float x, float y, float z) {
    return (Wide3){wide_splat(x), wide_splat(y), wide_splat(z)};
}
WIDE_INLINE Wide3 wide3_of_public(mote_vector v) {
    return wide3_make(v.x, v.y, v.z);
}
WIDE_INLINE Wide3 wide3_zero(void) {
    return wide3_make(0, 0, 0);
}
WIDE_INLINE Wide3 wide3_add(Wide3 a, Wide3 b) {
    return (Wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}
WIDE_INLINE Wide3 wide3_subtract(Wide3 a, Wide3 b) {
    return (Wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}
WIDE_INLINE Wide3 wide3_multiply(Wide3 a, Wide3 b) {
    return (Wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}
WIDE_INLINE Wide3 wide3_scale(Wide3 a, Wide by) {
    return (Wide3){a.x * by, a.y * by, a.z * by};
}
WIDE_INLINE Wide3 wide3_add_scaled(Wide3 a, Wide3 b, Wide by) {
    return wide3_add(a, wide3_scale(b, by));
}
WIDE_INLINE Wide wide3_dot(Wide3 a, Wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
WIDE_INLINE Wide wide3_length(Wide3 a) {
    return wide_sqrt(wide3_dot(a, a));
}

WIDE_INLINE Wide3 wide3_abs(Wide3 a) {
    return (Wide3){wide_abs(a.x), wide_abs(a.y), wide_abs(a.z)};
}

/* The sum of the components' magnitudes: a cheap measure that is never below the length. */
WIDE_INLINE Wide wide3_extent(Wide3 a) {
    return wide_abs(a.x) + wide_abs(a.y) + wide_abs(a.z);
}

WIDE_INLINE Wide3 wide3_cross(Wide3 a, Wide3 b) {
    return (Wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WIDE_INLINE Wide3 wide3_select(WideMask mask, Wide3 yes, Wide3 no) {
    return (Wide3){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y),
                   wide_select(mask, yes.z, no.z)};
}

WIDE_INLINE Wide3 wide3_clamp(Wide3 a, float limit) {
    return (Wide3){wide_clamp(a.x, -limit, limit), wide_clamp(a.y, -limit, limit),
                   wide_clamp(a.z, -limit, limit)};
}

/* `a` less its part along a unit vector. */
WIDE_INLINE Wide3 wide3_across(Wide3 a, Wide3 unit) {
    return wide3_add_scaled(a, unit, -wide3_dot(a, unit));
}

/* `a` at length 1, or `fallback` where it has no direction. */
WIDE_INLINE Wide3 wide3_unit(Wide3 a, Wide3 fallback) {
    const Wide length = wide3_length(a);
    return wide3_select(wide_less(wide_splat(1e-18F), length), wide3_scale(a, 1.0F / length),
                        fallback);
}

/* Counter-clockwise about a unit axis. */
WIDE_INLINE Wide3 wide3_turn(Wide3 a, Wide3 axis, WideTurn turn) {
    const Wide3 turned = wide3_add_scaled(a, wide3_across(a, axis), turn.cosine - 1.0F);
    return wide3_add_scaled(turned, wide3_cross(axis, a), turn.sine);
}

/* Where the shortest turn from one unit vector to another takes `side`, a unit vector at right
 * angles to the first. A turn right round reverses it. */
WIDE_INLINE Wide3 wide3_carry(Wide3 side, Wide3 from, Wide3 to) {
    const Wide3 sum = wide3_add(from, to);
    const Wide3 halfway =
        wide3_select(wide_less(wide_splat(1e-4F), wide3_extent(sum)), wide3_unit(sum, side), side);
    const Wide3 carried = wide3_add_scaled(side, halfway, -2.0F * wide3_dot(side, halfway));
    return wide3_unit(wide3_across(carried, to), side);
}

/* Two unit vectors that make a right-handed frame with `axis`. `first` is as near +x as can be. */
typedef struct WideFrame {
    Wide3 first, second, axis;
} WideFrame;

WIDE_INLINE WideFrame wide_frame_xyz(void) {
    return (WideFrame){wide3_make(1, 0, 0), wide3_make(0, 1, 0), wide3_make(0, 0, 1)};
}

/* The frame with these x and y axes. */
WIDE_INLINE WideFrame wide_frame_of(Wide3 first, Wide3 second) {
    return (WideFrame){first, second, wide3_cross(first, second)};
}

/* The vector that has these components in a frame. */
WIDE_INLINE Wide3 wide_frame_place(WideFrame frame, Wide3 a) {
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(frame.first, a.x), frame.second, a.y),
                            frame.axis, a.z);
}

WIDE_INLINE WideFrame wide_frame_turn(WideFrame frame, Wide3 axis, WideTurn turn) {
    return wide_frame_of(wide3_turn(frame.first, axis, turn), wide3_turn(frame.second, axis, turn));
}

WIDE_INLINE WideFrame wide_frame_about(Wide3 axis) {
    const Wide3 sideways = {WIDE_ZERO, WIDE_ZERO, -axis.x};
    const WideMask near_x = wide_less(wide_splat(0.999F), wide_abs(axis.x));
    const Wide3 start = wide3_select(near_x, sideways, wide3_make(1, 0, 0));
    const Wide3 first = wide3_unit(wide3_across(start, axis), start);
    return (WideFrame){first, wide3_cross(axis, first), axis};
}

/* The same, with `first` where the shortest turn from +y to `axis` takes +x. It changes smoothly
 * with the axis, except straight down. */
WIDE_INLINE WideFrame wide_frame_tilted(Wide3 axis) {
    const Wide3 first = wide3_carry(wide3_make(1, 0, 0), wide3_make(0, 1, 0), axis);
    return (WideFrame){first, wide3_cross(axis, first), axis};
}

/* The unit vector at an angle from `first` towards `second`. */
WIDE_INLINE Wide3 wide_frame_spoke(WideFrame frame, WideTurn turn) {
    return wide3_add_scaled(wide3_scale(frame.first, turn.cosine), frame.second, turn.sine);
}

/* These rotate a direction by a pose, rotate it back, and transform a point. */
WIDE_INLINE Wide3 wide3_rotate(const FloatPose *pose, Wide3 a) {
    if (!pose->turns) return a;
    return (Wide3){wide3_dot(wide3_splat(pose->rows[0]), a),
                   wide3_dot(wide3_splat(pose->rows[1]), a),
                   wide3_dot(wide3_splat(pose->rows[2]), a)};
}

WIDE_INLINE Wide3 wide3_rotate_back(const FloatPose *pose, Wide3 a) {
    if (!pose->turns) return a;
    const Wide3 partial = wide3_add_scaled(wide3_scale(wide3_splat(pose->rows[0]), a.x),
                                           wide3_splat(pose->rows[1]), a.y);
    return wide3_add_scaled(partial, wide3_splat(pose->rows[2]), a.z);
}

WIDE_INLINE Wide3 wide3_transform(const FloatPose *pose, Wide3 a) {
    if (!pose->changes) return a;
    return wide3_add_scaled(wide3_splat(pose->offset), wide3_rotate(pose, a),
                            wide_splat(pose->scale));
}

#if WIDE_LANES == 1
static inline Vector vector_of_lane(Wide3 a) {
    return (Vector){a.x, a.y, a.z};
}
#endif

#endif
