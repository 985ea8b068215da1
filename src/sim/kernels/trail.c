/* Trails: keeping where particles have been. */
#include "sim/kernels/kernels.h"
#include "sim/kernels/motion.h"

void WIDE_NAME(lay_trail)(const Emitter *source, const Block *particles, int64_t tick,
                          const FloatPose *to_scope) {
    const Layout *shape = source->particles.layout;
    const uint32_t offset = layout_trail_offset(shape, floor_divide(tick, shape->trail_ticks));
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const Lanes these = lanes_at(source, particles, lane);
        const Wide3 point = wide3_place(
            to_scope, state_at(these, (Moment){tick, 0}, age_at_tick(these, tick)).position);
        /* The first sample after a death is where it died; later ones would wipe out its trail. */
        const WideMask is_done =
            has_reached(age_at_tick(these, tick - shape->trail_ticks), death_age(these));
        store_columns(these, offset, wide3_select(is_done, load_columns(these, offset), point));
    }
}
