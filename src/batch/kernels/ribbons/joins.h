/* Turning a spine's segments to the camera, and joining them. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_JOINS_H
#define MOTE_BATCH_KERNELS_RIBBONS_JOINS_H

#include "batch/kernels/far_rows.h"
#include "batch/ribbons/tracer.h"

/* The cosine of 15 degrees. A mitre at such a turn stands out by under 1% of the half width. */
#define GENTLE_TURN 0.9659F

/* The passes are short, since a long chain of roots and divisions leaves a processor idle. Until a
 * segment's `ahead` is found, that holds the direction from it to the eye. */

WIDE_INLINE Wide3 segment_step(const Spine *spine, uint32_t i) {
    return wide3_subtract(spine_vector(spine->position, i + 1), spine_vector(spine->position, i));
}

WIDE_INLINE Wide3 direction_to_camera(const mote_view *camera, const Spine *spine, uint32_t i) {
    const Wide3 backwards = wide3_subtract(wide3_zero(), wide3_of_public(camera->forward));
    if (camera->orthographic) return backwards;
    const Wide3 middle = wide3_add_scaled(spine_vector(spine->position, i), segment_step(spine, i),
                                          wide_splat(0.5F));
    return wide3_unit(wide3_subtract(wide3_of_public(camera->position), middle), backwards);
}

WIDE_CALLED void look_along_normals(const RibbonView *ribbons, Spine *spine, uint32_t end) {
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        const Lanes lanes = ribbon_stand_ins(ribbons, spine, i);
        spine_store_vector(
            spine->ahead, i,
            view_direction(ribbons->view, lanes, lanes_load3(lanes, COLUMN_TRAIL_NORMAL)));
    }
}

/* It leaves `right` as long as the segment. */
WIDE_INLINE void measure_segments(Spine *spine, uint32_t i) {
    const Spine *given = spine;
    const Wide3 step = segment_step(spine, i),
                across = wide3_cross(spine_vector(given->ahead, i), step);
    const Wide length = wide3_length(across);
    const WideMask is_seen = wide_less(wide3_extent(step) * 1e-5F + 1e-18F, length);
    spine_store_vector(spine->right, i, across);
    wide_store(&spine->length[i], wide_select(is_seen, length, WIDE_ZERO));
}

/* A segment that points straight at the eye has no side of its own, and is given one. */
WIDE_INLINE void face_eye(const EmitterView *view, Spine *spine, uint32_t i) {
    const Spine *given = spine;
    const Wide length = wide_load(&spine->length[i]);
    const WideMask is_seen = wide_less(WIDE_ZERO, length);
    const Wide3 to_eye = spine_vector(given->ahead, i);
    Wide3 right = wide3_scale(spine_vector(given->right, i), 1.0F / length);
    if (RARELY(!mask_all(is_seen))) {
        const Wide3 side = view->emitter->plan->look.has_flat_ribbons
                               ? wide_frame_about(to_eye).first
                               : wide3_of_public(view->camera.right);
        right = wide3_select(is_seen, right, side);
    }
    spine_store_vector(spine->right, i, right);
    spine_store_vector(spine->ahead, i, wide3_cross(right, to_eye));
}

/* A sharp turn between long segments is a corner, as in lightning. Beside one under a quarter of
 * the width it is part of a bend, where a mitre would stand out as a spike. */
