/* What ribbons look like at each point of a spine. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_LOOKS_H
#define MOTE_BATCH_KERNELS_RIBBONS_LOOKS_H

#include "batch/kernels/look_reader.h"
#include "batch/kernels/values.h"
#include "batch/ribbons/view.h"
#include "sim/kernels/look.h"

/* A spine's points, as a chunk of the particles that stand in for them. */
typedef struct Dressing {
    SpriteChunk points;
    const Wide *shares, *along;
    LookArrays looks; /* the spine's own; its intensities are spare until the end */
} Dressing;

WIDE_INLINE Wide *spine_vectors(float *array) {
    return (Wide *)&array[SPINE_FIRST];
}

WIDE_INLINE void dress_point(const LookArrays *looks, size_t i, Wide size, WideColor color) {
    looks->channels[LOOK_SIZE][i] = size;
    looks->channels[LOOK_RED][i] = color.red;
    looks->channels[LOOK_GREEN][i] = color.green;
    looks->channels[LOOK_BLUE][i] = color.blue;
    looks->channels[LOOK_ALPHA][i] = color.alpha;
}

/* ---- What the particle looked like at each point ---- */

WIDE_CALLED void dress_by_any_keys(const Dressing *dressing) {
    for (size_t i = 0; i < dressing->points.vectors; i++) {
        const Lanes lanes = chunk_lanes(&dressing->points, i);
        const Wide share = dressing->shares[i];
        dress_point(&dressing->looks, i, look_size(lanes, share), look_color(lanes, share));
    }
}

WIDE_INLINE void dress_from_table(Dressing dressing, int pieces) {
    LookReader reader;
    looks_open(&reader, &dressing.points, &dressing.looks, pieces);
    const float byte = 1.0F / 255, alpha_unit = reader.has_fine_alpha ? 1 : byte;
    for (size_t i = 0; i < dressing.points.vectors; i++) {
        Wide found[LOOK_CHANNELS];
        looks_read_channels(&reader, dressing.shares[i], i, found);
        const WideColor color = {found[LOOK_RED] * byte, found[LOOK_GREEN] * byte,
                                 found[LOOK_BLUE] * byte, found[LOOK_ALPHA] * alpha_unit};
        dress_point(&dressing.looks, i, wide_max(found[LOOK_SIZE], WIDE_ZERO), color_clamp(color));
    }
}

/* The pieces are always searched. Past a hinge, a piece that is all 0 would be left with rounding,
 * and segments that cannot be seen would be drawn. */
WIDE_CALLED void dress_by_table(const Dressing *dressing) {
    const LookTable *table = &dressing->points.first.emitter->plan->look_table;
    if (table->apart) looks_stage_apart(&dressing->points, dressing->shares, &dressing->looks);
    if (table->count <= FEW_PIECES) {
        dress_from_table(*dressing, FEW_PIECES);
    } else {
        dress_from_table(*dressing, MOST_LOOK_PIECES);
    }
}

/* ---- What the trail's own keys make of that ---- */

WIDE_INLINE void scale_over_length(const Dressing *dressing, LookChannel channel,
                                   const Curve *curve, uint32_t curve_channel) {
    Wide *values = dressing->looks.channels[channel];
    if (!curve) return;
    tracks_scale(
        &(CurveJob){curve, curve_channel, dressing->along, values, 1, dressing->points.vectors},
        values);
}

WIDE_INLINE void finish_widths(const Dressing *dressing, float scale) {
    const EmitterPlan *plan = dressing->points.first.emitter->plan;
    const size_t vectors = dressing->points.vectors;
    Wide *widths = dressing->looks.channels[LOOK_SIZE];
    for (size_t i = 0; i < vectors && plan->attributes.trail_width.count > 0; i++) {
        const Lanes lanes = chunk_lanes(&dressing->points, i);
        widths[i] = inherited_size(lanes, lanes_load(lanes, COLUMN_TRAIL_WIDTH));
    }
    scale_over_length(dressing, LOOK_SIZE, plan->look.trail_width_over_length, 0);
    for (size_t i = 0; i < vectors; i++)
        widths[i] = wide_clamp(widths[i] * (scale / 2), 0, FARTHEST);
}

/* `trail_color` takes the place of the particle's colour, but multiplies its alpha. */
WIDE_INLINE void finish_color_channel(const Dressing *dressing, LookChannel channel) {
    const EmitterPlan *plan = dressing->points.first.emitter->plan;
    const bool has_own = plan->attributes.trail_color.count > 0, is_alpha = channel == LOOK_ALPHA;
    const Curve *gradient = plan->look.trail_color_over_length,
                *tint = gradient && (!is_alpha || gradient->has_alpha) ? gradient : NULL,
                *fade = is_alpha ? plan->look.trail_alpha_over_length : NULL;
    if (!has_own && !tint && !fade) return;
    const size_t vectors = dressing->points.vectors;
    Wide *values = dressing->looks.channels[channel];
    const ColumnReader own =
        chunk_open_column(&dressing->points, COLUMN_TRAIL_COLOR + (channel - LOOK_RED));
    for (size_t i = 0; i < vectors && has_own; i++)
        values[i] = is_alpha ? column_read(own, i) * values[i] : column_read(own, i);
    scale_over_length(dressing, channel, tint, channel - LOOK_RED);
    scale_over_length(dressing, channel, fade, 0);
    for (size_t i = 0; i < vectors; i++) values[i] = wide_clamp(values[i], 0, 1);
}

/* Gives the points up to `end` the widths and colours that their particles had there. */
WIDE_CALLED void spine_dress(const RibbonView *ribbons, Spine *spine, uint32_t end) {
    Wide shares[SPINE_POINTS / WIDE_LANES], *intensities = spine_vectors(spine->intensity);
    const size_t vectors = lanes_vector_count(end - SPINE_FIRST);
    const Dressing dressing = {{.view = ribbons->view,
                                .first = ribbon_stand_ins(ribbons, spine, SPINE_FIRST),
                                .vectors = vectors},
                               shares,
                               spine_vectors(spine->along),
                               {{spine_vectors(spine->half_width), spine_vectors(spine->color[0]),
                                 spine_vectors(spine->color[1]), spine_vectors(spine->color[2]),
                                 spine_vectors(spine->color[3])},
                                intensities}};
    for (size_t i = 0; i < vectors; i++)
        shares[i] =
            lanes_life_share(chunk_lanes(&dressing.points, i), spine_vectors(spine->age)[i]);
    (looks_are_tabled(ribbons->view->emitter) ? dress_by_table : dress_by_any_keys)(&dressing);
    finish_widths(&dressing, ribbons->scope_to_world.scale);
    for (LookChannel i = LOOK_RED; i < LOOK_CHANNELS; i++) finish_color_channel(&dressing, i);
    tracks_stage(&dressing.points, ATTRIBUTE_INTENSITY, shares, intensities);
    for (size_t i = 0; i < vectors; i++)
        intensities[i] = attribute_clamp(ATTRIBUTE_INTENSITY, intensities[i]);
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
