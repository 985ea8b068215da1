#include "batch/ribbons/view.h"

/* In bytes. Ribbons take several times their pool's memory, and a core's cache is about 1 MB. */
enum { LARGEST_CACHED_POOL = 256 << 10 };

void ribbon_view_open(RibbonView *ribbons, const Host *host, const EmitterView *view) {
    const ColumnLayout *layout = view->emitter->pool.layout;
    const Pose to_world = host_scope_in_world(host, view->emitter);
    ribbons->view = view;
    ribbons->scope_to_world = pose_narrow(&to_world);
    ribbons->is_measured = plan_measures_trails(view->emitter->plan);
    ribbons->outgrows_cache =
        view->emitter->pool.stored * layout->columns * sizeof(float) > LARGEST_CACHED_POOL;
    if (layout->trail_points == 0) return;
    ribbons->newest_point = floor_divide(view->when.tick, layout->trail_ticks);
    ribbons->newest_slot = (uint32_t)floor_remainder(ribbons->newest_point, layout->trail_points);
    ribbons->newest_ticks =
        (uint32_t)(view->when.tick - ribbons->newest_point * layout->trail_ticks);
}

static void copy_columns(StandIns *stand_ins, const ColumnLayout *real, Column first, Column last) {
    for (Column column = first; column <= last; column++) {
        if (!layout_stores(real, column)) continue;
        stand_ins->layout.offset[column] = (int32_t)stand_ins->count * SPINE_ROOM;
        stand_ins->sources[stand_ins->count++] = real->offset[column];
    }
}

void stand_ins_lay_out(StandIns *stand_ins, const Emitter *emitter) {
    const ColumnLayout *real = emitter->pool.layout;
    const bool has_values = material_value_count(emitter->plan->look.trail_material) > 0;
    stand_ins->layout = *real;
    stand_ins->layout.stride = SPINE_ROOM;
    stand_ins->count = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        stand_ins->layout.offset[column] = NOT_STORED;
    copy_columns(stand_ins, real, has_values ? COLUMN_ID_LOW : COLUMN_MOUNT, COLUMN_LIFE);
    copy_columns(stand_ins, real, COLUMN_TRAIL_NORMAL, COLUMN_TRAIL_NORMAL + 2);
    for (uint32_t i = 0; i < real->sampled_count; i++) {
        const Column column = attribute_columns[real->sampled[i].attribute] + real->sampled[i].part;
        copy_columns(stand_ins, real, column, column);
    }
}

/* The particle's own count is as of its latest stored point, which may be one or two later. */
float ribbon_repeats_laid(const RibbonView *ribbons, Lanes particle, uint32_t back) {
    const int64_t spacing = particle.layout->trail_ticks;
    float laid = lanes_load(particle, COLUMN_LAID);
    for (; back > 0 && !lanes_are_dead(particle, (ribbons->newest_point - back) * spacing);
         back--) {
        const Wide3 from = lanes_load_trail(particle, ribbon_trail_offset(ribbons, back)),
                    to = lanes_load_trail(particle, ribbon_trail_offset(ribbons, back - 1));
        laid -= ribbon_repeats_between(particle, from, to, 1);
    }
    return laid;
}
