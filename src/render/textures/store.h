/* Keeps any number of scenes' images, and makes each into a texture when a batch first needs it. */
#ifndef MOTE_RENDER_TEXTURES_STORE_H
#define MOTE_RENDER_TEXTURES_STORE_H

#include "assets/scene.h"
#include "render/textures/texture.h"

/* One scene's place in a store. */
typedef struct StoredScene StoredScene;

/* Owns its images and textures. Equal images are kept once, and share their textures. It starts
 * zeroed. */
typedef struct TextureStore {
    StoredScene *scenes;
    struct StoredImage *images;
    const char *failure; /* why textures_find last gave null */
} TextureStore;

/* Takes a copy of a loaded scene's images. Returns NULL, or else the cause of failure, and then
 * nothing has changed. To reload, add the new scene before removing the old, so that no texture is
 * made again. */
const char *textures_add_scene(TextureStore *store, const Scene *scene, StoredScene **added);

/* Frees what no other scene shares. `scene` may be null. */
void textures_remove_scene(TextureStore *store, StoredScene *scene);
void textures_free(TextureStore *store);

/* It may change the bound array texture. Null if memory runs out, or if the image is of no scene in
 * the store. */
Texture *textures_find(TextureStore *store, const TextureRequest *request);

extern const char textures_unknown[]; /* the second of those causes */

/* The palette of the scene that has this image, or NULL if there is no such scene. */
const Palette *textures_palette(const TextureStore *store, const mote_texture *image);

#endif
