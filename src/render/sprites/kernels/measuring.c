#include "render/sprites/kernels/measuring.h"

#include "render/sprites/kernels/projection.h"

_Static_assert(MEASURE_PADDING >= WIDE_LANES, "a coverage is stored by whole vectors");

/* In pixels. A cheaper filter would save a smaller sprite less than it costs to find that out. */
static const float least_examined_area = 400;

/* The place in a batch of up to a vector of entries. Its arrays may end with the last of them. */
typedef struct Group {
    size_t first, count;
} Group;

WIDE_INLINE Wide load(const float *array, Group group) {
    if (USUALLY(group.count >= WIDE_LANES)) return wide_load(array + group.first);
    float rest[WIDE_LANES];
    for (size_t i = 0; i < WIDE_LANES; i++)
        rest[i] = array[group.first + (i < group.count ? i : 0)];
    return wide_load(rest);
}

WIDE_INLINE WideMask lanes_of(Group group) {
    return mask_first((uint32_t)group.count);
}

WIDE_INLINE WideClip project_centres(const Screen *screen, const mote_batch *batch, Group group) {
    const WideClip offset =
        project(screen, load(batch->x, group), load(batch->y, group), load(batch->z, group));
    const Clip origin = screen->columns[3];
    return (WideClip){offset.x + origin.x, offset.y + origin.y, offset.w + origin.w};
}

/* An edge is one of `arrays`, or else `unit` times the size. */
WIDE_INLINE WideClip project_edges(const Screen *screen, const mote_batch *batch,
                                   const float *const arrays[3], mote_vector unit, Group group) {
    if (!batch->size)
        return project(screen, load(arrays[0], group), load(arrays[1], group),
                       load(arrays[2], group));
    const Wide size = load(batch->size, group);
    return project(screen, size * unit.x, size * unit.y, size * unit.z);
}

/* As screen_touches. */
WIDE_INLINE WideMask touches(const Screen *screen, WideClip centre, WideClip reach) {
    const Wide furthest = centre.w + reach.w;
    return wide_less(WIDE_ZERO, furthest) &
           wide_at_most(wide_abs(centre.x) - reach.x, furthest * screen->limit_x) &
           wide_at_most(wide_abs(centre.y) - reach.y, furthest * screen->limit_y);
}

/* Measures, lane by lane. */
typedef struct Tally {
    WideBits count;
    Wide area, coverage, narrowest, lowest, largest;
} Tally;

WIDE_INLINE Tally tally_none(void) {
    return (Tally){.narrowest = wide_splat(INFINITY), .lowest = wide_splat(INFINITY)};
}

/* Returns the coverage of the lanes that are shown, and 0 in the rest. */
WIDE_INLINE Wide tally_add(Tally *tally, WideMask shown, Wide area, Wide coverage) {
    coverage = wide_select(shown, coverage, WIDE_ZERO);
    tally->count = bits_count(tally->count, shown);
    tally->area += wide_select(shown, area, WIDE_ZERO);
    tally->coverage += coverage;
    return coverage;
}

WIDE_INLINE void tally_close(const Tally *tally, Measures *measures) {
    float count[WIDE_LANES], area[WIDE_LANES], coverage[WIDE_LANES], narrowest[WIDE_LANES],
        lowest[WIDE_LANES], largest[WIDE_LANES];
    wide_store(count, wide_from_int(tally->count));
    wide_store(area, tally->area);
    wide_store(coverage, tally->coverage);
    wide_store(narrowest, tally->narrowest);
    wide_store(lowest, tally->lowest);
    wide_store(largest, tally->largest);
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        measures->count += (size_t)count[lane];
        measures->area += area[lane];
        measures->coverage += coverage[lane];
        measures->shortest[0] = glm_min(narrowest[lane], measures->shortest[0]);
        measures->shortest[1] = glm_min(lowest[lane], measures->shortest[1]);
        measures->largest = glm_max(largest[lane], measures->largest);
    }
}

static void measure_squares(const Entries *entries, Screen screen, float *coverage,
                            Measures *measures) {
    const mote_batch batch = *entries->batch;
    const float reach_x = fabsf(screen_direction(&screen, batch.view_right).x) / 2;
    const float reach_y = fabsf(screen_direction(&screen, batch.view_up).y) / 2;
    const float across = 2 * reach_x * screen.half_width, up = 2 * reach_y * screen.half_height;
    Tally tally = tally_none();
    Wide least = wide_splat(INFINITY), most = WIDE_ZERO;
    for (size_t i = 0, first = entries->first, count = entries->count; i < count; i += WIDE_LANES) {
        const Group group = {first + i, count - i};
        const WideClip centre = project_centres(&screen, &batch, group);
        const Wide size = wide_abs(load(batch.size, group)), seen = size / centre.w;
        const WideMask shown =
            lanes_of(group) &
            touches(&screen, centre, (WideClip){size * reach_x, size * reach_y, WIDE_ZERO});
        wide_store(coverage + i, tally_add(&tally, shown, seen * seen * (across * up),
                                           coverage_of(&screen, seen * across, seen * up)));
        least = wide_min(wide_select(shown, seen, least), least);
        most = wide_max(wide_select(shown, seen, WIDE_ZERO), most);
    }
    tally.narrowest = least * across;
    tally.lowest = least * up;
    tally.largest = most * glm_max(across, up);
    tally_close(&tally, measures);
}

typedef struct WideSides {
    Wide width, height;
} WideSides;

/* How a point's place on the screen changes along an edge, in pixels and times its w squared. */
WIDE_INLINE WideClip slope_along(const Screen *screen, WideClip edge, WideClip point) {
    return (WideClip){(edge.x * point.w - point.x * edge.w) * screen->half_width,
                      (edge.y * point.w - point.y * edge.w) * screen->half_height, WIDE_ZERO};
}

