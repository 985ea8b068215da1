/* Draws batches of sprites and ribbons into the bound render target. */
#ifndef MOTE_RENDER_SPRITES_DRAW_H
#define MOTE_RENDER_SPRITES_DRAW_H

#include "render/sprites/pack.h"
#include "render/textures.h"

/* What all the batches of one picture share. */
typedef struct SpritePass {
    PackScreen screen;
    bool linear;    /* the target holds linear light, rather than sRGB values */
    float exposure; /* multiplies all light */
    float faintest; /* the target rounds anything below this to nothing */
    bool overdraw;  /* add 1 for each fragment, instead of its colour */
} SpritePass;

typedef struct SpriteDrawer SpriteDrawer;

/* Null if memory runs out. Freeing null is allowed. */
SpriteDrawer *sprites_create(void);
void sprites_free(SpriteDrawer *drawer);

/* Leaves blending off and texture unit 0 active. False if a texture or a shader could not be made.
 */
bool sprites_draw(SpriteDrawer *drawer, TextureStore *textures, const SpritePass *pass,
                  const mote_batch *batches);

#endif
