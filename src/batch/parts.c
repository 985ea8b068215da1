#include "batch/parts.h"

/* One stream is kept this many floats past a multiple of 4 KiB from the next, so that they do not
 * all compete for the same cache sets. */
enum { PAGE_FLOATS = 1024, STAGGER_FLOATS = 5 * WIDE_PADDING };

/* Room for a steady population's ups and downs. */
static size_t with_headroom(size_t count) {
    return count + count / 64 + 4 * (size_t)sqrt((double)count);
}

bool parts_reserve_sprites(const Drawing *drawing, SpriteBuffer *buffer, const Emitter *emitter,
                           size_t count) {
    if (drawing->wants_headroom) count = with_headroom(count);
    const uint32_t present = emitter->plan->look.streams;
    const uint32_t value_count = material_value_count(emitter->plan->look.material);
    if (count <= buffer->capacity && present == buffer->present &&
        value_count == buffer->value_count)
        return true;
    memory_release(drawing->allocator, buffer->memory);
    *buffer = (SpriteBuffer){0};
    size_t capacity = (with_headroom(count) + WIDE_PADDING) / WIDE_PADDING * WIDE_PADDING;
    if (capacity > PAGE_FLOATS)
        capacity = (capacity / PAGE_FLOATS + 1) * PAGE_FLOATS + STAGGER_FLOATS;
    const size_t floats =
        capacity * ((size_t)__builtin_popcount(present & STREAMS_STAGED) + value_count);
    buffer->memory = memory_allocate(drawing->allocator, floats + WIDE_PADDING, sizeof(float));
    if (!buffer->memory) return false;
    buffer->capacity = capacity;
    buffer->present = present;
    buffer->value_count = value_count;
    float *next =
        (float *)buffer->memory + -(uintptr_t)buffer->memory / sizeof(float) % WIDE_PADDING;
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        if (!(present >> stream & 1)) continue;
        buffer->streams[stream] = next;
        next += capacity;
    }
    return true;
}

bool parts_reserve_quads(const Drawing *drawing, QuadBuffer *buffer, const Emitter *emitter,
                         size_t count) {
    const size_t values = material_value_count(emitter->plan->look.trail_material);
    return array_reserve(&buffer->corners, drawing->allocator, count, 4 * sizeof(mote_vertex)) &&
           array_reserve(&buffer->values, drawing->allocator, 4 * values * buffer->corners.capacity,
                         sizeof(float));
}

static const float *stream_from(const SpriteBuffer *buffer, Stream stream, size_t first) {
    return buffer->streams[stream] ? buffer->streams[stream] + first : NULL;
}

/* It goes field by field, since clearing the batch first would show in a small instance's time. */
static void describe_sprites(mote_batch *batch, const LookPlan *look, const SpriteBuffer *buffer,
                             size_t first) {
    batch->texture = look->texture;
    batch->columns = look->sheet_columns;
    batch->rows = look->sheet_rows;
    batch->corners = NULL;
    batch->along = NULL;
    batch->mesh = NULL;
    batch->x = buffer->streams[STREAM_X] + first;
    batch->y = buffer->streams[STREAM_Y] + first;
    batch->z = buffer->streams[STREAM_Z] + first;
    batch->size = stream_from(buffer, STREAM_SIZE, first);
    for (Stream axis = 0; axis < 3; axis++) {
        batch->right[axis] = batch->size ? NULL : buffer->streams[STREAM_RIGHT + axis] + first;
        batch->up[axis] = batch->size ? NULL : buffer->streams[STREAM_UP + axis] + first;
        batch->rgb[axis] = stream_from(buffer, STREAM_RGB + axis, first);
    }
    batch->color = (const void *)(buffer->streams[STREAM_COLOR] + first);
    batch->alpha = stream_from(buffer, STREAM_ALPHA, first);
    batch->frame = stream_from(buffer, STREAM_FRAME, first);
    for (Stream i = 0; i < (Stream)VALUE_STREAM_COUNT; i++) {
        *(const float **)((char *)batch + value_streams[i].field) =
            stream_from(buffer, STREAM_FIRST_VALUE + i, first);
    }
}

