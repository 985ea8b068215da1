/* From particles to the arrays of a draw batch.
 *
 * The work is done a tray at a time, in passes. One loop for all of it would be a single long chain
 * of dependent operations, ending in stores whose very addresses depend on it; short loops let the
 * processor overlap many vectors. */
#include "sim/kernels/facing.h"

enum { TRAY_PARTICLES = 256, TRAY_VECTORS = TRAY_PARTICLES / WIDE_LANES, CACHE_LINE_FLOATS = 16 };

/* Some particles' sprites, before the dead and the invisible are left out. */
typedef struct tray {
    wide age[TRAY_VECTORS], share[TRAY_VECTORS];
    wide arrays[SPRITE_ARRAYS][TRAY_VECTORS];
    wide_mask shown[TRAY_VECTORS];
} tray;

/* The particles that go on a tray. */
typedef struct portion {
    const sight *seen;
    lanes first;
    uint32_t count, vectors;
} portion;

WIDE_INLINE lanes vector_of_portion(const portion *from, uint32_t index) {
    return (lanes){from->first.source, from->first.layout,
                   from->first.data + (size_t)index * WIDE_LANES};
}

WIDE_INLINE wide3 take3(const tray *from, sprite_array first, uint32_t index) {
    return (wide3){from->arrays[first][index], from->arrays[first + 1][index],
                   from->arrays[first + 2][index]};
}

WIDE_INLINE void lay3(tray *to, sprite_array first, uint32_t index, wide3 value) {
    to->arrays[first][index] = value.x;
    to->arrays[first + 1][index] = value.y;
    to->arrays[first + 2][index] = value.z;
}

WIDE_CALLED void find_ages(const portion *restrict from, tray *restrict to) {
    const moment when = from->seen->when;
    for (uint32_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        const wide age = age_at(these, when);
        to->shown[i] = is_alive(these, when, age) & mask_first(from->count - i * WIDE_LANES);
        to->share[i] = life_share(these, age);
        to->age[i] = age;
    }
}

WIDE_CALLED void find_sizes(const portion *restrict from, tray *restrict to) {
    for (uint32_t i = 0; i < from->vectors; i++)
        to->arrays[SPRITE_SIZE][i] = size_at(vector_of_portion(from, i), to->share[i]);
}

WIDE_INLINE wide_bits to_byte(wide share) {
    return wide_to_int(share * 255.0F + 0.5F);
}

WIDE_CALLED void find_colors(const portion *restrict from, tray *restrict to) {
    for (uint32_t i = 0; i < from->vectors; i++) {
        const wide_color color = color_at(vector_of_portion(from, i), to->share[i]);
        to->arrays[SPRITE_COLOR][i] =
            wide_of(to_byte(color.red) | to_byte(color.green) << 8 | to_byte(color.blue) << 16 |
                    to_byte(color.alpha) << 24);
        to->arrays[SPRITE_ALPHA][i] = color.alpha;
    }
}

WIDE_CALLED void find_extras(const portion *restrict from, tray *restrict to) {
    const plan *design = from->first.source->plan;
    for (uint32_t i = 0; i < from->vectors && design->has_intensity; i++) {
        to->arrays[SPRITE_INTENSITY][i] = intensity_at(vector_of_portion(from, i), to->share[i]);
    }
    for (uint32_t i = 0; i < from->vectors && design->has_frames; i++) {
        to->arrays[SPRITE_FRAME][i] = frame_at(vector_of_portion(from, i), to->age[i]);
    }
}

/* The stored velocity is left where the first edge will go. */
WIDE_CALLED void find_places(const portion *restrict from, tray *restrict to) {
    const sight *seen = from->seen;
    const bool has_edges = seen->source->plan->has_edges;
    for (uint32_t i = 0; i < from->vectors; i++) {
        const state now = state_at(vector_of_portion(from, i), seen->when, to->age[i]);
        lay3(to, SPRITE_X, i, now.position);
        if (has_edges) lay3(to, SPRITE_RIGHT, i, now.velocity);
    }
}

