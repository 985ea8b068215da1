/* What particles look like at an age. `share` is the age over the life. */
#ifndef MOTE_SIM_KERNELS_LOOK_H
#define MOTE_SIM_KERNELS_LOOK_H

#include "plan/attributes/curves.h"

typedef struct WideColor {
    Wide red, green, blue, alpha;
} WideColor;

WIDE_INLINE WideColor get_color(Lanes these, Column first) {
    return (WideColor){get(these, first), get(these, first + 1), get(these, first + 2),
                       get(these, first + 3)};
}

WIDE_INLINE WideColor tint_by(WideColor color, const Curve *gradient, Wide at) {
    if (!gradient) return color;
    const CurveLanes spot = curve_locate(gradient, at);
    color.red *= curve_channel(gradient, spot, 0);
    color.green *= curve_channel(gradient, spot, 1);
    color.blue *= curve_channel(gradient, spot, 2);
    if (gradient->has_alpha) color.alpha *= curve_channel(gradient, spot, 3);
    return color;
}

WIDE_INLINE WideColor clamp_color(WideColor color) {
    return (WideColor){wide_clamp(color.red, 0, 1), wide_clamp(color.green, 0, 1),
                       wide_clamp(color.blue, 0, 1), wide_clamp(color.alpha, 0, 1)};
}

WIDE_INLINE WideColor color_at(Lanes these, Wide share) {
    const ModelEmitter *keys = these.source->model;
    WideColor color = get_color(these, COLUMN_COLOR);
    if (keys->color.end.count > 0) {
        const WideColor end = get_color(these, COLUMN_COLOR_END);
        const Wide eased = ease_at(keys->color.ease, share);
        color = (WideColor){
            wide_mix(color.red, end.red, eased), wide_mix(color.green, end.green, eased),
            wide_mix(color.blue, end.blue, eased), wide_mix(color.alpha, end.alpha, eased)};
    }
    color = tint_by(color, keys->color.over_life, share);
    color.alpha *= track_at(these, &keys->alpha, COLUMN_ALPHA, share);
    return clamp_color(color);
}

WIDE_INLINE Wide size_at(Lanes these, Wide share) {
    return wide_clamp(track_at(these, &these.source->model->size, COLUMN_SIZE, share), 0, FARTHEST);
}

WIDE_INLINE Wide height_at(Lanes these, Wide share, Wide size) {
    const ModelEmitter *keys = these.source->model;
    const Wide height = keys->height.start.count > 0
                            ? track_at(these, &keys->height, COLUMN_HEIGHT, share)
                            : size * track_at(these, &keys->aspect, COLUMN_ASPECT, share);
    return wide_clamp(height, 0, FARTHEST);
}

WIDE_INLINE Wide intensity_at(Lanes these, Wide share) {
    return wide_clamp(track_at(these, &these.source->model->intensity, COLUMN_INTENSITY, share), 0,
                      FARTHEST);
}

WIDE_INLINE Wide rotation_at(Lanes these, Moment when, Wide age, Wide share) {
    const ModelEmitter *keys = these.source->model;
    const Wide own = track_eased(these, &keys->rotation, COLUMN_ROTATION, share);
    if (!these.source->plan->steps_spin) return own + get(these, COLUMN_SPIN) * age;
    const float behind = when.lead / these.source->tick_rate;
    const Wide spin =
        track_at(these, &keys->spin, COLUMN_SPIN, life_share(these, age + 0.5F * behind));
    return own + wide_clamp(get(these, COLUMN_TURNED) - spin * behind, -1e9F, 1e9F);
}

/* The flipbook's cell, and after the point how far it is to the next. */
WIDE_INLINE Wide frame_at(Lanes these, Wide age) {
    const ModelEmitter *keys = these.source->model;
    const float cells = (float)keys->sheet_columns * (float)keys->sheet_rows;
    Wide frame = get(these, COLUMN_FRAME);
    if (keys->frame_rate.count > 0) {
        frame = wide_clamp(frame + get(these, COLUMN_FRAME_RATE) * age, -0x1p21F, 0x1p21F);
        frame -= cells * wide_floor(frame / cells);
        frame =
            wide_select(wide_less(frame, wide_splat(cells)), wide_max(frame, WIDE_ZERO), WIDE_ZERO);
    } else {
        frame = wide_clamp(keys->frame.count > 0 ? frame : cells * age / get(these, COLUMN_LIFE), 0,
                           cells - 1);
    }
    return keys->nearest || !keys->frame_blend ? wide_from_int(wide_to_int(frame)) : frame;
}

#endif
