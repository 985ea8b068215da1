/* What ribbons look like at each point of a spine. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_LOOKS_H
#define MOTE_BATCH_KERNELS_RIBBONS_LOOKS_H

#include "batch/kernels/values.h"
#include "batch/ribbons/view.h"
#include "sim/kernels/look.h"

WIDE_INLINE WideColor ribbon_color(Lanes lanes, Wide share, Wide along) {
    const LookPlan *look = &lanes.emitter->plan->look;
    WideColor color = look_color(lanes, share);
    if (lanes.emitter->plan->attributes.trail_color.count > 0) {
        const Wide alpha = color.alpha;
        color = color_load(lanes, COLUMN_TRAIL_COLOR);
        color.alpha *= alpha;
    }
    color = color_tint(color, look->trail_color_over_length, along);
    color.alpha = curve_scale(color.alpha, look->trail_alpha_over_length, along);
    return color_clamp(color);
}

WIDE_INLINE Wide ribbon_width(Lanes lanes, Wide share, Wide along) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const Wide full = plan->attributes.trail_width.count > 0
                          ? inherited_size(lanes, lanes_load(lanes, COLUMN_TRAIL_WIDTH))
                          : look_size(lanes, share);
    return curve_scale(full, plan->look.trail_width_over_length, along);
}

/* Gives a vector of points the widths and colours that their particles had there. */
WIDE_INLINE void spine_dress(const RibbonView *ribbons, Spine *spine, uint32_t i) {
    const Lanes lanes = ribbon_stand_ins(ribbons, spine, i);
    const Wide share = lanes_life_share(lanes, wide_load(&spine->age[i])),
               along = wide_load(&spine->along[i]);
    const WideColor color = ribbon_color(lanes, share, along);
    spine_store_vector(spine->color, i, (Wide3){color.red, color.green, color.blue});
    wide_store(&spine->color[3][i], color.alpha);
    wide_store(&spine->intensity[i], lanes_clamped(lanes, ATTRIBUTE_INTENSITY, share));
    const Wide half = ribbon_width(lanes, share, along) * (ribbons->scope_to_world.scale / 2);
    wide_store(&spine->half_width[i], wide_clamp(half, 0, FARTHEST));
}

/* Gives each point up to `end` the material's values that its particle has now. */
WIDE_CALLED void spine_find_values(const RibbonView *ribbons, const Spine *spine, uint32_t end,
                                   SpineValues *values) {
    const MaterialPlan *material = ribbons->view->emitter->plan->look.trail_material;
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        Wide found[MOTE_VALUE_COUNT];
        WIDE_NAME(kernel_find_values)
        (material, ribbon_stand_ins(ribbons, spine, i), ribbons->view->when, found);
        for (int row = 0; row < material->described.value_count; row++) {
            const bool is_given = material->values[row] == MOTE_VALUE_REPEATS;
            wide_store(&values->rows[row][i],
                       is_given ? wide_load(&spine->repeats[i]) : found[row]);
        }
    }
}

#endif
