/* Spreads a picture's bright light into a soft, wide glow: the sum of blurs of every size from a
 * few pixels to a good part of the picture. Their sizes follow the picture's, so an effect looks
 * the same at any resolution. */
#ifndef MOTE_RENDER_BLOOM_H
#define MOTE_RENDER_BLOOM_H

#include "render/driver/program.h"
#include "render/driver/target.h"

enum { BLOOM_MOST_LEVELS = 14 };

typedef struct Bloom {
    ProgramVariants programs;
    GLenum format;                          /* of the levels */
    RenderTarget levels[BLOOM_MOST_LEVELS]; /* each half the size of the last */
} Bloom;

/* `format` should be one that holds linear light. */
void bloom_create(Bloom *bloom, GLenum format);
void bloom_free(Bloom *bloom);

typedef struct BloomGlow {
    GLuint texture;  /* the glow in linear light; 0 on failure */
    float extent[2]; /* the part of it that covers the source */
} BloomGlow;

/* `background` does not glow; like the source it is linear or else sRGB. A vertex array must be
 * bound. It leaves one of its own targets bound, and owns the texture that it returns. A
 * `stretch` above 1 gives as much glow as a source that many times larger each way would have. */
BloomGlow bloom_draw(Bloom *bloom, const RenderTarget *source, const float background[3],
                     bool linear, float stretch);

#endif
