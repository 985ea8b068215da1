/* The passes over a spine's points: their looks, their segments, and the joins between those. */
#include "batch/kernels/spine.h"

#include "batch/kernels/values.h"
#include "sim/kernels/look.h"

/* The cosine of 15 degrees. A mitre at such a turn stands out by under 1% of the half width. */
#define GENTLE_TURN 0.9659F

/* ---- Looks ---- */

/* One vector of particles that stands in for those of some points, so that a ribbon's looks come
 * from the same code as a sprite's. It holds only their attributes, and their columns from a first
 * one up to their lives. */
typedef struct StandIns {
    ColumnLayout layout;
    uint32_t count;
    int32_t sources[COLUMN_COUNT]; /* where a real particle has each column of `data` */
    float data[COLUMN_COUNT * WIDE_LANES];
} StandIns;

WIDE_INLINE void keep_column(StandIns *stand_ins, const ColumnLayout *real, Column column) {
    stand_ins->layout.offset[column] = (int32_t)stand_ins->count * WIDE_LANES;
    stand_ins->sources[stand_ins->count++] = real->offset[column];
}

WIDE_CALLED void lay_out_stand_ins(StandIns *stand_ins, const ColumnLayout *real, Column first) {
    stand_ins->layout = *real;
    stand_ins->count = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        stand_ins->layout.offset[column] = NOT_STORED;
    for (Column column = first; column <= COLUMN_LIFE; column++) {
        if (layout_stores(real, column)) keep_column(stand_ins, real, column);
    }
    for (const AttributePart *each = real->sampled; each < real->sampled + real->sampled_count;
         each++)
        keep_column(stand_ins, real, attribute_columns[each->attribute] + each->part);
}

WIDE_INLINE void gather_stand_ins(StandIns *stand_ins, const Spine *spine, uint32_t first) {
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const float *particle = spine->particle[first + lane < spine->count ? first + lane : first];
        for (uint32_t i = 0; i < stand_ins->count; i++)
            stand_ins->data[i * WIDE_LANES + lane] = particle[stand_ins->sources[i]];
    }
}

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

void WIDE_NAME(kernel_dress_spine)(const Emitter *emitter, float scale, Spine *spine) {
    StandIns stand_ins;
    lay_out_stand_ins(&stand_ins, emitter->pool.layout, COLUMN_MOUNT);
    const Lanes lanes = {emitter, &stand_ins.layout, stand_ins.data};
    for (uint32_t i = 1; i < spine->count; i += WIDE_LANES) {
        gather_stand_ins(&stand_ins, spine, i);
        const Wide share = lanes_life_share(lanes, wide_load(&spine->age[i])),
                   along = wide_load(&spine->along[i]);
        const WideColor color = ribbon_color(lanes, share, along);
        spine_store_vector(spine->color, i, (Wide3){color.red, color.green, color.blue});
        wide_store(&spine->color[3][i], color.alpha);
        wide_store(&spine->intensity[i], lanes_clamped(lanes, ATTRIBUTE_INTENSITY, share));
        wide_store(&spine->half_width[i],
                   wide_clamp(ribbon_width(lanes, share, along) * (scale / 2), 0, FARTHEST));
    }
}

void WIDE_NAME(kernel_value_spine)(const EmitterView *view, const Spine *spine,
                                   SpineValues *values) {
    const MaterialPlan *material = view->emitter->plan->look.trail_material;
    StandIns stand_ins;
    lay_out_stand_ins(&stand_ins, view->emitter->pool.layout, COLUMN_ID_LOW);
    const Lanes lanes = {view->emitter, &stand_ins.layout, stand_ins.data};
    for (uint32_t i = 1; i < spine->count; i += WIDE_LANES) {
        Wide found[MOTE_VALUE_COUNT];
        gather_stand_ins(&stand_ins, spine, i);
        WIDE_NAME(kernel_find_values)(material, lanes, view->when, found);
        for (int row = 0; row < material->described.value_count; row++) {
            const bool is_given = material->values[row] == MOTE_VALUE_REPEATS;
            wide_store(&values->rows[row][i],
                       is_given ? wide_load(&spine->repeats[i]) : found[row]);
        }
    }
}

/* ---- Segments and joins ---- */

