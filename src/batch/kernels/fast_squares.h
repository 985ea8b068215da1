/* The last pass for the commonest sprites: it paints, places and packs them in one loop. */
#ifndef MOTE_BATCH_KERNELS_FAST_SQUARES_H
#define MOTE_BATCH_KERNELS_FAST_SQUARES_H

#include "batch/kernels/fast_looks.h"
#include "batch/kernels/fast_positions.h"

enum {
    SQUARE_ARRAYS = 7U << SPRITE_X | 1U << SPRITE_SIZE | 1U << SPRITE_COLOR,
    SQUARE_ARRAY_COUNT = 5
};

/* Whether the sprites are squares with a look_table, safe from overflow by scale or steering. */
WIDE_INLINE bool has_simple_squares(const Sight *seen) {
    const float *pull = seen->source->steer_gravity;
    return !seen->source->plan->has_edges && looks_simply(seen->source) &&
           seen->to_world.scale <= 1e3F &&
           fabsf(pull[0]) + fabsf(pull[1]) + fabsf(pull[2]) <= 1e12F;
}

/* Whether their centres come from the tray's glides, and if not, whether straight from the pool. */
WIDE_INLINE bool squares_glide(const Emitter *source) {
    return moves_simply(source) && ages_simply(source->particles.layout);
}

WIDE_INLINE bool squares_are_stored(const Sight *seen) {
    return layout_is_stepped(seen->source->particles.layout) && seen->when.lead == 0;
}

typedef struct Packer {
    Course all;
    const float *centres; /* three arrays, `stride` apart; null if they glide */
    size_t stride;
    const FloatPose *to_world; /* null if nothing is left for it to do */
    float *next;               /* in the first of SQUARE_ARRAYS, which are `spacing` apart */
    size_t spacing;
} Packer;

/* Whether the instance's place is all that has to be added to a glide, so it can be the start. */
WIDE_INLINE bool starts_in_world(const Sight *seen) {
    const Layout *shape = seen->source->particles.layout;
    const float *start = &shape->uniform[COLUMN_POSITION];
    return !seen->to_world.turns && seen->to_world.scale == 1 &&
           !layout_stores(shape, COLUMN_POSITION) && start[0] == 0 && start[1] == 0 &&
           start[2] == 0;
}

WIDE_INLINE void prepare_packer(Packer *own, const Portion *from, const Tray *sprites,
                                bool is_lean) {
    const Sight *seen = from->seen;
    *own = (Packer){course_of(from),       NULL, 0, NULL, from->buffer->arrays[SPRITE_X] + from->at,
                    from->buffer->capacity};
    if (is_lean) {
        if (!seen->to_world.changes) return;
        own->all.start = wide3_splat(seen->to_world.offset);
        own->all.is_plain = false;
        return;
    }
    if (seen->to_world.changes) own->to_world = &seen->to_world;
    if (squares_are_stored(seen)) {
        own->centres = stored_column(from, COLUMN_END_POSITION);
        own->stride = from->first.layout->stride;
    } else if (!squares_glide(seen->source)) {
        own->centres = (const float *)sprites->arrays[SPRITE_X];
        own->stride = (size_t)TRAY_ROOM * WIDE_LANES;
    }
}

WIDE_INLINE void pack_squares(Packer *own, const Tray *sprites, size_t index, Paintwork look,
                              uint32_t chosen) {
    Wide3 centre = own->centres ? wide3_load(own->centres + index * WIDE_LANES, own->stride)
                                : place_on_course(&own->all, index, sprites->once[index],
                                                  sprites->twice[index]);
    if (own->to_world) {
        centre = wide3_place(own->to_world, centre);
        look.size *= own->to_world->scale;
    }
    const Wide values[SQUARE_ARRAY_COUNT] = {centre.x, centre.y, centre.z, look.size, look.color};
    const WidePacking packing = packing_of(chosen);
#pragma GCC unroll 5
    for (size_t i = 0; i < SQUARE_ARRAY_COUNT; i++)
        wide_pack(own->next + i * own->spacing, values[i], packing);
    own->next += count_lanes(chosen);
}

WIDE_INLINE void fetch_squares(const Packer *own) {
#pragma GCC unroll 5
    for (size_t i = 0; i < SQUARE_ARRAY_COUNT; i++)
        __builtin_prefetch(own->next + i * own->spacing + SPRITES_AHEAD);
}

/* Whether the loop can do without most of its questions, and the registers that they take. */
WIDE_INLINE bool squares_are_lean(const Portion *from) {
    const Sight *seen = from->seen;
    return from->buffer->present == SQUARE_ARRAYS && seen->source->plan->look.left_out == 0 &&
           squares_glide(seen->source) && (!seen->to_world.changes || starts_in_world(seen));
}

/* Painting runs a vector ahead, so that the packing's stores never wait for their addresses. */
WIDE_INLINE size_t paint_and_pack(const Portion *restrict from, Tray *restrict sprites, int pieces,
                                  bool is_lean) {
    const float *ahead = motion_ahead(from);
    const size_t vectors = from->vectors;
    Packer out;
    prepare_packer(&out, from, sprites, is_lean);
    const float *const first = out.next;
    Painter own;
    prepare_painter(&own, from, pieces);
    if (is_lean) own.has_factors = own.has_fine_alpha = false;
    Paintwork next = paint(&own, sprites, 0);
    uint32_t chosen = mask_lanes(next.shown);
    for (size_t i = 0; i < vectors; i++) {
        const Paintwork look = next;
        next = paint(&own, sprites, i + 1);
        pack_squares(&out, sprites, i, look, chosen);
        chosen = mask_lanes(next.shown);
        if (!is_lean) sprites->shown[i] = look.shown;
        if (fetch_ahead(ahead, i)) fetch_squares(&out);
    }
    return (size_t)(out.next - first);
}

WIDE_INLINE size_t finish_squares(const Portion *from, Tray *sprites, bool is_lean) {
    switch (pieces_to_search(from)) {
    case BY_HINGE: return paint_and_pack(from, sprites, BY_HINGE, is_lean);
    case FEW_PIECES: return paint_and_pack(from, sprites, FEW_PIECES, is_lean);
    default: return paint_and_pack(from, sprites, MOST_LOOK_PIECES, is_lean);
    }
}

/* Both of these write SQUARE_ARRAYS, and return how many sprites are shown. */
WIDE_CALLED size_t finish_lean_squares(const Portion *restrict from, Tray *restrict sprites) {
    return finish_squares(from, sprites, true);
}

WIDE_CALLED size_t finish_simple_squares(const Portion *restrict from, Tray *restrict sprites) {
    return finish_squares(from, sprites, false);
}

#endif
