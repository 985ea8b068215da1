/* A faster last pass for the commonest sprites, which are upright squares that face the camera. It
 * finds their looks and centres and packs them, all in one loop. */
#ifndef MOTE_BATCH_KERNELS_FAST_SQUARES_H
#define MOTE_BATCH_KERNELS_FAST_SQUARES_H

#include "batch/kernels/fast_looks.h"
#include "batch/kernels/fast_positions.h"

enum { SQUARE_STREAM_COUNT = 5 }; /* those of STREAMS_OF_SQUARES */

/* Whether centres and sizes are safe from overflow by displacement, scale or steering. */
WIDE_INLINE bool squares_cannot_overflow(const EmitterView *view) {
    const float *pull = view->emitter->steer_gravity;
    return !view->emitter->plan->motion.is_displaced && view->to_world.scale <= 1e3F &&
           fabsf(pull[0]) + fabsf(pull[1]) + fabsf(pull[2]) <= 1e12F;
}

WIDE_INLINE bool squares_apply(const EmitterView *view) {
    return !view->emitter->plan->look.has_edges && looks_are_tabled(view->emitter) &&
           squares_cannot_overflow(view);
}

/* Their centres come from the staged drag terms if the first of these holds, and straight from the
 * pool if the second does. Otherwise another pass must stage them. */
WIDE_INLINE bool squares_are_ballistic(const Emitter *emitter) {
    return ballistics_apply(emitter) && ages_are_simple(emitter->pool.layout);
}

WIDE_INLINE bool squares_are_stored(const EmitterView *view) {
    return layout_is_stepped(view->emitter->pool.layout) && view->when.lead == 0;
}

typedef struct SquareWriter {
    Ballistics ballistics;
    const float *centres; /* three arrays, `stride` apart; null if they are ballistic */
    size_t stride;
    const FloatPose *to_world; /* null if nothing is left for it to do */
    float *next;               /* in the first of the streams, which are `spacing` apart */
    size_t spacing;
} SquareWriter;

/* Whether the instance's position is all that a flight needs added, so it can be the start. */
WIDE_INLINE bool squares_start_in_world(const EmitterView *view) {
    const ColumnLayout *layout = view->emitter->pool.layout;
    const float *start = &layout->uniform[COLUMN_POSITION];
    return !view->to_world.turns && view->to_world.scale == 1 &&
           !layout_stores(layout, COLUMN_POSITION) && start[0] == 0 && start[1] == 0 &&
           start[2] == 0;
}

/* Whether the loop can do without most of its questions, and the registers that they take. That
 * is worth about an eighth of a frame with AVX2; docs/performance.md has the figures. */
WIDE_INLINE bool squares_are_lean(const SpriteChunk *chunk) {
    const EmitterView *view = chunk->view;
    const LookTable *table = &view->emitter->plan->look_table;
    return chunk->buffer->present == STREAMS_OF_SQUARES &&
           (table->left_out | table->apart) <= 1U << LOOK_SIZE &&
           squares_are_ballistic(view->emitter) &&
           (!view->to_world.changes || squares_start_in_world(view));
}

WIDE_INLINE SquareWriter squares_open_buffer(const SpriteChunk *chunk) {
    return (SquareWriter){.next = chunk->buffer->streams[STREAM_X] + chunk->at,
                          .spacing = chunk->buffer->capacity};
}

WIDE_INLINE void squares_open(SquareWriter *writer, const SpriteChunk *chunk,
                              const Staging *staging, bool is_lean) {
    const EmitterView *view = chunk->view;
    *writer = squares_open_buffer(chunk);
    writer->ballistics = ballistics_open(chunk);
    if (is_lean) {
        if (!view->to_world.changes) return;
        writer->ballistics.start = wide3_splat(view->to_world.offset);
        writer->ballistics.is_plain = false;
        return;
    }
    if (view->to_world.changes) writer->to_world = &view->to_world;
    if (squares_are_stored(view)) {
        writer->centres = lanes_column(chunk->first, COLUMN_END_POSITION);
        writer->stride = chunk->first.layout->stride;
    } else if (!squares_are_ballistic(view->emitter)) {
        writer->centres = (const float *)staging->streams[STREAM_X];
        writer->stride = STAGING_STRIDE;
    }
}

