/* All that decides how a batch's entries are drawn. Those with equal states can share a call. */
#ifndef MOTE_RENDER_SPRITES_STATE_H
#define MOTE_RENDER_SPRITES_STATE_H

#include "render/sprites/entries.h"
#include "render/textures/store.h"

/* Mipmaps start to be used at 1.4 texels a pixel rather than 1, which keeps sprites sharp. */
#define MIPMAP_BIAS (-0.5F)

typedef struct DrawState {
    const mote_batch *batch;     /* one that has this state */
    const EffectBatches *effect; /* which that belongs to */
    RecordKind kind;

    /* The pixels to the right and up that a square of size 1 spans where w is 1. Either is below 0
     * if the pass mirrors it. */
    float square_scale[2];

    /* state_find_texture sets these, and leaves them empty where there is a material. */
    bool is_dot;      /* the shader computes the built-in dot */
    Texture *texture; /* null for that, and for plain white */
} DrawState;

/* These three need no OpenGL. Equal states have equal hashes. */
DrawState state_of(const mote_batch *batch, const EffectBatches *effect, const DrawPass *pass);
uint64_t state_hash(const DrawState *state);
bool state_equals(const DrawState *one, const DrawState *other);

/* It may change the bound array texture. Gives NULL, or else the cause of failure. */
const char *state_find_texture(DrawState *state, TextureStore *textures, const DrawPass *pass);

TextureEncoding state_encoding(const DrawState *state, const DrawPass *pass);

/* In pixels; see `widening` in shaders/records.glsl. */
float state_thinnest(const DrawState *state, const DrawPass *pass);

/* Whether any sprite of this least width and height could reach a mipmap that differs from the
 * image. If not, a cheaper filter gives the same picture. */
bool state_needs_mipmaps(const DrawState *state, const float shortest[2]);

/* Whether a batch reads an image as the built-in dot, smooth and whole. */
bool batch_reads_as_dot(const mote_batch *batch, const mote_texture *image);

/* How a batch reads an image that its flipbook cuts. */
TextureRequest batch_texture_request(const mote_batch *batch, const mote_texture *image);

#endif
