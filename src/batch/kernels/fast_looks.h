/* A faster pass for the sizes and colours of sprites, which reads the plan's look table. */
#ifndef MOTE_BATCH_KERNELS_FAST_LOOKS_H
#define MOTE_BATCH_KERNELS_FAST_LOOKS_H

#include "batch/kernels/look_reader.h"

/* STREAM_COLOR is free until the table is read. */
WIDE_INLINE LookArrays looks_in_staging(Staging *staging) {
    Wide(*streams)[STAGING_VECTORS] = staging->streams;
    return (LookArrays){{streams[STREAM_SIZE], streams[STREAM_RGB], streams[STREAM_RGB + 1],
                         streams[STREAM_RGB + 2], streams[STREAM_ALPHA]},
                        streams[STREAM_COLOR]};
}

WIDE_INLINE void looks_open_staged(LookReader *reader, const SpriteChunk *chunk, Staging *staging,
                                   int pieces) {
    const LookArrays apart = looks_in_staging(staging);
    looks_open(reader, chunk, &apart, pieces);
}

typedef struct Look {
    Wide size, color; /* the second holds the bits of four bytes */
    WideMask shown;
} Look;

/* A fine alpha or colour goes straight into the staging area. */
WIDE_INLINE Look looks_read(const LookReader *reader, Staging *staging, size_t vector) {
    Wide channels[LOOK_CHANNELS];
    looks_read_channels(reader, staging->share[vector], vector, channels);
    const WideMask shown =
        staging->shown[vector] &
        sprite_is_visible(channels[LOOK_SIZE], channels[LOOK_ALPHA], reader->faintest);
    if (RARELY(reader->has_fine_alpha)) {
        staging->streams[STREAM_ALPHA][vector] = wide_min(channels[LOOK_ALPHA], WIDE_ONE);
        channels[LOOK_ALPHA] *= 255.0F;
    }
    for (int i = 0; RARELY(reader->has_fine_color) && i < 3; i++) {
        staging->streams[STREAM_RGB + i][vector] =
            wide_clamp(channels[LOOK_RED + i] * (1.0F / 255), 0, 1);
    }
    const WideBits color = wide_to_bytes(channels[LOOK_RED], channels[LOOK_GREEN],
                                         channels[LOOK_BLUE], channels[LOOK_ALPHA]);
    return (Look){channels[LOOK_SIZE], wide_from_bits(color), shown};
}

WIDE_INLINE void looks_stage_with(const SpriteChunk *restrict chunk, Staging *restrict staging,
                                  int pieces) {
    LookReader reader;
    looks_open_staged(&reader, chunk, staging, pieces);
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Look look = looks_read(&reader, staging, i);
        staging->streams[STREAM_SIZE][i] = look.size;
        staging->streams[STREAM_COLOR][i] = look.color;
        staging->shown[i] = look.shown;
    }
}

WIDE_CALLED void looks_stage(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    switch (looks_pieces_to_search(chunk)) {
    case BY_HINGE: looks_stage_with(chunk, staging, BY_HINGE); break;
    case FEW_PIECES: looks_stage_with(chunk, staging, FEW_PIECES); break;
    default: looks_stage_with(chunk, staging, MOST_LOOK_PIECES); break;
    }
}

#endif
