/* Where in its emitter's shape a particle is born, and which way it leaves. */
#ifndef MOTE_SIM_KERNELS_SHAPES_H
#define MOTE_SIM_KERNELS_SHAPES_H

#include "plan/attributes/sampling.h"

/* Three shares from 0 to 1 that pick a point. With even placement the first is evenly spaced, so
 * each shape gives it to the dimension where that shows most. */
typedef struct Picks {
    Wide first, second, third;
    Wide margin; /* half the spacing of the first, in a burst; else 0 */
} Picks;

typedef struct ShapePoint {
    Wide3 offset; /* from the centre */
    Wide3 spoke;  /* the unit vector along which `radius` is measured */
    Wide radius;
} ShapePoint;

/* The first pick, stretched so that an even burst reaches both ends. */
WIDE_INLINE Wide end_to_end(Picks pick) {
    const Wide span = 1.0F - 2.0F * pick.margin;
    return wide_select(wide_less(WIDE_ZERO, span), (pick.first - pick.margin) / span, pick.first);
}

/* The same round an arc of so many degrees. A full circle starts at 0 and does not meet itself. */
WIDE_INLINE Wide round_arc(Picks pick, Wide degrees) {
    return wide_select(wide_less(degrees, wide_splat(360)), end_to_end(pick),
                       pick.first - pick.margin);
}

/* Evenly over a sphere's cap, at a depth from 0 (the pole) to 2 (the other pole). */
WIDE_INLINE Wide3 on_sphere(WideFrame frame, Wide depth, Wide degrees) {
    const Wide across = wide_sqrt(wide_max(depth * (2.0F - depth), WIDE_ZERO));
    return wide3_add_scaled(wide3_scale(frame.axis, 1.0F - depth),
                            wide_frame_spoke(frame, wide_turn_by(degrees)), across);
}

WIDE_INLINE Wide sign_of_share(Wide share) {
    return wide_select(wide_less(share, wide_splat(0.5F)), -WIDE_ONE, WIDE_ONE);
}

/* Both of these take and give places in a unit box about the origin. */
WIDE_INLINE Wide3 on_rectangle_outline(Wide3 size, Wide share) {
    const Wide side = sign_of_share(share);
    const Wide along = (share * 2.0F - wide_max(side, WIDE_ZERO)) * (size.x + size.y);
    const Wide3 level = {along / size.x - 0.5F, wide_splat(-0.5F), WIDE_ZERO};
    const Wide3 upright = {wide_splat(0.5F),
                           (along - size.x) / wide_max(size.y, wide_splat(1e-30F)) - 0.5F,
                           WIDE_ZERO};
    return wide3_scale(wide3_select(wide_less(along, size.x), level, upright), side);
}

WIDE_INLINE Wide3 on_box_faces(Wide3 size, Picks pick) {
    const Wide facing_x = size.y * size.z, facing_y = size.x * size.z, facing_z = size.x * size.y;
    const Wide side = sign_of_share(pick.first), face = 0.5F * side;
    const Wide along =
        (pick.first * 2.0F - wide_max(side, WIDE_ZERO)) * (facing_x + facing_y + facing_z);
    const Wide u = pick.second - 0.5F, v = pick.third - 0.5F;
    const Wide3 other = wide3_select(wide_less(along, facing_x + facing_y), (Wide3){u, face, v},
                                     (Wide3){u, v, face});
    return wide3_select(wide_less(along, facing_x), (Wide3){face, u, v}, other);
}

WIDE_INLINE Wide3 in_box(const Plan *design, const Newborn *born, Wide3 axis, Picks pick) {
    const ModelEmitter *source = design->model;
    const Wide3 size = wide3_scale(
        draw_vector(&source->box_size, key_for(born, PER_CYCLE_BOX_SIZE), SLOT_BOX_SIZE),
        scale_by(WIDE_ONE, source->box_size_over_cycle, born->phase));
    Wide3 point = {pick.first - 0.5F, pick.second - 0.5F, pick.third - 0.5F};
    if (source->on_edge)
        point = design->flat ? on_rectangle_outline(size, pick.first) : on_box_faces(size, pick);
    point = wide3_multiply(point, size);
    if (design->flat)
        return wide3_add_scaled(wide3_scale(axis, point.y), (Wide3){axis.y, -axis.x, WIDE_ZERO},
                                point.x);
    const WideFrame frame = wide_frame_about(axis);
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(axis, point.y), frame.first, point.x),
                            frame.second, -point.z);
}

typedef struct RoundSizes {
    Wide outer, hollow; /* the second is the inner radius over the outer */
    Wide arc, arc_start;
    WideMask is_shell;
} RoundSizes;

WIDE_INLINE RoundSizes draw_round_sizes(const ModelEmitter *source, const Newborn *born) {
    const Wide outer = wide_max(
        draw_number(&source->radius, key_for(born, PER_CYCLE_RADIUS), SLOT_RADIUS), WIDE_ZERO);
    const Wide inner =
        wide_max(draw_number(&source->inner_radius, born->key, SLOT_INNER_RADIUS), WIDE_ZERO);
    const WideMask is_shell = source->on_edge ? mask_not(mask_none()) : wide_at_most(outer, inner);
    return (RoundSizes){scale_by(outer, source->radius_over_cycle, born->phase),
                        wide_select(is_shell, WIDE_ONE, inner / outer),
                        draw_number(&source->arc, born->key, SLOT_ARC),
                        draw_number(&source->arc_start, born->key, SLOT_ARC_START), is_shell};
}