WIDE_INLINE Wide3 squares_centre(const SquareWriter *writer, const Staging *staging,
                                 size_t vector) {
    const Wide3 centre = writer->centres
                             ? wide3_load(writer->centres + vector * WIDE_LANES, writer->stride)
                             : ballistics_position(&writer->ballistics, vector,
                                                   staging->once[vector], staging->twice[vector]);
    return writer->to_world ? wide3_transform(writer->to_world, centre) : centre;
}

/* `shown` has a bit for each lane to write. */
WIDE_INLINE void squares_write(SquareWriter *writer, const Staging *staging, size_t vector,
                               Look look, uint32_t shown) {
    const Wide3 centre = squares_centre(writer, staging, vector);
    if (writer->to_world) look.size *= writer->to_world->scale;
    const Wide values[SQUARE_STREAM_COUNT] = {centre.x, centre.y, centre.z, look.size, look.color};
    const WidePacking packing = wide_packing_of(shown);
#pragma GCC unroll 5
    for (size_t i = 0; i < SQUARE_STREAM_COUNT; i++)
        wide_pack(writer->next + i * writer->spacing, values[i], packing);
    writer->next += mask_count_bits(shown);
}

WIDE_INLINE void squares_prefetch(const SquareWriter *writer) {
#pragma GCC unroll 5
    for (size_t i = 0; i < SQUARE_STREAM_COUNT; i++)
        __builtin_prefetch(writer->next + i * writer->spacing + SPRITES_AHEAD);
}

/* What a loop has to allow for. Each of these has loops of its own. */
typedef enum SquareKind { SQUARES_LEAN, SQUARES_LEAN_WITH_SIZES, SQUARES_ANY } SquareKind;

/* Looks are read a vector ahead, so that the packing's stores never wait for their addresses. */
WIDE_INLINE size_t squares_loop(const SpriteChunk *restrict chunk, Staging *restrict staging,
                                int pieces, SquareKind kind) {
    const bool is_lean = kind != SQUARES_ANY;
    const float *ahead = chunk_next_motion(chunk);
    const size_t vectors = chunk->vectors;
    SquareWriter writer;
    squares_open(&writer, chunk, staging, is_lean);
    const float *const first = writer.next;
    LookReader reader;
    looks_open_staged(&reader, chunk, staging, pieces);
    if (is_lean) reader.has_color_factors = reader.has_fine_alpha = reader.has_fine_color = false;
    if (kind == SQUARES_LEAN) reader.factors[LOOK_SIZE] = NULL;
    Look next = looks_read(&reader, staging, 0);
    uint32_t shown = mask_lanes(next.shown);
    for (size_t i = 0; i < vectors; i++) {
        const Look look = next;
        next = looks_read(&reader, staging, i + 1);
        squares_write(&writer, staging, i, look, shown);
        shown = mask_lanes(next.shown);
        if (!is_lean) staging->shown[i] = look.shown;
        if (chunk_prefetch(ahead, i)) squares_prefetch(&writer);
    }
    return (size_t)(writer.next - first);
}

WIDE_INLINE size_t squares_pack_as(const SpriteChunk *chunk, Staging *staging, SquareKind kind) {
    switch (looks_pieces_to_search(chunk)) {
    case BY_HINGE: return squares_loop(chunk, staging, BY_HINGE, kind);
    case FEW_PIECES: return squares_loop(chunk, staging, FEW_PIECES, kind);
    default: return squares_loop(chunk, staging, MOST_LOOK_PIECES, kind);
    }
}

/* Both of these write STREAMS_OF_SQUARES, and return how many sprites are shown. */
WIDE_CALLED size_t squares_pack_lean(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const LookTable *table = &chunk->first.emitter->plan->look_table;
    return table->left_out | table->apart ? squares_pack_as(chunk, staging, SQUARES_LEAN_WITH_SIZES)
                                          : squares_pack_as(chunk, staging, SQUARES_LEAN);
}

WIDE_CALLED size_t squares_pack(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    return squares_pack_as(chunk, staging, SQUARES_ANY);
}

#endif
