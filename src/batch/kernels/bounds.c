/* A box around the sprites and meshes, for any view. */
#include "batch/kernels/box.h"
#include "batch/kernels/mesh_choice.h"
#include "sim/kernels/look.h"

/* How far a sprite reaches from its particle, however it is turned. */
WIDE_INLINE Wide sprite_reach(const EmitterView *view, Lanes lanes, WideMotion now, Wide share) {
    const Wide3 pivot = wide3_abs(lanes_load3(lanes, COLUMN_PIVOT));
    const Wide size = look_size(lanes, share);
    const Wide3 corner = {size * (0.5F + pivot.x),
                          look_height(lanes, share, size) * (0.5F + pivot.y), WIDE_ZERO};
    const Wide reach = wide3_length(corner) * view->to_world.scale;
    if (!lanes.emitter->plan->uses[ATTRIBUTE_STRETCH]) return reach;
    const Wide added = wide_abs(lanes_load(lanes, COLUMN_STRETCH)) *
                       wide3_length(view_velocity(view, lanes, now, share));
    return reach + added * (0.71F + pivot.x + pivot.y);
}

/* The same for a mesh, by the furthest corner of its box. */
WIDE_CALLED Wide mesh_reach(const EmitterView *view, Lanes lanes, WideMotion now, Wide share) {
    const MeshBox box = mesh_box(lanes, mesh_choose(lanes));
    const Wide3 pivot = mesh_pivot(lanes, box);
    const Wide3 below = wide3_subtract(pivot, box.low), above = wide3_subtract(box.high, pivot);
    const Wide3 corner = wide3_multiply(
        (Wide3){wide_max(below.x, above.x), wide_max(below.y, above.y), wide_max(below.z, above.z)},
        lanes_load3(lanes, COLUMN_MESH_SCALE));
    const Wide size = look_size(lanes, share);
    const Wide3 sizes = {size, look_height(lanes, share, size), size};
    const Wide reach = wide3_length(wide3_multiply(corner, sizes)) * view->to_world.scale;
    if (!lanes.emitter->plan->uses[ATTRIBUTE_STRETCH]) return reach;
    return reach + wide_abs(lanes_load(lanes, COLUMN_STRETCH)) * wide3_length(corner) *
                       wide3_length(view_velocity(view, lanes, now, share));
}

void WIDE_NAME(kernel_bound)(const EmitterView *view, const Block *block, Bounds *box) {
    const bool are_meshes = view->emitter->plan->look.meshes.count > 0;
    WideBox grown = box_empty();
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(view->emitter, block, lane);
        const Wide age = lanes_age(lanes, view->when);
        const WideMotion now = motion_at(lanes, view->when, age);
        const Wide share = lanes_life_share(lanes, age);
        const Wide3 centre = view_position(view, lanes, now.position, share);
        const Wide reach = are_meshes ? mesh_reach(view, lanes, now, share)
                                      : sprite_reach(view, lanes, now, share);
        const WideMask counts = mask_first(block->count - lane) &
                                lanes_are_alive(lanes, view->when, age) &
                                wide_less(wide3_extent(centre) + reach, wide_splat(LARGEST_SPRITE));
        box_grow(&grown, counts, centre, reach);
    }
    box_merge(&grown, box);
}