WIDE_INLINE ShapePoint on_spoke(Wide3 spoke, Wide radius) {
    return (ShapePoint){wide3_scale(spoke, radius), spoke, radius};
}

WIDE_CALLED ShapePoint in_disc(WideFrame frame, RoundSizes sizes, Picks pick) {
    const Wide share = wide_select(sizes.is_shell, round_arc(pick, sizes.arc), pick.second);
    const Wide area = wide_mix(sizes.hollow * sizes.hollow, WIDE_ONE, pick.first);
    return on_spoke(wide_frame_spoke(frame, wide_turn_by(sizes.arc_start + share * sizes.arc)),
                    sizes.outer * wide_sqrt(area));
}

WIDE_INLINE ShapePoint in_ball(WideFrame frame, RoundSizes sizes, Picks pick, float depth) {
    const Wide volume = wide_mix(sizes.hollow * sizes.hollow * sizes.hollow, WIDE_ONE, pick.third);
    const Wide radius = sizes.outer * wide_select(sizes.is_shell, WIDE_ONE, wide_cube_root(volume));
    return on_spoke(on_sphere(frame, pick.first * depth, sizes.arc_start + pick.second * sizes.arc),
                    radius);
}

/* In two dimensions a sphere is a disc, a hemisphere half of one, and a cylinder a strip. */
WIDE_INLINE ShapePoint in_flat_round(EmitterShape shape, Wide3 axis, RoundSizes sizes, Picks pick) {
    const Wide3 right = {axis.y, -axis.x, WIDE_ZERO}, z = wide3_make(0, 0, 1);
    if (shape == SHAPE_CYLINDER) {
        const Wide radius = wide_mix(sizes.hollow, WIDE_ONE, wide_abs(pick.second * 2.0F - 1.0F));
        return on_spoke(wide3_scale(right, sign_of_share(pick.second)), sizes.outer * radius);
    }
    if (shape != SHAPE_HEMISPHERE)
        return in_disc((WideFrame){wide3_make(1, 0, 0), wide3_make(0, 1, 0), z}, sizes, pick);
    sizes.arc *= 0.5F;
    return in_disc((WideFrame){right, axis, z}, sizes, pick);
}

WIDE_INLINE ShapePoint in_round(const Plan *design, const Newborn *born, Wide3 axis, Picks pick) {
    const EmitterShape shape = design->model->shape;
    const RoundSizes sizes = draw_round_sizes(design->model, born);
    if (design->flat) return in_flat_round(shape, axis, sizes, pick);
    const WideFrame frame = wide_frame_about(axis);
    if (shape == SHAPE_DISC || shape == SHAPE_CYLINDER) {
        const Picks across = {pick.third, pick.second, pick.third, WIDE_ZERO};
        RoundSizes section = sizes;
        section.is_shell = shape == SHAPE_DISC ? sizes.is_shell : mask_none();
        return in_disc(frame, section, shape == SHAPE_DISC ? pick : across);
    }
    return in_ball(frame, sizes, pick, shape == SHAPE_HEMISPHERE ? 1 : 2);
}

/* The spoke of a shape that has none of its own points any way. */
WIDE_CALLED ShapePoint draw_shape_point(const Plan *design, const Newborn *born, Wide3 axis,
                                        Picks pick) {
    const ModelEmitter *source = design->model;
    const bool is_round =
        source->shape != SHAPE_POINT && source->shape != SHAPE_LINE && source->shape != SHAPE_BOX;
    ShapePoint point = on_spoke(axis, WIDE_ZERO);
    if (is_round || source->aim == DIRECTION_OUTWARD) point = in_round(design, born, axis, pick);
    if (!is_round)
        point.offset = source->shape == SHAPE_BOX ? in_box(design, born, axis, pick) : wide3_zero();
    if (source->shape == SHAPE_LINE || source->shape == SHAPE_CYLINDER) {
        const Wide length =
            scale_by(draw_number(&source->length, key_for(born, PER_CYCLE_LENGTH), SLOT_LENGTH),
                     source->length_over_cycle, born->phase);
        const Wide share = source->shape == SHAPE_LINE ? end_to_end(pick) : pick.first;
        point.offset = wide3_add_scaled(point.offset, axis, (share - 0.5F) * length);
    }
    return point;
}

/* A direction within `spread` degrees of `centre`: even over the cap, or in 2D over the angle. */
WIDE_INLINE Wide3 within_cone(const Plan *design, Wide3 centre, Wide spread, Picks pick) {
    if (design->flat) {
        const Wide share = round_arc(pick, spread * 2.0F);
        return wide3_turn(centre, wide3_make(0, 0, 1),
                          wide_turn_by(spread * (share * 2.0F - 1.0F)));
    }
    /* 1 - cos would lose a narrow cone to rounding. */
    const Wide half = wide_turn_by(spread * 0.5F).sine;
    return on_sphere(wide_frame_about(centre), pick.first * (2.0F * half * half),
                     pick.second * 360.0F);
}

#endif
