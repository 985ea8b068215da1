/* From particles to the arrays of a draw batch. */
#include "sim/kernels/facing.h"

/* A sprite whose numbers add up to more than this, or to NaN, is left out. */
#define LARGEST_SPRITE 1e30F

/* The next place in each of a buffer's arrays, and which lanes go there. */
typedef struct outlet {
    float *const *arrays;
    size_t at;
    uint32_t lanes;
} outlet;

WIDE_INLINE void send(outlet to, sprite_array which, wide value) {
    wide_pack(to.arrays[which] + to.at, value, to.lanes);
}

WIDE_INLINE void send3(outlet to, sprite_array first, wide3 value) {
    send(to, first, value.x);
    send(to, first + 1, value.y);
    send(to, first + 2, value.z);
}

WIDE_INLINE wide_bits to_byte(wide share) {
    return wide_to_int(share * 255.0F + 0.5F);
}

WIDE_INLINE wide pack_color(wide_color color) {
    return wide_of(to_byte(color.red) | to_byte(color.green) << 8 | to_byte(color.blue) << 16 |
                   to_byte(color.alpha) << 24);
}

/* Returns how many sprites it wrote. */
WIDE_INLINE uint32_t build_sprites(const sight *seen, lanes these, wide_mask exists, outlet to,
                                   bool has_edges) {
    const plan *design = these.source->plan;
    const wide age = age_at(these, seen->when), share = life_share(these, age);
    const state now = state_at(these, seen->when, age);
    const wide size = size_at(these, share);
    const wide_color color = color_at(these, share);
    wide3 centre = wide3_place(&seen->to_world, now.position);
    wide breadth = size * seen->to_world.scale;
    edges full = {wide3_zero(), wide3_zero()};
    if (has_edges) {
        full = sprite_edges(seen, these, now, centre, age, share, size);
        breadth = wide3_extent(full.right) + wide3_extent(full.up);
        if (design->has_pivot) {
            centre =
                wide3_add_scaled(wide3_add_scaled(centre, full.right, -get(these, COLUMN_PIVOT)),
                                 full.up, -get(these, COLUMN_PIVOT + 1));
        }
    }
    const wide_mask shows =
        wide_less(WIDE_ZERO, size) &
        wide_at_most(wide_splat(design->has_fine_alpha ? 1e-6F : 0.5F / 255), color.alpha);
    const wide_mask is_finite =
        wide_less(wide3_extent(centre) + breadth, wide_splat(LARGEST_SPRITE));
    to.lanes = mask_lanes(exists & is_alive(these, seen->when, age) & shows & is_finite);

    send3(to, SPRITE_X, centre);
    send(to, SPRITE_COLOR, pack_color(color));
    if (has_edges) {
        send3(to, SPRITE_RIGHT, full.right);
        send3(to, SPRITE_UP, full.up);
    } else {
        send(to, SPRITE_SIZE, breadth);
    }
    if (design->has_fine_alpha) send(to, SPRITE_ALPHA, color.alpha);
    if (design->has_intensity) send(to, SPRITE_INTENSITY, intensity_at(these, share));
    if (design->has_frames) send(to, SPRITE_FRAME, frame_at(these, age));
    return count_lanes(to.lanes);
}

WIDE_INLINE size_t build_blocks(const sight *seen, const block *blocks, size_t block_count,
                                outlet to, bool has_edges) {
    const size_t first = to.at;
    for (size_t index = 0; index < block_count; index++) {
        const block next = blocks[index];
        for (uint32_t lane = 0; lane < next.count; lane += WIDE_LANES) {
            to.at += build_sprites(seen, lanes_at(seen->source, &next, lane),
                                   mask_first(next.count - lane), to, has_edges);
        }
    }
    return to.at - first;
}

/* Compiled twice, so that plain squares do not share their registers with the code for edges. */
size_t WIDE_NAME(sprites)(const sight *seen, const block *blocks, size_t block_count,
                          const sprite_buffer *to, size_t at) {
    const outlet start = {to->arrays, at, 0};
    if (seen->source->plan->has_edges) return build_blocks(seen, blocks, block_count, start, true);
    return build_blocks(seen, blocks, block_count, start, false);
}

/* How far a sprite reaches from its particle, however it is turned. */
WIDE_INLINE wide sprite_reach(const sight *seen, lanes these, state now, wide share) {
    const wide size = size_at(these, share);
    const wide across = size * (0.5F + wide_abs(get(these, COLUMN_PIVOT)));
    const wide along =
        height_at(these, share, size) * (0.5F + wide_abs(get(these, COLUMN_PIVOT + 1)));
    const wide reach = wide3_length((wide3){across, along, WIDE_ZERO}) * seen->to_world.scale;
    if (!these.source->plan->stretches) return reach;
    const wide added = wide_abs(get(these, COLUMN_STRETCH)) *
                       wide3_length(world_velocity(seen, these, now, share));
    return reach + added * (0.71F + wide_abs(get(these, COLUMN_PIVOT)) +
                            wide_abs(get(these, COLUMN_PIVOT + 1)));
}

void WIDE_NAME(bound)(const sight *seen, const block *particles, bounds *box) {
    wide low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = wide_splat(box->low[axis]);
        high[axis] = wide_splat(box->high[axis]);
    }
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const lanes these = lanes_at(seen->source, particles, lane);
        const wide age = age_at(these, seen->when);
        const state now = state_at(these, seen->when, age);
        const wide3 centre = wide3_place(&seen->to_world, now.position);
        const wide reach = sprite_reach(seen, these, now, life_share(these, age)),
                   along[3] = {centre.x, centre.y, centre.z};
        const wide_mask counts =
            mask_first(particles->count - lane) & is_alive(these, seen->when, age) &
            wide_less(wide3_extent(centre) + reach, wide_splat(LARGEST_SPRITE));
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = wide_select(counts, wide_min(along[axis] - reach, low[axis]), low[axis]);
            high[axis] = wide_select(counts, wide_max(along[axis] + reach, high[axis]), high[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        float lows[WIDE_LANES], highs[WIDE_LANES];
        wide_store(lows, low[axis]);
        wide_store(highs, high[axis]);
        for (int lane = 0; lane < WIDE_LANES; lane++) {
            box->low[axis] = (float)smaller(lows[lane], box->low[axis]);
            box->high[axis] = (float)larger(highs[lane], box->high[axis]);
        }
    }
}
