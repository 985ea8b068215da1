#define WIDE_LANES 4 /* for the corners of one segment */
#include "render/sprites/measure.h"

#include "render/sprites/kernels/measuring.h"
#include "render/sprites/kernels/projection.h"

/* For fewer entries than this, the widest vectors cost more to set up than they save. */
enum { FEWEST_WIDE = 256 };

static float box_coverage(const Screen *screen, ClipBox box) {
    const float nearness = 2 / glm_max(box.centre.w - box.reach.w, 0);
    return coverage_of(screen, wide_splat(box.reach.x * nearness * screen->half_width),
                       wide_splat(box.reach.y * nearness * screen->half_height))[0];
}

static float mesh_coverage(const mote_batch *batch, size_t i, const Screen *screen) {
    const ClipBox box = entry_box(batch, i, screen);
    return entries_are_displaced(batch) || screen_touches(screen, box) ? box_coverage(screen, box)
                                                                       : 0;
}

/* A segment's four corners are the lanes. */
static float segment_coverage(const mote_vertex c[4], const Screen *screen) {
    const Clip origin = screen->columns[3];
    WideClip at =
        project(screen, (Wide){c[0].position.x, c[1].position.x, c[2].position.x, c[3].position.x},
                (Wide){c[0].position.y, c[1].position.y, c[2].position.y, c[3].position.y},
                (Wide){c[0].position.z, c[1].position.z, c[2].position.z, c[3].position.z});
    at = (WideClip){at.x + origin.x, at.y + origin.y, at.w + origin.w};
    const Wide edge_x = at.w * screen->limit_x, edge_y = at.w * screen->limit_y;
    if (mask_all(wide_less(at.x, -edge_x)) || mask_all(wide_less(edge_x, at.x)) ||
        mask_all(wide_less(at.y, -edge_y)) || mask_all(wide_less(edge_y, at.y)))
        return 0;
    if (mask_any(wide_at_most(at.w, WIDE_ZERO)))
        return 4 * screen->half_width * screen->half_height;
    const Wide x = at.x / at.w * screen->half_width, y = at.y / at.w * screen->half_height;
    const Wide sides = wide_abs((Wide){x[1], x[3], x[2], x[3]} - (Wide){x[0], x[2], x[0], x[1]}) +
                       wide_abs((Wide){y[1], y[3], y[2], y[3]} - (Wide){y[0], y[2], y[0], y[1]});
    return coverage_of(screen, wide_splat(glm_max(sides[0], sides[1])),
                       wide_splat(glm_max(sides[2], sides[3])))[0];
}

static void measure_singly(const Entries *entries, const Screen *screen, float *coverage,
                           Measures *measures) {
    const mote_batch *batch = entries->batch;
    for (size_t i = 0, entry = entries->first; i < entries->count; i++, entry++) {
        coverage[i] = batch->mesh ? mesh_coverage(batch, entry, screen)
                                  : segment_coverage(&batch->corners[4 * entry], screen);
        measures->count += coverage[i] > 0;
        measures->coverage += coverage[i];
    }
    measures->shortest[0] = measures->shortest[1] = 0;
}

static bool any_between_frames(const Entries *entries) {
    const mote_batch *batch = entries->batch;
    if (!batch->frame || batch->nearest) return false;
    for (size_t i = entries->first; i < entries->first + entries->count; i++)
        if (batch->frame[i] != (float)(int32_t)batch->frame[i]) return true;
    return false;
}

void measure_entries(const Entries *entries, const Screen *screen, mote_simd simd, float *coverage,
                     Measures *measures) {
    const MeasuringKernels *kernels =
        measuring_kernels(entries->count < FEWEST_WIDE ? MOTE_SIMD_BASELINE : simd);
    switch (entries->kind) {
    case RECORD_SQUARE: kernels->squares(entries, *screen, coverage, measures); break;
    case RECORD_ORIENTED: kernels->oriented(entries, *screen, coverage, measures); break;
    case RECORD_RIBBON:
        if (entries->batch->along)
            kernels->strip(entries, *screen, coverage, measures);
        else
            measure_singly(entries, screen, coverage, measures);
        break;
    case RECORD_MESH: measure_singly(entries, screen, coverage, measures); break;
    }
    measures->between_frames = measures->between_frames || any_between_frames(entries);
}
