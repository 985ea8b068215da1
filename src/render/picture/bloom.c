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
    VARIANT_ONE_TAP = 1 << 6,
    VARIANT_QUARTERS = 1 << 7
};

/* A level counts by the octave of its shorter side: from nothing at 4 pixels to fully at 8, and
 * from fully at 180 to nothing at 360. */
static const float coarsest_octave = 2, finest_octave = 8.49F;
static const float finest_wide_octave = 7, finest_small_octave = 6;
static const float finest_weight = 0.16F, falloff_an_octave = 0.8F;

typedef struct BlurFilter {
    unsigned variant;
    float reach; /* of the outer taps, in texels of the source */
    float step;  /* texels of the source to one of the target */
} BlurFilter;

/* With bilinear taps, the down filters are the binomials 1 3 3 1 and 1 5 10 10 5 1. Small levels
 * need the wide filters, or a glow would pulse as its source crossed their large texels. */
static const BlurFilter quick_down = {0, 0.75F, 2}, wide_down = {VARIANT_WIDE_DOWN, 5.0F / 3, 2};

/* Where the first level has no weight, one pass makes the second, whose texels are each the mean of
 * four that the first would have had. */
static const BlurFilter quarters = {VARIANT_QUARTERS, 0, 4};

/* A small level is blurred and enlarged in one pass. A larger one is blurred first, while it has a
 * quarter of the texels. The wide blur is 1 2 1, as in wide_up. */
static const BlurFilter wide_up = {VARIANT_WIDE_UP, 0, 0.5F}, plain_up = {VARIANT_ONE_TAP, 0, 0.5F};
static const BlurFilter narrow_blur = {0, 0.36F, 1}, wide_blur = {0, 0.5F, 1};

void bloom_create(Bloom *bloom, GLenum format, GLuint nearest) {
    static const char *const vertex[] = {bloom_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, bloom_frag_glsl, NULL};
    static const char *const defines[] = {"FIRST",       "SRGB",  "WIDE_DOWN", "WIDE_UP",
                                          "DARK_BORDER", "UNDER", "ONE_TAP",   "QUARTERS"};
    *bloom = (Bloom){.programs = {.vertex = vertex, .fragment = fragment, .defines = defines},
                     .format = format,
                     .nearest = nearest};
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

/* The largest level that has any weight. The glow ends in that. */
static int finest_level(const RenderTarget *source) {
    int level = 0;
    while (octave_of(source, level) >= finest_octave) level++;
    return level;
}

/* The largest level that is made. */
static int first_level(const RenderTarget *source) {
    return finest_level(source) > 0 ? 1 : 0;
}

/* Whether it is blurred in a pass of its own. The finishing pass enlarges the last. */
static bool is_blurred(const RenderTarget *source, int level) {
    return level > 0 && level >= finest_level(source) &&
           octave_of(source, level) > finest_small_octave;
}

/* Returns how many levels there are, or 0. */
static int create_levels(Bloom *bloom, const RenderTarget *source) {
    int count = 2;
    while (count < BLOOM_MOST_LEVELS && octave_of(source, count) > coarsest_octave) count++;
    for (int i = first_level(source); i < count; i++) {
        const int width = ((source->width - 1) >> (i + 1)) + 1,
                  height = ((source->height - 1) >> (i + 1)) + 1;
        if (!target_resize(&bloom->levels[i], width, height, bloom->format)) return 0;
        if (!is_blurred(source, i))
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
    const int level = first_level(source->picture);
    BlurFilter filter = level > 0 ? quarters : quick_down;
    filter.variant |=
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
    for (GLuint unit = 0; unit < 2; unit++) glBindSampler(unit, level > 0 ? bloom->nearest : 0);
    const bool is_drawn = resample(bloom, filter, source->picture, &bloom->levels[level], 1);
    for (GLuint unit = 0; unit < 2; unit++) glBindSampler(unit, 0);
    return is_drawn;
}

static bool downsample(Bloom *bloom, const RenderTarget *source, int count) {
    for (int level = first_level(source) + 1; level < count; level++) {
        BlurFilter filter = is_large(source, level) ? quick_down : wide_down;
        filter.variant |= VARIANT_DARK_BORDER;
        if (!resample(bloom, filter, &bloom->levels[level - 1], &bloom->levels[level], 1))
            return false;
    }
    return true;
}

/* Gives what holds a level as it is to be enlarged, or null on failure. */
static const RenderTarget *prepare_level(Bloom *bloom, const RenderTarget *source, int level) {
    const RenderTarget *plain = &bloom->levels[level], *blurred = &bloom->blurred[level];
    if (!blurred->texture) return plain;
    /* The mean of quarters is sharper than quick_down. */
    const bool is_narrow = is_large(source, level) && level != first_level(source);
    return resample(bloom, is_narrow ? narrow_blur : wide_blur, plain, blurred, 1) ? blurred : NULL;
}

/* Enlarges a level times `weight`, and adds it to the next larger times `larger_weight`. */
static bool add_level(Bloom *bloom, const RenderTarget *source, int level, float weight,
                      float larger_weight) {
    const RenderTarget *from = prepare_level(bloom, source, level);
    if (!from) return false;
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
    glBlendColor(0, 0, 0, larger_weight);
    const bool is_drawn = resample(bloom, from == &bloom->blurred[level] ? plain_up : wide_up, from,
                                   &bloom->levels[level - 1], weight);
    glDisable(GL_BLEND);
    return is_drawn;
}

static bool upsample(Bloom *bloom, const BloomSource *source, int count, BloomGlow *glow) {
    const RenderTarget *picture = source->picture;
    const int first = first_level(picture), finest = finest_level(picture);
    for (int level = count - 1; level > finest; level--) {
        if (!add_level(bloom, picture, level, level == count - 1 ? weight_of(picture, level) : 1,
                       stretched_weight_of(picture, level - 1, source->stretch)))
            return false;
    }
    const RenderTarget *last = prepare_level(bloom, picture, finest);
    if (!last) return false;
    *glow = (BloomGlow){
        {last, ldexpf(2, finest)}, {&bloom->levels[first], ldexpf(2, first)}, bloom->draw_calls};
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