static void describe_mesh(mote_batch *batch, const LookPlan *look, const SpriteBuffer *buffer,
                          size_t first) {
    batch->mesh =
        look->meshes.count > 0 ? look->meshes.options[parts_mesh_option(buffer, first)].mesh : NULL;
    for (Stream axis = 0; axis < 3; axis++)
        batch->front[axis] = stream_from(buffer, STREAM_FRONT + axis, first);
}

/* Fills in what only a batch with a material has. */
static void describe_surface(mote_batch *batch, const Drawing *drawing, const Part *part,
                             bool is_sorted) {
    const EmitterBuffers *buffers = part->buffers;
    if (part->is_ribbon) {
        const float *values = (is_sorted ? &buffers->sorted_quads : &buffers->quads)->values.items;
        batch->value_stride = 1;
        batch->entry_stride = (size_t)batch->material->value_count;
        batch->values = values ? values + 4 * batch->entry_stride * part->first : NULL;
    } else {
        const SpriteBuffer *buffer = &buffers->sprites;
        describe_mesh(batch, &part->emitter->plan->look, buffer, part->first);
        batch->value_stride = buffer->capacity;
        batch->entry_stride = 1;
        batch->values = stream_from(buffer, STREAM_MATERIAL, part->first);
    }
    const double time = drawing->simulation->time, loop = drawing->simulation->options.loop;
    batch->time = (float)(loop > 0 ? fmod(time, loop) : time);
    batch->scale = buffers->scale;
}

/* Fills in what every kind of batch has. */
static void describe_part(mote_batch *batch, const Drawing *drawing, const Part *part) {
    const LookPlan *look = &part->emitter->plan->look;
    batch->next = NULL;
    batch->emitter = (size_t)(part->buffers - drawing->buffers->emitters);
    batch->blend = look->blend;
    batch->nearest = look->nearest;
    batch->count = part->count;
    batch->view_right = drawing->camera->right;
    batch->view_up = drawing->camera->up;
}

bool parts_add_batch(const Drawing *drawing, const Part *part, bool is_sorted) {
    Array *batches = &drawing->buffers->batches;
    if (part->count == 0) return true;
    if (!array_reserve(batches, drawing->allocator, batches->count + 1, sizeof(mote_batch)))
        return false;
    mote_batch *batch = (mote_batch *)batches->items + batches->count++;
    const LookPlan *look = &part->emitter->plan->look;
    const EmitterBuffers *buffers = part->buffers;
    if (part->is_ribbon) {
        const mote_vertex *corners =
            (is_sorted ? &buffers->sorted_quads : &buffers->quads)->corners.items;
        *batch = (mote_batch){.texture = look->trail_texture,
                              .columns = 1,
                              .rows = 1,
                              .corners = corners + 4 * part->first};
    } else {
        describe_sprites(batch, look, &buffers->sprites, part->first);
    }
    describe_part(batch, drawing, part);
    const MaterialPlan *material = part->is_ribbon ? look->trail_material : look->material;
    batch->material = material ? &material->described : NULL;
    if (material) describe_surface(batch, drawing, part, is_sorted);
    return true;
}

bool parts_add_strip(const Drawing *drawing, const Part *part) {
    if (part->count == 0) return true;
    mote_batch *batch = array_push(&drawing->buffers->batches, drawing->allocator, sizeof *batch);
    if (!batch) return false;
    const LookPlan *look = &part->emitter->plan->look;
    const float *first = (const float *)part->buffers->strips.items + part->first;
    const size_t stride = part->buffers->strips.capacity;
    describe_part(batch, drawing, part);
    batch->texture = look->trail_texture;
    batch->columns = batch->rows = 1;
    batch->x = first + STRIP_POSITION * stride;
    batch->y = batch->x + stride;
    batch->z = batch->y + stride;
    for (size_t axis = 0; axis < 3; axis++) {
        batch->right[axis] = first + (STRIP_RIGHT + axis) * stride;
        batch->rgb[axis] = look_has_rgb(look) ? first + (STRIP_RGB + axis) * stride : NULL;
    }
    batch->along = first + STRIP_ALONG * stride;
    batch->color = (const void *)(first + STRIP_COLOR * stride);
    batch->alpha = first + STRIP_ALPHA * stride;
    if (look_has_intensity(look)) batch->intensity = first + STRIP_INTENSITY * stride;
    return true;
}
