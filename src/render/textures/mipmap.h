/* Makes mipmaps on the processor. A software driver compiles a shader for them, and then spends a
 * draw call on each level of each layer, which can hold up the window for over a second. */
#ifndef MOTE_RENDER_MIPMAP_H
#define MOTE_RENDER_MIPMAP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct MipmapLevel {
    uint16_t *texels; /* four values each, in rows with no gaps */
    int width, height;
} MipmapLevel;

/* Replaces the level with the next, in place. Each side is halved and rounded down, to no less than
 * 1, and each new texel is the old level filtered bilinearly at its centre. False if the level is
 * already one texel. */
bool mipmap_shrink(MipmapLevel *level);

#endif
