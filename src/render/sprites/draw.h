/* Draws batches of sprites and ribbons into the bound render target. */
#ifndef MOTE_RENDER_SPRITES_DRAW_H
#define MOTE_RENDER_SPRITES_DRAW_H

#include "render/sprites/pack.h"
#include "render/textures.h"

typedef struct SpriteDrawer SpriteDrawer;

/* Null if memory runs out. */
SpriteDrawer *sprites_create(void);
void sprites_free(SpriteDrawer *drawer);

/* Leaves blending off and texture unit 0 active. False if it cannot make a texture or a shader. */
bool sprites_draw(SpriteDrawer *drawer, TextureStore *textures, const SpritePass *pass,
                  const mote_batch *batches);

#endif
