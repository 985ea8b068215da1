/* A few hundred particles on their way to being sprites, small enough to stay in the first cache.
 */
#ifndef MOTE_SIM_KERNELS_TRAY_H
#define MOTE_SIM_KERNELS_TRAY_H

#include "sim/kernels.h"
#include "sim/kernels/look.h"

enum {
    TRAY_PARTICLES = 512,
    TRAY_VECTORS = TRAY_PARTICLES / WIDE_LANES,
    CACHE_LINE_FLOATS = 16,
    LARGEST_STRIDE = MOST_BLOCK_PARTICLES + WIDE_PADDING
};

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
    size_t at;    /* where its sprites go */
    bool fetches; /* whether its pool is large enough to be out of the cache */
} portion;

WIDE_INLINE lanes vector_of_portion(const portion *from, size_t index) {
    return (lanes){from->first.source, from->first.layout, from->first.data + index * WIDE_LANES};
}

WIDE_INLINE wide3 take3(const tray *from, sprite_array first, size_t index) {
    return (wide3){from->arrays[first][index], from->arrays[first + 1][index],
                   from->arrays[first + 2][index]};
}

WIDE_INLINE void lay3(tray *to, sprite_array first, size_t index, wide3 value) {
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

WIDE_INLINE wide stream_at(column_stream stream, size_t index) {
    return wide_load(stream.first + index * stream.step);
}

/* Columns are too short and too many for the processor to see them coming from memory. So the two
 * passes that mostly compute each fetch three of those that every emitter reads, a line at a time.
 */
WIDE_INLINE const float *columns_ahead(const portion *from, column first) {
    return from->next + from->first.layout->offset[first];
}

WIDE_INLINE const float *motion_ahead(const portion *from) {
    return columns_ahead(from, layout_is_stepped(from->first.layout) ? COLUMN_END_POSITION
                                                                     : COLUMN_VELOCITY);
}

WIDE_INLINE void fetch_ahead(const portion *from, const float *columns, size_t index) {
    if (!from->fetches || index * WIDE_LANES % CACHE_LINE_FLOATS != 0) return;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        __builtin_prefetch(columns + index * WIDE_LANES + i * LARGEST_STRIDE);
}

/* Adding 2^23 leaves the nearest whole number in the low byte, under an exponent that a shift
 * drops. */
WIDE_INLINE wide_bits to_byte(wide share) {
    return bits_of(share * 255.0F + 0x1p23F);
}

WIDE_INLINE float faintest_alpha(const portion *from) {
    return from->first.source->plan->has_fine_alpha ? 1e-6F : 0.501F / 255;
}

WIDE_INLINE void lay_look(tray *to, size_t index, wide size, wide_color color, float faintest) {
    to->arrays[SPRITE_SIZE][index] = size;
    to->arrays[SPRITE_COLOR][index] =
        wide_of((to_byte(color.red) & 255U) | to_byte(color.green) << 8 |
                to_byte(color.blue) << 16 | to_byte(color.alpha) << 24);
    to->arrays[SPRITE_ALPHA][index] = color.alpha;
    to->shown[index] &=
        wide_less(WIDE_ZERO, size) & wide_at_most(wide_splat(faintest), color.alpha);
}

/* Sprites that wait for the rest of their cache line, on the way to a streamed buffer. */
typedef struct leftovers {
    float lines[SPRITE_ARRAYS][CACHE_LINE_FLOATS];
} leftovers;

WIDE_INLINE void stream_floats(float *to, const float *from, size_t count) {
    for (size_t i = 0; i < count; i += WIDE_LANES) wide_stream(to + i, wide_load(from + i));
}

/* Writes the sprites that are shown to the portion's buffer, and returns how many. */
WIDE_CALLED size_t send(const portion *from, const tray *restrict sprites,
                        leftovers *restrict waiting) {
    const sprite_buffer *to = from->buffer;
    wide_packing packings[TRAY_VECTORS];
    uint32_t places[TRAY_VECTORS], count = 0;
    for (uint32_t i = 0; i < from->vectors; i++) {
        uint32_t chosen = mask_lanes(sprites->shown[i]);
        if (i + 1 == from->vectors) chosen &= mask_lanes(mask_first(from->count - i * WIDE_LANES));
        packings[i] = packing_of(chosen);
        places[i] = count;
        count += count_lanes(chosen);
    }
    _Alignas(64) float packed[SPRITE_ARRAYS][TRAY_PARTICLES + 2 * CACHE_LINE_FLOATS];
    const size_t kept = from->at % CACHE_LINE_FLOATS,
                 whole = (kept + count) / CACHE_LINE_FLOATS * CACHE_LINE_FLOATS;
    for (uint32_t left = to->present; left != 0; left &= left - 1) {
        const int which = __builtin_ctz(left);
        float *first = to->is_streamed ? packed[which] + kept : to->arrays[which] + from->at;
        if (to->is_streamed)
            memcpy(packed[which], waiting->lines[which], sizeof waiting->lines[which]);
        if (count == from->vectors * WIDE_LANES) {
            memcpy(first, sprites->arrays[which], count * sizeof(float));
            continue;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < from->vectors; i++)
            wide_pack(first + places[i], sprites->arrays[which][i], packings[i]);
    }
    for (uint32_t left = to->present; left != 0 && to->is_streamed; left &= left - 1) {
        const int which = __builtin_ctz(left);
        stream_floats(to->arrays[which] + from->at - kept, packed[which], whole);
        memcpy(waiting->lines[which], packed[which] + whole, sizeof waiting->lines[which]);
    }
    return count;
}

/* Ends a run of sends, whose last sprite is just before place `end`. */
WIDE_INLINE void send_leftovers(const sprite_buffer *to, size_t end, const leftovers *waiting) {
    if (!to->is_streamed) return;
    for (uint32_t left = to->present; left != 0; left &= left - 1) {
        const int which = __builtin_ctz(left);
        stream_floats(to->arrays[which] + end - end % CACHE_LINE_FLOATS, waiting->lines[which],
                      CACHE_LINE_FLOATS);
    }
    wide_end_streams();
}

#endif
