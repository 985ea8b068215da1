/* A box around the sprites, for any view. */
#include "batch/kernels/kernels.h"
#include "sim/kernels/look.h"

/* How far a sprite reaches from its particle, however it is turned. */
WIDE_INLINE Wide sprite_reach(const EmitterView *view, Lanes lanes, WideMotion now, Wide share) {
    const Wide3 pivot = wide3_abs(lanes_load3(lanes, COLUMN_PIVOT));
    const Wide size = lanes_clamped(lanes, ATTRIBUTE_SIZE, share);
    const Wide3 corner = {size * (0.5F + pivot.x),
                          look_height(lanes, share, size) * (0.5F + pivot.y), WIDE_ZERO};
    const Wide reach = wide3_length(corner) * view->to_world.scale;
    if (!lanes.emitter->plan->uses[ATTRIBUTE_STRETCH]) return reach;
    const Wide added = wide_abs(lanes_load(lanes, COLUMN_STRETCH)) *
                       wide3_length(view_velocity(view, lanes, now, share));
    return reach + added * (0.71F + pivot.x + pivot.y);
}

void WIDE_NAME(kernel_bound)(const EmitterView *view, const Block *block, Bounds *box) {
    Wide low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = wide_splat(box->low[axis]);
        high[axis] = wide_splat(box->high[axis]);
    }
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(view->emitter, block, lane);
        const Wide age = lanes_age(lanes, view->when);
        const WideMotion now = motion_at(lanes, view->when, age);
        const Wide3 centre = wide3_transform(&view->to_world, now.position);
        const Wide reach = sprite_reach(view, lanes, now, lanes_life_share(lanes, age)),
                   along[3] = {centre.x, centre.y, centre.z};
        const WideMask counts = mask_first(block->count - lane) &
                                lanes_are_alive(lanes, view->when, age) &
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
