/* Where in its emitter's shape a particle is born, and which way it leaves. */
#ifndef MOTE_SIM_KERNELS_BIRTH_SHAPES_H
#define MOTE_SIM_KERNELS_BIRTH_SHAPES_H

#include "sim/kernels/birth/table_shapes.h"

/* A point of the unit sphere, at a depth from 0 (the pole) to 2 (the other pole). Even depths cover
 * it evenly. */
WIDE_INLINE Wide3 shape_on_sphere(WideFrame frame, Wide depth, Wide degrees) {
    const Wide across = wide_sqrt(wide_max(depth * (2.0F - depth), WIDE_ZERO));
    return wide3_add_scaled(wide3_scale(frame.axis, 1.0F - depth),
                            wide_frame_spoke(frame, wide_turn_by(degrees)), across);
}

/* These two give a point of a unit box about the origin, spread evenly over one of this size. */
WIDE_INLINE Wide3 shape_on_rectangle(Wide3 size, Wide share) {
    const Wide side = pick_sign(share);
    const Wide along = (share * 2.0F - wide_max(side, WIDE_ZERO)) * (size.x + size.y);
    const Wide3 level = {along / size.x - 0.5F, wide_splat(-0.5F), WIDE_ZERO};
    const Wide3 upright = {wide_splat(0.5F),
                           (along - size.x) / wide_max(size.y, wide_splat(1e-30F)) - 0.5F,
                           WIDE_ZERO};
    return wide3_scale(wide3_select(wide_less(along, size.x), level, upright), side);
}

WIDE_INLINE Wide3 shape_on_faces(Wide3 size, Picks picks) {
    const Wide facing_x = size.y * size.z, facing_y = size.x * size.z, facing_z = size.x * size.y;
    const Wide side = pick_sign(picks.first), face = 0.5F * side;
    const Wide along =
        (picks.first * 2.0F - wide_max(side, WIDE_ZERO)) * (facing_x + facing_y + facing_z);
    const Wide u = picks.second - 0.5F, v = picks.third - 0.5F;
    const Wide3 other = wide3_select(wide_less(along, facing_x + facing_y), (Wide3){u, face, v},
                                     (Wide3){u, v, face});
    return wide3_select(wide_less(along, facing_x), (Wide3){face, u, v}, other);
}

WIDE_INLINE Wide3 shape_in_box(const Newborn *newborn, Wide3 axis, Picks picks) {
    const EmitterPlan *plan = newborn->plan;
    const Wide3 size =
        wide3_scale(sample_vector(newborn, ATTRIBUTE_BOX_SIZE),
                    curve_scale(WIDE_ONE, plan->shape.box_size_over_cycle, newborn->phase));
    Wide3 point = {picks.first - 0.5F, picks.second - 0.5F, picks.third - 0.5F};
    if (plan->shape.on_edge)
        point = plan->is_2d ? shape_on_rectangle(size, picks.first) : shape_on_faces(size, picks);
    return shape_stand_along(wide3_multiply(point, size), wide_frame_about(axis), plan->is_2d);
}

typedef struct RoundSizes {
    Wide outer, hollow; /* the second is the inner radius over the outer */
    Wide arc, arc_start;
    WideMask is_shell;
} RoundSizes;

WIDE_INLINE RoundSizes shape_round_sizes(const Newborn *newborn) {
    const ShapePlan *shape = &newborn->plan->shape;
    const Wide outer = sample_number(newborn, ATTRIBUTE_RADIUS),
               inner = sample_number(newborn, ATTRIBUTE_INNER_RADIUS);
    const WideMask is_shell = shape->on_edge ? mask_not(mask_none()) : wide_at_most(outer, inner);
    return (RoundSizes){curve_scale(outer, shape->radius_over_cycle, newborn->phase),
                        wide_select(is_shell, WIDE_ONE, inner / outer),
                        sample_number(newborn, ATTRIBUTE_ARC),
                        sample_number(newborn, ATTRIBUTE_ARC_START), is_shell};
}

WIDE_INLINE ShapePoint shape_on_spoke(Wide3 spoke, Wide radius) {
    return (ShapePoint){wide3_scale(spoke, radius), spoke, radius};
}

WIDE_CALLED ShapePoint shape_in_disc(WideFrame frame, RoundSizes sizes, Picks picks) {
    const Wide share = wide_select(sizes.is_shell, pick_on_arc(picks, sizes.arc), picks.second);
    const Wide area = wide_mix(sizes.hollow * sizes.hollow, WIDE_ONE, picks.first);
    const WideTurn turn = wide_turn_by(sizes.arc_start + share * sizes.arc);
    return shape_on_spoke(wide_frame_spoke(frame, turn), sizes.outer * wide_sqrt(area));
}

