/* One image as an OpenGL texture.
 *
 * Colours are multiplied by alpha before they are filtered, so that edges are never dark. Each cell
 * of a flipbook is one layer of an array texture, so that no mipmap mixes it with the next. */
#ifndef MOTE_RENDER_TEXTURE_H
#define MOTE_RENDER_TEXTURE_H

#include "assets/image.h"

#include <glad/gl.h>

/* How an image's values become a texture's. */
typedef enum TextureTone {
    TONE_SRGB,   /* as they are */
    TONE_LINEAR, /* colours become linear light, and alpha is coverage */
    TONE_GLOW    /* the image as it looks over black becomes linear light */
} TextureTone;

/* One way of cutting and converting an image. */
typedef struct Texture {
    GLuint name; /* a GL_TEXTURE_2D_ARRAY */
    unsigned columns, rows;
    TextureTone tone;
    bool premultiplied_source;
    bool whole;       /* more cells than the driver has layers: one layer holds them all */
    float texels[2];  /* a cell's width and height */
    float visible[4]; /* left, top, right and bottom of what shows in any cell, from 0 to 1 */
    float smoothness; /* it has no detail finer than this many texels; at least 1 */

    /* Of a small grey image in sRGB, else 0: a second texture whose every texel holds four
     * neighbours, so that bilinear filtering takes one fetch: a third faster in software. */
    GLuint neighbours;
    bool is_white; /* its grey is also its alpha */

    struct Texture *next; /* made from the same image */
} Texture;

/* Completes an allocated texture that has its columns, rows, tone and premultiplied_source, and is
 * otherwise zero. It changes the bound array texture. False if memory runs out. */
bool texture_upload(Texture *made, const Image *picture);

/* Frees it and its OpenGL objects, also after a failed upload. */
void texture_free(Texture *made);

#endif
