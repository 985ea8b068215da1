/* A box around the sprites, for any view. */
#include "batch/kernels/edges.h"

/* How far a sprite reaches from its particle, however it is turned. */
WIDE_INLINE Wide sprite_reach(const Sight *seen, Lanes these, State now, Wide share) {
    const Wide size = size_at(these, share);
    const Wide across = size * (0.5F + wide_abs(get(these, COLUMN_PIVOT)));
    const Wide along =
        height_at(these, share, size) * (0.5F + wide_abs(get(these, COLUMN_PIVOT + 1)));
    const Wide reach = wide3_length((Wide3){across, along, WIDE_ZERO}) * seen->to_world.scale;
    if (!these.source->plan->stretches) return reach;
    const Wide added = wide_abs(get(these, COLUMN_STRETCH)) *
                       wide3_length(world_velocity(seen, these, now, share));
    return reach + added * (0.71F + wide_abs(get(these, COLUMN_PIVOT)) +
                            wide_abs(get(these, COLUMN_PIVOT + 1)));
}

void WIDE_NAME(bound)(const Sight *seen, const Block *particles, Bounds *box) {
    Wide low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = wide_splat(box->low[axis]);
        high[axis] = wide_splat(box->high[axis]);
    }
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const Lanes these = lanes_at(seen->source, particles, lane);
        const Wide age = age_at(these, seen->when);
        const State now = state_at(these, seen->when, age);
        const Wide3 centre = wide3_place(&seen->to_world, now.position);
        const Wide reach = sprite_reach(seen, these, now, life_share(these, age)),
                   along[3] = {centre.x, centre.y, centre.z};
        const WideMask counts = mask_first(particles->count - lane) &
                                is_alive(these, seen->when, age) &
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
