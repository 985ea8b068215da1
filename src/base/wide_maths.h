/* Elementary functions and 3D vectors on the SIMD wrapper. libm's results vary by platform, so
 * these are our own, each good to a few units in the last place. */
#ifndef MOTE_BASE_WIDE_MATHS_H
#define MOTE_BASE_WIDE_MATHS_H

#include "base/geometry.h"
#include "base/wide.h"

#define WIDE_ZERO wide_splat(0)
#define WIDE_ONE wide_splat(1)

WIDE_INLINE wide wide_abs(wide a) {
    return wide_of(bits_of(a) & 0x7FFFFFFFU);
}

/* NaN becomes `low`. */
WIDE_INLINE wide wide_clamp(wide a, float low, float high) {
    return wide_min(wide_max(a, wide_splat(low)), wide_splat(high));
}

WIDE_INLINE wide wide_mix(wide from, wide to, wide share) {
    return from + (to - from) * share;
}

/* To the nearest whole number, for magnitudes below 2^22. */
WIDE_INLINE wide wide_round(wide a) {
    return (a + 0x1.8p23F) - 0x1.8p23F;
}

/* `a` less its nearest whole number, for magnitudes below 2^22 and not -0. The two ways of rounding
 * differ only in the sign of a zero, which the subtraction then hides. */
WIDE_INLINE wide wide_off_whole(wide a) {
#ifdef WIDE_ROUNDS_NATIVELY
    return a - round_natively(a);
#else
    return a - wide_round(a);
#endif
}

/* For magnitudes below 2^22. */
WIDE_INLINE wide wide_floor(wide a) {
    const wide nearest = wide_round(a);
    return wide_select(wide_less(a, nearest), nearest - 1.0F, nearest);
}

typedef struct wide_turn {
    wide cosine, sine;
} wide_turn;

/* Exact at every quarter turn. */
WIDE_CALLED wide_turn wide_turn_by(wide degrees) {
    const wide quarters = wide_clamp(degrees / 90.0F, -0x1p21F, 0x1p21F);
    const wide whole = wide_round(quarters);
    const wide x = (quarters - whole) * (float)(PI / 2), square = x * x;
    const wide sine =
        x + x * square *
                (-1.0F / 6 +
                 square * (1.0F / 120 + square * (-1.0F / 5040 + square * (1.0F / 362880))));
    const wide cosine =
        1.0F +
        square * (-0.5F + square * (1.0F / 24 + square * (-1.0F / 720 + square * (1.0F / 40320))));
    const wide_bits quadrant = wide_to_int(whole);
    const wide_mask odd = wide_less(WIDE_ZERO, wide_from_int(quadrant & 1U));
    return (wide_turn){
        wide_of(bits_of(wide_select(odd, sine, cosine)) ^ (((quadrant + 1U) & 2U) << 30)),
        wide_of(bits_of(wide_select(odd, cosine, sine)) ^ ((quadrant & 2U) << 30))};
}

/* e to the minus x, for x from 0 on. It stops falling at 1e-26, well above the slow subnormals. */
WIDE_INLINE wide wide_exp_minus(wide x) {
    x = wide_min(x, wide_splat(60));
    const wide halvings = wide_round(x * 1.44269504F);
    const wide rest = (halvings * 0.693359375F - x) - halvings * 2.12194440e-4F; /* ln 2, in two */
    const wide square = rest * rest;
    const wide tail = (0.5F + rest * (1.0F / 6)) +
                      square * ((1.0F / 24 + rest * (1.0F / 120)) + square * (1.0F / 720));
    return (1.0F + (rest + square * tail)) * wide_of((127U - wide_to_int(halvings)) << 23);
}

/* For a from 0 to 1. Dividing the exponent by three gives a first guess for Newton's method. */
WIDE_INLINE wide wide_cube_root(wide a) {
    a = wide_max(a, wide_splat(1e-30F));
    wide root =
        wide_of(wide_to_int(wide_from_int(bits_of(a)) * (1.0F / 3)) + (85U << 23) - (3U << 20));
    for (int i = 0; i < 3; i++) root = root + (a / (root * root) - root) * (1.0F / 3);
    return root;
}

typedef struct wide3 {
    wide x, y, z;
} wide3;

