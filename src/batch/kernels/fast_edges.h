/* Faster last passes for the commonest sprites that are not squares. They come after the looks are
 * staged, and each finds the edges and packs them in one loop.
 *
 * *Turned* sprites or meshes all face one way, and differ by `rotation` and `spin`. They have the
 * bits of edges.h and axes.h. *Streaks* lie along their velocity, and differ from edges.h only by
 * rounding in their stretch. */
#ifndef MOTE_BATCH_KERNELS_FAST_EDGES_H
#define MOTE_BATCH_KERNELS_FAST_EDGES_H

#include "batch/kernels/axes.h"
#include "batch/kernels/fast_squares.h"

/* Whether nothing but their facing, rotation, spin and stretch moves their edges. */
WIDE_INLINE bool edges_are_simple(const EmitterPlan *plan) {
    return plan->look.mirror <= 0 && !plan->uses[ATTRIBUTE_LEAN] && !plan->uses[ATTRIBUTE_TUMBLE] &&
           !plan->uses[ATTRIBUTE_PIVOT] && !plan->look.has_pivot &&
           !plan->family.inherit_rotation && !plan->family.inherit_size;
}

WIDE_INLINE bool edges_rotate(const EmitterPlan *plan) {
    return plan->uses[ATTRIBUTE_ROTATION] || plan->uses[ATTRIBUTE_SPIN];
}

/* Returns look_height for each vector. For squares that is their size, and nothing is staged. */
WIDE_CALLED const Wide *heights_stage(const SpriteChunk *restrict chunk,
                                      Staging *restrict staging) {
    const Attributes *attributes = &chunk->first.emitter->plan->attributes;
    const ColumnLayout *layout = chunk->first.layout;
    const Wide *sizes = staging->streams[STREAM_SIZE];
    Wide *heights = staging->height;
    if (attributes->height.start.count > 0) {
        tracks_stage(chunk, ATTRIBUTE_HEIGHT, staging->share, heights);
        for (size_t i = 0; i < chunk->vectors; i++)
            heights[i] = wide_clamp(heights[i], 0, FARTHEST);
        return heights;
    }
    if (!layout_stores(layout, COLUMN_ASPECT) && layout->uniform[COLUMN_ASPECT] == 1 &&
        !track_has_end(&attributes->aspect) && !attributes->aspect.over_life)
        return sizes;
    tracks_stage(chunk, ATTRIBUTE_ASPECT, staging->share, heights);
    for (size_t i = 0; i < chunk->vectors; i++)
        heights[i] = wide_clamp(sizes[i] * heights[i], 0, FARTHEST);
    return heights;
}

/* Packs a vector's first streams, which are its centre, its edges or axes, and no more. */
WIDE_INLINE void edges_pack(SquareWriter *writer, const Wide3 *parts, size_t count,
                            uint32_t shown) {
    const WidePacking packing = wide_packing_of(shown);
    float *to = writer->next;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const Wide values[] = {parts[i].x, parts[i].y, parts[i].z};
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++, to += writer->spacing) {
            __builtin_prefetch(to + SPRITES_AHEAD);
            wide_pack(to, values[axis], packing);
        }
    }
    writer->next += mask_count_bits(shown);
}

/* ---- Turned sprites and meshes ---- */

WIDE_INLINE bool turned_apply(const EmitterView *view) {
    const EmitterPlan *plan = view->emitter->plan;
    const ColumnLayout *layout = view->emitter->pool.layout;
    const mote_view *camera = &view->camera;
    const bool face_alike = plan->look.facing == FACING_CAMERA
                                ? mask_all(wide_less(wide3_extent(wide3_of_public(camera->right)) +
                                                         wide3_extent(wide3_of_public(camera->up)),
                                                     wide_splat(1e3F)))
                                : plan->look.facing == FACING_NORMAL &&
                                      !layout_stores(layout, COLUMN_NORMAL) &&
                                      !layout_stores(layout, COLUMN_TANGENT);
    return plan->look.has_edges && face_alike && edges_are_simple(plan) &&
           !plan->uses[ATTRIBUTE_STRETCH] && squares_cannot_overflow(view);
}

