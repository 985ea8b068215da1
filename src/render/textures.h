/* A scene's images as OpenGL textures, made when a batch first needs them.
 *
 * Colours are multiplied by alpha before they are filtered, so that edges are never dark. Each cell
 * of a flipbook is one layer of an array texture, so that no mipmap mixes it with its neighbours.
 */
#ifndef MOTE_RENDER_TEXTURES_H
#define MOTE_RENDER_TEXTURES_H

#include "render/scene.h"

#include <glad/gl.h>

/* How an image's values become a texture's. */
typedef enum texture_tone {
    TONE_SRGB,   /* as they are */
    TONE_LINEAR, /* colours become linear light, and alpha is coverage */
    TONE_GLOW    /* the image as it looks over black becomes linear light */
} texture_tone;

/* One way of cutting and converting an image. */
typedef struct texture {
    GLuint name; /* a GL_TEXTURE_2D_ARRAY */
    unsigned columns, rows;
    texture_tone tone;
    bool premultiplied_source;
    bool whole;       /* more cells than the driver has layers: one layer holds them all */
    float texels[2];  /* a cell's width and height */
    float visible[4]; /* left, top, right and bottom of what shows in any cell, from 0 to 1 */
    float smoothness; /* it has no detail finer than this many texels; at least 1 */

    /* Of a small grey image in sRGB, else 0: a second texture whose every texel holds four
     * neighbours, so that bilinear filtering takes one fetch. That is a third faster in software.
     */
    GLuint neighbours;
    bool is_white; /* its grey is also its alpha */

    struct texture *next;
} texture;

/* Starts zeroed. */
typedef struct texture_store {
    struct stored_image *images;
    size_t count;
} texture_store;

/* Replaces the store's images with a copy of the scene's. Returns NULL, or else the cause of
 * failure, and then nothing has changed. */
const char *textures_load(texture_store *store, const scene *loaded);
void textures_free(texture_store *store);

/* The texture of a batch that has one. It may change the bound
 * array texture. Null if memory runs out, or if the batch is not of the store's scene. */
const texture *textures_find(texture_store *store, const mote_batch *batch, texture_tone tone);

#endif
