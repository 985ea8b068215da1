/* Keeps a scene's images, and makes each into a texture when a batch first needs it. */
#ifndef MOTE_RENDER_TEXTURE_STORE_H
#define MOTE_RENDER_TEXTURE_STORE_H

#include "assets/scene.h"
#include "render/texture.h"

/* Starts zeroed. */
typedef struct TextureStore {
    struct StoredImage *images;
    size_t count;
} TextureStore;

/* Replaces the store's images with a copy of the scene's. Returns NULL, or else the cause of
 * failure, and then nothing has changed. */
const char *textures_load(TextureStore *store, const Scene *loaded);
void textures_free(TextureStore *store);

/* The texture of a batch that has one. It may change the bound array texture. Null if memory runs
 * out, or if the batch is not of the store's scene. */
const Texture *textures_find(TextureStore *store, const mote_batch *batch, TextureTone tone);

#endif
