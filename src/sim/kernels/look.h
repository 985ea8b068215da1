/* What particles look like at an age: their colour, size, rotation and flipbook frame. */
#ifndef MOTE_SIM_KERNELS_LOOK_H
#define MOTE_SIM_KERNELS_LOOK_H

#include "sim/kernels/inherited.h"
#include "sim/kernels/turning.h"

typedef struct WideColor {
    Wide red, green, blue, alpha;
} WideColor;

WIDE_INLINE WideColor color_load(Lanes lanes, Column first) {
    return (WideColor){lanes_load(lanes, first), lanes_load(lanes, first + 1),
                       lanes_load(lanes, first + 2), lanes_load(lanes, first + 3)};
}

/* A colour times a gradient that may be absent. */
WIDE_INLINE WideColor color_tint(WideColor color, const Curve *gradient, Wide at) {
    if (!gradient) return color;
    const WideCurvePlace place = curve_locate(gradient, at);
    color.red *= curve_channel(gradient, place, 0);
    color.green *= curve_channel(gradient, place, 1);
    color.blue *= curve_channel(gradient, place, 2);
    if (gradient->has_alpha) color.alpha *= curve_channel(gradient, place, 3);
    return color;
}

WIDE_INLINE WideColor color_clamp(WideColor color) {
    return (WideColor){wide_clamp(color.red, 0, 1), wide_clamp(color.green, 0, 1),
                       wide_clamp(color.blue, 0, 1), wide_clamp(color.alpha, 0, 1)};
}

/* The `color` key with its suffixes, times `alpha` with its own. */
WIDE_INLINE WideColor look_color(Lanes lanes, Wide share) {
    const ColorTrack *track = &lanes.emitter->plan->attributes.color;
    WideColor color = color_load(lanes, COLUMN_COLOR);
    if (track->end.count > 0) {
        const WideColor end = color_load(lanes, COLUMN_COLOR + 4);
        const Wide eased = curve_ease(track->ease, share);
        color = (WideColor){
            wide_mix(color.red, end.red, eased), wide_mix(color.green, end.green, eased),
            wide_mix(color.blue, end.blue, eased), wide_mix(color.alpha, end.alpha, eased)};
    }
    color = color_tint(color, track->over_life, share);
    color.alpha =
        inherited_alpha(lanes, color.alpha * lanes_attribute(lanes, ATTRIBUTE_ALPHA, share));
    return color_clamp(color);
}

WIDE_INLINE Wide look_size(Lanes lanes, Wide share) {
    return inherited_size(lanes, lanes_clamped(lanes, ATTRIBUTE_SIZE, share));
}

WIDE_INLINE Wide look_height(Lanes lanes, Wide share, Wide size) {
    const Wide height = lanes.emitter->plan->attributes.height.start.count > 0
                            ? inherited_size(lanes, lanes_attribute(lanes, ATTRIBUTE_HEIGHT, share))
                            : size * lanes_attribute(lanes, ATTRIBUTE_ASPECT, share);
    return wide_clamp(height, 0, FARTHEST);
}

/* In degrees, with the spin so far. Given the age at its death, a dead particle has its last. */
WIDE_INLINE Wide look_rotation(Lanes lanes, Moment when, Wide age, Wide share) {
    return lanes_eased(lanes, ATTRIBUTE_ROTATION, share) +
           turning_at(lanes, ATTRIBUTE_SPIN, when, age);
}

/* The same for the degrees tumbled about COLUMN_TUMBLE_AXIS, which is in particle space. */
WIDE_INLINE Wide look_tumble(Lanes lanes, Moment when, Wide age) {
    return turning_at(lanes, ATTRIBUTE_TUMBLE, when, age);
}

/* The degrees leant about COLUMN_HINGE, which is in particle space too. */
WIDE_INLINE Wide look_lean(Lanes lanes, Wide share) {
    return wide_clamp(lanes_attribute(lanes, ATTRIBUTE_LEAN, share), -1e9F, 1e9F);
}

/* The axes that plan_keeps_axes keeps, with what is inherited, in particle space. A host that was
 * turning at the birth leaves them a little askew. */
WIDE_INLINE WideFrame look_axes_at_birth(Lanes lanes) {
    const Wide3 up = inherited_direction(lanes, lanes_load3(lanes, COLUMN_NORMAL)),
                right = inherited_direction(lanes, lanes_load3(lanes, COLUMN_TANGENT));
    return wide_frame_of(wide3_unit(wide3_across(right, up), right), up);
}

/* The flipbook's cell, and after the point how far it is to the next. */
WIDE_INLINE Wide look_frame(Lanes lanes, Wide age) {
    const Attributes *attributes = &lanes.emitter->plan->attributes;
    const LookPlan *look = &lanes.emitter->plan->look;
    const float cells = (float)look->sheet_columns * (float)look->sheet_rows;
    Wide frame = lanes_load(lanes, COLUMN_FRAME);
    if (attributes->frame_rate.count > 0) {
        frame = wide_clamp(frame + lanes_load(lanes, COLUMN_FRAME_RATE) * age, -0x1p21F, 0x1p21F);
        frame -= cells * wide_floor(frame / cells);
        frame =
            wide_select(wide_less(frame, wide_splat(cells)), wide_max(frame, WIDE_ZERO), WIDE_ZERO);
    } else {
        if (attributes->frame.count == 0) frame = cells * age / lanes_load(lanes, COLUMN_LIFE);
        frame = wide_clamp(frame, 0, cells - 1);
    }
    return look->nearest || !look->frame_blend ? wide_from_int(wide_to_int(frame)) : frame;
}

#endif
