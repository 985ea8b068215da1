/* Draws batches into the bound target.
 *
 * Batches are packed into a stream of records, which is uploaded a chunk at a time. Neighbours with
 * the same state share one draw call, whose vertex shader fetches the records itself. That is
 * faster than instancing, which leaves most of each wave of vertices empty, and it lets a run of
 * small sprites be drawn as one point or triangle each. */
#ifndef MOTE_RENDER_SPRITES_H
#define MOTE_RENDER_SPRITES_H

#include "render/pack.h"
#include "render/texture_store.h"

typedef struct sprite_pass {
    pack_screen screen;
    bool linear;    /* the target holds linear light, rather than sRGB values */
    float exposure; /* multiplies all light */
    float faintest; /* the target rounds anything below this to nothing */
    bool count;     /* add 1 for each fragment, instead of its colour */
} sprite_pass;

typedef struct sprite_drawer sprite_drawer;

/* Null if memory runs out. Freeing null is allowed. */
sprite_drawer *sprites_create(void);
void sprites_free(sprite_drawer *drawer);

/* False if a texture or a shader could not be made. */
bool sprites_draw(sprite_drawer *drawer, texture_store *textures, const sprite_pass *pass,
                  const mote_batch *batches);

#endif
