#include "batch/ribbons.h"

#include "batch/kernels/ribbons/kernels.h"
#include "batch/ribbons/strands.h"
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

/* Strips are drawn apart from the quads at their bends, so the order must not show. */
static bool suits_strips(const LookPlan *look) {
    const bool commutes = look->blend == MOTE_BLEND_ADDITIVE ||
                          look->blend == MOTE_BLEND_MULTIPLY || look->blend == MOTE_BLEND_SCREEN;
    return commutes && !look->trail_material && !look_sorts_by_depth(look) &&
           look->sort != SORT_OLDEST_ON_TOP;
}

/* What one slice has written, or the room that it has for that. */
typedef struct SliceSize {
    size_t quads, strip_points;
    uint32_t trail_points; /* see TrailScratch */
} SliceSize;

/* Work on one emitter's ribbons. Threads share its trails a slice at a time. */
typedef struct RibbonJob {
    RibbonView ribbons;
    const RibbonKernels *kernels;
    EmitterBuffers *buffers;
    SortEntry *entries; /* scratch for strands; null for trails */
    float *scratch;     /* for each slice's tracer in turn */
    bool has_strips;
    size_t slices;
    SliceSize room, written[THREADS_MOST_SLICES];
} RibbonJob;

static bool open_job(RibbonJob *job, const Drawing *drawing, const EmitterView *view,
                     EmitterBuffers *buffers) {
    const Simulation *simulation = drawing->simulation;
    const Emitter *emitter = view->emitter;
    ribbon_view_open(&job->ribbons, &simulation->host, view);
    job->ribbons.most_pieces = choose_most_pieces(simulation, view);
    stand_ins_lay_out(&job->ribbons.stand_ins, emitter);
    job->kernels = ribbon_kernels(simulation->simd);
    job->buffers = buffers;
    job->has_strips = drawing->buffers->allows_strips && suits_strips(&emitter->plan->look);
    job->entries = NULL;
    job->slices = 1;
    if (emitter->plan->look.connect) {
        job->entries =
            sort_prepare(&drawing->buffers->strand_space, drawing->allocator, emitter->pool.stored);
        return job->entries != NULL;
    }
    job->slices =
        threads_slice_count(&simulation->threads, emitter->pool.stored * emitter_weight(emitter));
    return true;
}

/* ---- Making room ---- */

static bool reserve_quads(RibbonJob *job, const Drawing *drawing, size_t each) {
    const Emitter *emitter = job->ribbons.view->emitter;
    EmitterBuffers *buffers = job->buffers;
    if (!parts_reserve_quads(drawing, &buffers->quads, emitter, each * job->slices)) return false;
    job->room.quads = buffers->quads.corners.capacity / job->slices;
    return !look_sorts_by_depth(&emitter->plan->look) ||
           array_reserve(&buffers->quad_depths, drawing->allocator, buffers->quads.corners.capacity,
                         sizeof(float));
}

/* Whole vectors are written, so each slice has some padding beyond its room. */
static bool reserve_strips(RibbonJob *job, const Drawing *drawing, size_t each) {
    Array *strips = &job->buffers->strips;
    job->room.strip_points = 0;
    if (!job->has_strips) return true;
    if (!array_reserve(strips, drawing->allocator, (each + WIDE_PADDING) * job->slices,
                       STRIP_ARRAY_COUNT * sizeof(float)))
        return false;
    job->room.strip_points = strips->capacity / job->slices - WIDE_PADDING;
    return true;
}

static bool reserve_scratch(RibbonJob *job, const Drawing *drawing, uint32_t trail_points) {
    Array *space = &drawing->buffers->tracer_space;
    job->room.trail_points = (trail_points + WIDE_PADDING - 1) / WIDE_PADDING * WIDE_PADDING;
    job->buffers->trail_point_room = job->room.trail_points;
    const size_t floats =
        tracer_scratch_floats(&job->ribbons, job->room.trail_points) * job->slices + WIDE_PADDING;
    if (floats > space->capacity) {
        if (!array_reserve(space, drawing->allocator, floats, sizeof(float))) return false;
        memset(space->items, 0, space->capacity * sizeof(float));
    }
    job->scratch = (float *)space->items + -(uintptr_t)space->items / sizeof(float) % WIDE_PADDING;
    return true;
}

static size_t with_headroom(size_t needed, size_t room) {
    return needed > room ? needed + needed / 8 : needed;
}

static bool make_room(RibbonJob *job, const Drawing *drawing, SliceSize needed) {
    return reserve_quads(job, drawing, with_headroom(needed.quads, job->room.quads)) &&
           reserve_strips(job, drawing,
                          with_headroom(needed.strip_points, job->room.strip_points)) &&
           reserve_scratch(job, drawing, needed.trail_points);
}