enum { ROWS_FETCHED_EARLY = 7 }; /* of the ten or more that turned sprites have */

WIDE_CALLED void turns_stage(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const EmitterPlan *plan = chunk->first.emitter->plan;
    if (track_has_end(&plan->attributes.rotation) || plan->motion.steps_spin) {
        for (size_t i = 0; i < chunk->vectors; i++) {
            staging->turn[i] = wide_turn_by(look_rotation(chunk_lanes(chunk, i), chunk->view->when,
                                                          staging->age[i], staging->share[i]));
        }
        return;
    }
    const ColumnReader rotation = chunk_open_column(chunk, COLUMN_ROTATION),
                       spin = chunk_open_column(chunk, COLUMN_SPIN);
    const size_t vectors = chunk->vectors;
    WideAngle angles[CHUNK_VECTORS]; /* in one loop, the sines would wait for the division */
    for (size_t i = 0; i < vectors; i++)
        angles[i] =
            wide_angle_of(column_read(rotation, i) + column_read(spin, i) * staging->age[i]);
    const FarRows rows = chunk_sprite_rows(chunk);
    for (size_t i = 0; i < vectors; i++) {
        staging->turn[i] = wide_turn_of(angles[i]);
        far_rows_fetch(rows, 0, ROWS_FETCHED_EARLY, i * WIDE_LANES);
    }
}

WIDE_CALLED void turned_pack_sprites(const SpriteChunk *restrict chunk, Staging *restrict staging,
                                     const Wide *heights) {
    const EmitterView *view = chunk->view;
    const bool rotates = edges_rotate(view->emitter->plan);
    const Edges facing = view->emitter->plan->look.facing == FACING_CAMERA
                             ? edges_on_screen(view, chunk->first)
                             : edges_across_normal(view, chunk->first);
    const float *ahead = chunk_next_motion(chunk), scale = view->to_world.scale;
    SquareWriter writer;
    squares_open(&writer, chunk, staging, false);
    for (size_t i = 0, vectors = chunk->vectors; i < vectors; i++) {
        const Edges unit = USUALLY(rotates) ? edges_rotated(facing, staging->turn[i]) : facing;
        const Wide3 parts[] = {squares_centre(&writer, staging, i),
                               wide3_scale(unit.right, staging->streams[STREAM_SIZE][i] * scale),
                               wide3_scale(unit.up, heights[i] * scale)};
        edges_pack(&writer, parts, COUNT_OF(parts), mask_lanes(staging->shown[i]));
        chunk_prefetch(ahead, i);
    }
}

/* A mesh turns about its y axis, as axes_turned explains. Its `mesh_scale` can overflow. */
WIDE_CALLED void turned_pack_meshes(const SpriteChunk *restrict chunk, Staging *restrict staging,
                                    const Wide *heights) {
    const EmitterView *view = chunk->view;
    const bool rotates = edges_rotate(view->emitter->plan);
    const MeshAxes facing = view->emitter->plan->look.facing == FACING_CAMERA
                                ? axes_on_screen(view, chunk->first)
                                : axes_at_birth(view, chunk->first);
    const Edges flat = {facing.right, wide3_scale(facing.front, -WIDE_ONE)};
    const float *ahead = chunk_next_motion(chunk), scale = view->to_world.scale;
    SquareWriter writer;
    squares_open(&writer, chunk, staging, false);
    for (size_t i = 0, vectors = chunk->vectors; i < vectors; i++) {
        const Edges unit = USUALLY(rotates) ? edges_rotated(flat, staging->turn[i]) : flat;
        const Wide size = staging->streams[STREAM_SIZE][i] * scale;
        const Wide3 own = lanes_load3(chunk_lanes(chunk, i), COLUMN_MESH_SCALE);
        const Wide3 parts[] = {squares_centre(&writer, staging, i),
                               wide3_scale(wide3_scale(unit.right, size), own.x),
                               wide3_scale(wide3_scale(facing.up, heights[i] * scale), own.y),
                               wide3_scale(wide3_scale(unit.up, -size), own.z)};
        staging->shown[i] &= sprite_is_finite(
            parts[0], wide3_extent(parts[1]) + wide3_extent(parts[2]) + wide3_extent(parts[3]));
        edges_pack(&writer, parts, COUNT_OF(parts), mask_lanes(staging->shown[i]));
        chunk_prefetch(ahead, i);
    }
}

