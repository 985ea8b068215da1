#include "batch/batch.h"

/* One array is kept this many floats past a multiple of 4 KiB from the next, so that they do not
 * all compete for the same cache sets. */
enum { PAGE_FLOATS = 1024, STAGGER_FLOATS = 5 * WIDE_PADDING };

static uint32_t arrays_used_by(const Plan *design) {
    const uint32_t shape = design->has_edges ? 63U << SPRITE_RIGHT : 1U << SPRITE_SIZE;
    return 7U << SPRITE_X | shape | 1U << SPRITE_COLOR |
           (uint32_t)design->has_fine_alpha << SPRITE_ALPHA |
           (uint32_t)design->has_intensity << SPRITE_INTENSITY |
           (uint32_t)design->has_frames << SPRITE_FRAME;
}

/* Room for a steady population's ups and downs. */
static size_t with_headroom(size_t count) {
    return count + count / 64 + 4 * (size_t)sqrt((double)count);
}

bool sprite_buffer_reserve(SpriteBuffer *buffer, const mote_instance *self, const Plan *design,
                           size_t count) {
    const mote_allocator *allocator = &self->allocator;
    if (self->tick < self->warm_tick) count = with_headroom(count);
    const uint32_t present = arrays_used_by(design);
    if (count <= buffer->capacity && present == buffer->present) return true;
    memory_release(allocator, buffer->memory);
    *buffer = (SpriteBuffer){0};
    size_t capacity = (with_headroom(count) + WIDE_PADDING) / WIDE_PADDING * WIDE_PADDING;
    if (capacity > PAGE_FLOATS)
        capacity = (capacity / PAGE_FLOATS + 1) * PAGE_FLOATS + STAGGER_FLOATS;
    const size_t floats = capacity * (size_t)__builtin_popcount(present);
    buffer->memory = memory_allocate(allocator, floats + WIDE_PADDING, sizeof(float));
    if (!buffer->memory) return false;
    buffer->capacity = capacity;
    buffer->present = present;
    float *next =
        (float *)buffer->memory + -(uintptr_t)buffer->memory / sizeof(float) % WIDE_PADDING;
    for (SpriteArray which = 0; which < SPRITE_ARRAYS; which++) {
        if (!(present >> which & 1)) continue;
        buffer->arrays[which] = next;
        next += capacity;
    }
    return true;
}

static const float *array_from(const SpriteBuffer *buffer, SpriteArray which, size_t first) {
    return buffer->arrays[which] ? buffer->arrays[which] + first : NULL;
}

static void describe_ribbons(mote_batch *batch, const Emitter *source, const Array *quads,
                             size_t first) {
    *batch = (mote_batch){.texture = source->model->trail_texture,
                          .columns = 1,
                          .rows = 1,
                          .corners = (const mote_vertex *)quads->items + 4 * first};
}

/* Field by field, since clearing it first would show in a small instance's frame time. */
static void describe_sprites(mote_batch *batch, const Emitter *source, const SpriteBuffer *buffer,
                             size_t first) {
    batch->texture = source->model->texture;
    batch->columns = source->model->sheet_columns;
    batch->rows = source->model->sheet_rows;
    batch->corners = NULL;
    batch->x = buffer->arrays[SPRITE_X] + first;
    batch->y = buffer->arrays[SPRITE_Y] + first;
    batch->z = buffer->arrays[SPRITE_Z] + first;
    batch->size = array_from(buffer, SPRITE_SIZE, first);
    for (SpriteArray axis = 0; axis < 3; axis++) {
        batch->right[axis] = batch->size ? NULL : buffer->arrays[SPRITE_RIGHT + axis] + first;
        batch->up[axis] = batch->size ? NULL : buffer->arrays[SPRITE_UP + axis] + first;
    }
    batch->color = (const void *)(buffer->arrays[SPRITE_COLOR] + first);
    batch->alpha = array_from(buffer, SPRITE_ALPHA, first);
    batch->intensity = array_from(buffer, SPRITE_INTENSITY, first);
    batch->frame = array_from(buffer, SPRITE_FRAME, first);
}

bool batch_add(mote_instance *self, const mote_view *view, const Part *stretch, bool is_sorted) {
    if (stretch->count == 0) return true;
    if (!array_reserve(&self->batches, &self->allocator, self->batches.count + 1,
                       sizeof(mote_batch)))
        return false;
    mote_batch *batch = (mote_batch *)self->batches.items + self->batches.count++;
    const Emitter *source = stretch->source;
    if (stretch->is_ribbon) {
        describe_ribbons(batch, source, is_sorted ? &source->sorted_ribbons : &source->ribbons,
                         stretch->first);
    } else {
        describe_sprites(batch, source, is_sorted ? &source->sorted_sprites : &source->sprites,
                         stretch->first);
    }
    batch->next = NULL;
    batch->emitter = (size_t)(source - self->emitters);
    batch->blend = source->model->blend;
    batch->nearest = source->model->nearest;
    batch->count = stretch->count;
    batch->view_right = view->right;
    batch->view_up = view->up;
    return true;
}
