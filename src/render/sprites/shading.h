/* Draws a run of sprites, with the cheapest shader, filter and primitive that give its picture.
 *
 * The vertex shader fetches the records itself. That is faster than instancing, which leaves most
 * of each wave of vertices empty, and it lets small sprites be one point or triangle each. */
#ifndef MOTE_RENDER_SPRITES_SHADING_H
#define MOTE_RENDER_SPRITES_SHADING_H

#include "render/sprites/pack.h"
#include "render/textures.h"

enum { UNIT_IMAGE, UNIT_RECORDS }; /* texture units */
enum { QUAD_INDICES = 6 };

/* What all the runs of one picture share. */
typedef struct SpritePass {
    PackScreen screen;
    bool linear;    /* the target holds linear light, rather than sRGB values */
    float exposure; /* multiplies all light */
    float faintest; /* the target rounds anything below this to nothing */
    bool overdraw;  /* add 1 for each fragment, instead of its colour */
} SpritePass;

typedef struct DrawState {
    RecordKind kind;
    mote_blend blend;
    TextureEncoding encoding;
    bool is_dot, nearest;
    const Texture *texture; /* null for plain white, and for the dot, which the shader computes */
} DrawState;

/* Neighbouring records that share a state, and so a draw call. */
typedef struct Run {
    DrawState state;
    size_t first_record; /* as if the whole buffer held records of this kind */
    PackMeasures measures;
} Run;

typedef struct Shading Shading;

/* Null if memory runs out. Freeing null is allowed. */
Shading *shading_create(void);
void shading_free(Shading *shading);

/* The encoding of texture that a blend needs, in a target that is linear or else sRGB. */
TextureEncoding shading_encoding(mote_blend blend, bool linear);

/* The runs of one pass go between these, which leave UNIT_IMAGE active. */
void shading_begin(Shading *shading);
void shading_end(void);

/* The records must be bound to UNIT_RECORDS, and the vertex array must hold QUAD_INDICES 16-bit
 * indices for every four vertices. False if the driver refuses the shader. */
bool shading_draw(Shading *shading, const Run *run, const SpritePass *pass);

#endif
