/* A box around ribbons, from their knots and the most that they can stray from those. Nothing is
 * divided, dressed or joined. */
#include "batch/kernels/box.h"
#include "batch/kernels/ribbons/kernels.h"
#include "batch/kernels/ribbons/knots.h"

/* A join reaches at most the square root of 2 times the half width. */
#define REACH_PER_WIDTH 0.71F

/* A cubic strays from its chord by a quarter of its bend times its ticks squared. At a trail's end
 * its bend can be three times that of any knot, and a segment can be a little over its time. */
#define STRAY_PER_BEND 0.8F

WIDE_INLINE float curve_magnitude(const Curve *curve) {
    return curve ? (float)larger(curve->most, -curve->least) : 1;
}

/* The greatest size that the particles have at any age. */
WIDE_INLINE Wide greatest_size(Lanes lanes) {
    const Track *track = &lanes.emitter->plan->attributes.size;
    const Wide start = lanes_load(lanes, COLUMN_SIZE);
    Wide size = wide_abs(start);
    if (track_has_end(track)) {
        const Wide end = lanes_load(lanes, COLUMN_SIZE + 1);
        const Wide least = wide_splat(track->ease ? (float)track->ease->least : 0),
                   most = wide_splat(track->ease ? (float)track->ease->most : 1);
        size =
            wide_max(wide_abs(wide_mix(start, end, least)), wide_abs(wide_mix(start, end, most)));
    }
    return size * curve_magnitude(track->over_life);
}

/* How far the particles' ribbons can reach from their spines. */
WIDE_INLINE Wide greatest_reach(const RibbonView *ribbons, Lanes lanes) {
    const EmitterPlan *plan = lanes.emitter->plan;
    const Wide width = plan->attributes.trail_width.count > 0
                           ? wide_abs(lanes_load(lanes, COLUMN_TRAIL_WIDTH))
                           : greatest_size(lanes);
    const float factor = curve_magnitude(plan->look.trail_width_over_length) *
                         ribbons->scope_to_world.scale * REACH_PER_WIDTH;
    return wide_clamp(inherited_size(lanes, width) * factor, 0, 2 * FARTHEST);
}

WIDE_INLINE Wide greatest_stray(const Trails *trails) {
    const float spacing = (float)trails->lanes.layout->trail_ticks;
    Wide bend = WIDE_ZERO;
    trails_find_bends(trails);
    for (uint32_t i = 1; i + 1 < trails->most; i++)
        bend = wide_max(wide3_extent(trails->knots[i].bend), bend);
    return wide_min(bend * (spacing * spacing * STRAY_PER_BEND), wide_splat(2 * FARTHEST));
}

WIDE_CALLED void bound_trails(const RibbonView *ribbons, const Block *block, Bounds *bounds) {
    WideBox box = box_empty();
    Knot knots[MOST_KNOTS];
    Trails trails;
    trails.knots = knots;
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        trails.lanes = lanes_at(ribbons->view->emitter, block, lane);
        if (!trails_find_knots(&trails, ribbons, block->count - lane)) continue;
        const Wide reach = greatest_reach(ribbons, trails.lanes) + greatest_stray(&trails);
        WideMask is_reached = trails_have_knot(&trails, 0);
        for (uint32_t i = 0; mask_any(is_reached); i++) {
            box_grow(&box, is_reached, wide3_clamp(knots[i].position, FARTHEST), reach);
            is_reached &=
                trails_have_knot(&trails, i + 1) & wide_less(knots[i].ticks_ago, trails.end);
        }
    }
    box_merge(&box, bounds);
}

WIDE_CALLED void bound_strands(const RibbonView *ribbons, const Block *block, Bounds *bounds) {
    const EmitterView *view = ribbons->view;
    WideBox box = box_empty();
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(view->emitter, block, lane);
        const Wide age = lanes_age(lanes, view->when);
        const Wide3 position = ribbon_locate(view, lanes, age);
        box_grow(&box,
                 mask_first(block->count - lane) & lanes_are_alive(lanes, view->when, age) &
                     wide_less(wide3_extent(position), wide_splat(FARTHEST)),
                 position, greatest_reach(ribbons, lanes));
    }
    box_merge(&box, bounds);
}

void WIDE_NAME(kernel_bound_ribbons)(const RibbonView *ribbons, const Block *block, Bounds *box) {
    (ribbons->view->emitter->plan->look.connect ? bound_strands : bound_trails)(ribbons, block,
                                                                                box);
}