/* A segment that points straight at the eye has no side of its own, and takes `side`. */
WIDE_INLINE void face_eye(Spine *spine, uint32_t i, Wide3 step, Wide3 to_eye, Wide3 side) {
    const Wide3 across = wide3_cross(to_eye, step);
    const Wide length = wide3_length(across);
    const WideMask is_seen = wide_less(wide3_extent(step) * 1e-5F + 1e-18F, length);
    const Wide3 right = wide3_select(
        is_seen, wide3_scale(across, 1.0F / wide_max(length, wide_splat(1e-18F))), side);
    spine_store_vector(spine->right, i, right);
    spine_store_vector(spine->ahead, i, wide3_cross(right, to_eye));
    wide_store(&spine->length[i], wide_select(is_seen, length, WIDE_ZERO));
}

WIDE_INLINE Wide3 segment_step(const Spine *spine, uint32_t i) {
    return wide3_subtract(spine_vector(spine->position, i + 1), spine_vector(spine->position, i));
}

WIDE_INLINE void face_camera(const mote_view *camera, Spine *spine, uint32_t i) {
    const Spine *given = spine;
    const Wide3 step = segment_step(spine, i);
    Wide3 to_eye = wide3_subtract(wide3_zero(), wide3_of_public(camera->forward));
    if (!camera->orthographic) {
        const Wide3 middle =
            wide3_add_scaled(spine_vector(given->position, i), step, wide_splat(0.5F));
        to_eye = wide3_unit(wide3_subtract(wide3_of_public(camera->position), middle), to_eye);
    }
    face_eye(spine, i, step, to_eye, wide3_of_public(camera->right));
}

/* A column of the particles of some points. Those that have none take its uniform value. */
WIDE_INLINE Wide gather_column(const ColumnLayout *layout, const Spine *spine, uint32_t first,
                               Column column) {
    if (!layout_stores(layout, column)) return wide_splat(layout->uniform[column]);
    float values[WIDE_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const float *particle = spine->particle[first + lane];
        values[lane] = particle ? particle[layout->offset[column]] : layout->uniform[column];
    }
    return wide_load(values);
}

WIDE_CALLED void face_normals(const EmitterView *view, Spine *spine) {
    const ColumnLayout *layout = view->emitter->pool.layout;
    for (uint32_t i = 0; i < spine->count; i += WIDE_LANES) {
        Wide3 own = {gather_column(layout, spine, i, COLUMN_TRAIL_NORMAL),
                     gather_column(layout, spine, i, COLUMN_TRAIL_NORMAL + 1),
                     gather_column(layout, spine, i, COLUMN_TRAIL_NORMAL + 2)};
        if (plan_turns_with_parent(view->emitter->plan)) {
            const Wide numbers = gather_column(layout, spine, i, COLUMN_MOUNT);
            own = mounts_turn(mounts_numbered(view->emitter, numbers), own);
        }
        const Wide3 normal = wide3_rotate(&view->to_world, own);
        face_eye(spine, i, segment_step(spine, i), normal, wide_frame_about(normal).first);
    }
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

WIDE_INLINE void find_corners(Spine *spine, uint32_t i) {
    const Spine *given = spine;
    const Wide half = wide_load(&spine->half_width[i]);
    const Wide3 centre = spine_vector(given->position, i), rib = spine_vector(given->rib, i);
    Wide reach = wide_splat(INFINITY);
    for (Edge edge = 0; edge < EDGE_COUNT; edge++) {
        reach = wide_min(wide_load(&spine->reach[edge][i - 1]), reach);
        reach = wide_min(wide_load(&spine->reach[edge][i]), reach);
        spine_store_vector(spine->corner[edge], i,
                           wide3_add_scaled(centre, rib, edge == EDGE_RIGHT ? half : -half));
    }
    const WideMask is_mitre = wide_at_most(wide_load(&spine->join[i]), wide_splat(JOIN_MITRE));
    wide_store(&spine->is_plain[i],
               wide_select(is_mitre & wide_at_most(half, reach), WIDE_ONE, WIDE_ZERO));
}

void WIDE_NAME(kernel_join_spine)(const EmitterView *view, Spine *spine) {
    if (view->emitter->plan->look.has_flat_ribbons) {
        face_normals(view, spine);
    } else {
        for (uint32_t i = 0; i < spine->count; i += WIDE_LANES)
            face_camera(&view->camera, spine, i);
    }
    for (uint32_t i = 1; i < spine->count; i += WIDE_LANES) join_segments(spine, i);
    for (uint32_t i = 0; i < spine->count; i += WIDE_LANES) {
        find_reach(spine, i, EDGE_LEFT);
        find_reach(spine, i, EDGE_RIGHT);
    }
    for (uint32_t i = 1; i < spine->count; i += WIDE_LANES) find_corners(spine, i);
}