WIDE_INLINE wide_mask is_visible(const portion *from, const tray *on, uint32_t index, wide3 centre,
                                 wide breadth) {
    const float faintest = from->first.source->plan->has_fine_alpha ? 1e-6F : 0.5F / 255;
    return wide_less(WIDE_ZERO, on->arrays[SPRITE_SIZE][index]) &
           wide_at_most(wide_splat(faintest), on->arrays[SPRITE_ALPHA][index]) &
           wide_less(wide3_extent(centre) + breadth, wide_splat(LARGEST_SPRITE));
}

WIDE_CALLED void finish_squares(const portion *restrict from, tray *restrict to) {
    const float_pose *to_world = &from->seen->to_world;
    for (uint32_t i = 0; i < from->vectors && to_world->changes; i++) {
        lay3(to, SPRITE_X, i, wide3_place(to_world, take3(to, SPRITE_X, i)));
        to->arrays[SPRITE_SIZE][i] *= to_world->scale;
    }
    for (uint32_t i = 0; i < from->vectors; i++)
        to->shown[i] &= is_visible(from, to, i, take3(to, SPRITE_X, i), to->arrays[SPRITE_SIZE][i]);
}

WIDE_CALLED void finish_with_edges(const portion *restrict from, tray *restrict to) {
    const sight *seen = from->seen;
    for (uint32_t i = 0; i < from->vectors; i++) {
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
        to->shown[i] &=
            is_visible(from, to, i, centre, wide3_extent(full.right) + wide3_extent(full.up));
    }
}

/* Returns how many sprites it wrote. */
WIDE_CALLED size_t send(const tray *restrict from, uint32_t vectors, const sprite_buffer *to,
                        size_t at) {
    uint32_t chosen[TRAY_VECTORS], places[TRAY_VECTORS], count = 0;
    for (uint32_t i = 0; i < vectors; i++) {
        chosen[i] = mask_lanes(from->shown[i]);
        places[i] = count;
        count += count_lanes(chosen[i]);
    }
    for (uint32_t left = to->present; left != 0; left &= left - 1) {
        const int which = __builtin_ctz(left);
        float *first = to->arrays[which] + at;
        if (count == vectors * WIDE_LANES) {
            for (size_t i = 0; i < vectors; i++)
                wide_store(first + i * WIDE_LANES, from->arrays[which][i]);
        } else {
            for (uint32_t i = 0; i < vectors; i++)
                wide_pack(first + places[i], from->arrays[which][i], chosen[i]);
        }
    }
    return count;
}

WIDE_INLINE size_t build_tray(const portion *from, const sprite_buffer *to, size_t at) {
    const plan *design = from->first.source->plan;
    tray sprites;
    find_ages(from, &sprites);
    find_places(from, &sprites);
    find_sizes(from, &sprites);
    find_colors(from, &sprites);
    if (design->has_intensity || design->has_frames) find_extras(from, &sprites);
    (design->has_edges ? finish_with_edges : finish_squares)(from, &sprites);
    return send(&sprites, from->vectors, to, at);
}

size_t WIDE_NAME(sprites)(const sight *seen, const block *blocks, size_t block_count,
                          const sprite_buffer *to, size_t at) {
    size_t written = 0;
    for (const block *next = blocks; next < blocks + block_count; next++) {
        for (uint32_t lane = 0; lane < next->count; lane += TRAY_PARTICLES) {
            const uint32_t count =
                next->count - lane < TRAY_PARTICLES ? next->count - lane : TRAY_PARTICLES;
            const portion some = {seen, lanes_at(seen->source, next, lane), count,
                                  (count + WIDE_LANES - 1) / WIDE_LANES};
            written += build_tray(&some, to, at + written);
        }
    }
    return written;
}
