/* The last pass for the commonest sprites: it paints, places and packs them in one loop. */
#ifndef MOTE_SIM_KERNELS_SIMPLE_SQUARES_H
#define MOTE_SIM_KERNELS_SIMPLE_SQUARES_H

#include "sim/kernels/simple_looks.h"
#include "sim/kernels/simple_places.h"

enum {
    SQUARE_ARRAYS = 7U << SPRITE_X | 1U << SPRITE_SIZE | 1U << SPRITE_COLOR,
    SQUARE_ARRAY_COUNT = 5
};

/* Whether the sprites are squares with a look_table, which their scale cannot make overflow. */
WIDE_INLINE bool has_simple_squares(const sight *seen) {
    return !seen->source->plan->has_edges && looks_simply(seen->source) &&
           seen->to_world.scale <= 1e3F;
}

/* Whether their centres come from the tray's glides, and if not, whether straight from the pool. */
WIDE_INLINE bool squares_glide(const emitter *source) {
    return moves_simply(source) && ages_simply(source->particles.layout);
}

WIDE_INLINE bool squares_are_stored(const sight *seen) {
    return layout_is_stepped(seen->source->particles.layout) && seen->when.lead == 0;
}

typedef struct packer {
    course all;
    const float *centres; /* three arrays, `stride` apart; null if they glide */
    size_t stride;
    const float_pose *to_world; /* null if it changes nothing */
    float *next;                /* in the first of SQUARE_ARRAYS, which are `spacing` apart */
    size_t spacing;
} packer;

WIDE_INLINE packer packer_of(const portion *from, const tray *sprites) {
    const sight *seen = from->seen;
    const bool are_stored = squares_are_stored(seen);
    const float *centres = are_stored ? column_of(from, COLUMN_END_POSITION)
                                      : (const float *)sprites->arrays[SPRITE_X];
    return (packer){course_of(from),
                    squares_glide(seen->source) ? NULL : centres,
                    are_stored ? from->first.layout->stride : TRAY_ROOM * WIDE_LANES,
                    seen->to_world.changes ? &seen->to_world : NULL,
                    from->buffer->arrays[SPRITE_X] + from->at,
                    from->buffer->capacity};
}

WIDE_INLINE void pack_squares(packer *own, const tray *sprites, size_t index) {
    wide3 centre = RARELY(own->centres) ? wide3_load(own->centres + index * WIDE_LANES, own->stride)
                                        : place_on_course(&own->all, index, sprites->once[index],
                                                          sprites->twice[index]);
    wide size = sprites->arrays[SPRITE_SIZE][index];
    if (RARELY(own->to_world)) {
        centre = wide3_place(own->to_world, centre);
        size *= own->to_world->scale;
    }
    const wide values[SQUARE_ARRAY_COUNT] = {centre.x, centre.y, centre.z, size,
                                             sprites->arrays[SPRITE_COLOR][index]};
    const uint32_t chosen = mask_lanes(sprites->shown[index]);
    const wide_packing packing = packing_of(chosen);
#pragma GCC unroll 5
    for (size_t i = 0; i < SQUARE_ARRAY_COUNT; i++)
        wide_pack(own->next + i * own->spacing, values[i], packing);
    own->next += count_lanes(chosen);
}

WIDE_INLINE void fetch_squares(const packer *own) {
#pragma GCC unroll 5
    for (size_t i = 0; i < SQUARE_ARRAY_COUNT; i++)
        __builtin_prefetch(own->next + i * own->spacing + SPRITES_AHEAD);
}

/* Painting runs a vector ahead, so that the packing's stores never wait for their addresses. */
WIDE_INLINE size_t paint_and_pack(const portion *restrict from, tray *restrict sprites,
                                  int pieces) {
    const float *ahead = motion_ahead(from);
    packer out = packer_of(from, sprites);
    const float *const first = out.next;
    painter own;
    prepare_painter(&own, from, pieces);
    paint(&own, sprites, 0);
    for (size_t i = 0; i < from->vectors; i++) {
        paint(&own, sprites, i + 1);
        pack_squares(&out, sprites, i);
        if (fetch_ahead(ahead, i)) fetch_squares(&out);
    }
    return (size_t)(out.next - first);
}

/* Writes SQUARE_ARRAYS, and returns how many sprites are shown. */
WIDE_CALLED size_t finish_simple_squares(const portion *restrict from, tray *restrict sprites) {
    switch (pieces_to_search(from)) {
    case BY_HINGE: return paint_and_pack(from, sprites, BY_HINGE);
    case FEW_PIECES: return paint_and_pack(from, sprites, FEW_PIECES);
    default: return paint_and_pack(from, sprites, MOST_LOOK_PIECES);
    }
}

#endif
