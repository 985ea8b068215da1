/* From particles to the arrays of a draw batch.
 *
 * The work is done a tray at a time, in passes. One loop for all of it would be a single long chain
 * of dependent operations, ending in stores whose very addresses depend on it; short loops let the
 * processor overlap many vectors. */
#include "sim/kernels/facing.h"
#include "sim/kernels/simple_passes.h"

WIDE_CALLED void find_ages(const portion *restrict from, tray *restrict to) {
    const moment when = from->seen->when;
    for (size_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        const wide age = age_at(these, when);
        to->shown[i] = is_alive(these, when, age);
        to->share[i] = life_share(these, age);
        to->age[i] = age;
    }
}

WIDE_CALLED void find_looks(const portion *restrict from, tray *restrict to) {
    for (size_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        fetch_ahead(from, motion_ahead(from), i);
        lay_look(to, i, size_at(these, to->share[i]), color_at(these, to->share[i]),
                 faintest_alpha(from));
    }
}

WIDE_CALLED void find_extras(const portion *restrict from, tray *restrict to) {
    const plan *design = from->first.source->plan;
    for (size_t i = 0; i < from->vectors && design->has_intensity; i++) {
        to->arrays[SPRITE_INTENSITY][i] = intensity_at(vector_of_portion(from, i), to->share[i]);
    }
    for (size_t i = 0; i < from->vectors && design->has_frames; i++) {
        to->arrays[SPRITE_FRAME][i] = frame_at(vector_of_portion(from, i), to->age[i]);
    }
}

/* The stored velocity is left where the first edge will go. */
WIDE_CALLED void find_places(const portion *restrict from, tray *restrict to) {
    const sight *seen = from->seen;
    const bool has_edges = seen->source->plan->has_edges;
    for (size_t i = 0; i < from->vectors; i++) {
        const state now = state_at(vector_of_portion(from, i), seen->when, to->age[i]);
        fetch_ahead(from, columns_ahead(from, COLUMN_BORN), i);
        lay3(to, SPRITE_X, i, now.position);
        if (has_edges) lay3(to, SPRITE_RIGHT, i, now.velocity);
    }
}

WIDE_INLINE wide_mask is_finite_sprite(wide3 centre, wide breadth) {
    return wide_less(wide3_extent(centre) + breadth, wide_splat(LARGEST_SPRITE));
}

/* What is stored cannot overflow by itself, so squares need this only if they are placed. */
WIDE_CALLED void place_squares(const portion *restrict from, tray *restrict to) {
    const float_pose *to_world = &from->seen->to_world;
    for (size_t i = 0; i < from->vectors; i++) {
        const wide3 centre = wide3_place(to_world, take3(to, SPRITE_X, i));
        lay3(to, SPRITE_X, i, centre);
        to->arrays[SPRITE_SIZE][i] *= to_world->scale;
        to->shown[i] &= is_finite_sprite(centre, to->arrays[SPRITE_SIZE][i]);
    }
}

WIDE_CALLED void place_with_edges(const portion *restrict from, tray *restrict to) {
    const sight *seen = from->seen;
    for (size_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        const state now = {take3(to, SPRITE_X, i), take3(to, SPRITE_RIGHT, i)};
        wide3 centre = wide3_place(&seen->to_world, now.position);
        const edges full = sprite_edges(seen, these, now, centre, to->age[i], to->share[i],
                                        to->arrays[SPRITE_SIZE][i]);
        if (seen->source->plan->has_pivot) {
            centre = wide3_add_scaled(centre, full.right, -get(these, COLUMN_PIVOT));
            centre = wide3_add_scaled(centre, full.up, -get(these, COLUMN_PIVOT + 1));
        }
        lay3(to, SPRITE_X, i, centre);
        lay3(to, SPRITE_RIGHT, i, full.right);
        lay3(to, SPRITE_UP, i, full.up);
        to->shown[i] &= is_finite_sprite(centre, wide3_extent(full.right) + wide3_extent(full.up));
    }
}

WIDE_INLINE size_t build_tray(const portion *from, leftovers *waiting) {
    const emitter *source = from->first.source;
    const plan *design = source->plan;
    tray sprites;
    (ages_simply(from->first.layout) ? find_simple_ages : find_ages)(from, &sprites);

    (moves_simply(source) ? find_simple_places : find_places)(from, &sprites);
    (design->has_simple_look ? find_simple_looks : find_looks)(from, &sprites);
    if (design->has_intensity || design->has_frames) find_extras(from, &sprites);
    if (design->has_edges) {
        place_with_edges(from, &sprites);
    } else if (from->seen->to_world.changes) {
        place_squares(from, &sprites);
    }
    return send(from, &sprites, waiting);
}

size_t WIDE_NAME(sprites)(const sight *seen, const block *blocks, size_t block_count,
                          const sprite_buffer *to, size_t at) {
    const bool fetches =
        to->is_streamed && seen->source->particles.layout->stride == LARGEST_STRIDE;
    size_t written = 0;
    leftovers waiting;
    if (to->is_streamed) waiting = (leftovers){0};
    for (const block *own = blocks, *end = blocks + block_count; own < end; own++) {
        for (uint32_t lane = 0; lane < own->count; lane += TRAY_PARTICLES) {
            const bool is_last = own->count - lane <= TRAY_PARTICLES;
            const uint32_t count = is_last ? own->count - lane : TRAY_PARTICLES;
            const float *next =
                is_last ? (own + 1 < end ? own + 1 : own)->data : own->data + lane + count;
            const portion some = {seen,         lanes_at(seen->source, own, lane),
                                  count,        (count + WIDE_LANES - 1) / WIDE_LANES,
                                  next,         to,
                                  at + written, fetches};
            written += build_tray(&some, &waiting);
        }
    }
    send_leftovers(to, at + written, &waiting);
    return written;
}
