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
    GLuint nearest;                          /* a sampler */
    GLenum format;                           /* of the levels */
    RenderTarget levels[BLOOM_MOST_LEVELS];  /* each half the size of the last */
    RenderTarget blurred[BLOOM_MOST_LEVELS]; /* copies of the larger ones, to be enlarged */
    size_t draw_calls;                       /* for the latest glow */
} Bloom;

/* `format` should be one that holds linear light. `nearest` is a sampler that does not filter, and
 * stays the caller's. */
void bloom_create(Bloom *bloom, GLenum format, GLuint nearest);
void bloom_free(Bloom *bloom);

typedef struct BloomSource {
    const RenderTarget *picture;
    const RenderTarget
        *under;          /* if not null, what the picture was drawn over, which does not glow */
    float background[4]; /* otherwise, the colour that it was drawn over */
    bool linear;         /* all those hold linear light, rather than sRGB values */
    float stretch; /* above 1: glow as much as a picture this many times larger each way would */
} BloomSource;

/* It belongs to the Bloom, starts at the picture's lower left corner, and may reach past it. */
typedef struct BloomLevel {
    const RenderTarget *target;
    float texel_pixels; /* how many of the picture's pixels a texel spans each way */
} BloomLevel;

typedef struct BloomGlow {
    BloomLevel light;   /* linear */
    BloomLevel changes; /* its alpha is 0 where the picture is only the background's colour */
    size_t draw_calls;
} BloomGlow;

/* A vertex array must be bound. It leaves one of its own targets bound. Gives NULL, or else the
 * cause of failure. */
const char *bloom_draw(Bloom *bloom, const BloomSource *source, BloomGlow *glow);

#endif
