/* Downsamples the picture through a pyramid, then upsamples and adds the levels back together. */
#include "render/picture/bloom.h"

#include <math.h>

extern const char screen_vert_glsl[], color_glsl[], bloom_frag_glsl[];

enum {
    VARIANT_FIRST = 1 << 0,
    VARIANT_SRGB = 1 << 1,
    VARIANT_NINE_TAPS = 1 << 2,
    VARIANT_DIAMOND = 1 << 3,
    VARIANT_DARK_BORDER = 1 << 4,
    VARIANT_UNDER = 1 << 5
};

/* A level counts by the octave of its shorter side: from nothing at 4 pixels to fully at 8, and
 * from fully at 180 to nothing at 360. */
static const float coarsest_octave = 2, finest_octave = 8.49F;
static const float finest_wide_octave = 7;
static const float finest_weight = 0.16F, falloff_an_octave = 0.8F;

typedef struct BlurFilter {
    unsigned variant;
    float reach;  /* of the outer taps, in texels of the source */
    float middle; /* the weight of the middle tap of three */
    float step;   /* texels of the source to one of the target */
} BlurFilter;

/* With bilinear taps, the down filters are the binomials 1 3 3 1 and 1 5 10 10 5 1. Small levels
 * need the wide filters, or a glow would pulse as its source crossed their large texels. */
static const BlurFilter quick_down = {0, 0.75F, 0, 2},
                        wide_down = {VARIANT_NINE_TAPS, 5.0F / 3, 0.625F, 2};
static const BlurFilter quick_up = {VARIANT_DIAMOND, 0.85F, 0, 0.5F},
                        wide_up = {VARIANT_NINE_TAPS, 1, 0.5F, 0.5F};

void bloom_create(Bloom *bloom, GLenum format) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, bloom_frag_glsl, NULL};
    static const char *const defines[] = {"FIRST",   "SRGB",        "NINE_TAPS",
                                          "DIAMOND", "DARK_BORDER", "UNDER"};
    *bloom = (Bloom){.programs = {.vertex = vertex, .fragment = fragment, .defines = defines},
                     .format = format};
}

void bloom_free(Bloom *bloom) {
    program_free_variants(&bloom->programs);
    for (int i = 0; i < BLOOM_MOST_LEVELS; i++) target_free(&bloom->levels[i]);
}

static float octave_of(const RenderTarget *source, int level) {
    return log2f(fminf((float)source->width, (float)source->height)) - (float)(level + 1);
}

static float weight_of(const RenderTarget *source, int level) {
    float octave = octave_of(source, level);
    float share = fminf(fminf(octave - coarsest_octave, finest_octave - octave), 1);
    return fmaxf(share, 0) * finest_weight * powf(falloff_an_octave, finest_octave - 1 - octave);
}

/* The first level also stands in for the finer ones that a stretched source lacks. */
static float stretched_weight_of(const RenderTarget *source, int level, float stretch) {
    float weight = weight_of(source, level);
    float octaves = level == 0 && stretch > 1 ? log2f(stretch) : 0;
    for (int finer = 0; (float)finer < octaves; finer++)
        weight += fminf(octaves - (float)finer, 1) * weight_of(source, -1 - finer);
    return weight;
}

/* Returns how many levels there are, or 0. */
static int create_levels(Bloom *bloom, const RenderTarget *source) {
    int count = 2;
    while (count < BLOOM_MOST_LEVELS && octave_of(source, count) > coarsest_octave) count++;
    const RenderTarget *larger = source;
    for (int i = 0; i < count; larger = &bloom->levels[i++]) {
        if (!target_resize(&bloom->levels[i], (larger->width + 1) / 2, (larger->height + 1) / 2,
                           bloom->format))
            return 0;
    }
    return count;
}

static bool resample(GLuint program, const RenderTarget *from, const RenderTarget *to,
                     const BlurFilter *filter, float weight) {
    if (!program) return false;
    target_bind(to);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    /* The scale is exactly two to one even if a side is odd, so that every texel counts alike. */
    glUniform2f(glGetUniformLocation(program, "scale"),
                filter->step * (float)to->width / (float)from->width,
                filter->step * (float)to->height / (float)from->height);
    glUniform2f(glGetUniformLocation(program, "reach"), filter->reach / (float)from->width,
                filter->reach / (float)from->height);
    glUniform2f(glGetUniformLocation(program, "source_texels"), (float)from->width,
                (float)from->height);
    glUniform1f(glGetUniformLocation(program, "middle"), filter->middle);
    glUniform1f(glGetUniformLocation(program, "weight"), weight);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool downsample(Bloom *bloom, const RenderTarget *source, int count) {
    bool drawn = true;
    for (int level = 1; drawn && level < count; level++) {
        const BlurFilter *filter =
            octave_of(source, level) > finest_wide_octave ? &quick_down : &wide_down;
        drawn = resample(program_use(&bloom->programs, filter->variant | VARIANT_DARK_BORDER),
                         &bloom->levels[level - 1], &bloom->levels[level], filter, 1);
    }
    return drawn;
}

/* Adds each level to the weighted one above it, and stops at the first that has no weight. */
static BloomGlow upsample(Bloom *bloom, const RenderTarget *source, int count, float stretch) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    int level = count - 1;
    bool drawn = true;
    do {
        const BlurFilter *filter =
            octave_of(source, level) > finest_wide_octave ? &quick_up : &wide_up;
        glBlendColor(0, 0, 0, stretched_weight_of(source, level - 1, stretch));
        drawn = resample(program_use(&bloom->programs, filter->variant), &bloom->levels[level],
                         &bloom->levels[level - 1], filter,
                         level == count - 1 ? weight_of(source, level) : 1);
    } while (drawn && --level > 0 && octave_of(source, level) < finest_octave);
    glDisable(GL_BLEND);
    const RenderTarget *last = &bloom->levels[level];
    return (BloomGlow){drawn ? last->texture : 0,
                       {(float)source->width / (float)(last->width << (level + 1)),
                        (float)source->height / (float)(last->height << (level + 1))},
                       (size_t)(2 * count - 1 - level)};
}

const char *bloom_draw(Bloom *bloom, const BloomSource *source, BloomGlow *glow) {
    const RenderTarget *picture = source->picture;
    const int count = create_levels(bloom, picture);
    if (count == 0) return gl_too_large;
    const GLuint program =
        program_use(&bloom->programs, VARIANT_FIRST | (source->linear ? 0U : VARIANT_SRGB) |
                                          (source->under ? VARIANT_UNDER : 0U));
    if (!program) return program_failure(&bloom->programs);
    glUniform3fv(glGetUniformLocation(program, "background"), 1, source->background);
    if (source->under) {
        glUniform1i(glGetUniformLocation(program, "under"), 1);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, source->under->texture);
        glActiveTexture(GL_TEXTURE0);
    }
    resample(program, picture, &bloom->levels[0], &quick_down, 1);
    if (downsample(bloom, picture, count)) *glow = upsample(bloom, picture, count, source->stretch);
    return glow->texture ? NULL : program_failure(&bloom->programs);
}
