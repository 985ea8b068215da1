/* mote_draw: each emitter's sprites and ribbons, as batches in drawing order. */
#include "batch/batch.h"
#include "batch/ribbon.h"
#include "sim/motion/spaces.h"
#include "sim/sharing.h"

/* Slices write to separate stretches of one buffer, and each becomes a part: closing the gaps
 * between them would cost more than building them. */
typedef struct SpriteJob {
    const Kernels *kernels;
    const Sight *seen;
    size_t slices;
    Part *parts;
} SpriteJob;

static void build_slice(void *context, size_t slice) {
    const SpriteJob *job = context;
    Part *own = &job->parts[slice];
    const Pool *particles = &own->source->particles;
    const size_t first = slice_start(particles->blocks.count, job->slices, slice),
                 end = slice_start(particles->blocks.count, job->slices, slice + 1);
    own->count = job->kernels->sprites(job->seen, pool_block(particles, first), end - first,
                                       &own->source->sprites, own->first);
}

static bool add_sprite_parts(mote_instance *self, Emitter *source, const Sight *seen) {
    const Pool *particles = &source->particles;
    const size_t slices = sharing_slices(self, particles);
    if (!array_reserve(&self->parts, &self->allocator, self->parts.count + slices, sizeof(Part)) ||
        !sprite_buffer_reserve(&source->sprites, self, source->plan,
                               particles->stored + 2 * slices * WIDE_PADDING)) {
        return false;
    }
    SpriteJob job = {self->kernels, seen, slices, (Part *)self->parts.items + self->parts.count};
    for (size_t slice = 0, index = 0, at = 0; slice < slices; slice++, at += WIDE_PADDING) {
        for (; index < slice_start(particles->blocks.count, slices, slice); index++)
            at += pool_block(particles, index)->count;
        at += -at % WIDE_PADDING;
        job.parts[slice] = (Part){source, false, at, 0};
    }
    sharing_run(self, build_slice, &job, slices);
    self->parts.count += slices;
    return true;
}

static bool add_ribbon_part(mote_instance *self, Emitter *source, const Sight *seen) {
    if (!ribbon_build_quads(self, source, seen)) return false;
    Part *added = array_push(&self->parts, &self->allocator, sizeof *added);
    if (added) *added = (Part){source, true, 0, source->ribbons.count};
    return added != NULL;
}

/* Turns the parts gathered so far into batches. */
static bool flush_parts(mote_instance *self, const mote_view *view, EmitterSort sort) {
    const Part *parts = self->parts.items;
    const size_t count = self->parts.count;
    self->parts.count = 0;
    if (count > 0 && (sort == SORT_DEPTH || sort == SORT_OLDEST_ON_TOP))
        return batch_add_in_order(self, view, parts, count, sort == SORT_DEPTH);
    for (size_t i = 0; i < count; i++) {
        if (!batch_add(self, view, &parts[i], false)) return false;
    }
    return true;
}

/* An emitter's trails go under its sprites, unless a layer sorts the two together. */
static bool draw_emitter(mote_instance *self, Emitter *source, const mote_view *view) {
    const ModelEmitter *keys = source->model;
    if (source->is_hidden || source->particles.stored == 0 || !carrier_has_arrived(self, source))
        return true;
    Sight seen;
    carrier_sight(self, source, view, &seen);
    const bool is_alone = keys->layer == MODEL_NONE;
    if (emitter_has_ribbons(source)) {
        if (!add_ribbon_part(self, source, &seen) ||
            (is_alone && !flush_parts(self, view, keys->sort)))
            return false;
    }
    return keys->connect || (add_sprite_parts(self, source, &seen) &&
                             (!is_alone || flush_parts(self, view, keys->sort)));
}

static bool draw_all(mote_instance *self, const mote_view *view) {
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        const uint32_t layer = self->emitters[i].model->layer;
        if (layer != MODEL_NONE && layer != i) continue;
        for (uint32_t member = i; member != MODEL_NONE;
             member = self->emitters[member].plan->next_in_layer) {
            if (!draw_emitter(self, &self->emitters[member], view)) return false;
        }
        if (layer == i && !flush_parts(self, view, SORT_DEPTH)) return false;
    }
    return true;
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
    instance->batches.count = instance->parts.count = 0;
    if (!draw_all(instance, view ? view : &view_from_the_front)) return MOTE_ERROR_MEMORY;
    mote_batch *batches = instance->batches.items;
    for (size_t i = 1; i < instance->batches.count; i++) batches[i - 1].next = &batches[i];
    if (instance->batches.count > 0) *first = batches;
    return MOTE_OK;
}
