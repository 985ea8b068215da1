/* Downsamples the picture through a pyramid, then upsamples and adds the levels back together. */
#include "render/picture/bloom.h"

#include <math.h>

extern const char bloom_vert_glsl[], color_glsl[], bloom_frag_glsl[];

enum {
    VARIANT_FIRST = 1 << 0,
    VARIANT_SRGB = 1 << 1,
    VARIANT_WIDE_DOWN = 1 << 2,
    VARIANT_WIDE_UP = 1 << 3,
    VARIANT_DARK_BORDER = 1 << 4,
    VARIANT_UNDER = 1 << 5,
    VARIANT_ONE_TAP = 1 << 6
};

/* A level counts by the octave of its shorter side: from nothing at 4 pixels to fully at 8, and
 * from fully at 180 to nothing at 360. */
static const float coarsest_octave = 2, finest_octave = 8.49F;
static const float finest_wide_octave = 7;
static const float finest_weight = 0.16F, falloff_an_octave = 0.8F;

typedef struct BlurFilter {
    unsigned variant;
    float reach;  /* of the outer taps, in texels of the source */
    float step;   /* texels of the source to one of the target */
} BlurFilter;

/* With bilinear taps, the down filters are the binomials 1 3 3 1 and 1 5 10 10 5 1. Small levels
 * need the wide filters, or a glow would pulse as its source crossed their large texels. */
static const BlurFilter quick_down = {0, 0.75F, 2}, wide_down = {VARIANT_WIDE_DOWN, 5.0F / 3, 2};
static const BlurFilter wide_up = {VARIANT_WIDE_UP, 0, 0.5F};

/* A large level is blurred before it is enlarged, while it has a quarter of the texels. */
static const BlurFilter blur = {0, 0.36F, 1}, quick_up = {VARIANT_ONE_TAP, 0, 0.5F};

void bloom_create(Bloom *bloom, GLenum format) {
    static const char *const vertex[] = {bloom_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, bloom_frag_glsl, NULL};
    static const char *const defines[] = {"FIRST",   "SRGB",        "WIDE_DOWN",
                                          "WIDE_UP", "DARK_BORDER", "UNDER", "ONE_TAP"};
    *bloom = (Bloom){.programs = {.vertex = vertex, .fragment = fragment, .defines = defines},
                     .format = format};
}

void bloom_free(Bloom *bloom) {
    program_free_variants(&bloom->programs);
    for (int i = 0; i < BLOOM_MOST_LEVELS; i++) {
        target_free(&bloom->levels[i]);
        target_free(&bloom->blurred[i]);
    }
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

static bool is_large(const RenderTarget *source, int level) {
    return octave_of(source, level) > finest_wide_octave;
}

/* The glow ends in the first level that has no weight, or else in the largest. */
static bool is_enlarged(const RenderTarget *source, int level) {
    return level > 0 && octave_of(source, level) < finest_octave;
}

/* Returns how many levels there are, or 0. */
static int create_levels(Bloom *bloom, const RenderTarget *source) {
    int count = 2;
    while (count < BLOOM_MOST_LEVELS && octave_of(source, count) > coarsest_octave) count++;
    const RenderTarget *larger = source;
    for (int i = 0; i < count; larger = &bloom->levels[i++]) {
        const int width = (larger->width + 1) / 2, height = (larger->height + 1) / 2;
        if (!target_resize(&bloom->levels[i], width, height, bloom->format)) return 0;
        if (!is_large(source, i) || !is_enlarged(source, i))
            target_free(&bloom->blurred[i]);
        else if (!target_resize(&bloom->blurred[i], width, height, bloom->format))
            return 0;
    }
    return count;
}

static bool resample(Bloom *bloom, BlurFilter filter, const RenderTarget *from,
                     const RenderTarget *to, float weight) {
    const GLuint program = program_use(&bloom->programs, filter.variant);
    if (!program) return false;
    target_bind(to);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    /* The scale is exactly two to one even if a side is odd, so that every texel counts alike. */
    glUniform2f(glGetUniformLocation(program, "covered_texels"), filter.step * (float)to->width,
                filter.step * (float)to->height);
    glUniform2f(glGetUniformLocation(program, "source_texels"), (float)from->width,
                (float)from->height);
    glUniform1f(glGetUniformLocation(program, "tap_reach"), filter.reach);
    glUniform1f(glGetUniformLocation(program, "source_weight"), weight);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    bloom->draw_calls++;
    return true;
}

/* Fills the first level with the light that glows. */
static bool extract(Bloom *bloom, const BloomSource *source) {
    BlurFilter filter = quick_down;
    filter.variant =
        VARIANT_FIRST | (source->linear ? 0U : VARIANT_SRGB) | (source->under ? VARIANT_UNDER : 0U);
    const GLuint program = program_use(&bloom->programs, filter.variant);
    if (!program) return false;
    glUniform3fv(glGetUniformLocation(program, "source_background"), 1, source->background);
    if (source->under) {
        glUniform1i(glGetUniformLocation(program, "under"), 1);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, source->under->texture);
        glActiveTexture(GL_TEXTURE0);
    }
    return resample(bloom, filter, source->picture, &bloom->levels[0], 1);
}

static bool downsample(Bloom *bloom, const RenderTarget *source, int count) {
    for (int level = 1; level < count; level++) {
        BlurFilter filter = is_large(source, level) ? quick_down : wide_down;
        filter.variant |= VARIANT_DARK_BORDER;
        if (!resample(bloom, filter, &bloom->levels[level - 1], &bloom->levels[level], 1))
            return false;
    }
    return true;
}

/* Enlarges a level times `weight`, and adds it to the next larger times `larger_weight`. */
static bool add_level(Bloom *bloom, int level, float weight, float larger_weight) {
    const RenderTarget *from = &bloom->levels[level], *blurred = &bloom->blurred[level];
    const bool blurs_first = blurred->texture != 0;
    if (blurs_first && !resample(bloom, blur, from, blurred, 1)) return false;
    if (larger_weight > 0) glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    glBlendColor(0, 0, 0, larger_weight);
    const bool is_drawn = resample(bloom, blurs_first ? quick_up : wide_up,
                                   blurs_first ? blurred : from, &bloom->levels[level - 1], weight);
    glDisable(GL_BLEND);
    return is_drawn;
}

static bool upsample(Bloom *bloom, const BloomSource *source, int count, BloomGlow *glow) {
    const RenderTarget *picture = source->picture;
    int level = count - 1;
    for (; is_enlarged(picture, level); level--) {
        if (!add_level(bloom, level, level == count - 1 ? weight_of(picture, level) : 1,
                       stretched_weight_of(picture, level - 1, source->stretch)))
            return false;
    }
    const RenderTarget *last = &bloom->levels[level];
    *glow = (BloomGlow){last->texture,
                        {(float)picture->width / (float)(last->width << (level + 1)),
                         (float)picture->height / (float)(last->height << (level + 1))},
                        bloom->draw_calls};
    return true;
}

const char *bloom_draw(Bloom *bloom, const BloomSource *source, BloomGlow *glow) {
    const int count = create_levels(bloom, source->picture);
    if (count == 0) return gl_too_large;
    bloom->draw_calls = 0;
    const bool is_drawn = extract(bloom, source) && downsample(bloom, source->picture, count) &&
                          upsample(bloom, source, count, glow);
    return is_drawn ? NULL : program_failure(&bloom->programs);
}
