/* What a particle's looks take from the place of its birth. */
#ifndef MOTE_SIM_KERNELS_BIRTHPLACE_H
#define MOTE_SIM_KERNELS_BIRTHPLACE_H

#include "sim/kernels/shapes.h"

WIDE_INLINE Wide3 birthplace_outward(const Newborn *newborn, Picks picks) {
    ShapePoint point = shape_sample(newborn, sample_axis(newborn), picks);
    point.offset = wide3_multiply(point.offset, sample_vector(newborn, ATTRIBUTE_SHAPE_SCALE));
    return shape_outward(newborn, point);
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
    if (source == NORMAL_OUTWARD) newborn->normal = birthplace_outward(newborn, picks);
    if (source == NORMAL_RANDOM) newborn->normal = birthplace_any_way(newborn);
    if (newborn->plan->shape.tints) birthplace_tint(newborn, picks);
}

#endif
