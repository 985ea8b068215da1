/* A box around the sprites, for any view. */
#include "sim/kernels/facing.h"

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
