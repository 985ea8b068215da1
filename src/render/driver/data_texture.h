/* A list of unsigned words for a shader to read. It is a buffer texture, or on ES, which has none,
 * the rows of a 2D texture. All these functions act on the active texture unit. */
#ifndef MOTE_RENDER_DRIVER_DATA_TEXTURE_H
#define MOTE_RENDER_DRIVER_DATA_TEXTURE_H

#include "render/driver/gl.h"

#include <stddef.h>

enum { DATA_ROW_TEXELS = 1024 }; /* as in shaders/records.glsl */

typedef struct DataTexture {
    GLuint texture;
    GLuint buffer;      /* 0 on ES */
    size_t texel_bytes; /* of one word, or of four */
    bool is_usable;     /* the driver allows one so large, as all do for 65,536 texels */
} DataTexture;

/* `most_texels` is a whole number of rows. */
void data_texture_create(DataTexture *data, size_t texel_bytes, size_t most_texels);
void data_texture_free(DataTexture *data);

void data_texture_bind(const DataTexture *data);

/* Binds it, and drops what it holds to make room for so many texels. */
void data_texture_renew(const DataTexture *data, size_t texels);

/* It must have been renewed last, and `first` must start a row. */
void data_texture_write(const DataTexture *data, size_t first, const void *texels, size_t count);

#endif
