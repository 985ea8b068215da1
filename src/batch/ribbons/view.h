/* What all the work on one emitter's ribbons goes by. */
#ifndef MOTE_BATCH_RIBBONS_VIEW_H
#define MOTE_BATCH_RIBBONS_VIEW_H

#include "batch/ribbons/spine.h"

/* Each point of a spine has a copy of its particle's columns, so that a ribbon's looks come from
 * the same code as a sprite's. Only the columns that such code can read are copied. */
typedef struct StandIns {
    ColumnLayout layout; /* of Spine.columns */
    uint32_t count;
    int32_t sources[COLUMN_COUNT]; /* where a real particle has each of them */
} StandIns;

typedef struct RibbonView {
    const EmitterView *view;
    FloatPose scope_to_world;

    /* For trails. */
    int64_t newest_point;  /* the number of the latest that was stored */
    uint32_t newest_slot;  /* its place in the ring */
    uint32_t newest_ticks; /* how long before the end of this tick that was */
    bool is_measured;      /* their material has MOTE_VALUE_REPEATS */
    bool outgrows_cache;   /* so it pays to fetch their memory ahead */

    /* For drawing. */
    uint32_t most_pieces; /* that a curved segment or a round join may be drawn in */
    StandIns stand_ins;
} RibbonView;

/* Fills in all but what is for drawing. */
void ribbon_view_open(RibbonView *ribbons, const Host *host, const EmitterView *view);

void stand_ins_lay_out(StandIns *stand_ins, const Emitter *emitter);

/* Particles that stand in for those of a spine's points, from number `at` on. */
WIDE_INLINE Lanes ribbon_stand_ins(const RibbonView *ribbons, const Spine *spine, uint32_t at) {
    return (Lanes){ribbons->view->emitter, &ribbons->stand_ins.layout, &spine->columns[0][at]};
}

/* The offset of the trails' point that was stored `back` points before the newest. */
WIDE_INLINE uint32_t ribbon_trail_offset(const RibbonView *ribbons, uint32_t back) {
    const ColumnLayout *layout = ribbons->view->emitter->pool.layout;
    if (RARELY(back >= layout->trail_points)) back %= layout->trail_points;
    const uint32_t newest = ribbons->newest_slot,
                   slot = (newest < back ? newest + layout->trail_points : newest) - back;
    return layout->trail_offset + 3 * layout->stride * slot;
}

/* How far apart two of a particle's points must be for the step between them to have a direction
 * that is not made of rounding, or to matter beside the ribbon's width. */
WIDE_INLINE Wide ribbon_least_step(Lanes lanes, Wide3 position, float scale) {
    const bool has_own_width = lanes.emitter->plan->attributes.trail_width.count > 0;
    const Wide width =
        inherited_size(lanes, lanes_load(lanes, has_own_width ? COLUMN_TRAIL_WIDTH : COLUMN_SIZE));
    return wide_max(wide3_extent(position) * 2e-6F, width * scale * (1.0F / 1024));
}

/* How many times `trail_repeat` it is between two places in the world. */
WIDE_INLINE Wide ribbon_repeats_between(Lanes lanes, Wide3 from, Wide3 to, float scale) {
    return lanes_trail_repeats(lanes, wide3_length(wide3_subtract(to, from)) / scale);
}

/* Where particles are shown, in the world. The dead stay where they died. */
WIDE_INLINE Wide3 ribbon_locate(const EmitterView *view, Lanes lanes, Wide age) {
    return wide3_transform(&view->to_world, place_at(lanes, view->when, age));
}

/* How many repeats one particle's trail had laid at the point `back` before the newest. */
float ribbon_repeats_laid(const RibbonView *ribbons, Lanes particle, uint32_t back);

#endif
