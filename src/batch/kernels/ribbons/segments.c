/* From a spine to strips and quads. A segment between two plain points is written here, and the
 * few at tight bends are left to ribbons/quads.c. */
#include "base/wide/square.h"
#include "batch/kernels/ribbons/joins.h"
#include "batch/kernels/ribbons/kernels.h"
#include "batch/kernels/ribbons/looks.h"

/* Which of a vector of segments can be seen, and which of those are plain. */
typedef struct SegmentKinds {
    WideMask seen, plain;
} SegmentKinds;

WIDE_INLINE Wide sum_of_ends(const float *array, uint32_t i) {
    return wide_load(&array[i]) + wide_load(&array[i + 1]);
}

WIDE_INLINE SegmentKinds classify_segments(const Spine *spine, uint32_t i, uint32_t end) {
    const WideMask seen = mask_first(end - i) &
                          wide_less(WIDE_ZERO, wide_load(&spine->goes_on[i])) &
                          wide_less(WIDE_ZERO, sum_of_ends(spine->half_width, i)) &
                          wide_less(WIDE_ZERO, sum_of_ends(spine->color[3], i));
    return (SegmentKinds){seen, seen & wide_less(WIDE_ONE, sum_of_ends(spine->is_plain, i))};
}

/* From a plain point to its corner with u = 1. */
WIDE_INLINE Wide3 half_across(const Spine *spine, uint32_t i) {
    return wide3_scale(spine_vector(spine->rib, i),
                       wide_load(&spine->half_width[i]) * wide_load(&spine->side[i]));
}

/* ---- Strips ---- */

WIDE_INLINE void pack_vector(float *to, size_t stride, Wide3 vector, WidePacking packing) {
    wide_pack(to, vector.x, packing);
    wide_pack(to + stride, vector.y, packing);
    wide_pack(to + 2 * stride, vector.z, packing);
}

WIDE_INLINE void pack_points(const StripWriter *strips, const Spine *spine, uint32_t i,
                             WideMask leads_on, WidePacking packing) {
    float *to = strips->arrays + strips->count;
    const size_t stride = strips->stride;
    const Wide3 rgb = spine_vector(spine->color, i), half = half_across(spine, i);
    const Wide along = wide_load(&spine->along[i]), alpha = wide_load(&spine->color[3][i]);
    pack_vector(to + STRIP_POSITION * stride, stride, spine_vector(spine->position, i), packing);
    pack_vector(to + STRIP_RIGHT * stride, stride, wide3_add(half, half), packing);
    wide_pack(to + STRIP_ALONG * stride,
              wide_select(leads_on, along, wide_min(-along, wide_splat(-1e-30F))), packing);
    wide_pack(to + STRIP_COLOR * stride,
              wide_from_bits(
                  wide_to_bytes(rgb.x * 255.0F, rgb.y * 255.0F, rgb.z * 255.0F, alpha * 255.0F)),
              packing);
    wide_pack(to + STRIP_ALPHA * stride, alpha, packing);
    if (strips->has_intensity)
        wide_pack(to + STRIP_INTENSITY * stride, wide_load(&spine->intensity[i]), packing);
    if (strips->has_rgb) pack_vector(to + STRIP_RGB * stride, stride, rgb, packing);
}

/* A point is kept if a plain segment begins or ends there. */
WIDE_CALLED void write_strips(Tracer *tracer, uint32_t end) {
    const Spine *spine = &tracer->spine;
    StripWriter strips = tracer->strips;
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        const SegmentKinds kinds = classify_segments(spine, i, end);
        const uint32_t plain = mask_lanes(kinds.plain),
                       points = end - i < WIDE_LANES ? end - i : WIDE_LANES,
                       kept = (plain | plain << 1 | strips.is_going) & ((1U << points) - 1);
        if (strips.count <= strips.room)
            pack_points(&strips, spine, i, kinds.plain, wide_packing_of(kept));
        strips.count += mask_count_bits(kept);
        strips.is_going = plain >> (points - 1);
        for (uint32_t left = mask_lanes(kinds.seen) & ~plain; RARELY(left); left &= left - 1)
            quads_add_tight_segment(&tracer->quads, spine, i + mask_lowest_lane(left));
    }
    tracer->strips = strips;
}

