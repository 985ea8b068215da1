/* Packs a batch's sprites, meshes or ribbon segments into records, one each, for a vertex shader.
 * It culls those that are off screen and measures the rest. Needs no OpenGL. */
#ifndef MOTE_RENDER_SPRITES_PACK_H
#define MOTE_RENDER_SPRITES_PACK_H

#include "render/pass.h"

/* The shader reads records in texels of four 32-bit words. */
enum { TEXEL_BYTES = 16 };

typedef enum RecordKind {
    RECORD_SQUARE,   /* a square whose edges lie along the screen's */
    RECORD_ORIENTED, /* a sprite with two edges of its own */
    RECORD_RIBBON,   /* the four corners of a segment */
    RECORD_MESH      /* an oriented sprite, with a third edge in its spare words */
} RecordKind;

/* The sizes on screen, in pixels, of the records packed so far. */
typedef struct PackMeasures {
    size_t count;
    float area;          /* of all together */
    float coverage;      /* of all together; see PackOutput */
    float shortest[2];   /* the least width and height; infinite at first, and 0 if unknown */
    float largest;       /* side of a square */
    bool between_frames; /* some sprite blends two cells of its flipbook */
} PackMeasures;

/* Where records go. Each also gets its coverage: a rough bound on the pixels that drawing it fills,
 * which is never more than the target has. */
typedef struct PackOutput {
    void *records;
    float *coverage;
} PackOutput;

/* Squares that have a material, or that the pass would turn or shear on screen, are packed as
 * oriented sprites. */
RecordKind pack_record_kind(const mote_batch *batch, const DrawPass *pass);

/* A material's values follow each record: a set of whole texels, or one for each corner. */
size_t pack_record_bytes(const mote_batch *batch, RecordKind kind);

/* Whether the fronts of one of a batch's meshes are clockwise on the screen. */
bool pack_is_mirrored(const mote_batch *batch, size_t i, const DrawPass *pass);

/* The pixels to the right and up that a batch's square of size 1 spans where w is 1. Either is
 * below 0 if the pass mirrors it. */
void pack_square_scale(const mote_batch *batch, const DrawPass *pass, float scale[2]);

/* Packs the batch's entries from `first` to before `end`, and returns how many records it wrote. */
size_t pack_batch(const mote_batch *batch, size_t first, size_t end, const DrawPass *pass,
                  PackOutput output, PackMeasures *measures);

#endif
