/* The ribbons of an emitter with `trail`: one behind each particle, through its stored points. */
#include "batch/kernels/far_rows.h"
#include "batch/kernels/ribbons/kernels.h"
#include "batch/kernels/ribbons/points.h"
#include "batch/kernels/ribbons/survey.h"
#include "sim/motion/legs.h"

/* ---- Segments ---- */

/* One segment of the trails, and the lanes that have more of it to draw. */
typedef struct Segment {
    const Trails *trails;
    const Knot *from;
    WideMask drawn;
    bool is_measured;
} Segment;

WIDE_INLINE void add_point(PointRows *rows, const Segment *segment, TrailPoint point) {
    Wide *repeats = rows_add(rows, segment->trails, segment->drawn, point);
    if (USUALLY(!segment->is_measured || !repeats)) return;
    const Knot *from = segment->from;
    const Wide share = (point.ticks_ago - from->ticks_ago) / (from[1].ticks_ago - from->ticks_ago);
    *repeats = wide_mix(from->repeats, from[1].repeats, wide_clamp(share, 0, 1));
}

WIDE_INLINE TrailPoint point_at_knot(const Knot *knot) {
    return (TrailPoint){knot->position, knot->ticks_ago};
}

/* Adds the end of a straight piece. A trail's own end slides along its fixed pieces. */
WIDE_INLINE void add_piece(PointRows *rows, Segment *segment, TrailPoint from, TrailPoint to) {
    const Wide end = segment->trails->end;
    const WideMask is_last = segment->drawn & wide_at_most(end, to.ticks_ago);
    if (mask_any(is_last)) {
        const Wide over = (to.ticks_ago - end) / (to.ticks_ago - from.ticks_ago);
        const Wide3 cut =
            wide3_add_scaled(to.position, wide3_subtract(from.position, to.position), over);
        to = (TrailPoint){wide3_select(is_last, cut, to.position), wide_min(end, to.ticks_ago)};
    }
    add_point(rows, segment, to);
    segment->drawn &= mask_not(is_last);
}

WIDE_INLINE void add_pieces(PointRows *rows, Segment *segment, const Cubic *cubic) {
    const Knot *knot = segment->from;
    TrailPoint from = point_at_knot(knot);
    for (uint32_t piece = 1; mask_any(segment->drawn); piece++) {
        const WideMask is_inside = wide_less(wide_splat((float)piece), cubic->pieces);
        const Wide share = (float)piece / cubic->pieces;
        const TrailPoint to = {
            wide3_select(is_inside, cubic_position(cubic, knot, share), knot[1].position),
            wide_select(is_inside, wide_mix(knot->ticks_ago, knot[1].ticks_ago, share),
                        knot[1].ticks_ago)};
        add_piece(rows, segment, from, to);
        segment->drawn &= is_inside;
        from = to;
    }
}

/* Fetches one segment's share of the columns of the next trails, and at the last all the rest. */
WIDE_INLINE void fetch_next_trails(const Trails *trails, uint32_t segment) {
    enum { SHARE = 4 }; /* a stored point has three */
    const ColumnLayout *layout = trails->lanes.layout;
    const size_t first = (size_t)segment * SHARE;
    const bool is_last = segment + 2 == trails->most || first + SHARE > layout->columns;
    far_rows_fetch((FarRows){trails->lanes.data + WIDE_PADDING, layout->stride}, first,
                   is_last ? layout->columns : first + SHARE, 0);
}

/* Traces knots between which the emitter did not jump, into the rows from number `first_row` on.
 * Returns the number of the next row. */
WIDE_CALLED uint32_t trace_leg(const Tracer *tracer, const Trails *restrict trails,
                               uint32_t first_row) {
    PointRows rows = {wide3_zero(),           mask_none(), mask_none(),
                      tracer->scratch.points, first_row,   tracer->scratch.point_room};
    Survey survey;
    survey.cubics = tracer->scratch.cubics;
    survey_segments(&survey, trails, tracer->ribbons->most_pieces);
    WideMask has_begun = mask_none();
    for (uint32_t i = 0; i < survey.count; i++) {
        const Knot *knot = &trails->knots[i];
        const WideMask drawn = survey.drawn[i];
        if (tracer->ribbons->outgrows_cache) fetch_next_trails(trails, i);
        if (!mask_any(drawn)) continue;
        Segment segment = {trails, knot, drawn & mask_not(has_begun), tracer->ribbons->is_measured};
        if (mask_any(segment.drawn)) add_point(&rows, &segment, point_at_knot(knot));
        has_begun |= drawn;
        segment.drawn = drawn;
        if (mask_any(survey.is_curved[i])) {
            add_pieces(&rows, &segment, &survey.cubics[i]);
        } else {
            add_piece(&rows, &segment, point_at_knot(knot), point_at_knot(knot + 1));
        }
    }
    return rows.count;
}