WIDE_INLINE wide3 wide3_splat(const float *v) {
    return (wide3){wide_splat(v[0]), wide_splat(v[1]), wide_splat(v[2])};
}
WIDE_INLINE wide3 wide3_load(const float *x, size_t stride) {
    return (wide3){wide_load(x), wide_load(x + stride), wide_load(x + 2 * stride)};
}
WIDE_INLINE wide3 wide3_make(float x, float y, float z) {
    return (wide3){wide_splat(x), wide_splat(y), wide_splat(z)};
}
WIDE_INLINE wide3 wide3_zero(void) {
    return wide3_make(0, 0, 0);
}
WIDE_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}
WIDE_INLINE wide3 wide3_subtract(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}
WIDE_INLINE wide3 wide3_multiply(wide3 a, wide3 b) {
    return (wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}
WIDE_INLINE wide3 wide3_scale(wide3 a, wide by) {
    return (wide3){a.x * by, a.y * by, a.z * by};
}
WIDE_INLINE wide3 wide3_add_scaled(wide3 a, wide3 b, wide by) {
    return wide3_add(a, wide3_scale(b, by));
}
WIDE_INLINE wide wide3_dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
WIDE_INLINE wide wide3_length(wide3 a) {
    return wide_sqrt(wide3_dot(a, a));
}

/* The sum of the components' magnitudes: a cheap measure that is never below the length. */
WIDE_INLINE wide wide3_extent(wide3 a) {
    return wide_abs(a.x) + wide_abs(a.y) + wide_abs(a.z);
}

WIDE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WIDE_INLINE wide3 wide3_select(wide_mask mask, wide3 yes, wide3 no) {
    return (wide3){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y),
                   wide_select(mask, yes.z, no.z)};
}

WIDE_INLINE wide3 wide3_clamp(wide3 a, float limit) {
    return (wide3){wide_clamp(a.x, -limit, limit), wide_clamp(a.y, -limit, limit),
                   wide_clamp(a.z, -limit, limit)};
}

/* `a` less its part along a unit vector. */
WIDE_INLINE wide3 wide3_across(wide3 a, wide3 unit) {
    return wide3_add_scaled(a, unit, -wide3_dot(a, unit));
}

/* `a` at length 1, or `fallback` where it has no direction. */
WIDE_INLINE wide3 wide3_unit(wide3 a, wide3 fallback) {
    const wide length = wide3_length(a);
    return wide3_select(wide_less(wide_splat(1e-18F), length), wide3_scale(a, 1.0F / length),
                        fallback);
}

/* Counter-clockwise about a unit axis. */
WIDE_INLINE wide3 wide3_turn(wide3 a, wide3 axis, wide_turn turn) {
    const wide3 turned = wide3_add_scaled(a, wide3_across(a, axis), turn.cosine - 1.0F);
    return wide3_add_scaled(turned, wide3_cross(axis, a), turn.sine);
}

/* Two unit vectors that make a right-handed frame with `axis`. `first` is as near +x as can be. */
typedef struct wide_frame {
    wide3 first, second, axis;
} wide_frame;

WIDE_INLINE wide_frame wide_frame_about(wide3 axis) {
    const wide3 sideways = {WIDE_ZERO, WIDE_ZERO, -axis.x};
    const wide_mask near_x = wide_less(wide_splat(0.999F), wide_abs(axis.x));
    const wide3 start = wide3_select(near_x, sideways, wide3_make(1, 0, 0));
    const wide3 first = wide3_unit(wide3_across(start, axis), start);
    return (wide_frame){first, wide3_cross(axis, first), axis};
}

/* The unit vector at an angle from `first` towards `second`. */
WIDE_INLINE wide3 wide_frame_spoke(wide_frame frame, wide_turn turn) {
    return wide3_add_scaled(wide3_scale(frame.first, turn.cosine), frame.second, turn.sine);
}

/* A direction turned by a pose, turned back, and a point taken through it. */
WIDE_INLINE wide3 wide3_rotate(const float_pose *by, wide3 a) {
    if (!by->turns) return a;
    return (wide3){wide3_dot(wide3_splat(by->rows[0]), a), wide3_dot(wide3_splat(by->rows[1]), a),
                   wide3_dot(wide3_splat(by->rows[2]), a)};
}

WIDE_INLINE wide3 wide3_rotate_back(const float_pose *by, wide3 a) {
    if (!by->turns) return a;
    const wide3 partial =
        wide3_add_scaled(wide3_scale(wide3_splat(by->rows[0]), a.x), wide3_splat(by->rows[1]), a.y);
    return wide3_add_scaled(partial, wide3_splat(by->rows[2]), a.z);
}

WIDE_INLINE wide3 wide3_place(const float_pose *by, wide3 a) {
    if (!by->changes) return a;
    return wide3_add_scaled(wide3_splat(by->offset), wide3_rotate(by, a), wide_splat(by->scale));
}

#endif