WIDE_INLINE ShapePoint shape_in_sphere(WideFrame frame, RoundSizes sizes, Picks picks,
                                       float depth) {
    const Wide volume = wide_mix(sizes.hollow * sizes.hollow * sizes.hollow, WIDE_ONE, picks.third);
    const Wide radius = sizes.outer * wide_select(sizes.is_shell, WIDE_ONE, wide_cube_root(volume));
    return shape_on_spoke(
        shape_on_sphere(frame, picks.first * depth, sizes.arc_start + picks.second * sizes.arc),
        radius);
}

/* In two dimensions a sphere is a disc, a hemisphere half of one, and a cylinder a strip. */
WIDE_INLINE ShapePoint shape_in_round_2d(EmitterShape kind, Wide3 axis, RoundSizes sizes,
                                         Picks picks) {
    const Wide3 right = {axis.y, -axis.x, WIDE_ZERO};
    if (kind == SHAPE_CYLINDER) {
        const Wide radius = wide_mix(sizes.hollow, WIDE_ONE, wide_abs(picks.second * 2.0F - 1.0F));
        return shape_on_spoke(wide3_scale(right, pick_sign(picks.second)), sizes.outer * radius);
    }
    if (kind != SHAPE_HEMISPHERE) return shape_in_disc(wide_frame_xyz(), sizes, picks);
    sizes.arc *= 0.5F;
    return shape_in_disc((WideFrame){right, axis, wide3_make(0, 0, 1)}, sizes, picks);
}

/* For a cylinder, this is a point of its cross-section. Any shape that is not round is taken as a
 * sphere. */
WIDE_INLINE ShapePoint shape_in_round(const Newborn *newborn, Wide3 axis, Picks picks) {
    const EmitterShape kind = newborn->plan->shape.kind;
    RoundSizes sizes = shape_round_sizes(newborn);
    if (newborn->plan->is_2d) return shape_in_round_2d(kind, axis, sizes, picks);
    const WideFrame frame = wide_frame_about(axis);
    if (kind == SHAPE_CYLINDER) {
        sizes.is_shell = mask_none();
        picks = (Picks){picks.third, picks.second, picks.third, WIDE_ZERO};
    }
    if (kind == SHAPE_DISC || kind == SHAPE_CYLINDER) return shape_in_disc(frame, sizes, picks);
    return shape_in_sphere(frame, sizes, picks, kind == SHAPE_HEMISPHERE ? 1 : 2);
}

WIDE_INLINE Wide3 shape_along_axis(const Newborn *newborn, Wide3 from, Wide3 axis, Wide share) {
    return wide3_add_scaled(from, axis, (share - 0.5F) * shape_length(newborn));
}

/* A shape that is not round has no spoke of its own, so for `outward` it gets one that points
 * any way. */
WIDE_CALLED ShapePoint shape_sample(const Newborn *newborn, Wide3 axis, Picks picks) {
    const ShapePlan *shape = &newborn->plan->shape;
    ShapePoint point = shape_is_round(shape->kind) || shape->looks_outward
                           ? shape_in_round(newborn, axis, picks)
                           : shape_on_spoke(axis, WIDE_ZERO);
    switch (shape->kind) {
    case SHAPE_POINT: point.offset = wide3_zero(); break;
    case SHAPE_LINE:
        point.offset = shape_along_axis(newborn, wide3_zero(), axis, pick_end_to_end(picks));
        break;
    case SHAPE_BOX: point.offset = shape_in_box(newborn, axis, picks); break;
    case SHAPE_CYLINDER:
        point.offset = shape_along_axis(newborn, point.offset, axis, picks.first);
        break;
    case SHAPE_IMAGE:
    case SHAPE_MESH: return table_shape_sample(newborn, axis, picks, point.spoke);
    case SHAPE_DISC:
    case SHAPE_SPHERE:
    case SHAPE_HEMISPHERE: break;
    }
    return point;
}

/* The way out at a point whose offset `shape_scale` has stretched. */
WIDE_INLINE Wide3 shape_outward(const Newborn *newborn, ShapePoint point) {
    if (newborn->plan->shape.kind == SHAPE_MESH) return point.spoke;
    return wide3_unit(point.offset, point.spoke);
}

/* A direction within `spread` degrees of `centre`: even over the cap, or in 2D over the angle. */
WIDE_INLINE Wide3 shape_in_cone(Wide3 centre, Wide spread, Picks picks, bool is_2d) {
    if (is_2d) {
        const Wide share = pick_on_arc(picks, spread * 2.0F);
        return wide3_turn(centre, wide3_make(0, 0, 1),
                          wide_turn_by(spread * (share * 2.0F - 1.0F)));
    }
    /* 1 - cos would lose a narrow cone to rounding. */
    const Wide half = wide_turn_by(spread * 0.5F).sine;
    return shape_on_sphere(wide_frame_about(centre), picks.first * (2.0F * half * half),
                           picks.second * 360.0F);
}

#endif
