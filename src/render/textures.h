/* Keeps a scene's images, and makes each into an OpenGL texture when a batch first needs it.
 *
 * Colours are multiplied by alpha before they are filtered, so that edges are never dark. Each cell
 * of a flipbook is one layer of an array texture, so that no mipmap mixes it with the next. */
#ifndef MOTE_RENDER_TEXTURES_H
#define MOTE_RENDER_TEXTURES_H

#include "assets/scene.h"

#include <glad/gl.h>

/* How an image's values become a texture's. */
typedef enum TextureEncoding {
    TEXTURE_SRGB,    /* they stay as they are */
    TEXTURE_LINEAR,  /* colours become linear light, and alpha is coverage */
    TEXTURE_EMISSIVE /* the image as it looks over black becomes linear light */
} TextureEncoding;

/* One way of cutting and converting an image. */
typedef struct Texture {
    GLuint name; /* a GL_TEXTURE_2D_ARRAY */
    unsigned columns, rows;
    TextureEncoding encoding;
    bool premultiplied_source;
    bool whole_sheet; /* one layer holds all the cells, as the driver has too few */
    float texels[2];  /* a cell's width and height */
    float visible[4]; /* left, top, right and bottom of what shows in any cell, from 0 to 1 */
    float smoothness; /* it has no detail finer than this many texels; at least 1 */

    /* A small grey image in sRGB has a second texture, whose every texel holds 2x2 of its pixels.
     * Bilinear filtering then takes one fetch, which is a third faster in software. Else 0. */
    GLuint gathered;
    bool is_white; /* its grey is also its alpha */

    struct Texture *next; /* made from the same image */
} Texture;

/* Owns its images and textures. It starts zeroed. */
typedef struct TextureStore {
    struct StoredImage *images;
    size_t count;
} TextureStore;

/* Replaces the store's images with a copy of the scene's. Returns NULL, or else the cause of
 * failure, and then nothing has changed. */
const char *textures_load(TextureStore *store, const Scene *scene);
void textures_free(TextureStore *store);

/* The texture of a batch that has one. It may change the bound array texture. Null if memory runs
 * out, or if the batch is not of the store's scene. */
const Texture *textures_find(TextureStore *store, const mote_batch *batch,
                             TextureEncoding encoding);

#endif
