/* What a particle's looks take from the place of its birth. */
#ifndef MOTE_SIM_KERNELS_BIRTH_BIRTHPLACE_H
#define MOTE_SIM_KERNELS_BIRTH_BIRTHPLACE_H

#include "sim/kernels/birth/shapes.h"

WIDE_INLINE ShapePoint birthplace_point(const Newborn *newborn, Picks picks) {
    ShapePoint point = shape_sample(newborn, sample_axis(newborn), picks);
    point.offset = wide3_multiply(point.offset, sample_vector(newborn, ATTRIBUTE_SHAPE_SCALE));
    return point;
}

/* What turns `axis` towards `way`, or `otherwise` where only rounding sets the two apart. */
WIDE_INLINE Wide3 birthplace_hinge_to(Wide3 axis, Wide3 way, Wide3 otherwise) {
    const Wide3 hinge = wide3_cross(axis, way);
    return wide3_select(wide_less(wide3_extent(way) * 1e-5F, wide3_extent(hinge)),
                        wide3_unit(hinge, otherwise), otherwise);
}

/* What `lean` turns about. A birth on the axis itself has no side, so it draws one. */
WIDE_CALLED Wide3 birthplace_hinge(const Newborn *newborn, Picks picks) {
    const Wide3 axis = sample_axis(newborn);
    const ShapePoint point = birthplace_point(newborn, picks);
    const Wide share = sample_uniform(newborn->key, SLOT_LEAN_WAY, 0);
    const Wide3 any = newborn->plan->is_2d
                          ? (Wide3){WIDE_ZERO, WIDE_ZERO, pick_sign(share)}
                          : wide_frame_spoke(wide_frame_about(axis), wide_turn_by(share * 360.0F));
    return birthplace_hinge_to(axis, point.offset, birthplace_hinge_to(axis, point.spoke, any));
}

WIDE_INLINE Wide3 birthplace_any_way(const Newborn *newborn) {
    return shape_on_sphere(wide_frame_xyz(), sample_uniform(newborn->key, SLOT_FACING, 0) * 2.0F,
                           sample_uniform(newborn->key, SLOT_FACING, 1) * 360.0F);
}

WIDE_INLINE void birthplace_tint(Newborn *newborn, Picks picks) {
    const ShapeSource *source = &newborn->plan->shape.source;
    const Wide3 color = table_color(source->table, table_shape_picks(source, picks).first);
    newborn->tint[0] *= color.x;
    newborn->tint[1] *= color.y;
    newborn->tint[2] *= color.z;
}

/* Gives births their `normal`, and tints them. `picks` are those that place them in the shape. */
WIDE_CALLED void birthplace_mark(Newborn *newborn, Picks picks) {
    const NormalSource source = newborn->plan->look.normal_source;
    if (source == NORMAL_OUTWARD)
        newborn->normal = shape_outward(newborn, birthplace_point(newborn, picks));
    if (source == NORMAL_RANDOM) newborn->normal = birthplace_any_way(newborn);
    if (newborn->plan->shape.tints) birthplace_tint(newborn, picks);
}

#endif