/* ---- Legs ---- */

WIDE_CALLED uint32_t leg_of_knot(const RibbonView *ribbons, const Trails *trails, uint32_t lane,
                                 uint32_t knot) {
    const int64_t back = knot == 0 ? (int64_t)wide_lane(&trails->head_back, lane)
                                   : (int64_t)wide_lane(&trails->back, lane) + knot - 1;
    const Moment stored = {(ribbons->newest_point - back) * trails->lanes.layout->trail_ticks, 0};
    return leg_of_particle_space(trails->lanes.emitter, back < 0 ? ribbons->view->when : stored);
}

/* The first knot of a lane after `first` that lies beyond a jump of the emitter, or else `end`. */
WIDE_CALLED uint32_t find_next_leg(const RibbonView *ribbons, const Trails *trails, uint32_t lane,
                                   uint32_t first, uint32_t end) {
    const uint32_t leg = leg_of_knot(ribbons, trails, lane, first);
    for (uint32_t same = first, tried = end - 1; tried > same; tried = (same + end) / 2)
        *(leg_of_knot(ribbons, trails, lane, tried) == leg ? &same : &end) = tried;
    return end;
}

WIDE_INLINE void move_knots_to_front(Knot *knots, uint32_t lane, uint32_t first, uint32_t end) {
    Wide *numbers = (Wide *)knots;
    const size_t skipped = (size_t)first * KNOT_FLOATS;
    for (size_t i = skipped; first > 0 && i < (size_t)end * KNOT_FLOATS; i++)
        wide_set_lane(&numbers[i - skipped], lane, wide_lane(&numbers[i], lane));
}

/* Each leg's knots move to the front in their turn. Returns the number of rows. */
WIDE_CALLED uint32_t trace_legs(const Tracer *tracer, Trails *trails) {
    const Wide total = trails->count;
    Wide done = WIDE_ZERO;
    uint32_t rows = 0;
    while (mask_any(wide_less(done, total))) {
        trails->count = WIDE_ZERO;
        for (uint32_t left = mask_lanes(wide_less(done, total)); left; left &= left - 1) {
            const uint32_t lane = mask_lowest_lane(left), first = (uint32_t)wide_lane(&done, lane);
            const uint32_t end = find_next_leg(tracer->ribbons, trails, lane, first,
                                               (uint32_t)wide_lane(&total, lane));
            move_knots_to_front(trails->knots, lane, first, end);
            wide_set_lane(&trails->count, lane, (float)(end - first));
        }
        rows = trace_leg(tracer, trails, rows);
        done += trails->count;
    }
    return rows;
}

void WIDE_NAME(kernel_trace_trails)(Tracer *tracer, const Block *block, uint32_t first,
                                    uint32_t end) {
    const RibbonView *ribbons = tracer->ribbons;
    const EmitterPlan *base = emitter_base(ribbons->view->emitter)->plan;
    const bool may_jump = base->is_local && base->timing.path;
    Trails trails;
    trails.knots = tracer->scratch.knots;
    for (uint32_t lane = first; lane < end; lane += WIDE_LANES) {
        trails.lanes = lanes_at(ribbons->view->emitter, block, lane);
        if (!trails_find_knots(&trails, ribbons, end - lane)) continue;
        trails.least_step =
            ribbon_least_step(trails.lanes, trails.knots->position, ribbons->scope_to_world.scale);
        if (ribbons->is_measured) trails_measure(&trails, ribbons);
        trails_trim_rests(&trails);
        const uint32_t rows =
            may_jump ? trace_legs(tracer, &trails) : trace_leg(tracer, &trails, 0);
        if (rows <= tracer->scratch.point_room) {
            rows_append(tracer, &trails, rows);
        } else {
            tracer->scratch.is_too_small = true;
        }
    }
}
