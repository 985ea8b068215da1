/* What all shapes share: the numbers that pick a point, the point, and the keys that place it. */
#ifndef MOTE_SIM_KERNELS_BIRTH_PICKS_H
#define MOTE_SIM_KERNELS_BIRTH_PICKS_H

#include "plan/sampling.h"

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

/* The first pick, scaled so that an even burst reaches both ends. */
WIDE_INLINE Wide pick_end_to_end(Picks picks) {
    const Wide span = 1.0F - 2.0F * picks.margin;
    return wide_select(wide_less(WIDE_ZERO, span), (picks.first - picks.margin) / span,
                       picks.first);
}

/* The same round an arc of so many degrees. A full circle starts at 0 and does not meet itself. */
WIDE_INLINE Wide pick_on_arc(Picks picks, Wide degrees) {
    return wide_select(wide_less(degrees, wide_splat(360)), pick_end_to_end(picks),
                       picks.first - picks.margin);
}

WIDE_INLINE Wide pick_sign(Wide share) {
    return wide_select(wide_less(share, wide_splat(0.5F)), -WIDE_ONE, WIDE_ONE);
}

/* From a shape's own axes to those in which its y lies along `axis`. In 2D its z is left out. */
WIDE_INLINE Wide3 shape_stand_along(Wide3 own, WideFrame frame, bool is_2d) {
    const Wide3 axis = frame.axis, along = wide3_scale(axis, own.y);
    if (is_2d) return wide3_add_scaled(along, (Wide3){axis.y, -axis.x, WIDE_ZERO}, own.x);
    return wide3_add_scaled(wide3_add_scaled(along, frame.first, own.x), frame.second, -own.z);
}

WIDE_INLINE Wide shape_length(const Newborn *newborn) {
    return curve_scale(sample_number(newborn, ATTRIBUTE_LENGTH),
                       newborn->plan->shape.length_over_cycle, newborn->phase);
}

#endif
