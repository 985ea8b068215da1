/* mote_draw: each emitter's sprites, meshes and ribbons, as batches in drawing order. */
#include "batch/fading.h"
#include "batch/order.h"
#include "batch/ribbons.h"

/* Threads build slices of an emitter's sprites in separate ranges of one buffer, and each becomes a
 * part: closing the gaps between them would cost more than building them. */
typedef struct SpriteJob {
    SpriteKernel *build;
    const EmitterView *view;
    size_t slices;
    Part *parts;
} SpriteJob;

static void build_slice(void *context, size_t slice) {
    const SpriteJob *job = context;
    Part *part = &job->parts[slice];
    const Pool *pool = &part->emitter->pool;
    const size_t first = threads_slice_start(pool->blocks.count, job->slices, slice),
                 end = threads_slice_start(pool->blocks.count, job->slices, slice + 1);
    part->count = job->build(job->view, pool_block(pool, first), end - first,
                             &part->buffers->sprites, part->first);
}

static bool add_sprite_parts(const Drawing *drawing, Simulation *simulation,
                             const EmitterView *view, EmitterBuffers *buffers) {
    const Pool *pool = &view->emitter->pool;
    Array *parts = &drawing->buffers->parts;
    const size_t slices = threads_slice_count(&simulation->threads, pool->stored);
    if (!array_reserve(parts, drawing->allocator, parts->count + slices, sizeof(Part)) ||
        !parts_reserve_sprites(drawing, &buffers->sprites, view->emitter,
                               pool->stored + 2 * slices * WIDE_PADDING))
        return false;
    SpriteJob job = {batch_kernels(simulation->simd)->sprites, view, slices,
                     (Part *)parts->items + parts->count};
    for (size_t slice = 0, block = 0, at = 0; slice < slices; slice++, at += WIDE_PADDING) {
        for (; block < threads_slice_start(pool->blocks.count, slices, slice); block++)
            at += pool_block(pool, block)->count;
        at += -at % WIDE_PADDING;
        job.parts[slice] = (Part){view->emitter, buffers, false, at, 0};
    }
    threads_run(&simulation->threads, drawing->allocator, build_slice, &job, slices);
    parts->count += slices;
    return true;
}

/* Whether the picture depends on which of an emitter's particles is drawn first. */
static bool order_shows(const LookPlan *look) {
    return look->blend == MOTE_BLEND_ALPHA || look->blend == MOTE_BLEND_PREMULTIPLIED ||
           look->blend == MOTE_BLEND_DISTORT;
}

/* Turns the parts gathered so far into batches. */
static bool flush_parts(const Drawing *drawing, EmitterSort sort) {
    const Part *parts = drawing->buffers->parts.items;
    const size_t count = drawing->buffers->parts.count;
    if (count == 0) return true;
    drawing->buffers->parts.count = 0;
    if (sort == SORT_DEPTH) return order_add_batches(drawing, parts, count, ORDER_FAR_TO_NEAR);
    if (sort == SORT_OLDEST_ON_TOP) return order_add_batches(drawing, parts, count, ORDER_REVERSED);
    const LookPlan *look = &parts->emitter->plan->look;
    if (look->meshes.count > 1 && !parts->is_ribbon)
        return order_add_batches(drawing, parts, count,
                                 order_shows(look) ? ORDER_AS_BUILT : ORDER_BY_MESH);
    for (size_t i = 0; i < count; i++) {
        if (!parts_add_batch(drawing, &parts[i], false)) return false;
    }
    return true;
}

/* Draws those of an emitter's ribbons and sprites that write depth, or else those that do not. Its
 * trails go under its sprites, unless the two are sorted by depth. */
static bool draw_emitter(const Drawing *drawing, Simulation *simulation, uint32_t index,
                         bool writes_depth) {
    const Emitter *emitter = &simulation->emitters[index];
    const LookPlan *look = &emitter->plan->look;
    EmitterBuffers *buffers = &drawing->buffers->emitters[index];
    if (buffers->is_hidden || look->is_undrawn || emitter->pool.stored == 0 ||
        !simulation_shows(simulation, emitter))
        return true;
    simulation_turn_to(simulation, index);
    EmitterView view;
    view_open(&view, &simulation->host, emitter, simulation->shown, drawing->camera);
    buffers->scale = view.to_world.scale;
    if (emitter_has_ribbons(emitter) &&
        material_writes_depth(look->trail_material) == writes_depth) {
        if (!ribbons_add_parts(drawing, simulation, &view, buffers)) return false;
        if (!look_sorts_by_depth(look) && !flush_parts(drawing, look->sort)) return false;
    }
    if (!look->connect && material_writes_depth(look->material) == writes_depth &&
        !add_sprite_parts(drawing, simulation, &view, buffers))
        return false;
    return look->layer != MODEL_NONE || flush_parts(drawing, look->sort);
}

/* A layer is drawn where its first emitter stands. */
static bool draw_pass(const Drawing *drawing, Simulation *simulation, bool writes_depth) {
    const EmitterPlan *plans = simulation->plan->emitters;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        const uint32_t layer = plans[i].look.layer;
        if (layer != MODEL_NONE && layer != i) continue;
        for (uint32_t next = i; next != MODEL_NONE; next = plans[next].look.next_in_layer) {
            if (!draw_emitter(drawing, simulation, next, writes_depth)) return false;
        }
        if (layer == i && !flush_parts(drawing, SORT_DEPTH)) return false;
    }
    return true;
}

static bool draw_all(const Drawing *drawing, Simulation *simulation) {
    for (bool writes_depth = simulation->plan->writes_depth;; writes_depth = false) {
        if (!draw_pass(drawing, simulation, writes_depth)) return false;
        if (!writes_depth) return true;
    }
}

static bool is_finite_view(const mote_view *view) {
    const mote_vector vectors[] = {view->position, view->right, view->up, view->forward};
    float sum = 0;
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        sum += vectors[i].x + vectors[i].y + vectors[i].z;
    return isfinite(sum);
}

mote_status mote_draw(mote_instance *instance, const mote_view *view, const mote_batch **first) {
    if (first) *first = NULL;
    if (!instance || !first || (view && !is_finite_view(view))) return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    DrawBuffers *buffers = &instance->buffers;
    const Drawing drawing = {buffers,
                             view ? view : &view_from_the_front,
                             &simulation->tick.allocator,
                             simulation,
                             simulation->tick.number < simulation->warm_tick,
                             &simulation->threads};
    buffers->batches.count = buffers->parts.count = 0;
    const bool is_drawn = draw_all(&drawing, simulation);
    simulation_turn_to(simulation, MOTE_ALL_EMITTERS);
    if (!is_drawn) return MOTE_ERROR_MEMORY;
    mote_batch *batches = buffers->batches.items;
    for (size_t i = 1; i < buffers->batches.count; i++) batches[i - 1].next = &batches[i];
    if (buffers->batches.count > 0) *first = batches;
    if (simulation->host.is_stopped) fading_apply(simulation, *first);
    return MOTE_OK;
}

mote_status mote_set_visible(mote_instance *instance, size_t emitter, bool visible) {
    if (!instance || emitter >= instance->simulation.emitter_count) return MOTE_ERROR_ARGUMENT;
    instance->buffers.emitters[emitter].is_hidden = !visible;
    return MOTE_OK;
}

mote_status mote_allow_strips(mote_instance *instance, bool allowed) {
    if (!instance) return MOTE_ERROR_ARGUMENT;
    instance->buffers.allows_strips = allowed;
    return MOTE_OK;
}
