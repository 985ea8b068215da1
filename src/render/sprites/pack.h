/* Packs a batch's sprites or ribbon segments into records, one each, for shaders/sprite.vert.glsl.
 * It culls those that are off screen and measures the rest. Needs no OpenGL. */
#ifndef MOTE_RENDER_SPRITES_PACK_H
#define MOTE_RENDER_SPRITES_PACK_H

#include "plan/streams.h"
#include "render/camera.h"

/* The shader reads records from a buffer texture, in texels of four 32-bit words. A sprite has
 * seven words of its own, then one for each value stream. */
enum {
    TEXEL_BYTES = 16,
    FIRST_VALUE_WORD = 7,
    SPRITE_TEXELS = (FIRST_VALUE_WORD + VALUE_STREAM_COUNT + 3) / 4
};

typedef enum RecordKind {
    RECORD_SQUARE,   /* an upright square that faces the camera */
    RECORD_ORIENTED, /* a sprite with two edges of its own */
    RECORD_RIBBON    /* the four corners of a segment */
} RecordKind;

/* What all the batches of one picture share. */
typedef struct SpritePass {
    mat4 world_to_clip;
    float pixels[2]; /* the target's width and height */
    bool linear;     /* the target holds linear light, rather than sRGB values */
    bool must_clamp; /* it holds sRGB values, but in floats, which do not stop at white */
    float exposure;  /* multiplies all light */
    float faintest;  /* the target rounds anything below this to nothing */
    bool overdraw;   /* add 1 for each fragment, instead of its colour */
} SpritePass;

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

RecordKind pack_record_kind(const mote_batch *batch);
size_t pack_record_bytes(RecordKind kind);

/* Packs the batch's entries from `first` to before `end`, and returns how many records it wrote. */
size_t pack_batch(const mote_batch *batch, size_t first, size_t end, const SpritePass *pass,
                  PackOutput output, PackMeasures *measures);

#endif