/* Raises `needed` to what any slice needs, and returns whether all had that much room. */
static bool slices_fit(const RibbonJob *job, SliceSize *needed) {
    for (const SliceSize *each = job->written; each < job->written + job->slices; each++) {
        if (each->quads > needed->quads) needed->quads = each->quads;
        if (each->strip_points > needed->strip_points) needed->strip_points = each->strip_points;
        if (each->trail_points > needed->trail_points) needed->trail_points = each->trail_points;
    }
    return needed->quads <= job->room.quads && needed->strip_points <= job->room.strip_points &&
           needed->trail_points <= job->room.trail_points;
}

/* ---- Building ---- */

static size_t first_strip_point(const RibbonJob *job, size_t slice) {
    return slice * (job->room.strip_points + WIDE_PADDING);
}

static void aim_writers(Tracer *tracer, const RibbonJob *job, size_t slice) {
    const EmitterBuffers *buffers = job->buffers;
    const LookPlan *look = &job->ribbons.view->emitter->plan->look;
    const size_t first = slice * job->room.quads,
                 values = material_value_count(look->trail_material);
    QuadWriter *quads = &tracer->quads;
    quads->corners = (mote_vertex *)buffers->quads.corners.items + 4 * first;
    quads->room = job->room.quads;
    if (values > 0) quads->values = (float *)buffers->quads.values.items + 4 * values * first;
    if (look_sorts_by_depth(look)) quads->depths = (float *)buffers->quad_depths.items + first;
    if (!job->has_strips) return;
    tracer->strips =
        (StripWriter){.arrays = (float *)buffers->strips.items + first_strip_point(job, slice),
                      .stride = buffers->strips.capacity,
                      .room = job->room.strip_points,
                      .has_intensity = look_has_intensity(look),
                      .has_rgb = look_has_rgb(look)};
}

/* Traces the trails of the pool's stored particles from number `first` up to `end`. */
static void trace_trails(Tracer *tracer, const RibbonJob *job, size_t first, size_t end) {
    const Pool *pool = &job->ribbons.view->emitter->pool;
    for (size_t index = 0, before = 0; before < end; index++) {
        const Block *block = pool_block(pool, index);
        const size_t from = first > before ? first - before : 0,
                     to = end - before < block->count ? end - before : block->count;
        if (from < to) job->kernels->trace_trails(tracer, block, (uint32_t)from, (uint32_t)to);
        before += block->count;
    }
}

static void build_slice(void *context, size_t slice) {
    RibbonJob *job = context;
    const size_t stored = job->ribbons.view->emitter->pool.stored;
    const uint32_t point_room = job->room.trail_points;
    Tracer tracer;
    tracer_open(&tracer, &job->ribbons, job->kernels->draw_spine,
                job->scratch + slice * tracer_scratch_floats(&job->ribbons, point_room),
                point_room);
    aim_writers(&tracer, job, slice);
    if (job->entries) {
        strands_trace(&tracer, job->entries);
    } else {
        trace_trails(&tracer, job, threads_slice_start(stored, job->slices, slice),
                     threads_slice_start(stored, job->slices, slice + 1));
    }
    tracer_close(&tracer);
    job->written[slice] = (SliceSize){tracer.quads.count, tracer.strips.count,
                                      tracer.scratch.is_too_small ? 2 * point_room : point_room};
}

static bool add_slices(const RibbonJob *job, const Drawing *drawing) {
    Array *parts = &drawing->buffers->parts;
    if (!array_reserve(parts, drawing->allocator, parts->count + job->slices, sizeof(Part)))
        return false;
    for (size_t slice = 0; slice < job->slices; slice++) {
        Part part = {job->ribbons.view->emitter, job->buffers, true, first_strip_point(job, slice),
                     job->written[slice].strip_points};
        if (!parts_add_strip(drawing, &part)) return false;
        part.first = slice * job->room.quads;
        part.count = job->written[slice].quads;
        ((Part *)parts->items)[parts->count++] = part;
    }
    return true;
}

/* How much room the ribbons take is known only once they are built, and a thread may not allocate.
 * So the rare frame that outgrows its buffers is built again, in larger ones. */
bool ribbons_add_parts(const Drawing *drawing, Simulation *simulation, const EmitterView *view,
                       EmitterBuffers *buffers) {
    RibbonJob job;
    if (!open_job(&job, drawing, view, buffers)) return false;
    const uint32_t usual = 2 * view->emitter->pool.layout->trail_points;
    SliceSize needed = {1, 0,
                        buffers->trail_point_room > usual ? buffers->trail_point_room : usual};
    job.room = needed;
    do {
        if (job.slices == 0) __builtin_unreachable(); /* for the analyser */
        if (!make_room(&job, drawing, needed)) return false;
        threads_run(&simulation->threads, drawing->allocator, build_slice, &job, job.slices);
    } while (!slices_fit(&job, &needed));
    return add_slices(&job, drawing);
}

void ribbons_bound(const Simulation *simulation, const EmitterView *view, Bounds *box) {
    const Pool *pool = &view->emitter->pool;
    RibbonView ribbons;
    ribbon_view_open(&ribbons, &simulation->host, view);
    for (size_t i = 0; i < pool->blocks.count; i++)
        ribbon_kernels(simulation->simd)->bound(&ribbons, pool_block(pool, i), box);
}
