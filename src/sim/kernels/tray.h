/* A few hundred particles on their way to being sprites, small enough to stay in the first cache.
 */
#ifndef MOTE_SIM_KERNELS_TRAY_H
#define MOTE_SIM_KERNELS_TRAY_H

#include "sim/kernels.h"
#include "sim/kernels/lanes.h"

enum { TRAY_PARTICLES = 256, TRAY_VECTORS = TRAY_PARTICLES / WIDE_LANES, CACHE_LINE_FLOATS = 16 };

/* Some particles' sprites, before the dead and the invisible are left out. */
typedef struct tray {
    wide age[TRAY_VECTORS], share[TRAY_VECTORS];
    wide arrays[SPRITE_ARRAYS][TRAY_VECTORS];
    wide_mask shown[TRAY_VECTORS];
} tray;

/* The particles that go on a tray. */
typedef struct portion {
    const sight *seen;
    lanes first;
    uint32_t count, vectors;
    const float *next; /* the first lane of the portion after it, or its own */
    const sprite_buffer *buffer;
    size_t at; /* where its sprites go */
} portion;

WIDE_INLINE lanes vector_of_portion(const portion *from, uint32_t index) {
    return (lanes){from->first.source, from->first.layout,
                   from->first.data + (size_t)index * WIDE_LANES};
}

WIDE_INLINE wide3 take3(const tray *from, sprite_array first, uint32_t index) {
    return (wide3){from->arrays[first][index], from->arrays[first + 1][index],
                   from->arrays[first + 2][index]};
}

WIDE_INLINE void lay3(tray *to, sprite_array first, uint32_t index, wide3 value) {
    to->arrays[first][index] = value.x;
    to->arrays[first + 1][index] = value.y;
    to->arrays[first + 2][index] = value.z;
}

/* A column that a loop can read without asking whether it is stored. */
typedef struct column_stream {
    const float *first;
    size_t step;
} column_stream;

/* `spare` must outlast the stream. */
WIDE_INLINE column_stream stream_of(const portion *from, column which, wide *spare) {
    const layout *shape = from->first.layout;
    if (layout_stores(shape, which))
        return (column_stream){from->first.data + shape->offset[which], WIDE_LANES};
    *spare = wide_splat(shape->uniform[which]);
    return (column_stream){(const float *)spare, 0};
}

WIDE_INLINE wide stream_at(column_stream stream, uint32_t index) {
    return wide_load(stream.first + index * stream.step);
}

/* Columns are too short and too many for the processor to see them coming. So the passes that only
 * compute also fetch, a line at a time, what every emitter reads next and what it is about to
 * write. */
WIDE_INLINE void fetch_next_portion(const portion *from, uint32_t index) {
    const layout *shape = from->first.layout;
    const float *line = from->next + (size_t)index * WIDE_LANES;
    if (index * WIDE_LANES % CACHE_LINE_FLOATS != 0) return;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        __builtin_prefetch(line + shape->offset[COLUMN_BORN] + i * shape->stride);
        __builtin_prefetch(
            line + shape->offset[layout_is_stepped(shape) ? COLUMN_END_POSITION : COLUMN_VELOCITY] +
            i * shape->stride);
    }
}

WIDE_INLINE void fetch_destination(const portion *from, uint32_t index) {
    const float *line = from->buffer->memory + from->at + (size_t)index * WIDE_LANES;
    if (index * WIDE_LANES % CACHE_LINE_FLOATS != 0) return;
#pragma GCC unroll 5
    for (size_t i = 0; i < 5; i++) __builtin_prefetch(line + i * from->buffer->capacity, 1);
}

#endif
