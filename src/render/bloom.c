#include "render/bloom.h"

#include <math.h>

extern const char screen_vert_glsl[], bloom_frag_glsl[];

enum {
    VARIANT_FIRST = 1 << 0,
    VARIANT_SRGB = 1 << 1,
    VARIANT_NINE_TAPS = 1 << 2,
    VARIANT_DIAMOND = 1 << 3
};

/* A level counts by the octave of its shorter side: from nothing at 4 pixels to fully at 8, and
 * from fully at 180 to nothing at 360. */
static const float coarsest_octave = 2, finest_octave = 8.49F;
static const float finest_wide_octave = 7;
static const float finest_weight = 0.16F, falloff_an_octave = 0.8F;

typedef struct Kernel {
    unsigned variant;
    float reach;  /* of the outer taps, in texels of the source */
    float middle; /* the weight of the middle tap of three */
    float step;   /* texels of the source to one of the target */
} Kernel;

/* With bilinear taps, the shrinking ones are the binomial filters 1 3 3 1 and 1 5 10 10 5 1. Small
 * levels need the wide kernels, or a glow would pulse as its source crossed their large texels. */
static const Kernel quick_shrink = {0, 0.75F, 0, 2},
                    wide_shrink = {VARIANT_NINE_TAPS, 5.0F / 3, 0.625F, 2};
static const Kernel quick_enlarge = {VARIANT_DIAMOND, 0.85F, 0, 0.5F},
                    wide_enlarge = {VARIANT_NINE_TAPS, 1, 0.5F, 0.5F};

void bloom_create(Bloom *glow) {
    *glow = (Bloom){.shaders = {.vertex = screen_vert_glsl,
                                .fragment = bloom_frag_glsl,
                                .options = {"FIRST", "SRGB", "NINE_TAPS", "DIAMOND"}}};
    /* Were the edge repeated instead, a spark would flare up as it left the picture. */
    glGenSamplers(1, &glow->dark_border);
    glSamplerParameteri(glow->dark_border, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(glow->dark_border, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glSamplerParameteri(glow->dark_border, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
}

void bloom_free(Bloom *glow) {
    program_family_free(&glow->shaders);
    glDeleteSamplers(1, &glow->dark_border);
    for (int i = 0; i < BLOOM_MOST_LEVELS; i++) target_free(&glow->levels[i]);
}

static float octave_of(const RenderTarget *canvas, int level) {
    return log2f(fminf((float)canvas->width, (float)canvas->height)) - (float)(level + 1);
}

static float weight_of(const RenderTarget *canvas, int level) {
    float octave = octave_of(canvas, level);
    float share = fminf(fminf(octave - coarsest_octave, finest_octave - octave), 1);
    return fmaxf(share, 0) * finest_weight * powf(falloff_an_octave, finest_octave - 1 - octave);
}

/* Returns how many levels there are, or 0. */
static int create_levels(Bloom *glow, const RenderTarget *canvas) {
    int count = 2;
    while (count < BLOOM_MOST_LEVELS && octave_of(canvas, count) > coarsest_octave) count++;
    const RenderTarget *larger = canvas;
    for (int i = 0; i < count; larger = &glow->levels[i++]) {
        if (!target_resize(&glow->levels[i], (larger->width + 1) / 2, (larger->height + 1) / 2,
                           GL_RGBA16F))
            return 0;
    }
    return count;
}

static bool resample(GLuint program, const RenderTarget *from, const RenderTarget *to,
                     const Kernel *taps, float weight) {
    if (!program) return false;
    target_bind(to);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    /* Exactly two to one, even if a side is odd, so that every texel counts alike. */
    glUniform2f(glGetUniformLocation(program, "scale"),
                taps->step * (float)to->width / (float)from->width,
                taps->step * (float)to->height / (float)from->height);
    glUniform2f(glGetUniformLocation(program, "reach"), taps->reach / (float)from->width,
                taps->reach / (float)from->height);
    glUniform1f(glGetUniformLocation(program, "middle"), taps->middle);
    glUniform1f(glGetUniformLocation(program, "weight"), weight);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool shrink(Bloom *glow, const RenderTarget *canvas, int count) {
    glBindSampler(0, glow->dark_border);
    bool drawn = true;
    for (int level = 1; drawn && level < count; level++) {
        const Kernel *taps =
            octave_of(canvas, level) > finest_wide_octave ? &quick_shrink : &wide_shrink;
        drawn = resample(program_use(&glow->shaders, taps->variant), &glow->levels[level - 1],
                         &glow->levels[level], taps, 1);
    }
    glBindSampler(0, 0);
    return drawn;
}

/* Back up again, each level keeping its own share, as far as the first that has none. */
static BloomHalo enlarge(Bloom *glow, const RenderTarget *canvas, int count) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    int level = count - 1;
    bool drawn = true;
    do {
        const Kernel *taps =
            octave_of(canvas, level) > finest_wide_octave ? &quick_enlarge : &wide_enlarge;
        glBlendColor(0, 0, 0, weight_of(canvas, level - 1));
        drawn = resample(program_use(&glow->shaders, taps->variant), &glow->levels[level],
                         &glow->levels[level - 1], taps,
                         level == count - 1 ? weight_of(canvas, level) : 1);
    } while (drawn && --level > 0 && octave_of(canvas, level) < finest_octave);
    glDisable(GL_BLEND);
    const RenderTarget *last = &glow->levels[level];
    return (BloomHalo){drawn ? last->texture : 0,
                       {(float)canvas->width / (float)(last->width << (level + 1)),
                        (float)canvas->height / (float)(last->height << (level + 1))}};
}

BloomHalo bloom_spread(Bloom *glow, const RenderTarget *canvas, const float background[3],
                       bool linear) {
    int count = create_levels(glow, canvas);
    GLuint program = program_use(&glow->shaders, VARIANT_FIRST | (linear ? 0 : VARIANT_SRGB));
    if (!count || !program) return (BloomHalo){0};
    glUniform3fv(glGetUniformLocation(program, "background"), 1, background);
    resample(program, canvas, &glow->levels[0], &quick_shrink, 1);
    return shrink(glow, canvas, count) ? enlarge(glow, canvas, count) : (BloomHalo){0};
}
