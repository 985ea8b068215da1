/* The passes over a trail's knots that find the few segments which need more than copying. */
#include "batch/kernels/knots.h"

/* A trail is drawn this true, as a share of its own size: a third of a pixel if it spans 500. */
#define TOLERANCE (1.0F / 1500)

WIDE_INLINE Wide3 step_after(const Knots *knots, uint32_t i) {
    return wide3_subtract(spine_vector(knots->position, i + 1), spine_vector(knots->position, i));
}

WIDE_INLINE Wide ticks_after(const Knots *knots, uint32_t i) {
    const Wide ticks = wide_load(&knots->ticks_ago[i + 1]) - wide_load(&knots->ticks_ago[i]);
    return wide_max(ticks, wide_splat(1e-9F));
}

WIDE_INLINE float find_size(const Knots *knots) {
    const Wide3 head =
        wide3_make(knots->position[0][0], knots->position[1][0], knots->position[2][0]);
    Wide furthest = WIDE_ZERO;
    for (uint32_t i = 0; i < knots->count; i += WIDE_LANES) {
        const Wide away = wide3_extent(wide3_subtract(spine_vector(knots->position, i), head));
        furthest = wide_select(mask_first(knots->count - i), wide_max(away, furthest), furthest);
    }
    float lanes[WIDE_LANES], size = 0;
    wide_store(lanes, furthest);
    for (int lane = 0; lane < WIDE_LANES; lane++) size = lanes[lane] > size ? lanes[lane] : size;
    return size;
}

WIDE_INLINE void find_bends(Knots *knots, uint32_t i) {
    const Wide before = ticks_after(knots, i - 1), after = ticks_after(knots, i);
    const Wide3 change = wide3_subtract(wide3_scale(step_after(knots, i), before),
                                        wide3_scale(step_after(knots, i - 1), after));
    const Wide3 bend = wide3_scale(change, 1.0F / (before * after * (before + after)));
    spine_store_vector(knots->bend, i,
                       wide3_select(mask_first(knots->count - 1 - i), bend, wide3_zero()));
}

WIDE_INLINE void find_plain_segments(Knots *knots, uint32_t i) {
    const Knots *found = knots;
    const Wide3 step = step_after(knots, i);
    const Wide3 first = wide3_cross(spine_vector(found->bend, i), step),
                second = wide3_cross(spine_vector(found->bend, i + 1), step);
    const Wide ticks = ticks_after(knots, i), length = wide3_length(step);
    const Wide swept = wide_sqrt(wide_max(wide3_dot(first, first), wide3_dot(second, second))) *
                       (ticks * ticks / 4); /* the sagitta times the length */
    const Wide allowed = wide_max(wide_splat(knots->tolerance), length * LEAST_SAGITTA);
    const WideMask is_plain =
        wide_at_most(swept, allowed * length) & wide_less(wide_splat(knots->least_step), length) &
        wide_less(wide3_extent(spine_vector(found->position, i + 1)), wide_splat(FARTHEST));
    wide_store(&knots->is_plain[i], wide_select(is_plain, WIDE_ONE, WIDE_ZERO));
}

void WIDE_NAME(kernel_survey_knots)(Knots *knots) {
    const float share_of_size = find_size(knots) * TOLERANCE;
    knots->tolerance = share_of_size > knots->least_step ? share_of_size : knots->least_step;
    for (uint32_t i = 1; i < knots->count; i += WIDE_LANES) find_bends(knots, i);
    for (uint32_t i = 0; i + 1 < knots->count; i += WIDE_LANES) find_plain_segments(knots, i);
}