WIDE_INLINE Wide length_of(WideClip slope) {
    return wide_sqrt(slope.x * slope.x + slope.y * slope.y);
}

/* A sprite that leans or is sheared counts as only so large as it is where it is squeezed the most.
 * Each side is then the area over the other side. They are 0 if it is not `examined`. */
WIDE_INLINE WideSides squeezed_sides(const Screen *screen, WideClip centre, WideClip right,
                                     WideClip up, Wide furthest, WideMask examined) {
    const WideClip across = slope_along(screen, right, centre),
                   upward = slope_along(screen, up, centre);
    const Wide width = length_of(across), height = length_of(upward),
               taper = length_of(slope_along(screen, right, up)) / 2;
    const Wide shear = wide_abs(across.x * upward.x + across.y * upward.y) / (width * height);
    const Wide area = wide_abs(across.x * upward.y - across.y * upward.x) /
                      (centre.w * furthest * wide_sqrt(1 + shear));
    const WideMask is_known = examined & wide_less(WIDE_ZERO, area);
    return (WideSides){wide_select(is_known, area / (height + taper), WIDE_ZERO),
                       wide_select(is_known, area / (width + taper), WIDE_ZERO)};
}

WIDE_INLINE Wide tally_oriented(Tally *tally, const Screen *screen, WideClip centre, WideClip right,
                                WideClip up, WideMask exists) {
    const WideClip reach = {(wide_abs(right.x) + wide_abs(up.x)) / 2,
                            (wide_abs(right.y) + wide_abs(up.y)) / 2,
                            (wide_abs(right.w) + wide_abs(up.w)) / 2};
    const WideMask shown = exists & touches(screen, centre, reach);
    const Wide furthest = centre.w + reach.w, nearest = centre.w - reach.w;
    const Wide scale_x = screen->half_width / furthest, scale_y = screen->half_height / furthest;
    const Wide right_x = right.x * scale_x, right_y = right.y * scale_y, up_x = up.x * scale_x,
               up_y = up.y * scale_y;
    const Wide width = wide_sqrt(right_x * right_x + right_y * right_y),
               height = wide_sqrt(up_x * up_x + up_y * up_y);
    /* Parts of a sprite that is sheared, or leans away, are squeezed further. */
    const WideMask is_unknown =
        wide_less(1e-4F * centre.w, reach.w) |
        wide_less(1e-2F * width * height, wide_abs(right_x * up_x + right_y * up_y));
    const WideMask examined =
        is_unknown & wide_less(wide_splat(least_examined_area), width * height);
    WideSides least = {WIDE_ZERO, WIDE_ZERO};
    if (mask_any(examined)) least = squeezed_sides(screen, centre, right, up, furthest, examined);
    const Wide narrowest = wide_min(wide_select(is_unknown, least.width, width), tally->narrowest),
               lowest = wide_min(wide_select(is_unknown, least.height, height), tally->lowest);
    tally->narrowest = wide_select(shown, narrowest, tally->narrowest);
    tally->lowest = wide_select(shown, lowest, tally->lowest);
    /* Those sizes hold at its far end. At its near end it is this many times larger. */
    const Wide growth = furthest / wide_max(nearest, WIDE_ZERO);
    return tally_add(tally, shown, width * height,
                     coverage_of(screen, width * growth, height * growth));
}

static void measure_oriented(const Entries *entries, Screen screen, float *restrict coverage,
                             Measures *measures) {
    const mote_batch *batch = entries->batch;
    Tally tally = tally_none();
    for (size_t i = 0; i < entries->count; i += WIDE_LANES) {
        const Group group = {entries->first + i, entries->count - i};
        const WideClip centre = project_centres(&screen, batch, group);
        const WideClip right =
            project_edges(&screen, batch, batch->right, batch->view_right, group);
        const WideClip up = project_edges(&screen, batch, batch->up, batch->view_up, group);
        wide_store(coverage + i,
                   tally_oriented(&tally, &screen, centre, right, up, lanes_of(group)));
    }
    tally_close(&tally, measures);
}

/* A segment counts as a sprite that is as wide as either of its ends. */
static void measure_strip(const Entries *entries, Screen screen, float *restrict coverage,
                          Measures *measures) {
    const mote_batch *batch = entries->batch;
    Tally tally = tally_none();
    for (size_t i = 0; i < entries->count; i += WIDE_LANES) {
        const Group starts = {entries->first + i, entries->count - i},
                    ends = {starts.first + 1, starts.count};
        const WideClip from = project_centres(&screen, batch, starts),
                       to = project_centres(&screen, batch, ends);
        const WideClip one = project_edges(&screen, batch, batch->right, batch->view_right, starts),
                       other = project_edges(&screen, batch, batch->right, batch->view_right, ends);
        const WideClip centre = {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.w + to.w) / 2},
                       step = {to.x - from.x, to.y - from.y, to.w - from.w},
                       across = {wide_max(wide_abs(one.x), wide_abs(other.x)),
                                 wide_max(wide_abs(one.y), wide_abs(other.y)),
                                 wide_max(wide_abs(one.w), wide_abs(other.w))};
        const WideMask exists =
            lanes_of(starts) & wide_at_most(WIDE_ZERO, load(batch->along, starts));
        wide_store(coverage + i, tally_oriented(&tally, &screen, centre, across, step, exists));
    }
    tally.narrowest = tally.lowest = WIDE_ZERO;
    tally_close(&tally, measures);
}

const MeasuringKernels WIDE_NAME(measuring_kernels) = {measure_squares, measure_oriented,
                                                       measure_strip};