/* ---- Quads ---- */

/* The two corners at a plain point, which differ only in their first four numbers. */
typedef struct CornerPair {
    mote_vertex left;
    float right[4], padding[2];
} CornerPair;

enum { PAIR_FLOATS = sizeof(CornerPair) / sizeof(float) };

WIDE_INLINE void find_pairs(const Spine *spine, uint32_t i, CornerPair *pairs) {
    const Wide3 centre = spine_vector(spine->position, i), half = half_across(spine, i),
                left = wide3_subtract(centre, half), right = wide3_add(centre, half),
                rgb = spine_vector(spine->color, i);
    const Wide along = wide_load(&spine->along[i]), alpha = wide_load(&spine->color[3][i]),
               intensity = wide_load(&spine->intensity[i]);
    const Wide fields[PAIR_FLOATS] = {left.x,  left.y,  left.z,  WIDE_ZERO, along,
                                      rgb.x,   rgb.y,   rgb.z,   alpha,     intensity,
                                      right.x, right.y, right.z, WIDE_ONE};
#pragma GCC unroll 16
    for (size_t field = 0; field < PAIR_FLOATS; field += WIDE_LANES)
        wide_transpose(&fields[field], (float *)pairs + field, PAIR_FLOATS);
}

WIDE_INLINE void copy_pair(mote_vertex *corners, const CornerPair *pair) {
    corners[0] = corners[1] = pair->left;
    memcpy(&corners[1], pair->right, sizeof pair->right);
}

WIDE_INLINE void write_quads(Tracer *tracer, uint32_t end, const SpineValues *values) {
    const Spine *spine = &tracer->spine;
    CornerPair pairs[SPINE_POINTS];
    for (uint32_t i = SPINE_FIRST; i <= end; i += WIDE_LANES)
        find_pairs(spine, i, &pairs[i - SPINE_FIRST]);
    for (uint32_t i = SPINE_FIRST; i < end; i += WIDE_LANES) {
        const SegmentKinds kinds = classify_segments(spine, i, end);
        for (uint32_t left = mask_lanes(kinds.seen); left; left &= left - 1) {
            const uint32_t lane = mask_lowest_lane(left), at = i + lane;
            const size_t first = tracer->quads.count;
            if (USUALLY(mask_lanes(kinds.plain) >> lane & 1)) {
                mote_vertex *quad = quads_add(&tracer->quads, spine, at);
                for (size_t point = 0; quad && point < 2; point++)
                    copy_pair(quad + 2 * point, &pairs[at - SPINE_FIRST + point]);
            } else {
                quads_add_tight_segment(&tracer->quads, spine, at);
            }
            if (values) quads_give_values(&tracer->quads, spine, values, at, first);
        }
    }
}

WIDE_CALLED void write_bare_quads(Tracer *tracer, uint32_t end) {
    write_quads(tracer, end, NULL);
}

WIDE_CALLED void write_quads_with_values(Tracer *tracer, uint32_t end) {
    SpineValues values;
    spine_find_values(tracer->ribbons, &tracer->spine, end + 1, &values);
    write_quads(tracer, end, &values);
}

/* The strips' arrays, from the place of the next point on. */
WIDE_INLINE FarRows next_strip_rows(const Tracer *tracer) {
    const StripWriter *strips = &tracer->strips;
    const bool fetches = tracer->ribbons->outgrows_cache && strips->arrays &&
                         strips->count + SPINE_POINTS <= strips->room;
    return (FarRows){fetches ? strips->arrays + strips->count : NULL, strips->stride};
}

static void draw_spine(Tracer *tracer, uint32_t end) {
    const uint32_t known = tracer->spine.end < SPINE_END ? tracer->spine.end : SPINE_END;
    spine_dress(tracer->ribbons, &tracer->spine, known);
    spine_join(tracer->ribbons, &tracer->spine, known, next_strip_rows(tracer));
    if (tracer->strips.arrays) {
        write_strips(tracer, end);
    } else {
        (tracer->quads.values ? write_quads_with_values : write_bare_quads)(tracer, end);
    }
}

const RibbonKernels WIDE_NAME(ribbon_kernels) = {WIDE_NAME(kernel_trace_trails), draw_spine,
                                                 WIDE_NAME(kernel_bound_ribbons)};
