/* A few hundred particles on their way to being sprites, in the first cache. */
#ifndef MOTE_BATCH_KERNELS_CHUNK_H
#define MOTE_BATCH_KERNELS_CHUNK_H

#include "sim/kernels/flight.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/lanes.h"

enum {
    TRAY_PARTICLES = 512,
    TRAY_VECTORS = TRAY_PARTICLES / WIDE_LANES,
    CACHE_LINE_FLOATS = CACHE_LINE_BYTES / sizeof(float),
    LARGEST_STRIDE = MOST_BLOCK_PARTICLES + WIDE_PADDING
};

/* A pass that works ahead goes up to two vectors past the last. The spare room also keeps the
 * arrays from lying a power of two apart, where the processor mistakes one's loads for another's
 * stores. */
enum { TRAY_ROOM = TRAY_VECTORS + 3 * CACHE_LINE_FLOATS / WIDE_LANES };

/* Their sprites, before the dead and the invisible are left out. */
typedef struct Tray {
    Wide age[TRAY_ROOM], share[TRAY_ROOM];
    Wide once[TRAY_ROOM], twice[TRAY_ROOM]; /* of each one's glide since its birth */
    Wide arrays[SPRITE_ARRAYS][TRAY_ROOM];
    WideMask shown[TRAY_ROOM];
} Tray;

/* The particles that go on a tray, and where their sprites go. */
typedef struct Portion {
    const Sight *seen;
    Lanes first;
    size_t vectors;    /* at least one */
    uint32_t in_last;  /* how many lanes of the last vector are particles */
    const float *next; /* the first lane of the portion after it; null if that is in the cache */
    const SpriteBuffer *buffer;
    size_t at;
} Portion;

WIDE_INLINE Lanes vector_of_portion(const Portion *from, size_t index) {
    return lanes_after(from->first, index);
}

WIDE_INLINE const float *stored_column(const Portion *from, Column which) {
    return from->first.data + from->first.layout->offset[which];
}

/* Null if it is not stored. */
WIDE_INLINE const float *column_of(const Portion *from, Column which) {
    return layout_stores(from->first.layout, which) ? stored_column(from, which) : NULL;
}

WIDE_INLINE Wide3 take3(const Tray *from, SpriteArray first, size_t index) {
    return (Wide3){from->arrays[first][index], from->arrays[first + 1][index],
                   from->arrays[first + 2][index]};
}

WIDE_INLINE void lay3(Tray *to, SpriteArray first, size_t index, Wide3 value) {
    to->arrays[first][index] = value.x;
    to->arrays[first + 1][index] = value.y;
    to->arrays[first + 2][index] = value.z;
}

/* The velocity is left where the first edge will go. */
WIDE_INLINE void lay_state(Tray *to, size_t index, State now) {
    lay3(to, SPRITE_X, index, now.position);
    lay3(to, SPRITE_RIGHT, index, now.velocity);
}

/* Columns are too short and too many for the processor to see them coming from memory. So the pass
 * that reads ages fetches the next portion's, and the one that reads motion does the same. */
WIDE_INLINE const float *columns_ahead(const Portion *from, Column first) {
    return from->next ? from->next + from->first.layout->offset[first] : NULL;
}

WIDE_INLINE const float *motion_ahead(const Portion *from) {
    return columns_ahead(from, layout_is_stepped(from->first.layout) ? COLUMN_END_POSITION
                                                                     : COLUMN_VELOCITY);
}

/* Fetches three columns' lines, and says so, if `columns` is set and the vector begins one. */
WIDE_INLINE bool fetch_ahead(const float *columns, size_t index) {
    if (USUALLY(!columns) || index * WIDE_LANES % CACHE_LINE_FLOATS != 0) return false;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        __builtin_prefetch(columns + index * WIDE_LANES + i * LARGEST_STRIDE);
    return true;
}

WIDE_INLINE float faintest_alpha(const Portion *from) {
    return from->first.source->plan->has_fine_alpha ? 1e-6F : 0.501F / 255;
}

WIDE_INLINE WideMask is_visible(Wide size, Wide alpha, float faintest) {
    return wide_less(WIDE_ZERO, size) & wide_at_most(wide_splat(faintest), alpha);
}

/* How far ahead of the writing a sprite buffer is fetched. */
enum { SPRITES_AHEAD = 256 };

/* Writes the shown lanes of the arrays that have a bit in `arrays`, and returns how many. */
WIDE_CALLED size_t pack_arrays(const Portion *restrict from, const Tray *restrict sprites,
                               uint32_t arrays) {
    WidePacking packings[TRAY_VECTORS];
    uint32_t places[TRAY_VECTORS], count = 0;
    for (size_t i = 0; i < from->vectors; i++) {
        const uint32_t chosen = mask_lanes(sprites->shown[i]);
        packings[i] = packing_of(chosen);
        places[i] = count;
        count += count_lanes(chosen);
    }
    for (; arrays != 0; arrays &= arrays - 1) {
        const SpriteArray which = (SpriteArray)__builtin_ctz(arrays);
        float *first = from->buffer->arrays[which] + from->at;
#pragma GCC unroll 4
        for (size_t i = 0; i < from->vectors; i++) {
            __builtin_prefetch(first + places[i] + SPRITES_AHEAD);
            wide_pack(first + places[i], sprites->arrays[which][i], packings[i]);
        }
    }
    return count;
}

#endif
