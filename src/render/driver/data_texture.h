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

    /* In texels: the most that data_texture_append makes room for, what there is room for now, and
     * how much of that has been given out. */
    size_t longest, length, used;
} DataTexture;

/* `most_texels` is a whole number of rows. */
void data_texture_create(DataTexture *data, size_t texel_bytes, size_t most_texels);
void data_texture_free(DataTexture *data);

void data_texture_bind(const DataTexture *data);

/* Binds it, and drops what it holds to make room for so many texels. */
void data_texture_renew(DataTexture *data, size_t texels);

/* The same, but where it can it keeps what it holds, which saves the driver an allocation. Returns
 * the number of the first new texel. */
size_t data_texture_append(DataTexture *data, size_t texels);

/* Writes to the room that was made last. `first` must start a row. */
void data_texture_write(const DataTexture *data, size_t first, const void *texels, size_t count);

#endif