/* ---- Streaks ---- */

WIDE_INLINE bool streaks_apply(const EmitterPlan *plan) {
    return plan->look.facing == FACING_VELOCITY && plan->look.meshes.count == 0 &&
           edges_are_simple(plan) && !edges_rotate(plan);
}

/* Takes the staged motion into the world, and leaves the way to the eye in STREAM_FRONT. */
WIDE_CALLED void streaks_place(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const EmitterView *view = chunk->view;
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = chunk_lanes(chunk, i);
        const WideMotion now = staging_load_motion(staging, i);
        const Wide3 centre = view_position(view, lanes, now.position, staging->share[i]);
        staging_store3(staging, STREAM_X, i, centre);
        staging_store3(staging, STREAM_FRONT, i, view_towards_eye(view, centre));
        staging_store3(staging, STREAM_RIGHT, i,
                       view_velocity(view, lanes, now, staging->share[i]));
    }
}

/* Gives the lanes that are `at_rest` their edges by edges.h, since they lie along something else.
 */
WIDE_CALLED Edges streaks_mend(const SpriteChunk *chunk, const Staging *staging, size_t vector,
                               Wide height, WideMask at_rest, Edges moving) {
    const Lanes lanes = chunk_lanes(chunk, vector);
    const Wide3 velocity = staging_load3(staging, STREAM_RIGHT, vector);
    const Edges unit =
        edges_along(chunk->view, lanes, staging_load3(staging, STREAM_X, vector),
                    edges_heading(chunk->view, lanes, velocity, staging->share[vector]));
    const Edges full = edges_sized(chunk->view, lanes, unit, velocity,
                                   staging->streams[STREAM_SIZE][vector], height);
    return (Edges){wide3_select(at_rest, full.right, moving.right),
                   wide3_select(at_rest, full.up, moving.up)};
}

/* All of a streak's velocity that lies in its plane is along its up edge, so only that stretches.
 */
WIDE_CALLED void streaks_pack(const SpriteChunk *restrict chunk, Staging *restrict staging,
                              const Wide *heights) {
    const float scale = chunk->view->to_world.scale;
    const ColumnReader stretch = chunk_open_column(chunk, COLUMN_STRETCH),
                       is_still = chunk_open_column(chunk, COLUMN_IS_STILL);
    SquareWriter writer = squares_open_buffer(chunk);
    for (size_t i = 0, vectors = chunk->vectors; i < vectors; i++) {
        const Wide3 eye = staging_load3(staging, STREAM_FRONT, i),
                    across = wide3_cross(staging_load3(staging, STREAM_RIGHT, i), eye);
        const Wide speed = wide3_length(across);
        const Wide3 right = wide3_scale(across, 1.0F / speed);
        Edges full = {wide3_scale(right, staging->streams[STREAM_SIZE][i] * scale),
                      wide3_scale(wide3_cross(eye, right),
                                  heights[i] * scale + speed * column_read(stretch, i))};
        const WideMask moves = wide_less(wide_splat(1e-18F), speed) &
                               wide_less(speed, wide_splat(INFINITY)) &
                               wide_at_most(column_read(is_still, i), WIDE_ZERO);
        if (RARELY(mask_any(staging->shown[i] & mask_not(moves))))
            full = streaks_mend(chunk, staging, i, heights[i], mask_not(moves), full);
        const Wide3 parts[] = {staging_load3(staging, STREAM_X, i), full.right, full.up};
        staging->shown[i] &=
            sprite_is_finite(parts[0], wide3_extent(full.right) + wide3_extent(full.up));
        edges_pack(&writer, parts, COUNT_OF(parts), mask_lanes(staging->shown[i]));
    }
}

#endif