WIDE_INLINE void join_segments(Spine *spine, uint32_t i) {
    const Spine *given = spine;
    const WideMask has_before = wide_less(WIDE_ZERO, wide_load(&spine->goes_on[i - 1])),
                   has_after = wide_less(WIDE_ZERO, wide_load(&spine->goes_on[i]));
    const Wide3 earlier = spine_vector(given->right, i - 1), later = spine_vector(given->right, i);
    const Wide3 before = wide3_select(has_before, earlier, later),
                after = wide3_select(has_after, later, before);
    const Wide cosine = wide3_dot(before, after),
               sine = wide_select(has_before & has_after,
                                  wide3_dot(before, spine_vector(given->ahead, i)), WIDE_ZERO);
    const Wide shorter = wide_min(wide_load(&spine->length[i - 1]), wide_load(&spine->length[i]));
    const WideMask is_round = wide_less(cosine, wide_splat(GENTLE_TURN)) &
                              wide_less(2.0F * shorter, wide_load(&spine->half_width[i])),
                   is_acute = wide_less(cosine, WIDE_ZERO);
    const Wide sign = wide_select(is_acute, -WIDE_ONE, WIDE_ONE),
               stretch = 1.0F / (1.0F + wide_abs(cosine));
    spine_store_vector(spine->rib, i, wide3_scale(wide3_add_scaled(before, after, sign), stretch));
    wide_store(&spine->join[i],
               wide_select(is_round, wide_splat(JOIN_ROUND),
                           wide_select(is_acute, wide_splat(JOIN_FOLD), wide_splat(JOIN_MITRE))));

    /* A round join trims only the inside, and by no more than a right angle would. A turn that
     * is made of rounding trims nothing. */
    const Wide trim =
        wide_select(is_round & is_acute, wide_with_sign(WIDE_ONE, sine), sign * sine * stretch);
    const Wide least = wide_select(is_round, WIDE_ZERO, -WIDE_ONE);
    const Wide rounding = wide3_extent(spine_vector(given->position, i)) * 2e-7F;
    const WideMask turns = is_round | wide_less(rounding, wide_abs(sine) * shorter);
    wide_store(&spine->trim[EDGE_LEFT][i], wide_select(turns, wide_max(-trim, least), WIDE_ZERO));
    wide_store(&spine->trim[EDGE_RIGHT][i], wide_select(turns, wide_max(trim, least), WIDE_ZERO));
}

WIDE_INLINE void find_reach(Spine *spine, uint32_t i, Edge edge) {
    const Wide trim = wide_load(&spine->trim[edge][i]) + wide_load(&spine->trim[edge][i + 1]);
    const WideMask closes =
        wide_less(wide_splat(1e-9F), trim) & wide_less(WIDE_ZERO, wide_load(&spine->goes_on[i]));
    const Wide crossing = wide_load(&spine->length[i]) / wide_max(trim, wide_splat(1e-9F));
    wide_store(&spine->reach[edge][i], wide_select(closes, crossing, wide_splat(INFINITY)));
}

WIDE_INLINE void find_plain_points(Spine *spine, uint32_t i) {
    Wide reach = wide_splat(INFINITY);
    for (Edge edge = 0; edge < EDGE_COUNT; edge++) {
        reach = wide_min(wide_load(&spine->reach[edge][i - 1]), reach);
        reach = wide_min(wide_load(&spine->reach[edge][i]), reach);
    }
    const WideMask is_plain = wide_less(wide_load(&spine->join[i]), wide_splat(JOIN_ROUND)) &
                              wide_at_most(wide_load(&spine->half_width[i]), reach);
    wide_store(&spine->is_plain[i], wide_select(is_plain, WIDE_ONE, WIDE_ZERO));
}

/* Takes the side with which a vector of points begins, and returns that of the next. */
WIDE_INLINE float find_sides(Spine *spine, uint32_t first, float side) {
    const Wide join = wide_load(&spine->join[first]);
    const WideMask folds =
        wide_less(wide_splat(JOIN_MITRE), join) & wide_less(join, wide_splat(JOIN_ROUND));
    wide_store(&spine->side[first], WIDE_ONE);
    if (USUALLY(side > 0 && !mask_any(folds))) return side;
    for (uint32_t i = first; i < first + WIDE_LANES; i++) {
        spine->side[i] = side;
        side = spine->goes_on[i] == 0 ? 1 : spine->join[i] == JOIN_FOLD ? -side : side;
    }
    return side;
}

/* It needs the widths. What it finds for a point depends on the two after it, up to `end`.
 * `strips` is where the points will be written. */
WIDE_CALLED void spine_join(const RibbonView *restrict ribbons, Spine *restrict spine, uint32_t end,
                            FarRows strips) {
    if (ribbons->view->emitter->plan->look.has_flat_ribbons) {
        look_along_normals(ribbons, spine, end);
    } else {
        const mote_view camera = ribbons->view->camera;
        for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES)
            spine_store_vector(spine->ahead, i, direction_to_camera(&camera, spine, i));
    }
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        measure_segments(spine, i);
        far_rows_fetch(strips, STRIP_POSITION, STRIP_RIGHT, i - SPINE_FIRST);
    }
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) face_eye(ribbons->view, spine, i);
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        join_segments(spine, i);
        far_rows_fetch(strips, STRIP_RIGHT, STRIP_INTENSITY, i - SPINE_FIRST);
    }
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        find_reach(spine, i, EDGE_LEFT);
        find_reach(spine, i, EDGE_RIGHT);
    }
    float side = spine->side[SPINE_FIRST];
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        find_plain_points(spine, i);
        side = find_sides(spine, i, side);
    }
}

#endif
