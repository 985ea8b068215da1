/* Where on an image or a mesh a particle is born. */
#ifndef MOTE_SIM_KERNELS_BIRTH_TABLE_SHAPES_H
#define MOTE_SIM_KERNELS_BIRTH_TABLE_SHAPES_H

#include "generate/shapes/points.h"
#include "sim/kernels/birth/picks.h"

/* The births of an even burst take the picks of its stipple, if it has one. Their margin tells how
 * large their burst is, and their first pick which of it they are. */
WIDE_CALLED Picks table_shape_picks(const ShapeSource *source, Picks picks) {
    const Wide place = picks.first;
    for (uint32_t i = 0; i < source->stipple_count; i++) {
        const Stipple *stipple = source->stipples[i];
        const Wide margin = wide_splat((float)(0.5 / stipple->count));
        const WideMask fits =
            wide_at_most(picks.margin, margin) & wide_at_most(margin, picks.margin);
        const float count = (float)stipple->count;
        const WideBits birth = wide_to_int(wide_clamp(place * count, 0, count - 1));
        picks.first = wide_select(fits, table_read(stipple->first, birth), picks.first);
        picks.second = wide_select(fits, table_read(stipple->second, birth), picks.second);
    }
    return picks;
}

/* A normal does not stretch as a point does. This form of the inverse allows a scale of 0. */
WIDE_INLINE Wide3 table_shape_stretch_normal(Wide3 normal, Wide3 scale) {
    const Wide3 areas = {scale.y * scale.z, scale.x * scale.z, scale.x * scale.y};
    const Wide sign = wide_select(wide_less(areas.x * scale.x, WIDE_ZERO), -WIDE_ONE, WIDE_ONE);
    return wide3_unit(wide3_scale(wide3_multiply(normal, areas), sign), normal);
}

/* A mesh's spoke is its normal, as `shape_scale` will leave it. `any_way` stands in where it has
 * none, and for an image. */
WIDE_CALLED ShapePoint table_shape_sample(const Newborn *newborn, Wide3 axis, Picks picks,
                                          Wide3 any_way) {
    const EmitterPlan *plan = newborn->plan;
    picks = table_shape_picks(&plan->shape.source, picks);
    const TablePoint own =
        table_point(plan->shape.source.table, picks.first, picks.second, picks.third);
    const WideFrame frame = wide_frame_tilted(axis);
    ShapePoint point = {shape_stand_along(own.position, frame, plan->is_2d), any_way, WIDE_ZERO};
    if (plan->shape.kind == SHAPE_IMAGE) {
        point.offset = wide3_scale(point.offset, shape_length(newborn));
    } else if (plan->shape.looks_outward) {
        const Wide3 normal = wide3_unit(shape_stand_along(own.normal, frame, plan->is_2d), any_way);
        point.spoke =
            table_shape_stretch_normal(normal, sample_vector(newborn, ATTRIBUTE_SHAPE_SCALE));
    }
    return point;
}

#endif
