/* Copies a batch's entries into records, one each, for a vertex shader. Needs no OpenGL. */
#ifndef MOTE_RENDER_SPRITES_PACK_H
#define MOTE_RENDER_SPRITES_PACK_H

#include "render/sprites/entries.h"

/* The shader reads records in texels of four 32-bit words. */
enum { TEXEL_BYTES = 16 };

/* A material's values follow each record: a set of whole texels, or one for each corner. */
size_t pack_record_bytes(const mote_batch *batch, RecordKind kind);

/* Packs the entries that have any `coverage`, and returns how many. Their coverages move up to
 * match. */
size_t pack_entries(const Entries *entries, float *coverage, void *records);

#endif
