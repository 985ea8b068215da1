#include "batch/ribbons/ribbons.h"

#include "batch/ribbons/quads.h"
#include "batch/ribbons/strands.h"
#include "batch/ribbons/trails.h"
#include "sim/kernels/kernels.h"

/* Curves and round joins are drawn in fewer pieces where they could make more quads than this. */
enum { MOST_PIECES = 16, MOST_SMOOTH_QUADS = 1 << 22 };

/* How many dead are still stored depends on history, so they must not decide it. */
static uint32_t choose_most_pieces(const Simulation *simulation, const EmitterView *view) {
    const Pool *pool = &view->emitter->pool;
    const uint64_t weight = emitter_weight(view->emitter);
    if (pool->stored * weight * MOST_PIECES <= MOST_SMOOTH_QUADS) return MOST_PIECES;
    uint64_t points = 0;
    for (size_t i = 0; i < pool->blocks.count; i++) {
        points += weight * simulation->tick.kernels->count(view->emitter, pool_block(pool, i),
                                                           view->when, true);
    }
    return (uint32_t)clamp(MOST_SMOOTH_QUADS / larger((double)points, 1), 1, MOST_PIECES);
}

/* Work on one emitter's ribbons. Threads share its trails a slice at a time. */
typedef struct RibbonJob {
    RibbonView ribbons;
    SortEntry *entries; /* scratch for strands; null for trails */
    size_t slices;
    Part *parts; /* one for each slice, whose count is at first its room */
} RibbonJob;

static bool open_job(RibbonJob *job, const Simulation *simulation, const EmitterView *view,
                     Array *sort_space) {
    const Pose to_world = host_scope_in_world(&simulation->host, view->emitter);
    *job = (RibbonJob){.ribbons = {view, batch_kernels(simulation->simd), pose_narrow(&to_world),
                                   choose_most_pieces(simulation, view)},
                       .slices = 1};
    if (!view->emitter->plan->look.connect) return true;
    job->entries =
        sort_prepare(sort_space, &simulation->tick.allocator, view->emitter->pool.stored);
    return job->entries != NULL;
}

static void trace_slice(const RibbonJob *job, size_t slice, SpineVisitor *visit, void *context) {
    const size_t stored = job->ribbons.view->emitter->pool.stored;
    Tracer tracer;
    tracer_open(&tracer, &job->ribbons, visit, context);
    if (job->entries) {
        strands_trace(&tracer, job->entries);
    } else {
        trails_trace(&tracer, threads_slice_start(stored, job->slices, slice),
                     threads_slice_start(stored, job->slices, slice + 1));
    }
    tracer_close(&tracer);
}

/* ---- Quads ---- */

static void build_slice(void *context, size_t slice) {
    const RibbonJob *job = context;
    Part *part = &job->parts[slice];
    const EmitterBuffers *buffers = part->buffers;
    QuadWriter writer = {.ribbons = &job->ribbons,
                         .corners = (mote_vertex *)buffers->quads.corners.items + 4 * part->first,
                         .room = part->count};
    const LookPlan *look = &part->emitter->plan->look;
    const size_t values = material_value_count(look->trail_material);
    if (values > 0) writer.values = (float *)buffers->quads.values.items + 4 * values * part->first;
    if (look_sorts_by_depth(look))
        writer.depths = (float *)buffers->quad_depths.items + part->first;
    trace_slice(job, slice, quads_write, &writer);
    part->count = writer.count;
}

static bool reserve_quads(const Drawing *drawing, const Emitter *emitter, EmitterBuffers *buffers,
                          size_t count) {
    return parts_reserve_quads(drawing, &buffers->quads, emitter, count) &&
           (!look_sorts_by_depth(&emitter->plan->look) ||
            array_reserve(&buffers->quad_depths, drawing->allocator,
                          buffers->quads.corners.capacity, sizeof(float)));
}

/* How many quads the ribbons take is known only once they are built, and a thread may not allocate.
 * So the rare frame that outgrows its buffer is built again, in a larger one. */
bool ribbons_add_parts(const Drawing *drawing, Simulation *simulation, const EmitterView *view,
                       EmitterBuffers *buffers) {
    const Emitter *emitter = view->emitter;
    Array *parts = &drawing->buffers->parts;
    RibbonJob job;
    if (!open_job(&job, simulation, view, &drawing->buffers->sort_space)) return false;
    if (!job.entries)
        job.slices = threads_slice_count(&simulation->threads,
                                         emitter->pool.stored * emitter_weight(emitter));
    if (!array_reserve(parts, drawing->allocator, parts->count + job.slices, sizeof(Part)))
        return false;
    job.parts = (Part *)parts->items + parts->count;
    for (size_t needed = 1, room = 0; needed > room;) {
        if (job.slices == 0) __builtin_unreachable(); /* for the analyser */
        if (!reserve_quads(drawing, emitter, buffers, (needed + needed / 8) * job.slices))
            return false;
        room = buffers->quads.corners.capacity / job.slices;
        for (size_t slice = 0; slice < job.slices; slice++)
            job.parts[slice] = (Part){emitter, buffers, true, slice * room, room};
        threads_run(&simulation->threads, drawing->allocator, build_slice, &job, job.slices);
        for (size_t slice = 0; slice < job.slices; slice++)
            needed = job.parts[slice].count > needed ? job.parts[slice].count : needed;
    }
    parts->count += job.slices;
    return true;
}

/* ---- Bounds ---- */

/* A join reaches at most the square root of 2 times the half width. */
static void bound_points(void *context, Spine *spine, uint32_t first, uint32_t end) {
    Bounds *box = context;
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = first; i < end; i++) {
            const float at = spine->position[axis][i], reach = 1.42F * spine->half_width[i];
            box->low[axis] = wide_min(at - reach, box->low[axis]);
            box->high[axis] = wide_max(at + reach, box->high[axis]);
        }
    }
}

bool ribbons_bound(const Simulation *simulation, const EmitterView *view, Bounds *box) {
    Array sort_space = {0};
    RibbonJob job;
    const bool has_room = open_job(&job, simulation, view, &sort_space);
    if (has_room) trace_slice(&job, 0, bound_points, box);
    array_release(&sort_space, &simulation->tick.allocator);
    return has_room;
}
