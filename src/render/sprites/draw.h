/* Draws batches of sprites and ribbons into the bound render target. */
#ifndef MOTE_RENDER_SPRITES_DRAW_H
#define MOTE_RENDER_SPRITES_DRAW_H

#include "render/sprites/shading.h"

typedef struct SpriteDrawer SpriteDrawer;

/* Null if memory runs out. Freeing null is allowed. */
SpriteDrawer *sprites_create(void);
void sprites_free(SpriteDrawer *drawer);

/* False if a texture or a shader could not be made. */
bool sprites_draw(SpriteDrawer *drawer, TextureStore *textures, const SpritePass *pass,
                  const mote_batch *batches);

#endif
