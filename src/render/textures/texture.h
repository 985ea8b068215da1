/* Converts an image and uploads it as an OpenGL texture.
 *
 * Colours are multiplied by alpha before they are filtered, so that edges are never dark. Each cell
 * of a flipbook is one layer of an array texture, so that no mipmap mixes it with the next. */
#ifndef MOTE_RENDER_TEXTURES_TEXTURE_H
#define MOTE_RENDER_TEXTURES_TEXTURE_H

#include "assets/image.h"
#include "mote.h"
#include "render/driver/gl.h"
#include "render/textures/outline.h"

/* How an image's values become a texture's. */
typedef enum TextureEncoding {
    TEXTURE_SRGB,    /* they stay as they are */
    TEXTURE_LINEAR,  /* colours become linear light, and alpha is coverage */
    TEXTURE_EMISSIVE /* the image as it looks over black becomes linear light */
} TextureEncoding;

/* One way of cutting and converting an image. */
typedef struct TextureRequest {
    const mote_texture *image;
    unsigned region[4];     /* x, y, width and height of the part to keep; all 0 for the whole */
    unsigned columns, rows; /* of that part's cells; at least 1 */
    TextureEncoding encoding;
    bool is_premultiplied; /* the image's colours already hold its alpha */
} TextureRequest;

typedef struct Texture {
    GLuint name;                       /* a GL_TEXTURE_2D_ARRAY */
    unsigned region[4], columns, rows; /* these are as they were requested */
    TextureEncoding encoding;
    bool premultiplied_source;
    bool whole_sheet; /* one layer holds all the cells, as the driver has too few */
    float texels[2];  /* a cell's width and height */
    Outlines outlines;
    float smoothness; /* it has no detail finer than this many texels; at least 1 */

    /* A grey image in linear light has other channels: its grey, the next cell's grey, its alpha
     * and the next cell's alpha. So one fetch blends two frames. Those that would repeat others are
     * not stored, nor is the alpha of TEXTURE_EMISSIVE, which nothing needs. */
    bool is_paired;

    /* A small grey image in sRGB has a second texture, whose every texel holds 2x2 of its pixels.
     * Bilinear filtering then takes one fetch, which is a third faster in software. Else 0. */
    GLuint gathered;
    bool is_white; /* its grey is also its alpha */

    /* These are for atlas.h. */
    uint64_t atlas_generation;
    int atlas_corner[2];
    bool is_in_atlas_yet;

    struct Texture *next; /* made from the same image */
} Texture;

/* The format of a texture of linear light, which can also be drawn into. */
GLenum texture_deepest_format(void);

/* It changes the bound 2D and array textures. Null if memory runs out, here or in the driver. The
 * image must hold the region, as that of a loaded scene does. */
Texture *texture_create(const TextureRequest *request, const Image *image);
void texture_free(Texture *texture);

#endif
